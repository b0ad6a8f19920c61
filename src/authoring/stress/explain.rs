//! Finds a smallest failing input for each wrong submission of a class. It reads marks and changes none.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::trial::Trial;
use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::authoring::prepare::Preparation;
use crate::base::blob::Digest;
use crate::base::message::{Message, msg};
use crate::base::verdict::Verdict;
use crate::grading::{Counterexample, Evaluation, PreparedProblem, Runner, SubmittedFile};

/// A submission that failed a test of this version of the problem.
pub struct WrongSubmission<'a> {
    pub preparation: &'a Preparation,
    pub file: &'a SubmittedFile,
    pub evaluation: &'a Evaluation,
}

/// Returns the counterexamples, each with the index of its submission, and what kept others from being found.
pub fn explain(
    runner: &Runner,
    wrong: &[WrongSubmission],
    budget: Duration,
) -> (Vec<(usize, Counterexample)>, BTreeSet<Message>) {
    let end = Instant::now() + budget;
    // Each step on a slow program costs a whole time limit, so those get what the others leave.
    let mut order: Vec<_> = (0..wrong.len()).collect();
    order.sort_by_key(|&index| wrong[index].evaluation.verdict == Verdict::Tle);

    let waiting = AtomicUsize::new(wrong.len());
    let explain_in_turn = |index: usize| {
        let turns = waiting.fetch_sub(1, Ordering::Relaxed).div_ceil(rayon::current_num_threads());
        let left = end.checked_duration_since(Instant::now()).ok_or_else(|| msg!("explain-out-of-time"))?;
        let Preparation { problem, prepared, .. } = wrong[index].preparation;
        let found = explain_one(runner, &wrong[index], Instant::now() + left / turns as u32)
            .map_err(|error| msg!("cannot-explain", fault = error.into_fault(&problem.id)))?;
        Ok(found
            .map(|found| (index, Counterexample { secret: gives_away_a_test(&found, prepared), ..found })))
    };
    let (mut found, mut warnings) = (Vec::new(), BTreeSet::new());
    for result in order.into_iter().par_bridge().map(explain_in_turn).collect::<Vec<Result<_, Message>>>() {
        match result {
            Ok(counterexample) => found.extend(counterexample),
            Err(warning) => drop(warnings.insert(warning)),
        }
    }
    (found, warnings)
}

fn explain_one(
    runner: &Runner,
    wrong: &WrongSubmission,
    deadline: Instant,
) -> Result<Option<Counterexample>, ProblemError> {
    let WrongSubmission { preparation: Preparation { problem, prepared, .. }, file, evaluation } = wrong;
    let failing = prepared
        .tests
        .iter()
        .zip(evaluation.tests.iter())
        .filter(|(_, result)| result.verdict == evaluation.verdict);
    let Some(test) = failing.map(|(test, _)| test).min_by_key(|test| test.input.size()) else {
        return Ok(None);
    };
    if problem.trusted().is_none() {
        return Err(ProblemError::finding(msg!("explain-no-solution")));
    }
    let (task, checker) = (&prepared.task, prepared.checker(runner)?);
    let maker = TestMaker::new(runner, problem, task, checker, prepared.tests.len())?;
    let trial = Trial::new(maker, task.student_source(file, &runner.toolchains.languages)?, None, None)?;
    let trusted: Vec<_> =
        trial.maker.reference.iter().chain(&trial.maker.validators).map(|program| program.digest).collect();
    let rules = (problem.spec.as_ref().map(|spec| spec.digest()), &task.io, task.limits(test), checker.key);
    let key = Digest::of(&("explained", trial.subject.program(runner)?.key, trusted, rules, &test.input));
    if let Some(known) = runner.recall(key) {
        return Ok(Some(known));
    }
    let Some(failure) = trial.on_given(&test.input)? else { return Ok(None) };
    let (found, _) = trial.shrink(failure, None, deadline)?;
    // With more time, a search that was cut short may get further.
    if found.minimal {
        runner.remember(key, &found)?;
    }
    Ok(Some(found))
}

/// Whether a counterexample must be kept from the student. A large one is much of the test that it was shrunk from,
/// and a small one may be all of another.
pub fn gives_away_a_test(found: &Counterexample, problem: &PreparedProblem) -> bool {
    const SMALL: usize = 500;
    let words = || found.input.split_whitespace().map(str::as_bytes);
    let mut small_secrets =
        problem.tests.iter().filter(|test| !test.sample && test.input.size() < 4 * SMALL as u64);
    !found.minimal
        || found.input.len() > SMALL
        // A test that cannot be read might be the same.
        || small_secrets.any(|test| test.input.bytes().ok().is_none_or(|input| bstr::ByteSlice::fields(&input[..]).eq(words())))
}
