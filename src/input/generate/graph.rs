//! Draws the edges of trees and graphs.

use super::random::Random;
use super::shape::Shape;
use crate::input::model::GraphKind;

/// How each vertex of a spanning tree picks its parent among the earlier ones.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Skeleton {
    Bushy,
    Deep,
    Path,
    Star,
    Binary,
    Caterpillar,
}

/// Edges between vertices numbered from 0. The count is one that `kind` allows.
pub fn edges(
    kind: GraphKind,
    vertices: i64,
    count: usize,
    shape: Shape,
    random: &mut Random,
) -> Vec<[i64; 2]> {
    use Skeleton::{Binary, Bushy, Caterpillar, Deep, Path, Star};
    let skeleton = match shape {
        Shape::Path => Some(Path),
        Shape::Star => Some(Star),
        Shape::Caterpillar => Some(Caterpillar),
        Shape::Binary => Some(Binary),
        Shape::Random | Shape::Small | Shape::Tiny | Shape::Uneven => {
            let varied = [Bushy, Bushy, Bushy, Deep, Deep, Path, Star, Binary, Caterpillar][random.below(9)];
            (kind.connected || random.one_in(3)).then_some(varied)
        }
        _ => kind.connected.then_some(Bushy),
    };
    let skeleton = skeleton.or((kind.acyclic && !kind.directed).then_some(Bushy));
    // A few edges on very many vertices use only some of them.
    let used = vertices.min(4 * count as i64 + 1);
    let mut edges = skeleton.map(|skeleton| tree(skeleton, used, random)).unwrap_or_default();
    let keeps_order = matches!(shape, Shape::Path | Shape::Star | Shape::Sorted);
    if !keeps_order && edges.len() > count {
        random.shuffle(&mut edges);
    }
    edges.truncate(count);
    add_edges(&mut edges, kind, used, count, random);
    if keeps_order {
        return edges;
    }

    let mut labels: Vec<_> = (0..used).map(|vertex| vertex * (vertices / used)).collect();
    // Solutions start from the first vertex, so half of the time it stays the root.
    let fixed = usize::from(random.one_in(2)).min(labels.len());
    random.shuffle(&mut labels[fixed..]);
    for edge in &mut edges {
        *edge = edge.map(|end| labels[end as usize]);
        let turned = if kind.ordered { edge[0] > edge[1] } else { !kind.directed && random.one_in(2) };
        if turned {
            edge.reverse();
        }
    }
    random.shuffle(&mut edges);
    edges
}

fn tree(skeleton: Skeleton, vertices: i64, random: &mut Random) -> Vec<[i64; 2]> {
    let mut parent = |child: i64| match skeleton {
        Skeleton::Bushy => random.between(0, child - 1),
        Skeleton::Deep => random.between((child - 3).max(0), child - 1),
        Skeleton::Caterpillar if child > vertices / 2 => random.between(0, vertices / 2),
        Skeleton::Path | Skeleton::Caterpillar => child - 1,
        Skeleton::Star => 0,
        Skeleton::Binary => (child - 1) / 2,
    };
    (1..vertices).map(|child| [parent(child), child]).collect()
}

fn add_edges(edges: &mut Vec<[i64; 2]>, kind: GraphKind, vertices: i64, count: usize, random: &mut Random) {
    if edges.len() == count {
        return;
    }
    // Edges that only go upward cannot form a directed cycle, and have one spelling each.
    let upward = kind.acyclic || !kind.directed;

    if kind.simple && i128::from(vertices).pow(2) < 8 * count as i128 {
        edges.sort_unstable();
        let all = (0..vertices).flat_map(|from| (0..vertices).map(move |to| [from, to]));
        let mut free: Vec<_> = all
            .filter(|edge @ [from, to]| {
                (from < to || !upward && from > to) && edges.binary_search(edge).is_err()
            })
            .collect();
        random.shuffle(&mut free);
        edges.extend(free.into_iter().take(count - edges.len()));
    }

    while edges.len() < count {
        let (from, to) = (random.between(0, vertices - 1), random.between(0, vertices - 1));
        let edge = if upward { [from.min(to), from.max(to)] } else { [from, to] };
        if !(kind.loopless && from == to) {
            edges.push(edge);
        }
        if kind.simple && edges.len() == count {
            // Few collide, so later rounds only merge a short run.
            edges.sort_by_key(|&[from, to]| from << 32 | to);
            edges.dedup();
        }
    }
}
