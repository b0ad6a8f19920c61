//! Makes a failing input smaller, as a proptest [`ValueTree`].
//!
//! A [`Subject`] lists the moves that might simplify it, coarse ones first. The [`Shrinker`] offers their results
//! one at a time, keeps each that still fails, and stops after a round in which none did.

mod cuts;
mod lines;
mod parsed;
mod rewrite;
mod strategy;
mod values;

use std::collections::HashSet;
use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use proptest::strategy::ValueTree;

pub use self::lines::Lines;
pub use self::parsed::Parsed;
pub use self::strategy::Inputs;

/// Chunks of one size are tried in at most this many places.
const MOST_PLACES: i64 = 64;

/// Something that can be made simpler. Cloning one is cheap.
pub trait Subject: Clone + Debug {
    /// Moves are tried in their order. After one succeeds, the search goes on with the next greater.
    type Move: Ord + Clone;

    fn moves(&self) -> Vec<Self::Move>;

    /// `None` unless the result is valid and strictly simpler, which is why shrinking ends.
    fn apply(&self, step: &Self::Move) -> Option<Self>;

    /// Equal for subjects that would behave alike.
    fn identity(&self) -> blake3::Hash;
}

pub struct Shrinker<S: Subject> {
    best: S,
    offered: Option<(S, S::Move)>,
    /// The rest of this round, last first.
    pending: Vec<S::Move>,
    another_round: bool,
    tried: HashSet<blake3::Hash>,
    /// Once set, the best so far is final.
    pub stop: Arc<AtomicBool>,
}

impl<S: Subject> Shrinker<S> {
    pub fn new(subject: S) -> Self {
        let (pending, tried, stop) = Default::default();
        Self { best: subject, offered: None, pending, another_round: true, tried, stop }
    }

    fn list_moves(&mut self, after: Option<&S::Move>) {
        self.pending = self.best.moves();
        self.pending.retain(|step| Some(step) > after);
        self.pending.sort_unstable_by(|a, b| b.cmp(a));
    }

    fn offer(&mut self) -> bool {
        self.offered = None;
        while !self.stop.load(Ordering::Relaxed) {
            match self.pending.pop() {
                Some(step) => {
                    if let Some(simpler) =
                        self.best.apply(&step).filter(|simpler| self.tried.insert(simpler.identity()))
                    {
                        self.offered = Some((simpler, step));
                        return true;
                    }
                }
                None if std::mem::take(&mut self.another_round) => self.list_moves(None),
                None => break,
            }
        }
        false
    }
}

impl<S: Subject> ValueTree for Shrinker<S> {
    type Value = S;

    fn current(&self) -> S {
        self.offered.as_ref().map_or(&self.best, |(offered, _)| offered).clone()
    }

    /// The current value failed, so it is the best so far.
    fn simplify(&mut self) -> bool {
        if let Some((simpler, step)) = self.offered.take() {
            (self.best, self.another_round) = (simpler, true);
            self.list_moves(Some(&step));
        }
        self.offer()
    }

    /// The current value passed, so it is dropped.
    fn complicate(&mut self) -> bool {
        self.offer()
    }
}

/// A part of a list. Larger ones sort first, and then later ones, so removing one shifts none that is still to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chunk {
    /// Chunks at either end go first: they find a failure's least length in a binary search.
    inner: bool,
    size: std::cmp::Reverse<i64>,
    /// Which list it is a part of.
    list: usize,
    start: std::cmp::Reverse<i64>,
}

impl Chunk {
    /// Chunks of a list of `length` items: every power of two, and in a short list every size and place.
    fn all(list: usize, length: i64) -> Vec<Self> {
        let short = length <= 12;
        let powers = (0..63).map(|power| 1 << power).take_while(|&size| size <= length);
        let sizes: Vec<i64> = if short { (1..=length).collect() } else { powers.chain([length]).collect() };
        let mut chunks = Vec::new();
        for size in sizes {
            let chunk = |inner, start| Self {
                inner,
                size: std::cmp::Reverse(size),
                list,
                start: std::cmp::Reverse(start),
            };
            let stride = if short { 1 } else { size.max(length / MOST_PLACES) };
            chunks.extend([chunk(false, length - size), chunk(false, 0)]);
            chunks.extend((stride..length - size).step_by(stride as usize).map(|start| chunk(true, start)));
            // What lay at an end before other chunks went may be removable now.
            chunks.extend([chunk(true, length - size), chunk(true, 0)]);
        }
        chunks
    }

    fn range(self) -> Range<i64> {
        self.start.0..self.start.0 + self.size.0
    }
}

/// How far a number is from zero, with a positive one a little nearer than its negative.
pub fn magnitude(value: i64) -> u128 {
    u128::from(value.unsigned_abs()) * 2 + u128::from(value < 0)
}

/// One try at lowering a number: a few small values, and then a binary search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lowering {
    To(i64),
    Positive,
    By(std::cmp::Reverse<u32>),
}

impl Lowering {
    pub fn all(value: i64) -> impl Iterator<Item = Self> {
        let powers = (0..u64::BITS - value.unsigned_abs().leading_zeros())
            .map(|power| Self::By(std::cmp::Reverse(power)));
        let all = [0, 1, 2, 3].map(Self::To).into_iter().chain([Self::Positive]).chain(powers);
        all.filter(move |step| magnitude(step.apply(value)) < magnitude(value))
    }

    pub fn apply(self, value: i64) -> i64 {
        match self {
            Self::To(small) => small,
            Self::Positive => value.saturating_abs(),
            Self::By(power) => value.saturating_sub(value.signum() << power.0.min(62)),
        }
    }
}
