//! `judge accounts`

use std::path::PathBuf;

use serde_json::json;

use super::common::{Common, Status};
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::base::paths::shown;
use crate::course::SettingsChange;
use crate::course::room::accounts::{self, Reset};
use crate::report::{slips, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// An .xlsx or CSV file of candidate numbers and names; it adds to the class
    class_list: PathBuf,
    /// The marks folder
    #[arg(long, value_name = "DIR", default_value = "marks")]
    out: PathBuf,
    /// Give this student a new password; may be repeated
    #[arg(long, value_name = "ID")]
    reset: Vec<String>,
    /// Give everybody on the list a new password
    #[arg(long, conflicts_with = "reset")]
    reset_all: bool,
    /// Take a stored number that comes with another name as a corrected spelling, this once
    #[arg(long)]
    confirm_names: bool,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let settings =
        SettingsChange::new(common.lang, None, Some(&arguments.class_list), arguments.confirm_names)?;
    let mut ledger = common.open_or_make_marks(&arguments.out)?;
    common.start_jobs()?;
    let reset = if arguments.reset_all { Reset::All } else { Reset::Named(&arguments.reset) };
    let mut slips = None;
    let (issued, warning) = accounts::issue(&mut ledger, settings, &reset, |issued| {
        slips = slips::write(&arguments.out, issued, terminal::lang())?;
        Ok(())
    })?;
    let new = issued.iter().filter(|account| account.password.is_some()).count();
    let made = slips.as_ref().map(|path| msg!("accounts-made", count = new, path));
    let kept = (new < issued.len()).then(|| msg!("accounts-kept", count = issued.len() - new));
    common.show(&json!({ "accounts": issued, "slips": slips.as_deref().map(shown) }), || {
        terminal::lines(made.into_iter().chain(kept))
    })?;
    warning.into_iter().for_each(terminal::warning);
    Ok(Status::Fine)
}
