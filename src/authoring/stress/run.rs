//! Stresses one program: searches for a failure, and shrinks it.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::{Duration, Instant};

use super::inferred;
use super::search::{Stress, Stressed, search};
use super::trial::Trial;
use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::base::blob::Blob;
use crate::base::fault::{Result, fault};
use crate::base::message::msg;
use crate::base::spelling::did_you_mean;
use crate::grading::{Checker, PreparedProblem, Runner, Submitted, Task};
use crate::problem::{Group, IoMode, Problem};

const SHRINKING_TIME: Duration = Duration::from_secs(30);

/// The program under test.
pub struct Subject<'a> {
    pub path: &'a Path,
    /// Where it reads and writes, if not where the problem says. The reference keeps to the problem's way.
    pub io: Option<IoMode>,
    /// An input to shrink, in place of a search.
    pub start: Option<Blob>,
}

pub fn stress_program(
    runner: &Runner,
    problem: &Problem,
    subject: Subject,
    stress: &Stress,
) -> Result<Stressed, ProblemError> {
    let languages = &runner.toolchains.languages;
    let task = Task { io: problem.io_under(subject.io), ..Task::read(problem, languages)? };
    let checker = Checker::new(runner, &task)?;
    let group = stress.group.as_deref().map(|name| group_called(problem, name)).transpose()?;
    let source_at = |path| Submitted::read(problem, path)?.source(&task, languages);
    let (source, against) = (source_at(subject.path)?, stress.against.as_deref().map(source_at).transpose()?);
    let mut trial = Trial::new(TestMaker::new(runner, problem, &task, &checker)?, source, against, group)?;

    let seed = stress.seed.unwrap_or_else(random_seed);
    let mut stressed =
        Stressed { seed, cases: 1, climbed: false, counterexample: None, warnings: Vec::new() };
    let found = match subject.start {
        start if problem.spec.is_none() => inferred::find(&mut trial, start, stress, &mut stressed)?,
        None => search(&trial, stress, &mut stressed)?,
        Some(input) => trial.on_given(&input)?.map(|failure| (failure, None)),
    };
    if trial.group.spec.is_none() && problem.validators.is_empty() {
        stressed.warnings.push(msg!("stress-no-validation"));
    }
    if let Some((failure, call)) = found {
        let (counterexample, warning) = trial.shrink(failure, call, Instant::now() + SHRINKING_TIME)?;
        stressed.warnings.extend(warning);
        stressed.counterexample = Some(counterexample);
    }
    Ok(stressed)
}

/// A seed that is short enough to type.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// The input of the test with this name.
pub fn input_named(problem: &PreparedProblem, name: &str) -> Result<Blob> {
    let test = problem.tests.iter().find(|test| *test.name == *name).ok_or_else(|| {
        let hint = did_you_mean(name, problem.tests.iter().map(|test| &*test.name));
        fault!("no-such-test-or-file", name, problem = problem.task.id, hint)
    })?;
    Ok(test.input.clone())
}

fn group_called<'a>(problem: &'a Problem, name: &str) -> Result<&'a Group> {
    problem.groups.iter().find(|group| group.name.as_deref() == Some(name)).ok_or_else(|| {
        let hint = did_you_mean(name, problem.groups.iter().filter_map(|group| group.name.as_deref()));
        fault!("no-such-group", problem = problem.id, name, hint)
    })
}
