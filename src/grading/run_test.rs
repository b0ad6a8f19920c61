//! One program on one test.

use std::fs::File;

use super::checker::{Checker, Output};
use super::execution::execute;
use super::interactive::interact;
use super::outcome::{CheckResult, TestOutcome};
use super::runner::Runner;
use super::task::Test;
use crate::base::excerpt::Excerpt;
use crate::base::fault::Result;
use crate::base::verdict::Verdict;
use crate::problem::Io;
use crate::sandbox::Limits;
use crate::toolchain::Runnable;

/// Runs a program and checks what it does. The file is its output, if it left one.
pub fn run_test(
    runner: &Runner,
    io: &Io,
    checker: &Checker,
    program: &Runnable,
    test: &Test,
    limits: Limits,
) -> Result<(TestOutcome, Option<File>)> {
    if let Some((outcome, _)) = interact(runner, checker, program, test, limits, false)? {
        return Ok((outcome, None));
    }
    let mut run = execute(runner, io, program, &test.input, &test.more, limits)?;
    let checked = match &run.outputs {
        Err(cause) => CheckResult::rejected(cause.clone()),
        Ok(outputs) => checker.check(runner, test, Output::Files(outputs))?,
    };
    let mut outcome = TestOutcome::new(checked, run.mix_up.clone(), run.time, run.memory);
    let unfinished_output = run.unfinished_output.take();
    let output = run.into_output().ok();
    if outcome.verdict != Verdict::Ac
        && let Some(file) = output.as_ref().or(unfinished_output.as_ref())
    {
        outcome.output = Some(Excerpt::of_file(file, kept_output(test))?);
    }
    Ok((outcome, output))
}

/// How many bytes are kept of an output that is not accepted. On a sample, any that is about the answer's size is whole.
pub fn kept_output(test: &Test) -> u64 {
    let wanted = if test.sample { 2 * test.answer.size() } else { 0 };
    wanted.clamp(Excerpt::GLIMPSE, Excerpt::SAMPLE)
}
