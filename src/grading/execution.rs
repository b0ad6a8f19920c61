//! Runs a program on an input, and collects what it wrote.

use std::fs::File;

use super::reason::{Cause, MixUp, Reason};
use super::runner::Runner;
use super::task::MoreFiles;
use crate::base::blob::Blob;
use crate::base::fault::Result;
use crate::base::paths::is_same_name;
use crate::base::units::{Bytes, Millis};
use crate::problem::Io;
use crate::sandbox::{Limits, Outcome};
use crate::toolchain::Runnable;

/// A run whose output has not been checked.
pub struct Execution {
    pub time: Millis,
    pub memory: Bytes,
    /// One for each of the test's answers.
    pub outputs: Result<Vec<File>, Cause>,
    pub mix_up: Option<MixUp>,
    /// What it had written when it crashed or was stopped.
    pub unfinished_output: Option<File>,
    pub stderr: File,
}

impl Execution {
    /// The output, or why there is none.
    pub fn into_output(self) -> Result<File, Box<Reason>> {
        self.outputs
            .map(|mut files| files.remove(0))
            .map_err(|cause| Reason { cause, mix_up: self.mix_up }.into())
    }
}

pub fn execute(
    runner: &Runner,
    io: &Io,
    program: &Runnable,
    input: &Blob,
    more: &MoreFiles,
    limits: Limits,
) -> Result<Execution> {
    let mut request = program.request(limits);
    request.files.extend(io.input_names().map(|name| (name.into(), input.clone())));
    request.stdin = (io.input.is_none() || io.either).then(|| input.clone());
    request.files.extend(more.inputs.iter().cloned());
    let further = |files: &[(String, Blob)]| files.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
    request.collect = io.output_names().map(String::from).chain(further(&more.answers)).collect();
    request.case_blind = io
        .input_names()
        .map(String::from)
        .chain(further(&more.inputs))
        .chain(request.collect.clone())
        .collect();
    let mut outcome = runner.sandbox.run(&request)?;
    let io = &as_used(io, &outcome);

    let mut unfinished_output = None;
    let outputs: Result<Vec<File>, Cause> = match Cause::of_run(program, &outcome)? {
        Some(cause) => {
            unfinished_output = output_file(&mut outcome, io.output.as_ref(), io.either)?.ok();
            Err(cause)
        }
        None => {
            let first = output_file(&mut outcome, io.output.as_ref(), io.either)?;
            let others = more.answers.iter().map(|(name, _)| output_file(&mut outcome, Some(name), false));
            [first].into_iter().chain(others.collect::<Result<Vec<_>>>()?).collect()
        }
    };
    let output = outputs.as_ref().ok().map(|files| &files[0]);
    let mix_up = MixUp::of_refusal(program, &outcome)?
        .or_else(|| MixUp::of_run(io, &request.case_blind, &outcome, output));
    Ok(Execution {
        time: outcome.time,
        memory: outcome.memory,
        outputs,
        mix_up,
        unfinished_output,
        stderr: outcome.stderr,
    })
}

/// `io` with one name for each file: the one that the program wrote or opened, or else the first.
fn as_used(io: &Io, outcome: &Outcome) -> Io {
    let was_opened = |name: &&str| outcome.opened.iter().any(|opened| opened.name == *name);
    let was_written = |name: &&str| outcome.files.iter().any(|(found, _)| is_same_name(found, name));
    Io {
        input: io.input_names().find(was_opened).or(io.input_names().next()).map(String::from),
        output: io.output_names().find(was_written).or(io.output_names().next()).map(String::from),
        ..*io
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
