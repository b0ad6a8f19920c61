//! An input as a tree of lists and values, which can be edited without regard to its rules.

use std::slice::Iter;

use crate::input::expr::{Expr, Id};
use crate::input::model::{Node, Repeat};
use crate::input::read::Cell;
use crate::input::shrink::Parsed;

/// What a value should be. Its bounds are known only once the values before it have been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wish {
    Exactly(i64),
    AboveLowest(i64),
    BelowHighest(i64),
    /// So many 2^64ths of the way from the lowest to the highest.
    Fraction(u64),
    /// A constant of the program's source, or else this value.
    Constant(i64),
}

#[derive(Clone)]
pub enum Part<'a> {
    Value(Id, Wish),
    List(Box<List<'a>>),
    /// Which alternative of a `one of`.
    Kind(usize, Box<Draft<'a>>),
}

#[derive(Clone)]
pub struct List<'a> {
    pub repeat: &'a Repeat,
    pub rows: Vec<Draft<'a>>,
    /// The number of rows that the input's counts stand for.
    counted: usize,
}

/// One part for each field, repetition and `one of` of a block.
#[derive(Clone, Default)]
pub struct Draft<'a>(pub Vec<Part<'a>>);

impl<'a> Draft<'a> {
    pub fn of(input: &'a Parsed) -> Self {
        Self::read(&input.spec.root, &mut input.cells.iter())
    }

    fn read(nodes: &'a [Node], cells: &mut Iter<Cell>) -> Self {
        let next = |cells: &mut Iter<Cell>| cells.next().map_or(0, |cell| cell.value);
        let mut parts = Vec::with_capacity(nodes.len());
        for node in nodes {
            match node {
                Node::Field(id) => parts.push(Part::Value(*id, Wish::Exactly(next(cells)))),
                Node::Repeat(repeat) => {
                    let counted = next(cells) as usize;
                    let rows = (0..counted).map(|_| Self::read(&repeat.body, cells)).collect();
                    parts.push(Part::List(List { repeat, rows, counted }.into()));
                }
                Node::OneOf(kinds) => {
                    let kind = next(cells) as usize;
                    parts.push(Part::Kind(kind, Self::read(&kinds[kind], cells).into()));
                }
                _ => {}
            }
        }
        Self(parts)
    }

    /// Visits the values in reading order.
    pub fn each_value<'d>(&'d mut self, visit: &mut impl FnMut(Id, &'d mut Wish)) {
        for part in &mut self.0 {
            match part {
                Part::Value(id, wish) => visit(*id, wish),
                Part::List(list) => list.rows.iter_mut().for_each(|row| row.each_value(visit)),
                Part::Kind(_, inner) => inner.each_value(visit),
            }
        }
    }

    /// All the values of one variable.
    pub fn column(&mut self, variable: Id) -> Vec<&mut Wish> {
        let mut column = Vec::new();
        self.each_value(&mut |id, wish| column.extend((id == variable).then_some(wish)));
        column
    }

    /// The lists of one repetition, which is named by its length.
    pub fn lists<'d>(&'d mut self, length: Id, found: &mut Vec<&'d mut List<'a>>) {
        for part in &mut self.0 {
            match part {
                Part::Value(..) => {}
                Part::List(list) => {
                    if list.repeat.length == length {
                        found.push(list);
                    } else {
                        list.rows.iter_mut().for_each(|row| row.lists(length, found));
                    }
                }
                Part::Kind(_, inner) => inner.lists(length, found),
            }
        }
    }

    /// Changes the size that each list is counted by as the list has changed. Other lists of that size follow it.
    pub fn mend_counts(&mut self, variables: usize) {
        self.mend(&mut (0..variables).map(|_| None).collect::<Vec<_>>());
    }

    fn mend<'d>(&'d mut self, latest: &mut [Option<&'d mut Wish>]) {
        for part in &mut self.0 {
            match part {
                Part::Value(id, wish) => latest[*id] = Some(wish),
                Part::Kind(_, inner) => inner.mend(latest),
                Part::List(list) => {
                    if let Some((size, _)) = list.repeat.count.as_ref().and_then(Expr::as_offset)
                        && let Some(Wish::Exactly(value)) = latest[size].as_deref_mut()
                    {
                        *value = value.saturating_add(list.rows.len() as i64 - list.counted as i64);
                    }
                    list.rows.iter_mut().for_each(|row| row.mend(latest));
                }
            }
        }
    }
}

/// The variables that have a value in `input`, lengths included.
pub fn variables_in(input: &Parsed) -> Vec<Id> {
    let mut present = vec![false; input.spec.variables.len()];
    input.cells.iter().for_each(|cell| present[cell.variable] = true);
    (0..present.len()).filter(|&id| present[id]).collect()
}
