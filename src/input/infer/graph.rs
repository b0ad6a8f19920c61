//! Recognises rows that are the edges of a tree or a graph.

use super::layout::Size;
use super::names::Role;
use super::numbers::is_distinct;
use super::scope::{Draft, Scope};
use super::table::{Table, runs};
use crate::input::expr::Expr;
use crate::input::model::{Graph, GraphKind};
use crate::input::read::graph_violation;

/// The start of a `tree` or `graph` statement, if that says more about these rows than their columns would.
pub fn statement(table: &Table, count: Size, scope: &Scope, draft: &mut Draft) -> Option<String> {
    let [from, to, ..] = table.columns() else { return None };
    let (from, to) = (from.as_integers()?, to.as_integers()?);
    let edges: Vec<_> = from.iter().zip(to).map(|(&from, &to)| [from, to]).collect();
    let first = edges.as_flattened().iter().copied().min()?.min(1);
    let highest: Vec<_> =
        runs(&table.ends).map(|run| edges[run].as_flattened().iter().copied().max()).collect();
    // The vertices are counted by the value that no end exceeds, and that the ends reach most often.
    let reached = |index: usize| {
        let known = &scope.known[index];
        let spare = || {
            known
                .by_row()
                .zip(&highest)
                .filter_map(|(count, &end)| Some(count.saturating_sub(end?).saturating_add(first - 1)))
        };
        let fits = draft.names.role(known.name) != Role::Index && spare().all(|spare| spare >= 0);
        if fits { spare().filter(|&spare| spare == 0).count() } else { 0 }
    };
    let (times, vertices) =
        (0..scope.known.len()).rev().map(|index| (reached(index), index)).max_by_key(|own| own.0)?;
    if first < 0 || times == 0 || runs(&table.ends).all(|run| run.len() < 2) {
        return None;
    }

    let is = |kind: GraphKind| {
        // The check reads only the kind and the first vertex.
        let unused = || Expr::Number(0);
        let graph =
            Graph { first, kind, vertices: unused(), ends: [0; 2], edge_counts: [unused(), unused()] };
        let mut graphs = scope.known[vertices].by_row().zip(runs(&table.ends));
        graphs.all(|(vertices, run)| graph_violation(&graph, vertices, &edges[run]).is_none())
    };
    let plain = GraphKind::default();
    let loopless = is(GraphKind { loopless: true, ..plain });
    let ordered = loopless && is(GraphKind { ordered: true, ..plain });
    let connected = is(GraphKind { connected: true, ..plain });
    let forest = loopless && is(GraphKind { acyclic: true, ..plain });
    let is_tree = forest && connected && count == Size::Plus(vertices, -1);
    // Where each vertex has one lower parent, plain rows keep that too.
    let is_child = |column: &[i64]| runs(&table.ends).all(|run| is_distinct(&column[run]));
    if is_tree && (ordered && is_child(to) || edges.iter().all(|[from, to]| from > to) && is_child(from)) {
        return None;
    }
    let simple = forest || loopless && is(GraphKind { simple: true, ..plain });
    let one_way = !simple && loopless && is(GraphKind { simple: true, directed: true, ..plain });
    let dag = loopless && !forest && !ordered && is(GraphKind { acyclic: true, directed: true, ..plain });
    let are_ranges = !loopless && edges.iter().all(|[from, to]| from <= to);
    if !(connected || simple || one_way || dag) || are_ranges {
        return None;
    }

    let per_edge =
        |(vertices, run): (i64, std::ops::Range<usize>)| run.len() as f64 * (vertices.max(1) as f64).log2();
    let saving = if is_tree {
        0.7
    } else if simple {
        0.85
    } else {
        0.95
    };
    draft.bits +=
        2.0 * saving * scope.known[vertices].by_row().zip(runs(&table.ends)).map(per_edge).sum::<f64>();
    let vertices = scope.size(Size::Plus(vertices, 0), draft);
    let mut text = if is_tree {
        format!("tree {vertices}")
    } else {
        format!("graph {vertices}, {}", scope.size(count, draft))
    };
    let options = [
        (first == 0, " from 0"),
        (one_way || dag, " directed"),
        ((simple || one_way) && !forest, " simple"),
        (loopless && !(simple || one_way || dag || ordered), " loopless"),
        (connected && !is_tree, " connected"),
        ((forest || dag) && !is_tree, " acyclic"),
        (ordered, " ordered"),
    ];
    text.extend(options.into_iter().filter(|option| option.0).map(|option| option.1));
    Some(text)
}
