//! A program that talks with an interactor.

use super::checker::{Checker, Output};
use super::outcome::{CheckResult, Credit, TestOutcome};
use super::reason::{Cause, MixUp};
use super::runner::Runner;
use super::task::Test;
use crate::base::blob::Blob;
use crate::base::fault::Result;
use crate::compare::printable;
use crate::sandbox::{Ending, Limit, Limits};
use crate::toolchain::{Program, Runnable};

/// What a program and the interactor say to each other on a test, which is run again for that. It is empty if the
/// task has no interactor.
pub fn transcript(
    runner: &Runner,
    checker: &Checker,
    program: &Program,
    test: &Test,
    limits: Limits,
) -> Result<Vec<String>> {
    let talk = interact(runner, checker, runner.build_required(program)?, test, limits, true)?;
    Ok(talk.map(|(_, lines)| lines).unwrap_or_default())
}

impl Checker {
    /// What the interactor writes to its output file when it talks with `program`, or why that failed.
    pub fn interactor_output(
        &self,
        runner: &Runner,
        program: &Runnable,
        test: &Test,
        limits: Limits,
    ) -> Result<Result<Blob, Cause>> {
        let Some(interactor) = &self.interactor else { return Ok(Ok(Blob::new([]))) };
        let requests = [&program.request(limits), &interactor.request(runner, test, None)?];
        let mut talk = runner.sandbox.converse(requests, &|outcome| interactor.accepts(outcome), false)?;
        let checked = interactor.read(runner, test, &mut talk.interactor)?;
        let rejection = checked.cause.filter(|_| checked.credit == Credit::Rejected);
        let failure = Cause::of_run(program, &talk.program)?;
        let cause = if talk.interactor_ended_first { rejection.or(failure) } else { failure.or(rejection) };
        Ok(match (cause, talk.interactor.take_file("test.out").flatten()) {
            (Some(cause), _) => Err(cause),
            (None, Some(written)) => Ok(Blob::from_file(written)?),
            (None, None) => Ok(Blob::new([])),
        })
    }
}

/// Runs a test, unless the task has no interactor. With `record`, it also returns the lines that were exchanged: `>`
/// from the program, `<` to it.
pub fn interact(
    runner: &Runner,
    checker: &Checker,
    program: &Runnable,
    test: &Test,
    limits: Limits,
    record: bool,
) -> Result<Option<(TestOutcome, Vec<String>)>> {
    let Some(interactor) = &checker.interactor else { return Ok(None) };
    let requests = [&program.request(limits), &interactor.request(runner, test, None)?];
    let mut talk = runner.sandbox.converse(requests, &|outcome| interactor.accepts(outcome), record)?;

    // As in problemtools, a rejection that comes first explains whatever the program does next.
    let mut checked = interactor.read(runner, test, &mut talk.interactor)?;
    let is_rejected_first = talk.interactor_ended_first && checked.credit == Credit::Rejected;
    if !is_rejected_first && let Some(cause) = Cause::of_run(program, &talk.program)? {
        checked = CheckResult::rejected(cause);
    } else if checked.cause.is_none()
        && checker.program().is_some()
        && let Some(Some(written)) = talk.interactor.take_file("test.out")
    {
        checked = checker.check(runner, test, Output::Files(&[written]))?;
    }
    let mix_up = (talk.program.ending == Ending::Exceeded(Limit::Idle)).then_some(MixUp::Unflushed);
    let outcome = TestOutcome::new(checked, mix_up, talk.program.time, talk.program.memory);
    Ok(Some((outcome, lines(talk.transcript))))
}

fn lines(transcript: Vec<(bool, Vec<u8>)>) -> Vec<String> {
    let turns = transcript
        .chunk_by(|a, b| a.0 == b.0)
        .map(|turn| (turn[0].0, turn.iter().flat_map(|(_, bytes)| bytes).copied().collect::<Vec<_>>()));
    let marked = |(from_program, bytes): (bool, Vec<u8>)| {
        printable(&bytes)
            .lines()
            .map(|line| format!("{} {line}", if from_program { '>' } else { '<' }))
            .collect::<Vec<_>>()
    };
    turns.flat_map(marked).collect()
}
