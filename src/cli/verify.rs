//! `judge verify`

use serde_json::json;

use super::stress::Budget;
use super::{Context, Status};
use crate::fault::Result;
use crate::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problems [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Also hold the accepted solutions against each other on fresh inputs
    #[arg(long)]
    stress: bool,
    #[command(flatten, next_help_heading = "With --stress, for each solution")]
    budget: Budget,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Status> {
    let entries = context.workspace.select(&arguments.ids)?;
    let problems =
        entries.into_iter().map(|entry| (entry.id.clone(), context.workspace.load(entry))).collect();
    let reports =
        context.grader.verify_all(problems, arguments.stress.then(|| arguments.budget.stress()).as_ref());
    let text = || reports.iter().map(report::problems::verified).collect::<Vec<_>>().join("\n");
    context.show(&json!({ "problems": reports }), text)?;
    reports.iter().flat_map(|report| &report.errors).for_each(report::error);
    Ok(Status::of(
        reports.iter().any(|report| !report.errors.is_empty()),
        reports.iter().any(|report| !report.ok),
    ))
}
