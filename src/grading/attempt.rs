//! One program on one test.

use std::fs::File;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Grader;
use super::reason::{Cause, MixUp, Reason};
use super::referee::{Output, Referee, Ruling};
use crate::base::blob::Blob;
use crate::base::fault::Result;
use crate::base::units::{Bytes, Millis};
use crate::base::verdict::Verdict;
use crate::compare::DiffLine;
use crate::problem::{Checking, Io, Problem};
use crate::sandbox::{Limits, Outcome};
use crate::toolchain::{Runnable, Usage};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Test {
    pub name: Arc<str>,
    pub input: Blob,
    pub answer: Blob,
    pub more: MoreFiles,
    pub checking: Checking,
    pub time: Option<Millis>,
    pub memory: Option<Bytes>,
}

/// The further named files of a test that has several.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MoreFiles {
    pub inputs: Vec<(String, Blob)>,
    pub answers: Vec<(String, Blob)>,
}

impl Test {
    pub fn new(name: &str, input: Blob, answer: Blob) -> Self {
        Self {
            name: name.into(),
            input,
            answer,
            more: MoreFiles::default(),
            checking: Checking::default(),
            time: None,
            memory: None,
        }
    }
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
    /// One for each of the test's answers.
    pub outputs: Result<Vec<File>, Cause>,
    mix_up: Option<MixUp>,
}

impl Attempt {
    /// An attempt that never ran.
    pub fn prevented(cause: Cause) -> Self {
        Self::ruled(Ruling::failed(cause), None, Millis(0), Bytes(0))
    }

    pub(super) fn ruled(
        Ruling { credit, cause, diff }: Ruling,
        mix_up: Option<MixUp>,
        time: Millis,
        memory: Bytes,
    ) -> Self {
        let verdict = match &cause {
            None => Verdict::Ac,
            Some(_) if credit > 0.0 => Verdict::Partial,
            Some(cause) => cause.verdict(),
        };
        Self {
            verdict,
            credit,
            time,
            memory,
            reason: cause.map(|cause| Reason { cause, mix_up }.into()),
            diff,
            reused: false,
        }
    }
}

impl Execution {
    /// The output, or why there is none.
    pub fn into_output(self) -> Result<File, Box<Reason>> {
        self.outputs
            .map(|mut files| files.remove(0))
            .map_err(|cause| Reason { cause, mix_up: self.mix_up }.into())
    }
}

impl Problem {
    /// How a solution is built for so many runs.
    pub(crate) fn usage(&self, runs: usize) -> Usage {
        Usage { online_judge: self.io.online_judge, runs }
    }

    /// The limits of a run on `test`.
    pub(crate) fn limits(&self, test: &Test) -> Limits {
        let roomy = Bytes::mib(64).max(Bytes(test.answer.size() * 2));
        Limits {
            time: test.time.unwrap_or(self.time),
            memory: test.memory.unwrap_or(self.memory),
            output: self.output.unwrap_or(roomy),
        }
    }
}

impl Grader {
    pub(crate) fn execute(
        &self,
        io: &Io,
        program: &Runnable,
        input: &Blob,
        more: &MoreFiles,
        limits: Limits,
    ) -> Result<Execution> {
        let mut request = program.request(limits);
        request.files.extend(io.input.clone().map(|name| (name, input.clone())));
        request.stdin = (io.input.is_none() || io.either).then(|| input.clone());
        request.files.extend(more.inputs.iter().cloned());
        request.collect =
            io.output.iter().chain(more.answers.iter().map(|(name, _)| name)).cloned().collect();
        request.case_blind = io
            .input
            .iter()
            .chain(more.inputs.iter().map(|(name, _)| name))
            .chain(&request.collect)
            .cloned()
            .collect();
        let mut outcome = self.sandbox.run(&request)?;

        let outputs: Result<Vec<File>, Cause> = match Cause::of_run(program, &outcome)? {
            Some(cause) => Err(cause),
            None => {
                let first = output_file(&mut outcome, io.output.as_ref(), io.either)?;
                let others =
                    more.answers.iter().map(|(name, _)| output_file(&mut outcome, Some(name), false));
                [first].into_iter().chain(others.collect::<Result<Vec<_>>>()?).collect()
            }
        };
        let mix_up =
            MixUp::of_run(io, &request.case_blind, &outcome, outputs.as_ref().ok().map(|files| &files[0]));
        Ok(Execution { time: outcome.time, memory: outcome.memory, outputs, mix_up })
    }

    /// Runs a program and checks what it does. The file is its output, if it left one.
    pub(crate) fn try_on(
        &self,
        io: &Io,
        referee: &Referee,
        program: &Runnable,
        test: &Test,
        limits: Limits,
    ) -> Result<(Attempt, Option<File>)> {
        if let Some((attempt, _)) = self.interact(referee, program, test, limits, false)? {
            return Ok((attempt, None));
        }
        let run = self.execute(io, program, &test.input, &test.more, limits)?;
        let ruling = match &run.outputs {
            Err(cause) => Ruling::failed(cause.clone()),
            Ok(outputs) => referee.rule(self, test, Output::Files(outputs))?,
        };
        Ok((Attempt::ruled(ruling, run.mix_up.clone(), run.time, run.memory), run.into_output().ok()))
    }
}

/// The named file that a program wrote; its standard output if no file is named, or if that may stand in.
fn output_file(outcome: &mut Outcome, name: Option<&String>, either: bool) -> Result<Result<File, Cause>> {
    Ok(match name.map(|name| (name.clone(), outcome.take_file(name))) {
        Some((_, Some(Some(file)))) => Ok(file),
        Some((name, Some(None))) => Err(Cause::NotAFile { name }),
        Some((name, None)) if !either => {
            Err(Cause::NoOutput { name, printed: outcome.stdout.metadata()?.len() > 0 })
        }
        _ => Ok(outcome.stdout.try_clone()?),
    })
}
