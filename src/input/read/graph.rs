//! Checks that edges form the declared kind of graph.

use foldhash::{HashMap, HashMapExt};

use crate::base::message::{Message, msg};
use crate::input::model::{Graph, GraphKind};

/// What is wrong, with the index of the edge that shows it. Vertices are already known to be in range.
pub fn violation(graph: &Graph, vertices: i64, edges: &[[i64; 2]]) -> Option<(usize, Message)> {
    let GraphKind { tree, directed, connected, acyclic, loopless, ordered, simple } = graph.kind;
    let kind = || if tree { msg!("input-tree") } else { msg!("input-graph") };
    let ends = |edge: usize| format!("{} {}", edges[edge][0], edges[edge][1]);
    if loopless && let Some(edge) = edges.iter().position(|[from, to]| from == to) {
        return Some((edge, msg!("input-edge-loop", ends = ends(edge), kind = kind())));
    }
    if ordered && let Some(edge) = edges.iter().position(|[from, to]| from > to) {
        return Some((edge, msg!("input-edge-unordered", ends = ends(edge))));
    }
    if connected && (edges.len() as i64) < vertices - 1 {
        return Some((0, msg!("input-too-few-edges", edges = edges.len(), vertices)));
    }
    if !(simple || connected || acyclic) {
        return None;
    }
    let (count, dense) = numbered_from_zero(graph.first, vertices, edges);
    if simple && let Some(edge) = repeated(&dense, directed) {
        return Some((edge, msg!("input-edge-repeated", ends = ends(edge))));
    }
    if acyclic
        && directed
        && let Some(edge) = on_directed_cycle(count, &dense)
    {
        return Some((edge, msg!("input-edge-on-cycle", ends = ends(edge))));
    }
    if !connected && (directed || !acyclic) {
        return None;
    }
    let mut components = DisjointSets((0..count as u32).collect());
    for (edge, &[from, to]) in dense.iter().enumerate() {
        if !components.join(from, to) && acyclic && !directed {
            return Some((edge, msg!("input-edge-closes-cycle", ends = ends(edge), kind = kind())));
        }
    }
    if connected
        && let Some(apart) = (0..count as u32).find(|&vertex| components.root(vertex) != components.root(0))
    {
        let (first, other) = (graph.first, graph.first + i64::from(apart));
        return Some((0, msg!("input-disconnected", first, other)));
    }
    None
}

/// With far more vertices than edges, only those in use get a number.
fn numbered_from_zero(first: i64, vertices: i64, edges: &[[i64; 2]]) -> (usize, Vec<[u32; 2]>) {
    if vertices <= 4 * edges.len() as i64 + 1 {
        return (
            vertices.max(0) as usize,
            edges.iter().map(|edge| edge.map(|end| (end - first) as u32)).collect(),
        );
    }
    let mut numbers = HashMap::new();
    let mut number = |end: i64| {
        let next = numbers.len() as u32;
        *numbers.entry(end).or_insert(next)
    };
    let dense = edges.iter().map(|edge| edge.map(&mut number)).collect();
    (numbers.len(), dense)
}

fn repeated(edges: &[[u32; 2]], directed: bool) -> Option<usize> {
    let key = |&[from, to]: &[u32; 2]| {
        let (from, to) = if directed || from < to { (from, to) } else { (to, from) };
        u64::from(from) << 32 | u64::from(to)
    };
    let mut keys: Vec<_> = edges.iter().map(key).collect();
    keys.sort_unstable();
    let twice = keys.windows(2).find(|pair| pair[0] == pair[1])?[0];
    edges.iter().rposition(|edge| key(edge) == twice)
}

/// Finds an edge on a cycle. Sinks are removed until none is left, and then every walk leads into a cycle.
fn on_directed_cycle(count: usize, edges: &[[u32; 2]]) -> Option<usize> {
    const NONE: u32 = u32::MAX;
    let (mut leaving, mut first_into, mut next_into) = (vec![0u32; count], vec![NONE; count], Vec::new());
    for (edge, &[from, to]) in edges.iter().enumerate() {
        leaving[from as usize] += 1;
        next_into.push(std::mem::replace(&mut first_into[to as usize], edge as u32));
    }
    let mut sinks: Vec<_> = (0..count).filter(|&vertex| leaving[vertex] == 0).collect();
    while let Some(sink) = sinks.pop() {
        let mut edge = first_into[sink];
        while edge != NONE {
            let from = edges[edge as usize][0] as usize;
            leaving[from] -= 1;
            if leaving[from] == 0 {
                sinks.push(from);
            }
            edge = next_into[edge as usize];
        }
    }
    let start = leaving.iter().position(|&left| left > 0)?;
    let mut onward = vec![0; count];
    for (edge, &[from, _]) in edges.iter().enumerate().filter(|(_, [_, to])| leaving[*to as usize] > 0) {
        onward[from as usize] = edge;
    }
    Some(onward[(0..count).fold(start, |vertex, _| edges[onward[vertex]][1] as usize)])
}

/// A union-find structure over the vertices.
pub struct DisjointSets(pub Vec<u32>);

impl DisjointSets {
    pub fn root(&mut self, mut vertex: u32) -> u32 {
        while self.0[vertex as usize] != vertex {
            self.0[vertex as usize] = self.0[self.0[vertex as usize] as usize];
            vertex = self.0[vertex as usize];
        }
        vertex
    }

    /// Merges the sets of two vertices, and returns whether they were different sets.
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}
