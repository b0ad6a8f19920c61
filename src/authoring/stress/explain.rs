//! Finds a smallest failing input for each wrong submission of a class. It reads marks and changes none.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::cases::{Case, CaseGenerator};
use super::trial::{Trial, Tried};
use crate::authoring::error::ProblemError;
use crate::authoring::infer::spec_of;
use crate::authoring::maker::TestMaker;
use crate::authoring::prepare::Preparation;
use crate::base::blob::{Blob, Digest};
use crate::base::message::{Message, msg};
use crate::base::verdict::Verdict;
use crate::grading::{Counterexample, Evaluation, PreparedProblem, Runner, SubmittedFile};
use crate::input::Spec;
use crate::problem::Group;

/// How many small cases are drawn in search of a smaller failure than a test gave.
const SEARCHED_CASES: u64 = 500;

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

    let mut inferred = BTreeMap::new();
    for Preparation { problem, .. } in wrong.iter().map(|wrong| wrong.preparation) {
        if problem.spec.is_none() && problem.trusted().is_some() {
            // Without a spec an input shrinks less, which is no reason to give up.
            inferred
                .entry(&problem.id)
                .or_insert_with(|| spec_of(runner, problem).ok().map(|own| Arc::new(own.spec)));
        }
    }

    let waiting = AtomicUsize::new(wrong.len());
    let explain_in_turn = |index: usize| {
        let turns = waiting.fetch_sub(1, Ordering::Relaxed).div_ceil(rayon::current_num_threads());
        let left = end.checked_duration_since(Instant::now()).ok_or_else(|| msg!("explain-out-of-time"))?;
        let Preparation { problem, prepared, .. } = wrong[index].preparation;
        let spec = problem.spec.as_ref().or(inferred.get(&problem.id).and_then(Option::as_ref));
        let found = explain_one(runner, &wrong[index], spec, Instant::now() + left / turns as u32)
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
    spec: Option<&Arc<Spec>>,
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
    let group = Group { spec: spec.cloned(), ..Group::default() };
    let trial =
        Trial::new(maker, task.student_source(file, &runner.toolchains.languages)?, None, Some(&group))?;
    let trusted: Vec<_> =
        trial.maker.reference.iter().chain(&trial.maker.validators).map(|program| program.digest).collect();
    let rules = (spec.map(|spec| spec.digest()), &task.io, task.limits(test), checker.key);
    // A changed secret test would give much of it away, so the search starts from the samples alone.
    let samples: Vec<_> =
        prepared.tests.iter().filter(|test| test.sample).map(|test| test.input.clone()).collect();
    let program = trial.subject.program(runner)?.key;
    let key = Digest::of(&("explained", program, trusted, rules, &test.input, &samples));
    if let Some(known) = runner.recall(key) {
        return Ok(Some(known));
    }
    let Some(failure) = trial.on_given(&test.input)? else { return Ok(None) };
    let (mut found, _) =
        trial.shrink(failure, None, deadline - deadline.saturating_duration_since(Instant::now()) / 4)?;
    if !found.minimal {
        match search_smaller(&trial, samples, &found, deadline) {
            Ok(smaller) => found = smaller.unwrap_or(found),
            // What the test gave stands, whatever the problem's programs make of other inputs.
            Err(ProblemError::Findings(_)) => {}
            Err(fault) => return Err(fault),
        }
    }
    // With more time, a search that was cut short may get further.
    if found.finished {
        runner.remember(key, &found)?;
    }
    Ok(Some(found))
}

/// The first small case that is shorter than `found` and has its verdict, shrunk.
fn search_smaller(
    trial: &Trial,
    samples: Vec<Blob>,
    found: &Counterexample,
    deadline: Instant,
) -> Result<Option<Counterexample>, ProblemError> {
    // With nothing to check them, other inputs might break the problem's promises.
    if trial.group.spec.is_none() && trial.maker.validators.is_empty() {
        return Ok(None);
    }
    let generator = CaseGenerator::new(&trial.maker, &trial.group, 0, samples, &[&trial.subject.source])?;
    let small_cases = (0..SEARCHED_CASES).filter(|&case| !generator.is_large(case));
    for case in small_cases.take_while(|_| Instant::now() < deadline) {
        if let Some(Case { input, call }) = generator.draw(case)?
            && input.size() < found.input.len() as u64
            && let Tried::Failed(failure) = trial.on(&input)?
            && failure.verdict() == found.verdict
        {
            let (other, _) = trial.shrink(*failure, call, deadline)?;
            let is_better = other.input.len() < found.input.len() && (other.finished || !found.finished);
            return Ok(is_better.then_some(other));
        }
    }
    Ok(None)
}

/// Whether a counterexample must be kept from the student. A large one is much of the test that it was shrunk from,
/// and a small one may be all of another.
pub fn gives_away_a_test(found: &Counterexample, problem: &PreparedProblem) -> bool {
    const SMALL: usize = 500;
    let words = || found.input.split_whitespace().map(str::as_bytes);
    let mut small_secrets =
        problem.tests.iter().filter(|test| !test.sample && test.input.size() < 4 * SMALL as u64);
    !found.finished
        || found.input.len() > SMALL
        // A test that cannot be read might be the same.
        || small_secrets.any(|test| test.input.bytes().ok().is_none_or(|input| bstr::ByteSlice::fields(&input[..]).eq(words())))
}
