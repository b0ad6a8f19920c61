//! The program that is being diagnosed, and its runs in one build or another.

use crate::base::blob::{Blob, read_range};
use crate::base::fault::Result;
use crate::base::units::Millis;
use crate::base::verdict::Verdict;
use crate::compare::printable;
use crate::grading::{Cause, Checker, Output, Runner, Task, Test, execute};
use crate::sandbox::Limits;
use crate::toolchain::{Program, Source, Usage};

/// A report stands at the end of the error output, after whatever the program wrote there itself.
const READ_ERRORS: u64 = 256 << 10;

pub struct Subject<'a> {
    pub runner: &'a Runner,
    pub task: &'a Task,
    pub checker: &'a Checker,
    pub source: Source,
    /// That of the build which failed.
    pub usage: Usage,
}

pub struct Run {
    /// Its output, or how it failed to give one.
    pub result: Result<Blob, Verdict>,
    /// Its exit status, if it ended by itself with one other than 0.
    pub status: Option<i32>,
    pub errors: String,
    pub time: Millis,
    limit: Millis,
}

impl Subject<'_> {
    /// The program as it was graded.
    pub fn program(&self) -> Result<Program> {
        self.runner.toolchains.program(self.source.clone(), self.usage)
    }

    /// It is `None` if this build does not compile.
    pub(super) fn run(&self, program: &Program, test: &Test, limits: Limits) -> Result<Option<Run>> {
        let Ok(runnable) = self.runner.toolchains.build(program)? else { return Ok(None) };
        let run = execute(self.runner, &self.task.io, runnable, &test.input, &test.more, limits)?;
        let (size, time) = (run.stderr.metadata()?.len(), run.time);
        let errors =
            printable(&read_range(&run.stderr, size.saturating_sub(READ_ERRORS), size.min(READ_ERRORS))?);
        let status = if let Err(Cause::Exit { status, .. }) = run.outputs { Some(status) } else { None };
        let result = match run.into_output() {
            Ok(output) => Ok(Blob::from_file(output)?),
            Err(reason) => Err(reason.cause.verdict()),
        };
        Ok(Some(Run { result, status, errors, time, limit: limits.time }))
    }

    pub(super) fn limits(&self, test: &Test) -> Limits {
        self.task.limits_with_less_output(test)
    }

    pub(super) fn passes(&self, test: &Test, run: &Run) -> Result<bool> {
        let Ok(output) = &run.result else { return Ok(false) };
        Ok(self.checker.check(self.runner, test, Output::Blob(output))?.cause.is_none())
    }
}

impl Run {
    /// Whether the two ended differently, and not just on either side of the time limit.
    pub fn differs_from(&self, other: &Self) -> bool {
        match (&self.result, &other.result) {
            (Ok(own), Ok(others)) => own.digest() != others.digest(),
            (Err(own), Err(others)) if own == others => false,
            (Err(Verdict::Tle), _) => other.time < self.limit.times(0.1),
            (_, Err(Verdict::Tle)) => self.time < other.limit.times(0.1),
            _ => true,
        }
    }
}
