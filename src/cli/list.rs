//! `judge list`

use serde_json::json;

use super::{Common, Status};
use crate::base::fault::Result;
use crate::report::{self, problems::Listed};
use crate::workspace::Entry;

pub fn run(common: &Common) -> Result<Status> {
    let workspace = common.workspace()?;
    let listed = |entry: &Entry| {
        let problem = workspace.load(entry);
        Listed { id: entry.id.clone(), facts: problem.as_ref().ok().map(Into::into), error: problem.err() }
    };
    let problems: Vec<_> = workspace.select(&[])?.into_iter().map(listed).collect();
    common.show(&json!({ "problems": problems }), || report::problems::listing(&problems))?;
    let failed =
        problems.iter().flat_map(|problem| &problem.error).inspect(|fault| report::error(fault)).count() > 0;
    Ok(Status::of(failed, false))
}
