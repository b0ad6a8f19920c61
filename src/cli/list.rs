//! `judge list`

use serde_json::json;

use super::common::{Common, Status};
use crate::base::fault::Result;
use crate::report::terminal;
use crate::report::{self, problems::Listed};
use crate::workspace::Entry;

pub fn run(common: &Common) -> Result<Status> {
    let workspace = common.workspace()?;
    let listed = |entry: &Entry| {
        let problem = workspace.load(entry);
        problem.iter().flat_map(|problem| &problem.warnings).for_each(terminal::warning);
        Listed { id: entry.id.clone(), facts: problem.as_ref().ok().map(Into::into), error: problem.err() }
    };
    let problems: Vec<_> = workspace.select(&[])?.into_iter().map(listed).collect();
    common.show(&json!({ "problems": problems }), || report::problems::listing(&problems))?;
    problems.iter().flat_map(|problem| &problem.error).for_each(terminal::error);
    let failed = problems.iter().any(|problem| problem.error.is_some());
    Ok(Status::of(failed, false))
}
