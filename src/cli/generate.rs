//! `judge gen`

use rayon::prelude::*;
use serde_json::json;

use super::{Context, Status};
use crate::authoring::{Prepared, Purpose};
use crate::base::fault::Result;
use crate::base::paths::shown;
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
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Status> {
    let purpose = if arguments.check { Purpose::Check } else { Purpose::Write };
    let generate = |entry: &Entry| {
        let id = entry.id.clone();
        match context.prepare(entry, purpose) {
            Ok(Prepared { exam, changes, written, .. }) => Generated {
                id,
                tests: exam.tests.len(),
                folder: shown(&exam.problem.cases),
                written,
                changes,
                error: None,
            },
            Err(fault) => Generated { id, error: Some(fault), ..Generated::default() },
        }
    };
    let problems: Vec<_> =
        context.workspace.select(&arguments.ids)?.into_par_iter().with_max_len(1).map(generate).collect();

    let done = problems.iter().filter(|problem| problem.error.is_none());
    let text = || done.map(|problem| report::problems::generated(problem, arguments.check)).collect();
    context.show(&json!({ "problems": problems }), text)?;
    let failed =
        problems.iter().flat_map(|problem| &problem.error).inspect(|fault| report::error(fault)).count() > 0;
    Ok(Status::of(failed, arguments.check && problems.iter().any(|problem| !problem.changes.is_empty())))
}
