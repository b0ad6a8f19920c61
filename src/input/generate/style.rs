//! How the values of one field are spread and arranged.

use super::random::{Random, at_fraction};
use super::shape::Shape;
use super::{numbers, pattern};
use crate::input::model::{Form, Order, Variable, compare_big};

/// How single values are drawn.
#[derive(Clone, Copy, Debug, Default)]
pub enum Spread {
    #[default]
    Uniform,
    Lowest,
    Highest,
    /// Within this distance of zero, or of the bound nearest to it.
    Near(i64),
    /// Every order of magnitude.
    Magnitudes,
    /// On or beside a bound, or zero.
    Ends,
    /// So many different values, which the seed picks.
    Few {
        count: usize,
        seed: u64,
    },
    /// One value, with rare exceptions.
    Mostly(u64),
    /// Like `Near`, in whole steps of `unit`, as suits a decimal.
    Steps {
        unit: i64,
        distance: i64,
    },
    /// Up to 100 from zero, or on a bound that is so near.
    Middling,
    /// On or beside a power of two or ten.
    Powers,
    /// Primes, squares, and numbers with few or many divisors.
    Primes,
}

/// How a whole column is arranged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    AsDrawn,
    Sorted,
    Reversed,
    Mirrored,
    Periodic,
    /// One or two values are middling.
    Spiked,
    /// Both bounds occur.
    Spanning,
    Runs,
    Majority,
    /// Rows of `width` values recur.
    Recurring {
        seed: u64,
        width: usize,
    },
    Progression(u64),
    /// Only so many values are drawn, because each takes long, and the others repeat them.
    Sampled(usize),
}

impl Spread {
    #[inline(always)]
    pub fn draw(self, random: &mut Random, low: i64, high: i64) -> i64 {
        let zero = || 0.clamp(low, high);
        match self {
            Self::Uniform => random.between(low, high),
            Self::Lowest => low,
            Self::Highest => high,
            Self::Near(distance) => random
                .between(zero().saturating_sub(distance).max(low), zero().saturating_add(distance).min(high)),
            Self::Magnitudes if zero() == high || zero() > low && random.one_in(2) => {
                zero().wrapping_sub_unsigned(random.magnitude(zero().abs_diff(low)))
            }
            Self::Magnitudes => zero().wrapping_add_unsigned(random.magnitude(high.abs_diff(zero()))),
            Self::Ends => [low, low, high, high, low.saturating_add(1), high.saturating_sub(1), 0]
                [random.below(7)]
            .clamp(low, high),
            Self::Few { count, seed } => {
                let spaced = (random.below(count) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                at_fraction(seed.wrapping_add(spaced), low, high)
            }
            Self::Mostly(_) if random.one_in(12) => random.between(low, high),
            Self::Mostly(fraction) => at_fraction(fraction, low, high),
            Self::Steps { unit, distance } => Self::Near(distance)
                .draw(random, low / unit, high / unit)
                .saturating_mul(unit)
                .clamp(low, high),
            Self::Middling => {
                let (from, to) = (zero().saturating_sub(100).max(low), zero().saturating_add(100).min(high));
                if random.one_in(4) { to } else { random.between(from, to) }
            }
            Self::Powers => signed(numbers::near_power, random, low, high),
            Self::Primes => signed(numbers::by_divisors, random, low, high),
        }
    }
}

/// A value whose distance from zero is drawn by `size`, which is told the greatest that fits.
fn signed(size: fn(u64, &mut Random) -> u64, random: &mut Random, low: i64, high: i64) -> i64 {
    let value = if high <= 0 || low < 0 && random.one_in(3) {
        0i64.saturating_sub_unsigned(size(low.unsigned_abs(), random))
    } else {
        0i64.saturating_add_unsigned(size(high.unsigned_abs(), random))
    };
    value.clamp(low, high)
}

/// Values within `distance` of zero, counted in whole numbers even for a decimal.
pub fn near_zero(variable: &Variable, distance: i64) -> Spread {
    match variable.form {
        Form::Decimal(places) => Spread::Steps { unit: 10i64.pow(places), distance },
        _ => Spread::Near(distance),
    }
}

/// An arrangement that all columns of a list share. A row of a grid has `width` values.
pub fn shared_arrangement(shape: Shape, seed: u64, width: usize) -> Option<Arrangement> {
    match shape {
        Shape::Similar => Some(Arrangement::Recurring { seed, width: width.max(1) }),
        Shape::Collinear => Some(Arrangement::Progression(seed)),
        _ => None,
    }
}

/// The style that `shape` gives a field.
pub fn pick(
    shape: Shape,
    variable: &Variable,
    in_column: bool,
    random: &mut Random,
) -> (Spread, Arrangement) {
    let caps_others = !in_column && variable.role.mentioned && !variable.role.lower_bound;
    let spread = match shape {
        // A value that only caps others should leave them room, or in a small test keep them small.
        Shape::Lowest if caps_others => Spread::Highest,
        Shape::Small if caps_others => Spread::Near([3, 9, 30][random.below(3)]),
        Shape::Smallest | Shape::Lowest => Spread::Lowest,
        // `l in 1..n, r in l..n` is hardest with l low and r high.
        Shape::Highest if variable.role.lower_bound && in_column => Spread::Lowest,
        Shape::Highest => Spread::Highest,
        Shape::Random | Shape::Small => return varied(shape == Shape::Small, random),
        Shape::Tiny => near_zero(variable, [2, 3, 4, 4][random.below(4)]),
        Shape::Uneven if in_column => return (near_zero(variable, 2), Arrangement::Spiked),
        // The first value is usually the one that gives a program work, such as a number of days.
        Shape::Uneven if variable.scope.is_empty() != random.one_in(4) => Spread::Middling,
        Shape::Uneven => near_zero(variable, [0, 2, 2][random.below(3)]),
        Shape::Wide if in_column => return (Spread::Uniform, Arrangement::Spanning),
        Shape::Wide if !caps_others => Spread::Lowest,
        Shape::Powers if !caps_others => Spread::Powers,
        Shape::Primes if !caps_others => return (Spread::Primes, Arrangement::Sampled(256)),
        Shape::Largest if !in_column => Spread::Highest,
        _ if !in_column && variable.role.mentioned => Spread::Highest,
        Shape::Equal => Spread::Few { count: 1, seed: random.word() },
        Shape::Sorted => return (Spread::Uniform, Arrangement::Sorted),
        Shape::Reversed => return (Spread::Uniform, Arrangement::Reversed),
        Shape::Runs | Shape::Skewed | Shape::Similar | Shape::Collinear if !in_column => {
            return varied(true, random);
        }
        Shape::Runs => return (few(variable, random), Arrangement::Runs),
        Shape::Skewed if random.one_in(3) => return (Spread::Uniform, Arrangement::Majority),
        Shape::Skewed => return (few(variable, random), Arrangement::Majority),
        Shape::Similar | Shape::Collinear if random.one_in(2) => near_zero(variable, 10),
        _ => Spread::Uniform,
    };
    (spread, Arrangement::AsDrawn)
}

/// Two to four different values.
fn few(variable: &Variable, random: &mut Random) -> Spread {
    match variable.form {
        Form::Letter { .. } | Form::Word(_) => Spread::Near([1, 2, 2][random.below(3)]),
        _ if random.one_in(2) => near_zero(variable, 2),
        _ => Spread::Few { count: 2 + random.below(3), seed: random.word() },
    }
}

fn varied(small: bool, random: &mut Random) -> (Spread, Arrangement) {
    let spread = match random.below(if small { 16 } else { 12 }) {
        0..5 => Spread::Uniform,
        5 | 6 => Spread::Magnitudes,
        7 => Spread::Ends,
        8 => Spread::Few { count: 1 + random.below(4), seed: random.word() },
        9 => Spread::Mostly(random.word()),
        _ => Spread::Near([1, 2, 3, 5, 10, 30, 100][random.below(7)]),
    };
    let arranged = [Arrangement::Sorted, Arrangement::Reversed, Arrangement::Mirrored, Arrangement::Periodic];
    (spread, arranged.get(random.below(16)).copied().unwrap_or(Arrangement::AsDrawn))
}

/// Draws a whole column, unless its values can be drawn one by one. It is `None` if the range has too few.
pub fn plan(
    variable: &Variable,
    style: (Spread, Arrangement),
    (low, high): (i64, i64),
    count: usize,
    random: &mut Random,
) -> Option<Vec<i64>> {
    let arrangement = match variable.order {
        Order::Ascending => Arrangement::Sorted,
        Order::Descending => Arrangement::Reversed,
        Order::Any => style.1,
    };
    let singles = variable.singles();
    if count < singles {
        return None;
    }
    if count == 0 || arrangement == Arrangement::AsDrawn && !variable.distinct && singles == 0 {
        return Some(Vec::new());
    }
    // Sorted values from a shorter range become distinct when each gets its rank added.
    let top = if variable.distinct { high.checked_sub(count as i64 - 1)? } else { high };
    if low > top {
        return None;
    }
    let drawn = if let Arrangement::Sampled(most) = style.1 { count.min(most) } else { count };
    let mut values: Vec<_> = (0..drawn).map(|_| style.0.draw(random, low, top)).collect();
    for _ in drawn..count {
        values.push(values[random.below(drawn)]);
    }
    let in_order = matches!(arrangement, Arrangement::Sorted | Arrangement::Reversed);
    if variable.distinct || in_order {
        values.sort_unstable();
    }
    if variable.distinct {
        values.iter_mut().zip(0..).for_each(|(value, rank)| *value += rank);
    }
    match arrangement {
        Arrangement::Reversed => values.reverse(),
        Arrangement::Sorted => {}
        _ if variable.distinct => random.shuffle(&mut values),
        Arrangement::Mirrored => (0..count / 2).for_each(|index| values[count - 1 - index] = values[index]),
        Arrangement::Periodic => {
            let period = 2 + random.magnitude(count as u64 / 4) as usize;
            (period..count).for_each(|index| values[index] = values[index - period]);
        }
        Arrangement::Spiked => {
            for _ in 0..1 + random.below(2) {
                values[random.below(count)] = Spread::Middling.draw(random, low, high);
            }
        }
        Arrangement::Spanning => {
            let place = random.below(count);
            (values[place], values[(place + count.div_ceil(2)) % count]) = (low, high);
        }
        Arrangement::Runs => pattern::runs(&mut values, random),
        Arrangement::Majority => pattern::majority(&mut values, random),
        Arrangement::Recurring { seed, width } => {
            pattern::recurring(&mut values, (seed, width), (low, high), random);
        }
        Arrangement::Progression(seed) => pattern::progression(&mut values, seed, (low, high), random),
        Arrangement::AsDrawn | Arrangement::Sampled(_) => {}
    }
    let mut placed = 0;
    while placed < singles as i64 {
        let place = &mut values[random.below(count)];
        if *place <= high {
            placed += 1;
            *place = high + placed;
        }
    }
    Some(values)
}

/// The digits of an integer from `low` to `high`, whose length is spread like a value.
pub fn big_integer(
    spread: Spread,
    [low, high]: &[String; 2],
    longest: Option<u64>,
    random: &mut Random,
) -> Vec<u8> {
    let (low, high) = (low.as_bytes(), high.as_bytes());
    let negative = low[0] == b'-' && (high[0] == b'-' || random.one_in(2));
    let digits = (if negative { low.len() - 1 } else { high.len() } as u64)
        .min(longest.unwrap_or(u64::MAX))
        .max(1) as i64;
    let length = match spread {
        Spread::Lowest if longest.is_none() => return low.into(),
        Spread::Highest if longest.is_none() => return high.into(),
        // One digit fewer than a bound such as 10^100 leaves room for any digits.
        Spread::Uniform => (digits - 1).max(1),
        other => other.draw(random, 1, digits),
    };
    let digit_spread =
        [Spread::Highest, Spread::Lowest, Spread::Ends].get(random.below(10)).copied().unwrap_or_default();
    let mut number = b"-"[..usize::from(negative)].to_vec();
    let leading = i64::from(length > 1 || negative);
    number.extend(
        (0..length)
            .map(|place| b'0' + digit_spread.draw(random, if place == 0 { leading } else { 0 }, 9) as u8),
    );
    clamp_big(number, low, high)
}

/// The digits of the integer from `low` to `high` that is nearest to a small one.
pub fn tiny_big_integer(spread: Spread, [low, high]: &[String; 2], random: &mut Random) -> Vec<u8> {
    let least = if low.starts_with('-') { i64::MIN } else { 0 };
    clamp_big(spread.draw(random, least, i64::MAX).to_string().into(), low.as_bytes(), high.as_bytes())
}

fn clamp_big(number: Vec<u8>, low: &[u8], high: &[u8]) -> Vec<u8> {
    if compare_big(&number, low).is_lt() {
        low.into()
    } else if compare_big(&number, high).is_gt() {
        high.into()
    } else {
        number
    }
}
