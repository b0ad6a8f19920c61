//! A source's fingerprints, and the passages that two sources have in common.

use std::cmp::Reverse;
use std::ops::Range;
use std::path::Path;

use super::syntax::Syntax;
use super::tokens::{Token, tokens};

/// The tokens in one fingerprint.
const WINDOW: usize = 6;
/// Of the places where a fingerprint recurs, the first few are tried as the start of a passage.
const MOST_STARTS: usize = 8;
const MOST_PASSAGES: usize = 50;

pub struct Fingerprints {
    /// The line of each token.
    lines: Vec<u32>,
    /// The fingerprint of the window that starts at each token.
    in_order: Vec<u64>,
    /// The same, sorted, with their places.
    sorted: Vec<(u64, u32)>,
}

impl Fingerprints {
    pub fn new(path: &Path, text: &str) -> Self {
        let syntax = Syntax::of(path);
        let tokens = tokens(text, syntax);
        let family = syntax.family.bytes().map(u64::from).fold(0, mix);
        let in_order: Vec<_> = tokens.windows(WINDOW).map(|window| print(family, window)).collect();
        let mut sorted: Vec<_> = in_order.iter().copied().zip(0..).collect();
        sorted.sort_unstable();
        Self { lines: tokens.iter().map(|token| token.line).collect(), in_order, sorted }
    }

    /// In ascending order.
    pub fn distinct(&self) -> impl Iterator<Item = u64> {
        self.sorted.chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0)
    }

    /// The longest common runs of fingerprints that `count`, in this source's order.
    pub fn passages(&self, other: &Self, counts: impl Fn(u64) -> bool) -> Vec<[Range<usize>; 2]> {
        let (mut runs, mut at) = (Vec::new(), 0);
        while let Some(&print) = self.in_order.get(at) {
            let run = |start: usize| {
                let both = self.in_order[at..].iter().zip(&other.in_order[start..]);
                (both.take_while(|&(a, b)| a == b && counts(*a)).count(), start)
            };
            let best = other
                .places(print)
                .take(MOST_STARTS)
                .map(run)
                .max_by_key(|&(length, start)| (length, Reverse(start.abs_diff(at))));
            let (length, start) = best.unwrap_or_default();
            // A window or two alone match by chance.
            if length > 2 {
                runs.push((length, at, start));
            }
            at += length.max(1);
        }
        runs.sort_by_key(|&(length, ..)| Reverse(length));
        runs.truncate(MOST_PASSAGES);
        runs.sort_by_key(|&(_, at, _)| at);

        let touch = |a: &Range<usize>, b: &Range<usize>| a.start <= b.start && b.start <= a.end;
        let mut passages: Vec<[Range<usize>; 2]> = Vec::new();
        for (length, at, start) in runs {
            let (left, right) = (self.lines_of(at, length), other.lines_of(start, length));
            match passages.last_mut() {
                Some([a, b]) if touch(a, &left) && touch(b, &right) => {
                    (a.end, b.end) = (a.end.max(left.end), b.end.max(right.end));
                }
                _ => passages.push([left, right]),
            }
        }
        passages
    }

    fn places(&self, print: u64) -> impl Iterator<Item = usize> {
        let from = &self.sorted[self.sorted.partition_point(|entry| entry.0 < print)..];
        from.iter().take_while(move |entry| entry.0 == print).map(|entry| entry.1 as usize)
    }

    fn lines_of(&self, start: usize, windows: usize) -> Range<usize> {
        self.lines[start] as usize..self.lines[start + windows + WINDOW - 2] as usize + 1
    }
}

/// A name counts only by where else it stands in the window, so `a[i] = a[j]` matches `b[x] = b[y]`, but not
/// `a[i] = b[i]`, whatever surrounds it.
fn print(family: u64, window: &[Token]) -> u64 {
    window.iter().zip(0..).fold(family, |hash, (token, place)| {
        let last_use = if token.last_use <= place { token.last_use } else { 0 };
        mix(hash, u64::from(token.kind) << 16 | u64::from(last_use))
    })
}

/// Unseeded, so that every run gives the same answer.
fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(29) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
