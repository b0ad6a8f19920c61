//! Numbers and tolerances in decimal arithmetic.
//!
//! In binary, 0.4 - 0.3 exceeds 0.1, integers above 2^53 run together and 1e-4000 is zero. Decimals with 19
//! significant digits, the precision of the `long double` in ICPC's checker, have none of these faults.

use super::rule::{Rule, is_space};

/// A longer word is compared as text, which keeps memory bounded.
pub(super) const LONGEST_NUMBER: usize = 4096;

const POWERS_OF_TEN: [u128; 39] = {
    let mut powers = [1; 39];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10;
        index += 1;
    }
    powers
};

/// The significant digits that are kept; later ones are read as zeros.
const PRECISION: usize = 19;

/// Larger exponents are read as this one, so that sums of exponents cannot overflow.
const LARGEST_EXPONENT: i64 = 10_i64.pow(17);

/// `digits` times ten to the power of `exponent`.
#[derive(Clone, Copy, Default)]
struct Magnitude {
    digits: u128,
    exponent: i64,
}

impl Magnitude {
    /// How many whole units of ten to the power of `exponent` this is, saturating.
    #[inline]
    fn in_units(self, exponent: i64) -> u128 {
        let shift = self.exponent - exponent;
        let power = POWERS_OF_TEN.get(shift.unsigned_abs() as usize).copied().unwrap_or(u128::MAX);
        if shift >= 0 { self.digits.saturating_mul(power) } else { self.digits / power }
    }

    #[inline]
    fn at_most(self, limit: Self) -> bool {
        let unit = self.exponent.min(limit.exponent);
        self.in_units(unit) <= limit.in_units(unit)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Number {
    negative: bool,
    magnitude: Magnitude,
}

impl Number {
    /// Reads the word at the start of `text`, if it is a decimal number such as `-1`, `.5` or `2.E+3`, and
    /// gives its length.
    #[inline(always)]
    pub fn parse(text: &[u8]) -> Option<(Self, usize)> {
        let mut rest = text;
        let negative = take_sign(&mut rest);
        let (mut digits, mut exponent) = (0_u64, 0_i64);
        let mut push = |digit| {
            if u128::from(digits) < POWERS_OF_TEN[PRECISION - 1] {
                digits = digits * 10 + u64::from(digit);
            } else {
                exponent += 1;
            }
        };
        let whole = take_digits(&mut rest, &mut push);
        let fraction = if take(&mut rest, b'.') { take_digits(&mut rest, &mut push) } else { 0 };
        if whole + fraction == 0 {
            return None;
        }
        exponent -= fraction as i64;
        if take(&mut rest, b'e') || take(&mut rest, b'E') {
            let negative = take_sign(&mut rest);
            let mut power = 0;
            if take_digits(&mut rest, |digit| power = LARGEST_EXPONENT.min(power * 10 + i64::from(digit)))
                == 0
            {
                return None;
            }
            exponent += if negative { -power } else { power };
        }
        let len = text.len() - rest.len();
        let number = Self { negative, magnitude: Magnitude { digits: digits.into(), exponent } };
        (len <= LONGEST_NUMBER && rest.first().is_none_or(|&byte| is_space(byte))).then_some((number, len))
    }

    #[inline]
    fn distance(self, other: Self) -> Magnitude {
        let (a, b) = (self.magnitude, other.magnitude);
        if a.digits == 0 || b.digits == 0 {
            return if a.digits == 0 { b } else { a };
        }
        // The finer of the two units, unless the larger number would then overflow.
        let exponent = a.exponent.min(b.exponent).max(a.exponent.max(b.exponent) - PRECISION as i64);
        let (a, b) = (a.in_units(exponent), b.in_units(exponent));
        Magnitude { digits: if self.negative == other.negative { a.abs_diff(b) } else { a + b }, exponent }
    }
}

#[inline(always)]
fn take(text: &mut &[u8], byte: u8) -> bool {
    let found = text.first() == Some(&byte);
    *text = &text[usize::from(found)..];
    found
}

/// Whether the sign was a minus.
#[inline(always)]
fn take_sign(text: &mut &[u8]) -> bool {
    !take(text, b'+') && take(text, b'-')
}

/// Hands each leading digit to `push`, and counts them.
#[inline(always)]
fn take_digits(text: &mut &[u8], mut push: impl FnMut(u8)) -> usize {
    let before = text.len();
    while let [digit @ b'0'..=b'9', rest @ ..] = *text {
        push(digit - b'0');
        *text = rest;
    }
    before - text.len()
}

pub(super) struct Tolerance {
    absolute: Magnitude,
    relative: Magnitude,
}

impl Tolerance {
    pub fn of(rule: &Rule) -> Option<Self> {
        // The shortest decimal that gives this float is the one that the problem's author typed.
        let decimal = |value: Option<f64>| {
            value
                .and_then(|value| Number::parse(format!("{value:e}").as_bytes()))
                .map_or_else(Magnitude::default, |(number, _)| number.magnitude)
        };
        rule.has_tolerance()
            .then(|| Self { absolute: decimal(rule.absolute), relative: decimal(rule.relative) })
    }

    #[inline]
    pub fn allows(&self, found: Number, expected: Number) -> bool {
        let error = found.distance(expected);
        error.at_most(self.absolute)
            || error.at_most(Magnitude {
                digits: self.relative.digits * expected.magnitude.digits,
                exponent: self.relative.exponent + expected.magnitude.exponent,
            })
    }
}
