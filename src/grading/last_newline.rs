//! A second try for a program that may have lost marks only because an input's last newline was added.
//!
//! Some programs need that newline, and others are right only on the file as the teacher saved it. The better whole
//! result counts, so no program gains by being right in one way on some tests and in the other way on the rest.

use std::sync::Arc;

use super::cached_runs::CachedRuns;
use super::outcome::TestOutcome;
use super::prepared::PreparedProblem;
use super::reason::Cause;
use super::runner::Runner;
use super::task::TaskKind;
use super::test_order::{Author, TestOrder};
use crate::base::message::ToMessage;
use crate::base::verdict::Verdict;

/// The outcomes without the added newlines; `None` if they cannot be better than the `first` ones.
pub fn second_try(
    runner: &Runner,
    problem: &Arc<PreparedProblem>,
    runs: &CachedRuns,
    author: Author,
    first: &[TestOutcome],
) -> Option<Vec<TestOutcome>> {
    let tests = &problem.tests;
    let is_affected = |index: usize| !tests[index].added_newlines.is_empty();
    let has_failed = |index: usize| !matches!(first[index].verdict, Verdict::Ac | Verdict::Skipped);
    let mut failed: Vec<_> =
        (0..tests.len()).filter(|&index| is_affected(index) && has_failed(index)).collect();
    // An interactive program never reads the input, and a fault leaves no mark to improve on.
    if failed.is_empty()
        || matches!(problem.task.kind, TaskKind::Interactive(_))
        || first.iter().any(|outcome| outcome.verdict == Verdict::Error)
    {
        return None;
    }
    let run = |index: usize| {
        let (test, limits) = (&tests[index], problem.task.limits(&tests[index]));
        let outcome = match first[index].verdict {
            _ if is_affected(index) => runs.run_without_added_newlines(runner, test, limits),
            Verdict::Skipped => runs.run(runner, test, limits),
            _ => Ok(first[index].clone()),
        };
        outcome.unwrap_or_else(|fault| TestOutcome::not_run(Cause::Fault(fault.to_message())))
    };

    // Once the smallest test that timed out does so again, the program is slow, and larger ones are not waited for.
    failed.sort_by_key(|&index| tests[index].input.size());
    let (mut second, mut is_slow) = (vec![None; tests.len()], false);
    failed.into_iter().find(|&index| {
        let has_timed_out = first[index].verdict == Verdict::Tle;
        let outcome = if has_timed_out && is_slow { first[index].clone() } else { run(index) };
        is_slow |= has_timed_out && outcome.verdict == Verdict::Tle;
        let matters = outcome.credit > first[index].credit || outcome.verdict == Verdict::Error;
        second[index] = Some(outcome);
        matters
    })?;

    let mut order = TestOrder::new(problem.clone(), author);
    while let Some(index) = order.take() {
        order.record(index, second[index].take().unwrap_or_else(|| run(index)));
    }
    Some(order.into_outcomes())
}
