//! Changes to all the values of one variable. They make the worst cases that no single shape has, such as one column
//! in ascending order while another stays on its bound.

use super::draft::Wish;
use crate::input::generate::Random;
use crate::input::model::{Order, Variable};

/// Changes the whole column, or now and then a part of it.
pub fn apply(variable: &Variable, column: &mut [&mut Wish], random: &mut Random) {
    let split = random.below(column.len().max(1));
    let column = match random.below(8) {
        0 => &mut column[..=split],
        1 => &mut column[split..],
        _ => column,
    };
    let mut wishes: Vec<_> = column.iter().map(|wish| **wish).collect();
    let refills = variable.order != Order::Any || wishes.len() == 1 || !random.one_in(4);
    if refills {
        fill(variable, &mut wishes, random);
    }
    if variable.order == Order::Any && (!refills || random.one_in(4)) {
        arrange(&mut wishes, random);
    }
    column.iter_mut().zip(wishes).for_each(|(place, wish)| **place = wish);
}

fn fill(variable: &Variable, wishes: &mut [Wish], random: &mut Random) {
    let count = wishes.len() as i64;
    let ascending = match variable.order {
        Order::Any => random.one_in(2),
        order => order == Order::Ascending,
    };
    let rank = |place: i64| if ascending { place } else { count - 1 - place };
    let (one, few) = (wishes[random.below(wishes.len())], 1 + random.magnitude(100) as i64);
    let step = if random.one_in(4) { 1 << random.below(20) } else { 1 };
    // Only the first three keep values sorted and distinct.
    let pattern = random.below(if variable.is_unordered() { 13 } else { 3 });
    for (wish, place) in wishes.iter_mut().zip(0..) {
        *wish = match pattern {
            0 => Wish::AboveLowest(rank(place) * step),
            1 => Wish::BelowHighest((count - 1 - rank(place)) * step),
            2 => Wish::Fraction(u64::MAX / count as u64 * rank(place) as u64),
            3 | 4 => Wish::AboveLowest(0),
            5 | 6 => Wish::BelowHighest(0),
            7 => Wish::AboveLowest(random.between(0, few)),
            8 => Wish::BelowHighest(random.between(0, few)),
            9 => Wish::Fraction(random.word()),
            10 if place % 2 == 0 => Wish::AboveLowest(0),
            10 => Wish::BelowHighest(0),
            11 => Wish::Constant(few),
            _ => one,
        };
    }
}

fn arrange(wishes: &mut [Wish], random: &mut Random) {
    wishes.sort_unstable();
    let (sorted, last) = (wishes.to_vec(), wishes.len() - 1);
    // This takes places from the two ends in turn.
    let from_ends = |turn: usize| if turn.is_multiple_of(2) { turn / 2 } else { last - turn / 2 };
    match random.below(5) {
        0 => {}
        1 => wishes.reverse(),
        2 => random.shuffle(wishes),
        3 => (0..=last).for_each(|turn| wishes[turn] = sorted[from_ends(turn)]),
        _ => (0..=last).for_each(|turn| wishes[from_ends(turn)] = sorted[turn]),
    }
}
