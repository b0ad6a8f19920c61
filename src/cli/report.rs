//! `judge report`, and what it shares with the other commands that write reports.

use std::path::PathBuf;

use serde_json::json;

use super::common::{Common, Status};
use crate::base::fault::Result;
use crate::base::message::{Message, msg};
use crate::base::paths::shown;
use crate::course::ledger::Ledger;
use crate::course::{MarkSheet, SettingsChange};
use crate::report::{marks_folder, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that `judge grade --out` wrote
    #[arg(id = "out", value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    presentation: Presentation,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reports (the folder remembers these, and --lang)")]
pub struct Presentation {
    /// An .xlsx or CSV file of candidate numbers and names
    #[arg(long, value_name = "FILE", requires = "out")]
    class_list: Option<PathBuf>,
    /// Also give totals out of N, such as 10 or 20; 0 turns that off
    #[arg(long, value_name = "N", requires = "out")]
    scale: Option<u16>,
    /// Take a stored number that comes with another name as a corrected spelling, this once
    #[arg(long, requires = "out")]
    confirm_names: bool,
}

impl Presentation {
    pub fn change(&self, common: &Common) -> Result<SettingsChange> {
        SettingsChange::new(common.lang, self.scale, self.class_list.as_deref(), self.confirm_names)
    }
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let mut ledger = common.open_marks(&arguments.folder)?;
    common.start_jobs()?;
    let change = arguments.presentation.change(common)?;
    ledger.write(|ledger| change.store(ledger))?.into_iter().for_each(terminal::warning);
    let (_, warnings) = publish(&mut ledger)?;
    common.show(&json!({ "folder": shown(&arguments.folder), "warnings": warnings }), String::new)?;
    Ok(Status::Fine)
}

/// Brings the folder's reports up to date. Returns the marks, and the warnings that it printed.
pub fn publish(ledger: &mut Ledger) -> Result<(MarkSheet, Vec<Message>)> {
    let (sheet, mut warnings) = marks_folder::write_all(ledger, terminal::lang())?;
    warnings.extend(sheet.warnings());
    warnings.iter().for_each(terminal::warning);
    terminal::note(msg!("wrote-reports", folder = ledger.folder()));
    Ok((sheet, warnings))
}
