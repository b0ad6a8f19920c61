//! Finds a smallest failing input for a submission that has failed a test.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cases::{Case, CaseGenerator};
use super::trial::{Trial, Tried};
use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::authoring::prepare::Preparation;
use crate::base::blob::{Blob, Digest};
use crate::base::message::msg;
use crate::base::verdict::Verdict;
use crate::grading::{Counterexample, PreparedProblem, Runner, Test};
use crate::input::Spec;
use crate::problem::Group;
use crate::toolchain::Source;

/// How many small cases are drawn in search of a smaller failure than a test gave.
const SEARCHED_CASES: u64 = 500;
/// The time that a quick search spends on a large test, and on each attempt to get further than shrinking does.
const QUICK_SHRINKING: Duration = Duration::from_millis(1500);
const QUICK_POLISH: Duration = Duration::from_millis(250);
/// An input of this size shrinks in few runs, so even a quick search lets it finish on a busy machine.
const SMALL_INPUT: u64 = 1024;
const SMALL_SHRINKING: Duration = Duration::from_secs(20);

/// A program, and a test that it fails.
pub struct Failed<'a> {
    pub preparation: &'a Preparation,
    pub source: Source,
    pub test: &'a Test,
    pub verdict: Verdict,
}

/// Without a `deadline` the search is quick: it does not pay a whole time limit for each step on a slow program.
pub fn smallest_failure(
    runner: &Runner,
    failed: Failed,
    spec: Option<&Arc<Spec>>,
    deadline: Option<Instant>,
) -> Result<Option<Counterexample>, ProblemError> {
    let Failed { preparation: Preparation { problem, prepared, .. }, source, test, verdict } = failed;
    if problem.trusted().is_none() {
        return Err(ProblemError::finding(msg!("explain-no-solution")));
    }
    let (task, checker) = (&prepared.task, prepared.checker(runner)?);
    let maker = TestMaker::new(runner, problem, task, checker)?;
    let group = Group { spec: spec.cloned(), ..Group::default() };
    let mut trial = Trial::new(maker, source, None, Some(&group))?;
    let trusted: Vec<_> =
        trial.maker.reference.iter().chain(&trial.maker.validators).map(|program| program.digest).collect();
    let rules = (spec.map(|spec| spec.digest()), &task.io, task.limits(test), checker.key);
    // A changed secret test would give much of it away, so the search starts from the samples alone.
    let samples: Vec<_> =
        prepared.tests.iter().filter(|test| test.sample).map(|test| test.input.clone()).collect();
    let program = trial.subject.program(runner)?.key;
    let key = Digest::of(&("explained", program, trusted, rules, &test.input, &samples, deadline.is_some()));
    if let Some(known) = runner.recall(key) {
        return Ok(known);
    }
    let found = match deadline {
        Some(_) => shrink_test(&trial, test, samples, deadline)?,
        None => {
            trial.polish = QUICK_POLISH;
            match verdict {
                Verdict::Tle => endless_loop(&mut trial, samples)?,
                Verdict::Mle | Verdict::Ole => excess(&mut trial, test, verdict)?,
                _ => shrink_test(&trial, test, samples, None)?,
            }
        }
    };
    // With more time, a search that was cut short may get further.
    if deadline.is_none() || found.as_ref().is_some_and(|found| found.finished) {
        runner.remember(key, &found)?;
    }
    Ok(found)
}

fn shrink_test(
    trial: &Trial,
    test: &Test,
    samples: Vec<Blob>,
    deadline: Option<Instant>,
) -> Result<Option<Counterexample>, ProblemError> {
    let Some(failure) = trial.on_given(&test.input)? else { return Ok(None) };
    let end = match deadline {
        Some(deadline) => deadline - deadline.saturating_duration_since(Instant::now()) / 4,
        None => quick_end(&test.input),
    };
    let (found, _) = trial.shrink(failure, None, end)?;
    if found.minimal {
        return Ok(Some(found));
    }
    // Until there is an input that a student can read, it is worth looking for longer.
    let time = if found.finished { trial.polish } else { trial.polish.max(QUICK_SHRINKING) };
    let smaller = search_small(trial, samples, (found.verdict, found.input.len() as u64), time, deadline)?;
    let is_better =
        |other: &Counterexample| other.input.len() < found.input.len() && (other.finished || !found.finished);
    Ok(smaller.filter(is_better).or(Some(found)))
}

fn quick_end(input: &Blob) -> Instant {
    Instant::now() + if input.size() <= SMALL_INPUT { SMALL_SHRINKING } else { QUICK_SHRINKING }
}

/// A small input on which the program passes the time limit.
fn endless_loop(trial: &mut Trial, samples: Vec<Blob>) -> Result<Option<Counterexample>, ProblemError> {
    under_lowered_limit(trial, Verdict::Tle, |trial| {
        let deadline = Instant::now() + QUICK_SHRINKING;
        let found = search_small(trial, samples, (Verdict::Tle, u64::MAX), trial.polish, Some(deadline))?;
        Ok(found.map(|found| Counterexample { minimal: false, ..found }))
    })
}

/// A small input on which the program passes the limit on memory or output, as it does on `test`.
fn excess(trial: &mut Trial, test: &Test, verdict: Verdict) -> Result<Option<Counterexample>, ProblemError> {
    let shrunk = |trial: &Trial, end: Instant| {
        let failure = trial.on_given(&test.input)?;
        failure.map(|failure| Ok(trial.shrink(failure, None, end)?.0)).transpose()
    };
    match under_lowered_limit(trial, verdict, |trial| shrunk(trial, quick_end(&test.input)))? {
        Some(found) => Ok(Some(found)),
        // What it needs grows with the input, so each step costs the whole limit.
        None => shrunk(trial, Instant::now() + QUICK_SHRINKING),
    }
}

/// What `search` finds with the limit of `verdict` lowered, if that input passes the real limit too.
fn under_lowered_limit(
    trial: &mut Trial,
    verdict: Verdict,
    search: impl FnOnce(&Trial) -> Result<Option<Counterexample>, ProblemError>,
) -> Result<Option<Counterexample>, ProblemError> {
    trial.lowered = Some(verdict);
    let found = search(trial)?;
    trial.lowered = None;
    let Some((found, test)) = found.and_then(|found| found.test.clone().map(|test| (found, test))) else {
        return Ok(None);
    };
    let confirmed = trial.on_given(&test.input)?.filter(|failure| failure.verdict() == verdict);
    Ok(confirmed.map(|failure| Counterexample { verdict, message: failure.message(), ..found }))
}

/// The first small case that is shorter than `most_bytes` and gets this verdict, shrunk. It looks for so much `time`.
fn search_small(
    trial: &Trial,
    samples: Vec<Blob>,
    (verdict, most_bytes): (Verdict, u64),
    time: Duration,
    deadline: Option<Instant>,
) -> Result<Option<Counterexample>, ProblemError> {
    // With nothing to check them, other inputs might break the problem's promises.
    if trial.group.spec.is_none() && trial.maker.validators.is_empty() {
        return Ok(None);
    }
    let search = || {
        let generator = CaseGenerator::new(&trial.maker, &trial.group, 0, samples, &[&trial.subject.source])?;
        let end = (Instant::now() + time).min(deadline.unwrap_or(Instant::now() + time));
        let small_cases = (0..SEARCHED_CASES).filter(|&case| !generator.is_large(case));
        for case in small_cases.take_while(|_| Instant::now() < end) {
            if let Some(Case { input, call }) = generator.draw(case)?
                && input.size() < most_bytes
                && let Tried::Failed(failure) = trial.on(&input)?
                && failure.verdict() == verdict
            {
                return Ok(Some(
                    trial.shrink(*failure, call, deadline.unwrap_or_else(|| quick_end(&input)))?.0,
                ));
            }
        }
        Ok(None)
    };
    match search() {
        // What the test gave stands, whatever the problem's programs make of other inputs.
        Err(ProblemError::Findings(_)) => Ok(None),
        result => result,
    }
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
