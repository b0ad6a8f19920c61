//! `judge gen`

use rayon::prelude::*;
use serde_json::json;

use super::common::{Common, Status};
use super::context::Context;
use crate::authoring::{Preparation, Purpose};
use crate::base::fault::Result;
use crate::base::paths::shown;
use crate::report::terminal;
use crate::report::{self, problems::Generated};
use crate::workspace::Entry;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problems [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Write nothing; make every test again, and report those that differ from the lock file
    #[arg(long)]
    check: bool,
    /// Move to the latest standard set, which may change tests and marks
    #[arg(long, conflicts_with = "check")]
    upgrade: bool,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let context = Context::new(common)?;
    let purpose = if arguments.check {
        Purpose::Check
    } else if arguments.upgrade {
        Purpose::Upgrade
    } else {
        Purpose::Write
    };
    let generate = |entry: &Entry| {
        let id = entry.id.clone();
        match context.prepare(entry, purpose) {
            Ok(Preparation { problem, changes, written, warnings, .. }) => Generated {
                id,
                tests: problem.tests.len(),
                folder: shown(&problem.cases),
                written,
                changes,
                warnings,
                error: None,
            },
            Err(fault) => Generated { id, error: Some(fault), ..Generated::default() },
        }
    };
    let problems: Vec<_> =
        context.workspace.select(&arguments.ids)?.into_par_iter().with_max_len(1).map(generate).collect();

    let done = problems.iter().filter(|problem| problem.error.is_none());
    let text = || done.map(|problem| report::problems::generated(problem, arguments.check)).collect();
    common.show(&json!({ "problems": problems }), text)?;
    problems.iter().flat_map(|problem| &problem.warnings).for_each(terminal::warning);
    problems.iter().flat_map(|problem| &problem.error).for_each(terminal::error);
    let failed = problems.iter().any(|problem| problem.error.is_some());
    Ok(Status::of(failed, arguments.check && problems.iter().any(|problem| !problem.changes.is_empty())))
}
