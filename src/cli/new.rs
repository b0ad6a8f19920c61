//! `judge new`

use serde_json::json;

use super::common::{Common, Status};
use crate::authoring::scaffold;
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::base::paths::shown;
use crate::report::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// The name of the problem, and of its folder
    id: String,
}

pub fn run(Arguments { id }: &Arguments, common: &Common) -> Result<Status> {
    let folder = shown(&scaffold::write_problem(&common.workspace()?, id)?);
    let text = || terminal::lines([msg!("new-wrote", folder, id)]);
    common.show(&json!({ "id": id, "folder": folder }), text)?;
    Ok(Status::Fine)
}
