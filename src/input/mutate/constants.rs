//! The numbers and strings in a program's source. Bugs gather at them: at the end of an array, or at a false infinity.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use crate::base::units::Bytes;
use crate::input::expr::Expr;
use crate::input::generate::{Random, Recipe, Shape};
use crate::input::model::{Form, Variable, each_repeat, implied_bounds};
use crate::input::spec::Spec;

const LONGEST_STRING: usize = 40;
/// Numbers are held in millionths, so that a constant such as 0.5 can become a decimal value.
const UNIT: i128 = 1_000_000;
const LARGEST_SIZED_INPUT: Bytes = Bytes::mib(32);

#[derive(Default)]
pub struct Constants {
    /// In ascending order, each with its negative.
    numbers: Vec<i128>,
    strings: Vec<Vec<u8>>,
}

impl Constants {
    /// Literals look alike in all the usual languages, and a false one only wastes a case.
    pub fn of<'a>(sources: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let (mut numbers, mut strings) = (BTreeSet::new(), BTreeSet::new());
        for mut rest in sources.into_iter().flat_map(|source| source.lines()) {
            while let Some(&first) = rest.first() {
                if let Some((number, after)) = power(rest).or_else(|| number(rest)) {
                    numbers.extend([number, -number]);
                    rest = after;
                } else if let Some((string, after)) = string(rest) {
                    strings.insert(string.to_vec());
                    rest = after;
                } else if is_in_name(first) {
                    rest = &rest[rest.iter().take_while(|&&byte| is_in_name(byte)).count()..];
                } else {
                    rest = &rest[1..];
                }
            }
        }
        Self { numbers: numbers.into_iter().collect(), strings: strings.into_iter().collect() }
    }

    /// A constant that `variable` can hold, or its neighbour.
    pub(super) fn value(
        &self,
        variable: &Variable,
        (low, high): (i64, i64),
        random: &mut Random,
    ) -> Option<i64> {
        let places = match &variable.form {
            Form::Letter { alphabet, .. } => {
                let letters = self.string(random)?;
                let letter = letters[random.below(letters.len())].wrapping_add_signed(nudge(random) as i8);
                return alphabet.find_byte(letter).map(|index| index as i64);
            }
            Form::Word(_) => return None,
            Form::Decimal(places) => *places,
            _ => 0,
        };
        let scaled = |number: i128| number.saturating_mul(10i128.pow(places)) / UNIT;
        let start = self.numbers.partition_point(|&number| scaled(number) < i128::from(low) - 1);
        let end = self.numbers.partition_point(|&number| scaled(number) <= i128::from(high) + 1);
        let number = (start < end).then(|| self.numbers[start + random.below(end - start)])?;
        Some((scaled(number) + i128::from(nudge(random))).clamp(low.into(), high.into()) as i64)
    }

    pub(super) fn string(&self, random: &mut Random) -> Option<&[u8]> {
        (!self.strings.is_empty()).then(|| &self.strings[random.below(self.strings.len())][..])
    }

    /// A generated input in which one size is a constant from `least` to `most`, or just past one.
    pub fn as_size(
        &self,
        spec: &Spec,
        shape: Shape,
        (least, most): (i64, i64),
        seed: u64,
    ) -> Option<Vec<u8>> {
        let mut random = Random::new(seed);
        let mut is_free_size: Vec<_> = spec.variables.iter().map(|variable| variable.role.size).collect();
        each_repeat(&spec.root, &mut |repeat| {
            is_free_size[repeat.length] = repeat.count.is_none() && repeat.big.is_none();
        });
        let sizes: Vec<_> = (0..is_free_size.len()).filter(|&id| is_free_size[id]).collect();
        let id = *sizes.get(random.below(sizes.len().max(1)))?;
        let (mut low, mut high) = (i128::from(least), i128::from(most));
        for bound in &spec.variables[id].bounds {
            match bound.limit {
                Expr::Number(limit) if bound.upper => high = high.min(limit),
                Expr::Number(limit) => low = low.max(limit),
                _ => {}
            }
        }
        let range = (low <= high).then_some((low as i64, high as i64))?;
        let size = self.value(&spec.variables[id], range, &mut random)?;
        let mut pinned = spec.clone();
        pinned.variables[id]
            .bounds
            .extend(implied_bounds(Expr::Number(size.into()), Expr::Number(size.into())));
        // Other sizes stay small, so that nested lists do not multiply.
        pinned.generate_at_most(Recipe::new(shape, random.word(), Some(9)), LARGEST_SIZED_INPUT).ok()
    }
}

fn nudge(random: &mut Random) -> i64 {
    [0, 0, 1, -1][random.below(4)]
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The literal that `text` starts with, such as `0x3f`, `1e9`, `1_000` or `2.5f`, and what follows it.
fn number(text: &[u8]) -> Option<(i128, &[u8])> {
    text.first().filter(|first| first.is_ascii_digit())?;
    // Two points are Pascal's range, and one before a digit is a decimal point.
    let goes_on = |at: usize| {
        is_in_name(text[at]) || b".'".contains(&text[at]) && text.get(at + 1).is_some_and(u8::is_ascii_digit)
    };
    let (literal, rest) = text.split_at((0..text.len()).take_while(|&at| goes_on(at)).count());
    let literal = literal.to_str().ok()?.to_ascii_lowercase().replace(['_', '\''], "");
    let literal = literal.trim_end_matches(['u', 'l']);
    let value = match (literal.strip_prefix("0x"), literal.parse::<i128>()) {
        (Some(digits), _) => i128::from_str_radix(digits, 16).ok()?.saturating_mul(UNIT),
        (None, Ok(whole)) => whole.saturating_mul(UNIT),
        (None, Err(_)) => {
            let real: f64 = literal.trim_end_matches('f').parse().ok()?;
            (real as i128).saturating_mul(UNIT).saturating_add((real.fract() * UNIT as f64).round() as i128)
        }
    };
    Some((value, rest))
}

/// A number written as `1 << 20` or `10 ** 9`.
fn power(text: &[u8]) -> Option<(i128, &[u8])> {
    let (base, rest) = number(text)?;
    let (operator, rest) = rest.trim_ascii_start().split_at_checked(2)?;
    let (exponent, rest) = number(rest.trim_ascii_start())?;
    let exponent = u32::try_from(exponent / UNIT).ok()?;
    let value = match operator {
        b"<<" => base.checked_mul(2i128.checked_pow(exponent)?)?,
        b"**" => (base / UNIT).checked_pow(exponent)?.checked_mul(UNIT)?,
        _ => return None,
    };
    Some((value, rest))
}

/// What stands between the quotes that `text` starts with, and what follows.
fn string(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (&quote, inside) = text.split_first().filter(|(quote, _)| b"\"'".contains(quote))?;
    let length = inside.iter().take(LONGEST_STRING + 1).position(|&byte| byte == quote)?;
    (length > 0).then(|| (&inside[..length], &inside[length + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_are_read_as_each_language_writes_them() {
        let source = "int a2[1005], m = 0x3fLL, k = 1<<10; if (c == 'x' && y > 2.5f) puts(\"no\");\n\
                      var b: array[3..77] of int64; n = 10**4 + 1_000 + 2e5";
        let found = Constants::of([source.as_bytes()]);
        let tenths: Vec<_> =
            found.numbers.iter().filter(|&&number| number > 0).map(|n| n * 10 / UNIT).collect();
        assert_eq!(tenths, [25, 30, 630, 770, 10_000, 10_050, 10_240, 100_000, 2_000_000]);
        assert_eq!(found.strings, [&b"no"[..], b"x"]);
    }
}
