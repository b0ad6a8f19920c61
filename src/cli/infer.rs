//! `judge infer`

use serde_json::json;

use super::common::{Common, Status};
use super::context::Context;
use crate::authoring::infer::spec_of;
use crate::base::fault::{Result, fault};
use crate::base::message::msg;
use crate::base::paths::shown;
use crate::report::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem
    id: String,
    /// Write it as the problem's input.spec; this adds no test
    #[arg(long)]
    save: bool,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    if arguments.save
        && let Some(path) = common.problems.as_ref().filter(|path| path.is_file())
    {
        return Err(fault!("infer-in-archive", path));
    }
    let context = Context::new(common)?;
    let entry = context.workspace.select(std::slice::from_ref(&arguments.id))?[0];
    let problem = context.workspace.load(entry)?;
    let inferred = spec_of(&context.runner, &problem).map_err(|error| error.into_fault(&entry.id))?;
    let written = if arguments.save { inferred.save(&problem, terminal::lang())? } else { Vec::new() };

    let (text, saved) = (inferred.commented(terminal::lang()), written.first().map(|path| shown(path)));
    common.show(&json!({ "id": entry.id, "spec": text, "tests": inferred.tests, "saved": saved }), || {
        text.clone()
    })?;
    if let [path, settings @ ..] = &written[..] {
        terminal::note(msg!("infer-saved", path));
        settings.iter().for_each(|path| terminal::note(msg!("infer-settings-changed", path)));
    }
    Ok(Status::Fine)
}
