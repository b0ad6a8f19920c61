//! `judge init`

use std::path::PathBuf;

use serde_json::json;

use super::common::{Common, Status};
use crate::authoring::scaffold;
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::report::terminal;

use crate::base::paths::shown;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write it
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments, common: &Common) -> Result<Status> {
    let (files, folder) = (scaffold::write_bundle(folder)?, shown(folder));
    let next = if folder == "." { msg!("init-try") } else { msg!("init-go-and-try") };
    common.show(&json!({ "folder": folder, "files": files }), || {
        terminal::lines([msg!("init-wrote", folder), next])
    })?;
    Ok(Status::Fine)
}
