//! Changes that keep an input's structure and lower its values.

use std::collections::BTreeSet;

use super::chunk::Chunk;
use super::lowering::Lowering;
use super::parsed::Parsed;
use crate::input::model::{Form, Variable};

/// Values are lowered one at a time only this far into an input.
const MOST_SINGLES: usize = 100;
/// Numbers are scaled to each greatest value up to this, in case their ratios need only be near.
const SMALL_SCALES: u64 = 12;

/// Where a change names a chunk, the chunk's list is a variable, and its items are that variable's values.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Zero(Chunk),
    /// Replaces values by their ranks, which keeps their order and their ties: of one variable, or of all.
    Rank(Option<usize>),
    /// Scales numbers together so that the greatest becomes this, which keeps their ratios: of one variable, or of all.
    Scale(Option<usize>, u64),
    /// Lowers the number nearest to zero and moves the others as far, which keeps their differences.
    Shift(Option<usize>, Lowering),
    /// Moves a permutation toward the identity.
    Sort(Chunk),
    Lower(usize, Companions, Lowering),
}

/// Which other cells change along with one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Companions {
    /// Those with the same value, which keeps a tie.
    Equals,
    None,
    /// The next, which keeps their difference.
    Next,
}

fn content_cells(input: &Parsed) -> impl Iterator<Item = usize> {
    (0..input.cells.len()).filter(|&cell| input.spec.variables[input.cells[cell].variable].is_content())
}

/// The cells that hold numbers: of one variable, or of all.
fn number_cells(input: &Parsed, variable: Option<usize>) -> impl Iterator<Item = usize> {
    content_cells(input).filter(move |&cell| {
        let id = input.cells[cell].variable;
        variable.is_none_or(|wanted| id == wanted)
            && !matches!(input.spec.variables[id].form, Form::Letter { .. } | Form::Word(_))
    })
}

/// The value nearest to zero, and the greatest distance from zero.
fn span(input: &Parsed, variable: Option<usize>) -> (i64, u64) {
    let values = || number_cells(input, variable).map(|cell| input.cells[cell].value);
    let nearest = values().min_by_key(|value| value.unsigned_abs());
    (nearest.unwrap_or(0), values().map(i64::unsigned_abs).max().unwrap_or(0))
}

/// The changes that lower several numbers at once.
fn joint_changes(input: &Parsed, variable: Option<usize>) -> impl Iterator<Item = Change> {
    let (nearest, greatest) = span(input, variable);
    let divisor =
        number_cells(input, variable).map(|cell| input.cells[cell].value.unsigned_abs()).fold(0, gcd);
    let divided = [divisor.max(1), 1_000_000, 1000, 10, 3, 2].map(|divisor| greatest / divisor);
    let scales = (1..=SMALL_SCALES).chain(divided).filter(move |scale| (1..greatest).contains(scale));
    let shifts = Lowering::all(nearest).map(move |lowering| Change::Shift(variable, lowering));
    scales.map(move |scale| Change::Scale(variable, scale)).chain(shifts)
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub fn changes(input: &Parsed) -> Vec<Change> {
    let mut counts = vec![0; input.spec.variables.len()];
    content_cells(input).for_each(|cell| counts[input.cells[cell].variable] += 1);
    let mut changes = vec![Change::Rank(None)];
    changes.extend(joint_changes(input, None));
    for (variable, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 1) {
        changes.push(Change::Rank(Some(variable)));
        changes.extend(joint_changes(input, Some(variable)));
        changes.extend(
            Chunk::all(variable, count)
                .into_iter()
                .flat_map(|chunk| [Change::Zero(chunk), Change::Sort(chunk)]),
        );
    }
    for cell in content_cells(input).filter(|&cell| input.cells[cell].value != 0).take(MOST_SINGLES) {
        for companions in [Companions::Equals, Companions::None, Companions::Next] {
            changes.extend(
                Lowering::all(input.cells[cell].value)
                    .map(|lowering| Change::Lower(cell, companions, lowering)),
            );
        }
    }
    changes
}

/// Values need not respect their bounds: writing them clamps each to what the values before it allow.
pub fn changed(input: &Parsed, mut values: Vec<i64>, change: &Change) -> Vec<i64> {
    let of = |variable: Option<usize>| {
        content_cells(input).filter(move |&cell| variable.is_none_or(|id| input.cells[cell].variable == id))
    };
    let part = |chunk: &Chunk| of(Some(chunk.list)).skip(chunk.start.0 as usize).take(chunk.size.0 as usize);
    match *change {
        Change::Zero(chunk) => part(&chunk).for_each(|cell| values[cell] = 0),
        Change::Sort(chunk) => {
            let mut sorted: Vec<_> = part(&chunk).map(|cell| values[cell]).collect();
            sorted.sort_unstable();
            part(&chunk).zip(sorted).for_each(|(cell, value)| values[cell] = value);
        }
        Change::Rank(variable) => {
            let ranked: Vec<_> = of(variable)
                .map(|cell| values[cell])
                .chain([0])
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect();
            let rank = |value: i64| ranked.partition_point(|&other| other < value) as i64;
            of(variable).for_each(|cell| values[cell] = rank(values[cell]) - rank(0));
        }
        Change::Scale(variable, scale) => {
            let greatest = i128::from(span(input, variable).1).max(1);
            for cell in number_cells(input, variable) {
                values[cell] =
                    (i128::from(values[cell]) * i128::from(scale) + greatest / 2).div_euclid(greatest) as i64;
            }
        }
        Change::Shift(variable, lowering) => {
            let nearest = span(input, variable).0;
            let distance = nearest.saturating_sub(lowering.apply(nearest));
            number_cells(input, variable)
                .for_each(|cell| values[cell] = values[cell].saturating_sub(distance));
        }
        Change::Lower(cell, companions, lowering) => {
            let (old, new) = (values[cell], lowering.apply(values[cell]));
            let others = of(None).filter(|&other| other > cell);
            let others: Vec<_> = match companions {
                Companions::Equals => others.filter(|&other| values[other] == old).collect(),
                Companions::None => Vec::new(),
                Companions::Next => others.take(1).collect(),
            };
            others
                .into_iter()
                .for_each(|other| values[other] = values[other].saturating_sub(old.saturating_sub(new)));
            values[cell] = new;
        }
    }
    values
}

/// Every number with constant bounds set to `extreme`.
pub fn all_at(input: &Parsed, extreme: i64) -> Vec<i64> {
    let is_plain = |variable: &Variable| {
        variable.is_content()
            && variable.is_free()
            && variable.bounds.iter().all(|bound| bound.limit.latest().is_none())
    };
    let plain: Vec<_> = input.spec.variables.iter().map(is_plain).collect();
    input.cells.iter().map(|cell| if plain[cell.variable] { extreme } else { cell.value }).collect()
}
