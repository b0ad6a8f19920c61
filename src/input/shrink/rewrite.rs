//! Writes an input again after an edit, mending the counts and the values that depend on what changed.
//!
//! The result may be invalid, so the caller validates it.

use foldhash::HashMap;

use super::chunk::Chunk;
use super::cuts::{Cut, Gap};
use super::parsed::Parsed;
use crate::input::expr::{Expr, Id};
use crate::input::model::{Node, Repeat, Rows, Writer, clamped};
use crate::input::values::Values;

/// `wanted` has a value for each cell.
pub fn rewrite(input: &Parsed, mut wanted: Vec<i64>, cut: Option<(Chunk, Cut)>) -> Vec<u8> {
    let mut learnt = Learnt::default();
    if let Some((chunk, _)) = cut {
        wanted[chunk.list] -= chunk.size.0;
        // A count is written before the rows that decide it, so a first pass has to find out.
        learnt = Rewriter::run(input, &mut wanted, cut, &learnt).1;
        learnt.freed.values_mut().for_each(|values| values.sort_unstable());
    }
    Rewriter::run(input, &mut wanted, cut, &learnt).0
}

/// What the first pass finds out for the second.
#[derive(Default)]
struct Learnt {
    /// The values that removed rows had in each distinct column. Closing up over them keeps a permutation one.
    freed: HashMap<Id, Vec<i64>>,
    /// What removed vertices became.
    merged: HashMap<i64, i64>,
}

struct Rewriter<'a> {
    input: &'a Parsed,
    wanted: &'a mut [i64],
    cut: Option<(Chunk, Cut)>,
    known: &'a Learnt,
    learnt: Learnt,
    next_cell: usize,
    /// For each variable: its new value, the cell that it last came from, and whether it numbers positions of the gap.
    values: Values,
    cell_of: Vec<usize>,
    positional: Vec<bool>,
    /// Present while the size that is being cut is in force.
    gap: Option<Gap>,
    /// Whether the current row is being removed. It is still walked, to step over its cells.
    skipping: bool,
    out: Writer,
}

impl<'a> Rewriter<'a> {
    fn run(
        input: &'a Parsed,
        wanted: &'a mut [i64],
        cut: Option<(Chunk, Cut)>,
        known: &'a Learnt,
    ) -> (Vec<u8>, Learnt) {
        let count = input.spec.variables.len();
        let (values, cell_of, positional) = (Values::new(count), vec![0; count], vec![false; count]);
        let (learnt, out) = Default::default();
        let mut rewriter = Self {
            input,
            wanted,
            cut,
            known,
            learnt,
            next_cell: 0,
            values,
            cell_of,
            positional,
            gap: None,
            skipping: false,
            out,
        };
        rewriter.block(&input.spec.root);
        (rewriter.out.bytes, rewriter.learnt)
    }

    /// Passes a cell, and returns its index.
    fn take(&mut self, id: Id) -> usize {
        let cell = self.next_cell;
        (self.next_cell, self.cell_of[id]) = (cell + 1, cell);
        match self.cut {
            Some((chunk, cut)) if chunk.list == cell => {
                self.gap = Some(Gap { size: id, range: chunk.range(), cut });
                self.positional[id] = true;
            }
            _ if self.gap.as_ref().is_some_and(|gap| gap.size == id) => {
                self.gap = None;
                self.positional.fill(false);
            }
            _ => {}
        }
        cell
    }

    fn block(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Field(id) => self.field(*id),
                Node::Repeat(repeat) => self.repeat(repeat),
                Node::OneOf(kinds) => {
                    self.next_cell += 1;
                    self.block(&kinds[self.input.cells[self.next_cell - 1].value as usize]);
                }
                _ if self.skipping => {}
                Node::Literal(word) => self.out.word().extend(word.as_bytes()),
                Node::EndLine => self.out.bytes.push(b'\n'),
            }
        }
    }

    fn field(&mut self, id: Id) {
        let (variable, cell) = (&self.input.spec.variables[id], self.take(id));
        let mut value = self.wanted[cell];
        let follows_gap = |limit: &Expr| {
            // The element at a position is not itself a position.
            limit.any(&mut |part| matches!(part, Expr::Variable(other) if self.positional[*other]))
                && !limit.any(&mut |part| matches!(part, Expr::Element(..)))
        };
        let gap = match &self.gap {
            Some(gap) if variable.bounds.iter().any(|bound| bound.upper && follows_gap(&bound.limit)) => {
                Some(gap)
            }
            _ => None,
        };
        if self.skipping {
            if gap.is_some() && variable.distinct {
                self.learnt.freed.entry(id).or_default().push(value);
            }
            return;
        }
        let (low, high) = variable.range(&self.values);
        if gap.is_some()
            && let Some(freed) = self.known.freed.get(&id)
        {
            value -= freed.partition_point(|&freed| freed < value) as i64;
        } else if let Some(gap) = gap.filter(|gap| gap.cut == Cut::Renumbering && !variable.role.size) {
            let first = i64::from(variable.bounds[0].limit != Expr::Number(0));
            value =
                gap.renumbered(self.known.merged.get(&value).unwrap_or(&value).saturating_sub(first)) + first;
        }
        let is_single = variable.singles() > 0 && self.input.cells[cell].value > high;
        self.write(id, if is_single { self.input.cells[cell].value } else { value.min(high).max(low) });
    }

    fn write(&mut self, id: Id, value: i64) {
        let variable = &self.input.spec.variables[id];
        self.values[id] = value;
        variable.add_to_totals(id, &mut self.values);
        self.out.field(variable, value);
    }

    fn repeat(&mut self, repeat: &Repeat) {
        let old_count = self.input.cells[self.take(repeat.length)].value;
        repeat.restart(&self.input.spec.variables, &mut self.values);
        let size = repeat.count.as_ref().map_or(Some((repeat.length, 0)), Expr::as_offset);
        let gap =
            self.gap.as_ref().zip(size).filter(|(gap, (size, _))| gap.size == *size && !repeat.is_tree());
        // In a list of n - 1, such as parents, it is the first position that has no row.
        let gone = gap.map_or(0..0, |(gap, (_, offset))| {
            gap.range.start + offset.min(0)..gap.range.end + offset.min(0)
        });
        if let Some((index, _)) = repeat.index {
            self.positional[index] = !gone.is_empty();
        }
        let edges = self.moved_edges(repeat, old_count);
        let longest = || self.input.spec.variables[repeat.length].range(&self.values).1;
        let most = match &repeat.count {
            _ if edges.is_some() => longest().max(old_count),
            Some(count) => clamped(count.value(&self.values)),
            None => longest().max(0),
        };
        if repeat.rows == Rows::Letters && !self.skipping {
            self.out.word();
        }
        let (outer_skipping, mut kept) = (self.skipping, 0);
        for row in 0..old_count {
            let ends = edges.as_ref().map(|edges| edges[row as usize]);
            self.skipping = outer_skipping || gone.contains(&row) || kept >= most || ends == Some(None);
            repeat.enter_row(kept, &mut self.values);
            match (&repeat.graph, ends.flatten()) {
                (Some(graph), Some(ends)) if !self.skipping => {
                    self.next_cell += 2;
                    graph.ends.into_iter().zip(ends).for_each(|(id, end)| self.write(id, end));
                    self.block(&repeat.body[2..]);
                }
                _ => self.block(&repeat.body),
            }
            kept += i64::from(!self.skipping);
        }
        self.skipping = outer_skipping;
        self.values[repeat.length] = kept;
        if edges.is_some()
            && !repeat.is_tree()
            && let Some((size, offset)) = size
        {
            self.wanted[self.cell_of[size]] = kept - offset;
        }
        if !self.skipping {
            self.out.close(repeat);
        }
    }

    /// The edges of a graph whose vertices are being cut.
    fn moved_edges(&mut self, repeat: &Repeat, count: i64) -> Option<Vec<Option<[i64; 2]>>> {
        let (graph, gap) = (repeat.graph.as_ref()?, self.gap.as_ref()?);
        let (size, _) = graph.vertices.as_offset()?;
        if size != gap.size || self.skipping {
            return None;
        }
        let cells =
            self.input.cells[self.next_cell..].windows(2).filter(|pair| pair[0].variable == graph.ends[0]);
        let edges: Vec<_> = cells.take(count as usize).map(|pair| [pair[0].value, pair[1].value]).collect();
        let (edges, merged) = gap.apply_to(graph, &edges);
        self.learnt.merged = merged;
        Some(edges)
    }
}
