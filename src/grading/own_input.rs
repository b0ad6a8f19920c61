//! Runs a student's program on an input of their own. Nothing of the problem takes part but its limits and file names.

use super::execution::execute;
use super::reason::Reason;
use super::runner::Runner;
use super::submitted_file::SubmittedFile;
use super::task::{Task, Test};
use crate::base::blob::Blob;
use crate::base::excerpt::Excerpt;
use crate::base::fault::Result;
use crate::base::message::{Message, ToMessage};
use crate::base::units::{Bytes, Millis};
use crate::base::verdict::Verdict;
use crate::toolchain::Usage;

#[derive(Default)]
pub struct OwnRun {
    /// `None` if it ended well.
    pub failure: Option<(Verdict, Message)>,
    pub output: Option<Excerpt>,
    pub errors: Option<Excerpt>,
    pub time: Millis,
    pub memory: Bytes,
}

pub fn run_on_own_input(
    runner: &Runner,
    task: &Task,
    usage: Usage,
    file: &SubmittedFile,
    input: Blob,
) -> Result<OwnRun> {
    let program =
        runner.toolchains.program(task.student_source(file, &runner.toolchains.languages)?, usage)?;
    let runnable = match runner.toolchains.build(&program)? {
        Ok(runnable) => runnable,
        Err(message) => {
            return Ok(OwnRun { failure: Some((Verdict::Ce, message.clone())), ..OwnRun::default() });
        }
    };
    let test = Test::new("", input, Blob::new([]));
    let run = execute(runner, &task.io, runnable, &test.input, &test.more, task.limits(&test))?;
    let (output, failure) = match run.outputs {
        Ok(mut files) => (Some(files.remove(0)), None),
        Err(cause) => (
            run.unfinished_output,
            Some((cause.verdict(), Reason { cause, mix_up: run.mix_up }.to_message())),
        ),
    };
    Ok(OwnRun {
        failure,
        output: output.map(|file| Excerpt::of_file(&file, Excerpt::SAMPLE)).transpose()?,
        errors: Some(Excerpt::of_file(&run.stderr, Excerpt::SAMPLE)?),
        time: run.time,
        memory: run.memory,
    })
}
