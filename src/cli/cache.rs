//! `judge cache`

use serde_json::json;

use super::common::{Common, Status};
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::base::paths::shown;
use crate::report::terminal;
use crate::store::Store;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Remove every compiled program and stored result
    Clear,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let store = Store::open(&Store::default_root()?)?;
    let freed = arguments.action.as_ref().map(|Action::Clear| store.clear()).transpose()?;
    let (folder, size) = (shown(store.root()), store.size());
    common.show(&json!({ "folder": folder, "bytes": size, "limit_bytes": store.limit }), || {
        terminal::lines([match freed {
            Some(freed) => msg!("cache-removed", freed, folder),
            None => msg!("cache-holds", folder, size, limit = store.limit),
        }])
    })?;
    Ok(Status::Fine)
}
