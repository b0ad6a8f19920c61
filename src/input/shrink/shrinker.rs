//! The search for a simpler input that still fails.

use std::collections::HashSet;
use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use proptest::strategy::ValueTree;

/// Something that can be made simpler. Cloning one is cheap.
pub trait Subject: Clone + Debug {
    /// Moves are tried in their order. After one succeeds, the search goes on with the next greater.
    type Move: Ord + Clone;

    fn moves(&self) -> Vec<Self::Move>;

    /// `None` unless the result is valid and strictly simpler, which is why shrinking ends.
    fn apply(&self, step: &Self::Move) -> Option<Self>;

    /// A hash that is equal for subjects that would behave alike.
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
                    if let Some(simpler) = self.best.apply(&step)
                        && self.tried.insert(simpler.identity())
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
