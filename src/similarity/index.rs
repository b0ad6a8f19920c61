//! Who holds each fingerprint, and how much it says that two sources share it.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use super::fingerprints::Fingerprints;

/// The weight of a rare fingerprint. Weights are whole, so that sums do not depend on their order.
pub const FULL: u64 = 256;
/// The largest ring, or group of students who copied one source, whose shared fingerprints still weigh in full.
const RING: usize = 6;
/// A source meets only the next few holders of each fingerprint, which keeps the work linear.
const NEIGHBOURS: usize = 32;
/// How many of the sources that it meets are then compared with it in full.
const CANDIDATES: usize = 8;

pub struct Index {
    /// Every fingerprint with each source that holds it, sorted.
    holders: Vec<(u64, u32)>,
    /// For each source, its fingerprints that others hold too, in ascending order.
    shared: Vec<Vec<Shared>>,
    /// For each source, the weight of all its fingerprints.
    pub totals: Vec<u64>,
}

struct Shared {
    print: u64,
    weight: u64,
    /// Where the next holders are in `holders`.
    later: std::ops::Range<usize>,
}

/// A fingerprint's weight. It is full for a ring, and falls to nothing for more than half of the class. In a very
/// small class a ring cannot be told from a template, and three holders count as a ring.
fn weight(holders: usize, class: usize) -> u64 {
    let ring = (class / 2).clamp(3, RING);
    let common = (class / 2).max(ring) + 1;
    let holders = holders.clamp(ring, common);
    (FULL * ((common - holders) * ring) as u64).div_ceil(((common - ring) * holders) as u64)
}

impl Index {
    pub fn new(sources: &[Fingerprints]) -> Self {
        let of_source = |(prints, source)| Fingerprints::distinct(prints).map(move |print| (print, source));
        let mut holders: Vec<(u64, u32)> = sources.iter().zip(0..).flat_map(of_source).collect();
        holders.par_sort_unstable();
        let mut shared: Vec<_> = sources.iter().map(|_| Vec::new()).collect();
        let (mut totals, mut start) = (vec![0; sources.len()], 0);
        for group in holders.chunk_by(|a, b| a.0 == b.0) {
            let (weight, end) = (weight(group.len(), sources.len()), start + group.len());
            for (&(print, source), next) in group.iter().zip(start + 1..) {
                totals[source as usize] += weight;
                if weight > 0 && group.len() > 1 {
                    shared[source as usize].push(Shared {
                        print,
                        weight,
                        later: next..end.min(next + NEIGHBOURS),
                    });
                }
            }
            start = end;
        }
        Self { holders, shared, totals }
    }

    /// The later sources that seem most like this one.
    pub fn candidates(&self, source: usize) -> Vec<usize> {
        let mut met: HashMap<u32, u64> = HashMap::default();
        for shared in &self.shared[source] {
            for &(_, other) in &self.holders[shared.later.clone()] {
                *met.entry(other).or_default() += shared.weight;
            }
        }
        let rank = |(other, weight): (u32, u64)| {
            (Reverse(weight * weight / self.totals[other as usize]), other as usize)
        };
        let mut ranked: Vec<_> = met.into_iter().map(rank).collect();
        if ranked.len() > CANDIDATES {
            ranked.select_nth_unstable(CANDIDATES);
        }
        ranked.into_iter().take(CANDIDATES).map(|(_, other)| other).collect()
    }

    /// The weight of each fingerprint that both sources hold, unless most of the class does.
    pub fn in_common(&self, mut sources: [usize; 2]) -> impl Iterator<Item = u64> {
        sources.sort_by_key(|&source| self.shared[source].len());
        let [fewer, more] = sources;
        self.shared[fewer].iter().filter(move |own| self.counts(more, own.print)).map(|own| own.weight)
    }

    /// Whether the source shares this fingerprint with others, but not with most of the class.
    pub fn counts(&self, source: usize, print: u64) -> bool {
        self.shared[source].binary_search_by_key(&print, |shared| shared.print).is_ok()
    }
}
