//! `judge run`

use std::path::PathBuf;

use super::common::{Common, Status};
use super::context::Context;
use crate::authoring::run_program;
use crate::base::fault::Result;
use crate::base::verdict::Verdict;
use crate::report::terminal;

use crate::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// The program's source; for an output-only problem, the folder of outputs
    file: PathBuf,
    /// The problem [default: the one that the file is named after]
    #[arg(short, long, value_name = "ID")]
    problem: Option<String>,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let context = Context::new(common)?;
    let preparation = context
        .prepare_aloud(context.workspace.problem_for(&arguments.file, arguments.problem.as_deref())?)?;
    let evaluation = run_program(&context.runner, &context.scheduler(None)?, &preparation, &arguments.file)?;
    common.show(&evaluation, || report::run::evaluation(&evaluation))?;
    evaluation.warning.iter().for_each(terminal::warning);
    Ok(Status::of(evaluation.verdict == Verdict::Error, evaluation.verdict != Verdict::Ac))
}
