//! One program on one test.

use std::fs::File;

use super::checker::{Checker, Output};
use super::execution::execute;
use super::interactive::interact;
use super::outcome::{CheckResult, TestOutcome};
use super::runner::Runner;
use super::task::Test;
use crate::base::fault::Result;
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
    let run = execute(runner, io, program, &test.input, &test.more, limits)?;
    let checked = match &run.outputs {
        Err(cause) => CheckResult::rejected(cause.clone()),
        Ok(outputs) => checker.check(runner, test, Output::Files(outputs))?,
    };
    Ok((TestOutcome::new(checked, run.mix_up.clone(), run.time, run.memory), run.into_output().ok()))
}
