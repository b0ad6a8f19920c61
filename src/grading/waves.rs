//! Which tests run. Groups go in waves, each wave those whose dependencies have passed, and the outcome never
//! depends on which core finishes first.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::attempt::Attempt;
use super::reason::Cause;
use super::score;
use crate::problem::{Group, Scoring, Solution};

pub struct Waves<'a> {
    pub groups: &'a [Group],
    /// One for each test.
    pub weights: &'a [f64],
    pub ignores_dependencies: bool,
    /// What the setter has promised of the program, if anything.
    pub solution: Option<&'a Solution>,
}

impl Waves<'_> {
    /// An attempt for each test.
    pub fn run(&self, attempt: impl Fn(usize) -> Attempt + Sync) -> Vec<Attempt> {
        let mut attempts: Vec<Option<Attempt>> = vec![None; self.weights.len()];
        loop {
            let credit = |test: usize| attempts[test].as_ref().map_or(0.0, |done| done.credit);
            let scored = score::groups(self.groups, self.weights, credit);
            let obstacle = |group: &Group| {
                group
                    .depends
                    .iter()
                    .copied()
                    .find(|&earlier| !self.ignores_dependencies && !scored[earlier].passed)
            };
            let open = self.groups.iter().enumerate().filter(|(_, group)| obstacle(group).is_none());
            let mut wave: Vec<_> = open
                .flat_map(|(index, group)| group.tests.iter().map(move |&test| (test, index)))
                .filter(|&(test, _)| attempts[test].is_none())
                .collect();
            wave.sort_unstable();
            wave.dedup_by_key(|(test, _)| *test);
            if wave.is_empty() {
                let skipped = |test| {
                    let failed = self.groups.iter().filter(|group| group.has(test)).find_map(obstacle);
                    let group = failed.and_then(|group| self.groups[group].name.clone()).unwrap_or_default();
                    Attempt::prevented(Cause::GroupFailed { group })
                };
                return (0..)
                    .zip(attempts)
                    .map(|(test, done)| done.unwrap_or_else(|| skipped(test)))
                    .collect();
            }
            for (test, done) in self.run_wave(wave, &attempt) {
                attempts[test] = Some(done);
            }
        }
    }

    /// `wave` has each test with its group.
    fn run_wave(
        &self,
        wave: Vec<(usize, usize)>,
        attempt: &(impl Fn(usize) -> Attempt + Sync),
    ) -> Vec<(usize, Attempt)> {
        let first_failure: Vec<_> = self.groups.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        let is_wanted = |test: usize, group: usize| test <= first_failure[group].load(Ordering::Relaxed);
        let run = |(test, group): (usize, usize)| {
            let done = is_wanted(test, group).then(|| attempt(test));
            if done.as_ref().is_some_and(|done| self.stops(&self.groups[group], test, done)) {
                first_failure[group].fetch_min(test, Ordering::Relaxed);
            }
            (test, group, done)
        };
        let all: Vec<_> = wave.into_iter().par_bridge().map(run).collect();
        // A later test that happened to run is skipped all the same.
        let counted = |(test, group, done): (_, _, Option<Attempt>)| {
            (
                test,
                done.filter(|_| is_wanted(test, group))
                    .unwrap_or_else(|| Attempt::prevented(Cause::EarlierTestFailed)),
            )
        };
        all.into_iter().map(counted).collect()
    }

    /// A setter's solution goes on until it has shown its label, unless that would add to its score.
    fn stops(&self, group: &Group, test: usize, attempt: &Attempt) -> bool {
        let is_settled =
            || self.solution.is_none_or(|solution| solution.is_settled_by(test, attempt.verdict));
        group.stops_at_failure && attempt.credit == 0.0 && (group.rule == Scoring::Sum || is_settled())
    }
}
