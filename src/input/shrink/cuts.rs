//! What can be removed from an input, and what removing vertices does to a graph.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::chunk::Chunk;
use super::parsed::Parsed;
use crate::input::expr::Id;
use crate::input::model::{Graph, each_repeat};

/// With more lists than this, only some are cut in each round.
const MOST_LISTS: usize = 40;

/// How the rest of an input follows when positions 1..n are removed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cut {
    /// Values that are positions keep pointing at the same items, and a removed vertex merges into a neighbour.
    Renumbering,
    /// Values stay as they are, as suits a length or a count, and a removed vertex takes its edges with it.
    Plain,
}

/// Chunks of every size that the input states or that a list has of its own, each named by its cell.
pub fn chunks(input: &Parsed) -> Vec<Chunk> {
    let variables = &input.spec.variables;
    let mut cuttable: Vec<_> = variables.iter().map(|variable| variable.role.size).collect();
    each_repeat(&input.spec.root, &mut |repeat| cuttable[repeat.length] = repeat.count.is_none());
    let sizes: Vec<_> = input.cells.iter().enumerate().filter(|(_, cell)| cuttable[cell.variable]).collect();
    // The first few are the outermost, and the most worth cutting.
    let stride = sizes.len().div_ceil(MOST_LISTS).max(1);
    let sampled = sizes.iter().enumerate().filter(|(index, _)| *index < 4 || index % stride == 0);
    sampled.flat_map(|(_, (index, cell))| Chunk::all(*index, cell.value)).collect()
}

/// The positions, counted from 0, that are being removed from a size.
pub struct Gap {
    pub size: Id,
    pub range: Range<i64>,
    pub cut: Cut,
}

impl Gap {
    /// Where a position lies afterwards. A removed one goes to what follows the gap.
    pub fn renumbered(&self, position: i64) -> i64 {
        position - (position.clamp(self.range.start, self.range.end) - self.range.start)
    }

    /// Each edge's new ends, or `None` for one that goes; and for each merged vertex, the one that it became.
    pub fn apply_to(&self, graph: &Graph, edges: &[[i64; 2]]) -> (Vec<Option<[i64; 2]>>, HashMap<i64, i64>) {
        let removed = |vertex: i64| self.range.contains(&(vertex - graph.first));
        let mut merged = HashMap::default();
        let mut kept = vec![true; edges.len()];
        if self.cut == Cut::Renumbering || graph.kind.tree {
            for (edge, ends) in edges.iter().enumerate() {
                match ends.map(|end| survivor(&mut merged, end)) {
                    [gone, other] | [other, gone] if removed(gone) && gone != other => {
                        merged.insert(gone, other);
                        kept[edge] = false;
                    }
                    _ => {}
                }
            }
        }
        let mut seen = HashSet::default();
        let moved = |(ends, kept): (&[i64; 2], bool)| {
            let [from, to] = ends.map(|end| survivor(&mut merged, end));
            let key = if graph.kind.directed { [from, to] } else { [from.min(to), from.max(to)] };
            let stays = kept && !removed(from) && !removed(to) && (from != to || ends[0] == ends[1]);
            if !stays || graph.kind.simple && !seen.insert(key) {
                return None;
            }
            Some([from, to].map(|end| self.renumbered(end - graph.first) + graph.first))
        };
        let edges = edges.iter().zip(kept).map(moved).collect();
        let gone: Vec<_> = merged.keys().copied().collect();
        (edges, gone.into_iter().map(|vertex| (vertex, survivor(&mut merged, vertex))).collect())
    }
}

/// The vertex that `vertex` has been merged into, or else itself.
fn survivor(merged: &mut HashMap<i64, i64>, mut vertex: i64) -> i64 {
    while let Some(&next) = merged.get(&vertex) {
        let further = merged.get(&next).copied().unwrap_or(next);
        merged.insert(vertex, further);
        vertex = further;
    }
    vertex
}
