//! `judge verify`

use std::path::Path;

use serde_json::json;

use super::common::{Common, Status};
use super::context::Context;
use super::stress::Budget;
use crate::authoring::{Verification, verify_all};
use crate::base::fault::Result;
use crate::report;
use crate::report::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problems, or the path of one package, folder or zip [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Run only this solution or folder of solutions; may be repeated [default: all]
    #[arg(short, long = "solution", value_name = "NAME")]
    solutions: Vec<String>,
    /// Also hold the accepted solutions against each other on fresh inputs
    #[arg(long)]
    stress: bool,
    #[command(flatten, next_help_heading = "With --stress, for each solution")]
    budget: Budget,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let is_id = |name: &str| common.workspace().is_ok_and(|workspace| workspace.entry(name).is_ok());
    let (ids, problems) = match &arguments.ids[..] {
        [path] if Path::new(path).exists() && !is_id(path) => (&[][..], Some(path.into())),
        ids => (ids, common.problems.clone()),
    };
    let common = Common { problems, ..common.clone() };
    let context = Context::new(&common)?;
    let entries = context.workspace.select(ids)?;
    let problems =
        entries.into_iter().map(|entry| (entry.id.clone(), context.workspace.load(entry))).collect();
    let stress = arguments.stress.then(|| arguments.budget.stress());
    let verification = Verification { solutions: &arguments.solutions, stress, tell: &terminal::progress };
    let reports = verify_all(&context.runner, &context.scheduler(None)?, problems, verification)?;
    let text = || reports.iter().map(report::problems::verified).collect::<Vec<_>>().join("\n");
    common.show(&json!({ "problems": reports }), text)?;
    reports.iter().flat_map(|report| &report.errors).for_each(terminal::error);
    Ok(Status::of(
        reports.iter().any(|report| !report.errors.is_empty()),
        reports.iter().any(|report| !report.ok),
    ))
}
