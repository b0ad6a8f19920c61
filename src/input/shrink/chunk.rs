//! The parts of a list that the shrinker tries to remove or change.

use std::cmp::Reverse;
use std::ops::Range;

/// Chunks of one size are tried in at most this many places.
const MOST_PLACES: i64 = 64;

/// A part of a list. Larger ones sort first, and then later ones, so removing one shifts none that is still to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chunk {
    /// Chunks at either end go first: they find a failure's least length in a binary search.
    pub inner: bool,
    pub size: Reverse<i64>,
    /// Which list it is a part of.
    pub list: usize,
    pub start: Reverse<i64>,
}

impl Chunk {
    /// Chunks of a list of `length` items: every power of two, and in a short list every size and place.
    pub fn all(list: usize, length: i64) -> Vec<Self> {
        let short = length <= 12;
        let powers = (0..63).map(|power| 1 << power).take_while(|&size| size <= length);
        let sizes: Vec<i64> = if short { (1..=length).collect() } else { powers.chain([length]).collect() };
        let mut chunks = Vec::new();
        for size in sizes {
            let chunk = |inner, start| Self { inner, size: Reverse(size), list, start: Reverse(start) };
            let stride = if short { 1 } else { size.max(length / MOST_PLACES) };
            chunks.extend([chunk(false, length - size), chunk(false, 0)]);
            chunks.extend((stride..length - size).step_by(stride as usize).map(|start| chunk(true, start)));
            // What lay at an end before other chunks went may be removable now.
            chunks.extend([chunk(true, length - size), chunk(true, 0)]);
        }
        chunks
    }

    pub fn range(self) -> Range<i64> {
        self.start.0..self.start.0 + self.size.0
    }
}
