//! `judge statement`

use std::path::PathBuf;

use serde_json::json;

use super::common::{Common, Status};
use super::context::Context;
use crate::authoring::Purpose;
use crate::report::terminal;

use crate::base::fault::Result;

use crate::base::paths::shown;
use crate::report::statement::Statements;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problems [default: the contest in judge.toml, or all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,

    /// Where to write the pages
    #[arg(long, value_name = "DIR", default_value = "statements")]
    out: PathBuf,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let context = Context::new(common)?;
    let (entries, statements) =
        (context.workspace.contest(&arguments.ids)?, Statements::open(&arguments.out)?);
    let (mut pages, mut errors) = (Vec::new(), Vec::new());
    for entry in entries {
        match context
            .prepare(entry, Purpose::Use)
            .and_then(|preparation| statements.write(&preparation, common.lang))
        {
            Ok(written) => pages.extend(written.iter().map(|page| shown(page))),
            Err(fault) => errors.push(fault),
        }
    }
    let warnings = statements.close();
    common.show(&json!({ "pages": pages, "errors": errors }), || terminal::lines(&pages))?;
    warnings.iter().for_each(terminal::warning);
    errors.iter().for_each(terminal::error);
    Ok(Status::of(!errors.is_empty(), false))
}
