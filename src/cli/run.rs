//! `judge run`

use std::path::PathBuf;

use super::common::{Common, Status};
use super::context::Context;
use crate::authoring::explain::Effort;
use crate::authoring::run_program;
use crate::base::fault::Result;
use crate::base::units::Millis;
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
    #[command(flatten)]
    explain: Explain,
}

#[derive(clap::Args)]
pub struct Explain {
    /// Say why a program fails, with its smallest failing input; with TIME, search that long in all for smaller ones
    #[arg(long, value_name = "TIME", num_args = 0..=1, require_equals = true)]
    explain: Option<Option<Millis>>,
}

impl Explain {
    pub fn effort(&self) -> Option<Effort> {
        self.explain.map(|time| time.map_or(Effort::Quick, |time| Effort::Thorough(time.into())))
    }
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let context = Context::new(common)?;
    let preparation = context
        .prepare_aloud(context.workspace.problem_for(&arguments.file, arguments.problem.as_deref())?)?;
    let scheduler = context.scheduler(None)?;
    let (evaluation, warnings) =
        run_program(&context.runner, &scheduler, &preparation, &arguments.file, arguments.explain.effort())?;
    common.show(&evaluation, || report::run::evaluation(&evaluation))?;
    evaluation.warning.iter().chain(&warnings).for_each(terminal::warning);
    Ok(Status::of(evaluation.verdict == Verdict::Error, evaluation.verdict != Verdict::Ac))
}
