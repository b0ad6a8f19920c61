//! Writes a draft, giving each value what its rules allow that is nearest to its wish.

use super::constants::Constants;
use super::draft::{Draft, Part, Wish};
use crate::input::expr::Id;
use crate::input::generate::{Random, at_fraction};
use crate::input::model::{Graph, Node, Order, ROWS_LEFT, Repeat, Rows, Writer, clamped};
use crate::input::order::History;
use crate::input::read::DisjointSets;
use crate::input::solver::{Rest, Solver};
use crate::input::spec::Spec;

pub struct DraftWriter<'a> {
    spec: &'a Spec,
    constants: &'a Constants,
    random: &'a mut Random,
    most_bytes: usize,
    solver: Solver<'a>,
    histories: Vec<History>,
    out: Writer,
}

impl<'a> DraftWriter<'a> {
    pub fn new(spec: &'a Spec, constants: &'a Constants, random: &'a mut Random, most_bytes: usize) -> Self {
        let (solver, histories) = (Solver::new(spec), vec![History::default(); spec.variables.len()]);
        Self { spec, constants, random, most_bytes, solver, histories, out: Writer::default() }
    }

    /// `None` at a dead end. Some rules, such as a graph's, are not kept here, so the caller validates the result.
    pub fn write(mut self, draft: &Draft) -> Option<Vec<u8>> {
        self.block(&self.spec.root, &draft.0)?;
        Some(self.out.bytes)
    }

    /// Where `parts` run out, as in the first row of a list that was empty, values are near zero.
    fn block(&mut self, nodes: &[Node], parts: &[Part]) -> Option<()> {
        let mut parts = parts.iter();
        for node in nodes {
            match node {
                Node::Literal(word) => self.out.word().extend(word.as_bytes()),
                Node::EndLine => self.out.bytes.push(b'\n'),
                Node::Field(id) => {
                    let value = self.choose(*id, wish_of(parts.next()))?;
                    self.out.field(&self.spec.variables[*id], value);
                }
                Node::Repeat(repeat) => match parts.next() {
                    Some(Part::List(list)) => self.repeat(repeat, &list.rows)?,
                    _ => self.repeat(repeat, &[])?,
                },
                Node::OneOf(kinds) => match parts.next() {
                    Some(Part::Kind(kind, inner)) => self.block(&kinds[*kind], &inner.0)?,
                    _ => self.block(&kinds[0], &[])?,
                },
            }
        }
        Some(())
    }

    fn target(&mut self, id: Id, wish: Wish, (low, high): (i64, i64)) -> i64 {
        match wish {
            Wish::Exactly(value) => value,
            Wish::AboveLowest(distance) => low.saturating_add(distance),
            Wish::BelowHighest(distance) => high.saturating_sub(distance),
            Wish::Fraction(fraction) => at_fraction(fraction, low, high),
            Wish::Constant(otherwise) => {
                self.constants.value(&self.spec.variables[id], (low, high), self.random).unwrap_or(otherwise)
            }
        }
    }

    fn choose(&mut self, id: Id, wish: Wish) -> Option<i64> {
        let variable = &self.spec.variables[id];
        let (mut low, mut high) = self.solver.range(id)?;
        let target = self.target(id, wish, (low, high));
        if matches!(wish, Wish::Exactly(_)) {
            high += variable.singles() as i64;
        }
        let history = &mut self.histories[id];
        match (variable.order, history.previous) {
            (Order::Ascending, Some(previous)) => low = previous.clamp(low, high),
            (Order::Descending, Some(previous)) => high = previous.clamp(low, high),
            _ => {}
        }
        let allowed = |value| history.broken_rule(variable, value).is_none();
        let nothing = Rest { repeat: None, nodes: &[] };
        let value = self.solver.settle(id, target.clamp(low, high), (low, high), nothing, allowed)?;
        history.record(variable, value);
        Some(value)
    }

    /// A list that is shorter than its count starts again from its first row.
    fn repeat(&mut self, repeat: &Repeat, rows: &[Draft]) -> Option<()> {
        let count = match &repeat.count {
            Some(count) => clamped(count.value(&self.solver.values)),
            None => self.choose(repeat.length, Wish::Exactly(rows.len() as i64))?,
        };
        let cells = usize::try_from(count).ok().filter(|&cells| cells <= self.most_bytes)?;
        self.solver.values[repeat.length] = count;
        repeat.restart(&self.spec.variables, &mut self.solver.values);
        for &id in &repeat.columns {
            self.histories[id].restart(&self.spec.variables[id], cells);
        }
        if repeat.rows == Rows::Letters && count > 0 {
            self.out.word();
        }
        let outer = self.solver.values[ROWS_LEFT];
        let mut tree =
            repeat.graph.as_ref().filter(|graph| graph.kind.tree).map(|graph| Tree::new(graph, cells + 1));
        for row in 0..count {
            self.solver.enter_row(repeat, row, count, outer);
            let parts = rows.get(row as usize % rows.len().max(1)).map_or(&[][..], |row| &row.0);
            match &mut tree {
                Some(tree) => {
                    self.edge(tree, parts);
                    self.block(&repeat.body[2..], parts.get(2..).unwrap_or_default())?;
                }
                None => self.block(&repeat.body, parts)?,
            }
            if self.out.bytes.len() > self.most_bytes {
                return None;
            }
        }
        self.solver.values[ROWS_LEFT] = outer;
        self.out.close(repeat);
        Some(())
    }

    fn edge(&mut self, tree: &mut Tree, parts: &[Part]) {
        let Graph { first, ends, .. } = *tree.graph;
        let last = first + tree.vertices as i64 - 1;
        let wanted = [0, 1].map(|side| self.target(ends[side], wish_of(parts.get(side)), (first, last)));
        let joined = tree.join(wanted.map(|end| (end.clamp(first, last) - first) as u32));
        for (id, end) in ends.into_iter().zip(joined) {
            self.solver.values[id] = first + i64::from(end);
            self.out.field(&self.spec.variables[id], first + i64::from(end));
        }
    }
}

fn wish_of(part: Option<&Part>) -> Wish {
    match part {
        Some(Part::Value(_, wish)) => *wish,
        _ => Wish::Exactly(0),
    }
}

/// The edges of a tree so far, with vertices counted from 0.
struct Tree<'a> {
    graph: &'a Graph,
    vertices: usize,
    parts: DisjointSets,
    /// Every vertex below this one is connected to vertex 0.
    apart: u32,
}

impl<'a> Tree<'a> {
    fn new(graph: &'a Graph, vertices: usize) -> Self {
        Self { graph, vertices, parts: DisjointSets((0..vertices as u32).collect()), apart: 0 }
    }

    /// Adds the edge, with another second end if it would close a cycle.
    fn join(&mut self, [from, mut to]: [u32; 2]) -> [u32; 2] {
        if !self.parts.join(from, to) {
            while self.parts.root(self.apart) == self.parts.root(0) {
                self.apart += 1;
            }
            to = if self.parts.root(from) == self.parts.root(0) { self.apart } else { self.apart - 1 };
            self.parts.join(from, to);
        }
        if self.graph.kind.ordered { [from.min(to), from.max(to)] } else { [from, to] }
    }
}
