//! Changes that keep an input's structure and lower its values.

use std::collections::BTreeSet;

use super::chunk::Chunk;
use super::lowering::Lowering;
use super::parsed::Parsed;
use crate::input::model::{Form, Variable};

/// Values are lowered one at a time only this far into an input.
const MOST_SINGLES: usize = 100;

/// Where a change names a chunk, the chunk's list is a variable, and its items are that variable's values.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Zero(Chunk),
    /// Replaces values by their ranks, which keeps their order and their ties: of one variable, or of all.
    Rank(Option<usize>),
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

/// Whether a value can change without changing the structure.
fn is_content(variable: &Variable) -> bool {
    variable.form != Form::Unwritten && !variable.role.size
}

fn content_cells(input: &Parsed) -> impl Iterator<Item = usize> {
    (0..input.cells.len()).filter(|&cell| is_content(&input.spec.variables[input.cells[cell].variable]))
}

pub fn changes(input: &Parsed) -> Vec<Change> {
    let mut counts = vec![0; input.spec.variables.len()];
    content_cells(input).for_each(|cell| counts[input.cells[cell].variable] += 1);
    let mut changes = vec![Change::Rank(None)];
    for (variable, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 1) {
        changes.push(Change::Rank(Some(variable)));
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
        is_content(variable)
            && variable.is_free()
            && variable.bounds.iter().all(|bound| bound.limit.latest().is_none())
    };
    let plain: Vec<_> = input.spec.variables.iter().map(is_plain).collect();
    input.cells.iter().map(|cell| if plain[cell.variable] { extreme } else { cell.value }).collect()
}
