//! Rearranges a column of values that has been drawn.

use super::random::Random;

/// Puts the values in runs of equal ones.
pub fn runs(values: &mut [i64], random: &mut Random) {
    let usual = 2 + random.magnitude(values.len() as u64 / 10) as usize;
    for index in 1..values.len() {
        if !random.one_in(usual) {
            values[index] = values[index - 1];
        }
    }
}

/// Gives one value half of the places, just more than half, or nearly all.
pub fn majority(values: &mut [i64], random: &mut Random) {
    let (dominant, count) = (values[0], values.len());
    let share = [count / 2, count / 2 + 1, count / 2 + 1, count - count.div_ceil(10)][random.below(4)];
    let other = values.iter().copied().find(|&value| value != dominant).unwrap_or(dominant);
    values[..share].fill(dominant);
    values[share..].iter_mut().filter(|value| **value == dominant).for_each(|value| *value = other);
    random.shuffle(values);
}

/// Makes most rows copies of earlier ones, some with a value that is off by one. A row has `width` values.
/// Columns with the same `seed` copy the same rows.
pub fn recurring(
    values: &mut [i64],
    (seed, width): (u64, usize),
    (low, high): (i64, i64),
    random: &mut Random,
) {
    let mut shared = Random::new(seed);
    for row in 1..values.len() / width {
        if shared.one_in(4) {
            continue;
        }
        let source = shared.below(row) * width;
        values.copy_within(source..source + width, row * width);
        if random.one_in(3) {
            let value = &mut values[row * width + random.below(width)];
            *value = value.saturating_add(if random.one_in(2) { 1 } else { -1 }).clamp(low, high);
        }
    }
}

/// Makes the values an arithmetic progression. Columns with the same `seed` have it in the same order, which puts
/// the points that they form on one line.
pub fn progression(values: &mut [i64], seed: u64, (low, high): (i64, i64), random: &mut Random) {
    let steps = (values.len() as u64 - 1).min(high.abs_diff(low));
    let widest = high.abs_diff(low) / steps.max(1);
    let step = random.magnitude(widest).max(1).min(widest);
    let first = values[0].min(high.wrapping_sub_unsigned(step * steps));
    let falls = random.one_in(2);
    for (value, index) in values.iter_mut().zip((0..=steps).cycle()) {
        *value = first.wrapping_add_unsigned(step * if falls { steps - index } else { index });
    }
    let mut shared = Random::new(seed);
    if shared.one_in(2) {
        shared.shuffle(values);
    }
}

/// Moves all values toward one bound, in proportion, until they add up to `sum`.
pub fn scale_to_sum(values: &mut [i64], sum: i64, (low, high): (i64, i64)) {
    let present: i128 = values.iter().map(|&value| i128::from(value)).sum();
    let bound = i128::from(if present > sum.into() { low } else { high });
    let at_bound = bound * values.len() as i128;
    let (had, wanted) = ((present - at_bound).abs(), (i128::from(sum) - at_bound).abs());
    let mut carry = 0;
    for value in values.iter_mut().filter(|_| had > 0) {
        let distance = i128::from(*value) - bound;
        let scaled = distance.abs().saturating_mul(wanted).saturating_add(carry);
        (*value, carry) = ((bound + distance.signum() * (scaled / had)) as i64, scaled % had);
    }
}
