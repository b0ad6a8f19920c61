//! One program on one test.

use std::fs::File;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::reason::{Cause, MixUp, Reason};
use super::referee::{Output, Referee};
use super::{Exam, Grader};
use crate::blob::{Blob, Digest};
use crate::compare::DiffLine;
use crate::fault::Result;
use crate::problem::{Io, Problem};
use crate::sandbox::Limits;
use crate::toolchain::{Program, Runnable, Use};
use crate::units::{Bytes, Millis};
use crate::verdict::Verdict;

#[derive(Clone, Debug)]
pub struct Test {
    pub name: Arc<str>,
    pub input: Blob,
    pub answer: Blob,
}

/// How a program did on a test. This is what the cache keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub verdict: Verdict,
    /// From 0 to 1.
    pub credit: f64,
    pub time: Millis,
    pub memory: Bytes,
    pub reason: Option<Box<Reason>>,
    pub diff: Vec<DiffLine>,
    /// Whether it came from the cache.
    #[serde(skip)]
    pub reused: bool,
}

/// A run whose output has not been checked.
pub struct Execution {
    pub time: Millis,
    pub memory: Bytes,
    pub output: Result<File, Cause>,
    mix_up: Option<MixUp>,
}

impl Attempt {
    /// An attempt that never ran.
    pub fn prevented(cause: Cause) -> Self {
        let (verdict, reason) = (cause.verdict(), Some(Box::new(cause.into())));
        Self {
            verdict,
            credit: 0.0,
            time: Millis(0),
            memory: Bytes(0),
            reason,
            diff: Vec::new(),
            reused: false,
        }
    }
}

impl Execution {
    /// The output, or why there is none.
    pub fn into_output(self) -> Result<File, Box<Reason>> {
        self.output.map_err(|cause| Reason { cause, mix_up: self.mix_up }.into())
    }
}

impl Problem {
    /// How a solution is built for so many runs.
    pub(crate) fn usage(&self, runs: usize) -> Use {
        Use { online_judge: self.io.online_judge(), runs }
    }

    /// The limits of a run on `test`.
    pub(crate) fn limits(&self, test: &Test) -> Limits {
        let roomy = Bytes::mib(64).max(Bytes(test.answer.size() * 2));
        Limits { time: self.time, memory: self.memory, output: self.output.unwrap_or(roomy) }
    }
}

impl Grader {
    pub(crate) fn execute(
        &self,
        io: &Io,
        program: &Runnable,
        input: &Blob,
        limits: Limits,
    ) -> Result<Execution> {
        let mut request = program.request(limits);
        request.files.extend(io.input.clone().map(|name| (name, input.clone())));
        request.stdin = (io.input.is_none() || io.either).then(|| input.clone());
        request.case_blind = io.input.iter().chain(&io.output).cloned().collect();
        request.collect = io.output.iter().cloned().collect();
        let mut outcome = self.sandbox.run(&request)?;

        let (time, memory, mix_up) = (outcome.time, outcome.memory, MixUp::of_run(io, &outcome));
        let output = match (Cause::of_run(program, &outcome)?, &io.output) {
            (Some(cause), _) => Err(cause),
            (None, None) => Ok(outcome.stdout),
            (None, Some(name)) => match outcome.take_file(name) {
                Some(Some(file)) => Ok(file),
                Some(None) => Err(Cause::NotAFile { name: name.clone() }),
                None if io.either => Ok(outcome.stdout),
                None => {
                    Err(Cause::NoOutput { name: name.clone(), printed: outcome.stdout.metadata()?.len() > 0 })
                }
            },
        };
        Ok(Execution { time, memory, output, mix_up })
    }

    /// Checks a run's output against `test`.
    pub(crate) fn assess(&self, referee: &Referee, test: &Test, run: &Execution) -> Result<Attempt> {
        let (credit, cause, diff) = match &run.output {
            Err(cause) => (0.0, Some(cause.clone()), Vec::new()),
            Ok(output) => {
                let ruling = referee.rule(self, test, Output::File(output))?;
                (ruling.credit, ruling.cause, ruling.diff)
            }
        };
        let verdict = match &cause {
            None => Verdict::Ac,
            Some(_) if credit > 0.0 => Verdict::Partial,
            Some(cause) => cause.verdict(),
        };
        let reason = cause.map(|cause| Box::new(Reason { cause, mix_up: run.mix_up.clone() }));
        Ok(Attempt { verdict, credit, time: run.time, memory: run.memory, reason, diff, reused: false })
    }

    /// The cached attempt, unless everything is to run again.
    pub(super) fn recall(
        &self,
        exam: &Exam,
        program: &Program,
        test: &Test,
        limits: Limits,
    ) -> Option<Attempt> {
        if self.fresh {
            return None;
        }
        Some(Attempt { reused: true, ..self.store.get(self.key(exam, program, test, limits))? })
    }

    /// Runs, checks and caches. A fault is never cached.
    pub(crate) fn attempt(
        &self,
        exam: &Exam,
        program: &Program,
        test: &Test,
        limits: Limits,
    ) -> Result<Attempt> {
        if let Some(known) = self.recall(exam, program, test, limits) {
            return Ok(known);
        }
        let run = self.execute(&exam.problem.io, self.needed(program)?, &test.input, limits)?;
        let attempt = self.assess(&exam.referee, test, &run)?;
        self.store.put(self.key(exam, program, test, limits), &attempt)?;
        Ok(attempt)
    }

    fn key(&self, exam: &Exam, program: &Program, test: &Test, limits: Limits) -> Digest {
        let setting = (self.edition, &exam.problem.io, exam.referee.key, limits);
        Digest::of(&("attempt", setting, program.key, &test.input, &test.answer))
    }
}
