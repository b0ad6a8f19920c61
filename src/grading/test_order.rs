//! Which test of a submission runs next. This is a state machine that runs nothing itself.
//!
//! Tests go in batches: each batch has the tests of the groups whose dependencies have passed, samples first. Any
//! number of a batch's tests may run at once, and the result never depends on which of them finishes first.

use std::collections::VecDeque;
use std::sync::Arc;

use super::outcome::{Credit, TestOutcome};
use super::prepared::PreparedProblem;
use super::reason::Cause;
use super::score::{self, GroupResult};
use crate::base::units::tidy;
use crate::base::verdict::Verdict;
use crate::problem::{Group, Scoring, Solution};

/// Whose program is tested, which decides what may be skipped.
#[derive(Clone)]
pub enum Author {
    Student,
    /// The setter wants to see every group, even after a failure. The solution is what was promised of the program.
    Setter(Option<Solution>),
}

pub struct TestOrder {
    problem: Arc<PreparedProblem>,
    author: Author,
    outcomes: Vec<Option<TestOutcome>>,
    /// The tests of the current batch in ascending order, each with the group for which it runs.
    batch: Vec<(usize, usize)>,
    /// Those that have not been handed out.
    waiting: VecDeque<(usize, usize)>,
    running: usize,
    /// For each group, the lowest test of this batch after which it stops.
    first_failure: Vec<Option<usize>>,
}

impl TestOrder {
    pub fn new(problem: Arc<PreparedProblem>, author: Author) -> Self {
        let outcomes = vec![None; problem.tests.len()];
        let (batch, waiting, first_failure) = Default::default();
        let mut order = Self { problem, author, outcomes, batch, waiting, running: 0, first_failure };
        order.start_batch();
        order
    }

    /// The test that would be handed out next. There may be none while others are running.
    pub fn peek(&self) -> Option<usize> {
        self.waiting.front().map(|&(test, _)| test)
    }

    /// Hands out that test, whose outcome must then be recorded.
    pub fn take(&mut self) -> Option<usize> {
        let (test, _) = self.waiting.pop_front()?;
        self.running += 1;
        Some(test)
    }

    pub fn running(&self) -> usize {
        self.running
    }

    pub fn is_done(&self) -> bool {
        self.running == 0 && self.waiting.is_empty()
    }

    pub fn record(&mut self, test: usize, outcome: TestOutcome) {
        let (_, group) = self.batch[self.batch.partition_point(|&(earlier, _)| earlier < test)];
        if self.stops(&self.problem.groups[group], test, &outcome) {
            self.first_failure[group] = Some(self.first_failure[group].map_or(test, |first| first.min(test)));
            self.waiting.retain(|&(later, own)| own != group || later < test);
        }
        self.outcomes[test] = Some(outcome);
        self.running -= 1;
        if self.is_done() {
            // A later test that happened to run before the failure was known counts as skipped all the same.
            for &(test, group) in &self.batch {
                if self.first_failure[group].is_some_and(|first| first < test) {
                    self.outcomes[test] = Some(TestOutcome::not_run(Cause::EarlierTestFailed));
                }
            }
            self.start_batch();
        }
    }

    /// An outcome for each test, once it is done. What never ran was locked by a failed group.
    pub fn into_outcomes(mut self) -> Vec<TestOutcome> {
        let (scored, groups) = (self.scores(), &self.problem.groups);
        let mut outcomes = std::mem::take(&mut self.outcomes);
        // Where tests have no maximum of their own, only a full total shows that none of them fell short.
        if tidy(scored.iter().map(|group| group.score).sum()) >= tidy(self.problem.max_score()) {
            for (outcome, test) in outcomes.iter_mut().zip(&self.problem.tests) {
                if let Some(outcome) = outcome
                    && test.checking.earns_weight
                    && outcome.verdict == Verdict::Partial
                {
                    (outcome.verdict, outcome.reason) = (Verdict::Ac, None);
                }
            }
        }
        let skipped = |test| {
            let failed =
                groups.iter().filter(|group| group.has(test)).find_map(|group| self.obstacle(group, &scored));
            let group = failed.and_then(|failed| groups[failed].name.clone()).unwrap_or_default();
            TestOutcome::not_run(Cause::GroupFailed { group })
        };
        (0..).zip(outcomes).map(|(test, outcome)| outcome.unwrap_or_else(|| skipped(test))).collect()
    }

    fn start_batch(&mut self) {
        let (scored, mut batch) = (self.scores(), Vec::new());
        for (index, group) in self.problem.groups.iter().enumerate() {
            if self.obstacle(group, &scored).is_none() {
                batch.extend(
                    group
                        .tests
                        .iter()
                        .filter(|&&test| self.outcomes[test].is_none())
                        .map(|&test| (test, index)),
                );
            }
        }
        batch.sort_unstable();
        batch.dedup_by_key(|(test, _)| *test);
        let mut waiting = batch.clone();
        waiting.sort_by_key(|&(test, _)| !self.problem.tests[test].sample);
        (self.batch, self.waiting) = (batch, waiting.into());
        self.first_failure = vec![None; self.problem.groups.len()];
    }

    fn scores(&self) -> Vec<GroupResult> {
        score::groups(&self.problem, |test| {
            self.outcomes[test].as_ref().map_or(Credit::Rejected, TestOutcome::earned)
        })
    }

    /// The first group that this one depends on and that has not been passed.
    fn obstacle(&self, group: &Group, scored: &[GroupResult]) -> Option<usize> {
        match self.author {
            Author::Student => group.depends.iter().copied().find(|&earlier| !scored[earlier].passed),
            Author::Setter(_) => None,
        }
    }

    /// A setter's solution goes on until it has shown its label, unless that would add to its score.
    fn stops(&self, group: &Group, test: usize, outcome: &TestOutcome) -> bool {
        if !group.stops_at_failure || outcome.earned() != Credit::Rejected {
            return false;
        }
        match &self.author {
            Author::Setter(Some(solution)) if group.rule != Scoring::Sum => {
                solution.is_settled_by(test, outcome.verdict)
            }
            _ => true,
        }
    }
}
