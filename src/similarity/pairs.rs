//! Chooses the pairs of sources that are worth a look.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;

use super::fingerprints::Fingerprints;
use super::index::{FULL, Index};

const LEAST_SIMILARITY: f64 = 0.5;
/// Programs that share fewer rare fingerprints than this may be alike because there is one way to write them.
const LEAST_EVIDENCE: u64 = 50 * FULL;
/// A long program that has spread through a third of the class is still worth listing.
const LEAST_WEIGHT_AS_EVIDENCE: u64 = FULL / 4;
/// Past this many pairs, a pair must name a new source, so that one large ring cannot crowd out the rest.
const PLENTY_OF_PAIRS: usize = 100;
const MOST_PAIRS: usize = 500;

/// Two sources that share more than the rest of the class does.
#[derive(Clone, Debug, Serialize)]
pub struct Pair {
    /// Indices into the sources that were compared.
    pub sources: [usize; 2],
    /// From 0 to 1.
    pub similarity: f64,
    /// Whether the two texts are the same, letter for letter.
    pub identical: bool,
    /// The passages that match, as ranges of lines counted from 0, in the first source and in the second.
    pub passages: Vec<[Range<usize>; 2]>,
}

impl Pair {
    /// The most alike come first, and identical sources before all others.
    pub fn by_rank(&self, other: &Self) -> Ordering {
        other.identical.cmp(&self.identical).then(other.similarity.total_cmp(&self.similarity))
    }

    /// Rounded down, so that 100 means all of it.
    pub fn percent(&self) -> u32 {
        (self.similarity * 100.0 + 1e-6) as u32
    }
}

/// The pairs worth a look, most alike first. Each source is its path, for the language, and its text.
pub fn find(sources: &[(&Path, &str)]) -> Vec<Pair> {
    let prints: Vec<_> = sources.par_iter().map(|(path, text)| Fingerprints::new(path, text)).collect();
    let index = Index::new(&prints);
    let (mut next_twin, mut earliest) = (vec![None; sources.len()], HashMap::new());
    for (source, (_, text)) in sources.iter().enumerate().rev() {
        next_twin[source] = earliest.insert(*text, source);
    }
    // Renamed copies may seem as close as a twin, and must not take its place.
    let candidates = |first: usize| {
        let mut later = index.candidates(first);
        later.extend(next_twin[first].filter(|twin| !later.contains(twin)));
        later
    };
    let is_identical = |[first, second]: [usize; 2]| sources[first].1 == sources[second].1;
    let compare = |sources: [usize; 2]| {
        let (common, evidence) = index.in_common(sources).fold((0, 0), |(common, evidence), weight| {
            (common + weight, evidence + weight.max(LEAST_WEIGHT_AS_EVIDENCE))
        });
        // The geometric mean lets padding in one source lower the figure only slowly.
        let [first, second] = sources.map(|source| index.totals[source] as f64);
        let similarity = (common as f64 / (first * second).sqrt() * 1000.0).round() / 1000.0;
        let is_alike = evidence >= LEAST_EVIDENCE && similarity >= LEAST_SIMILARITY;
        is_alike.then(|| Pair { sources, similarity, identical: is_identical(sources), passages: Vec::new() })
    };
    let mut pairs: Vec<_> = (0..sources.len())
        .into_par_iter()
        .flat_map_iter(|first| candidates(first).into_iter().map(move |second| [first, second]))
        .filter_map(compare)
        .collect();
    pairs.sort_by(|a, b| a.by_rank(b).then(a.sources.cmp(&b.sources)));
    limit_pairs(&mut pairs, sources.len());
    pairs.par_iter_mut().for_each(|pair| {
        let [first, second] = pair.sources;
        pair.passages = prints[first].passages(&prints[second], |print| index.counts(first, print));
    });
    pairs
}

/// Shortens a long list, preferring pairs that name a source which no earlier pair does.
fn limit_pairs(pairs: &mut Vec<Pair>, sources: usize) {
    let (mut named, mut seen) = (vec![false; sources], 0);
    pairs.retain(|pair| {
        seen += 1;
        let were_named = pair.sources.map(|source| std::mem::replace(&mut named[source], true));
        seen <= PLENTY_OF_PAIRS || were_named.contains(&false)
    });
    pairs.truncate(MOST_PAIRS);
}
