//! `--explain`: a smallest failing input and a diagnosis for each wrong submission. It reads marks and changes none.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::error::ProblemError;
use super::infer::spec_of;
use super::maker::TestMaker;
use super::prepare::Preparation;
use super::stress::{Failed, gives_away_a_test, smallest_failure};
use crate::base::blob::Blob;
use crate::base::fault::Result;
use crate::base::message::{Message, msg};
use crate::base::verdict::Verdict;
use crate::diagnosis::{Diagnosed, Subject, of_compile_error, of_failure, of_growth};
use crate::grading::{Checker, Counterexample, Diagnosis, Evaluation, Runner, Submitted, Task, Test};
use crate::input::Spec;
use crate::problem::{IoMode, Problem};

/// A slip in the output is held against so many further tests.
const OTHER_TESTS: usize = 3;

/// How hard to look for smallest failing inputs.
#[derive(Clone, Copy)]
pub enum Effort {
    /// A second or two for each submission.
    Quick,
    /// As far as this much time in all allows.
    Thorough(Duration),
}

/// A submission that did not compile, or failed a test of this version of the problem.
pub struct WrongSubmission<'a> {
    pub preparation: &'a Preparation,
    pub submitted: Submitted,
    pub evaluation: &'a Evaluation,
}

#[derive(Default)]
pub struct Explanation {
    counterexample: Option<Counterexample>,
    diagnosis: Option<Diagnosis>,
    warnings: Vec<Message>,
}

impl Explanation {
    pub fn add_to(self, evaluation: &mut Evaluation) {
        // An earlier run may have had the time to get further.
        let has_finished = evaluation.counterexample.as_ref().is_some_and(|kept| kept.finished);
        if let Some(found) = self.counterexample.filter(|found| found.finished || !has_finished) {
            evaluation.counterexample = Some(found.into());
        }
        evaluation.diagnosis = self.diagnosis.map(Box::new).or(evaluation.diagnosis.take());
    }
}

/// Returns an explanation for each submission, and what kept any from being whole.
pub fn explain(
    runner: &Runner,
    wrong: &[WrongSubmission],
    effort: Effort,
) -> (Vec<Explanation>, BTreeSet<Message>) {
    let end = match effort {
        Effort::Quick => None,
        Effort::Thorough(time) => Some(Instant::now() + time),
    };
    // Each step on a slow program costs a whole time limit, so those get what the others leave.
    let mut order: Vec<_> = (0..wrong.len()).collect();
    order.sort_by_key(|&index| wrong[index].evaluation.verdict == Verdict::Tle);

    let mut inferred = BTreeMap::new();
    for WrongSubmission { preparation: Preparation { problem, .. }, evaluation, .. } in wrong {
        let has_use =
            evaluation.verdict == Verdict::Tle || evaluation.failed_a_test() && problem.trusted().is_some();
        if problem.spec.is_none() && has_use {
            // Without a spec an input shrinks less, which is no reason to give up.
            inferred
                .entry(&problem.id)
                .or_insert_with(|| spec_of(runner, problem).ok().map(|own| Arc::new(own.spec)));
        }
    }

    // With enough checking builds to come, their precompiled header is built before the first.
    for own in wrong.iter().filter(|own| own.evaluation.failed_a_test()) {
        let task = &own.preparation.prepared.task;
        if let Ok(source) = own.submitted.source(task, &runner.toolchains.languages) {
            runner.toolchains.announce_checking(source, task.usage());
        }
    }

    let waiting = AtomicUsize::new(wrong.len());
    let explain_in_turn = |index: usize| {
        let turns = waiting.fetch_sub(1, Ordering::Relaxed).div_ceil(rayon::current_num_threads());
        let left = end.map(|end| end.saturating_duration_since(Instant::now()));
        let (problem, mut explanation) = (&wrong[index].preparation.problem, Explanation::default());
        let spec = problem.spec.as_ref().or(inferred.get(&problem.id).and_then(Option::as_ref));
        let deadline = left.map(|left| Instant::now() + left / turns as u32);
        if left == Some(Duration::ZERO) {
            explanation.warnings.push(msg!("explain-out-of-time"));
        } else if let Err(fault) = explain_one(runner, &wrong[index], spec, deadline, &mut explanation) {
            explanation.warnings.push(msg!("cannot-explain", fault = fault.about(&problem.id)));
        }
        (index, explanation)
    };
    let mut explained: BTreeMap<_, _> = order.into_iter().par_bridge().map(explain_in_turn).collect();
    let warnings = explained.values_mut().flat_map(|own| std::mem::take(&mut own.warnings)).collect();
    (explained.into_values().collect(), warnings)
}

fn explain_one(
    runner: &Runner,
    wrong: &WrongSubmission,
    spec: Option<&Arc<Spec>>,
    deadline: Option<Instant>,
    explanation: &mut Explanation,
) -> Result<()> {
    let WrongSubmission { preparation, submitted, evaluation } = wrong;
    let (Preparation { problem, prepared, .. }, verdict) = (preparation, evaluation.verdict);
    let (task, checker) = (&prepared.task, prepared.checker(runner)?);
    let source = submitted.source(task, &runner.toolchains.languages)?;
    if verdict == Verdict::Ce {
        explanation.diagnosis = of_compile_error(runner, task, &source, &evaluation.message)?;
        return Ok(());
    }
    let results = prepared.tests.iter().zip(evaluation.tests.iter());
    let mut failing: Vec<_> =
        results.filter(|(_, result)| result.verdict == verdict).map(|(test, _)| test).collect();
    failing.sort_by_key(|test| test.input.size());
    let Some(&test) = failing.first() else { return Ok(()) };
    let subject = Subject { runner, task, checker, source: source.clone(), usage: prepared.task.usage() };

    if let (Verdict::Tle, Some(spec)) = (verdict, spec) {
        let maker = TestMaker::new(runner, problem, task, checker)?;
        // The bounds of an inferred spec are those of the secret tests.
        explanation.diagnosis = growth(&subject, &maker, spec)?
            .map(|found| Diagnosis { secret: problem.spec.is_none(), ..found });
    }
    match smallest_failure(runner, Failed { preparation, source, test, verdict }, spec, deadline) {
        Ok(found) => {
            explanation.counterexample =
                found.map(|found| Counterexample { secret: gives_away_a_test(&found, prepared), ..found })
        }
        Err(ProblemError::Fault(fault)) => return Err(fault),
        Err(findings) => {
            explanation.warnings.push(msg!("cannot-explain", fault = findings.into_fault(&problem.id)))
        }
    }
    if explanation.diagnosis.is_some() {
        return Ok(());
    }

    // A diagnosis that the student may see is worth more than one on a slightly smaller input.
    let sample = failing.iter().find(|test| test.sample).map(|&test| (test.clone(), false));
    let shrunk =
        explanation.counterexample.as_ref().and_then(|found| Some((test_of(found, test)?, found.secret)));
    let (chosen, secret) = match shrunk {
        Some(open @ (_, false)) => open,
        shrunk => sample.or(shrunk).unwrap_or((test.clone(), true)),
    };
    failing.retain(|other| other.input.digest() != chosen.input.digest());
    failing.truncate(OTHER_TESTS);
    let Diagnosed { diagnosis, warning } = of_failure(&subject, &chosen, verdict, &failing)?;
    explanation.diagnosis = diagnosis.map(|found| Diagnosis { secret, ..found });
    explanation.warnings.extend(warning);
    Ok(())
}

/// How the time grows on inputs that the problem's validator accepts.
fn growth(subject: &Subject, maker: &TestMaker, spec: &Spec) -> Result<Option<Diagnosis>> {
    of_growth(subject, spec, &|input| maker.is_rejected(&[], input).is_ok_and(|rejected| !rejected))
}

/// The counterexample as a test that is checked as `like` is. One from the cache may have lost some of its bytes.
fn test_of(found: &Counterexample, like: &Test) -> Option<Test> {
    let is_whole = |text: &String| text.len() < 1 << 20 && !text.contains(char::REPLACEMENT_CHARACTER);
    let rebuilt = || Test {
        checking: like.checking.clone(),
        ..Test::new("stress", Blob::new(found.input.clone()), Blob::new(found.expected.clone()))
    };
    (is_whole(&found.input) && is_whole(&found.expected)).then(rebuilt)
}

/// The diagnosis of what `judge stress` found for the program at `path`.
pub fn explain_stressed(
    runner: &Runner,
    problem: &Problem,
    io: Option<IoMode>,
    path: &Path,
    found: &Counterexample,
) -> Result<Diagnosed> {
    let languages = &runner.toolchains.languages;
    let task = &Task { io: problem.io_under(io), ..Task::read(problem, languages)? };
    let checker = &Checker::new(runner, task)?;
    let source = Submitted::read(problem, path)?.source(task, languages)?;
    let subject = Subject { runner, task, checker, source, usage: task.usage() };
    if found.verdict == Verdict::Tle
        && let Some(spec) =
            problem.spec.clone().or_else(|| spec_of(runner, problem).ok().map(|own| own.spec.into()))
        && let Some(diagnosis) = growth(&subject, &TestMaker::new(runner, problem, task, checker)?, &spec)?
    {
        return Ok(Diagnosed { diagnosis: Some(diagnosis), warning: None });
    }
    found
        .test
        .as_ref()
        .map_or_else(|| Ok(Diagnosed::default()), |test| of_failure(&subject, test, found.verdict, &[]))
}
