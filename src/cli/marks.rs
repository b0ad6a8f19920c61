//! `judge marks`

use std::path::PathBuf;

use serde_json::json;

use super::common::{Common, Status};
use super::report::publish;
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::course::decisions::{Decision, decide};
use crate::course::{MarkSheet, SettingsChange, history};
use crate::report::{self, json, marks, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that `judge grade --out` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List what has been stored, with the number and the round of each entry
    History {
        /// Only this student's entries
        student: Option<String>,
    },
    /// Make two rows one student
    Merge {
        /// The row that goes away
        from: String,
        /// The row that gets its submissions and appeals
        into: String,
    },
    /// Take a student, a problem, a round or a submission out of the marks
    #[command(subcommand)]
    Drop(Part),
    /// Take back the latest appeal, merge or drop
    Undo {
        /// Take back this entry of `history` instead; it may also be the end of the latest run of `grade`
        number: Option<u32>,
    },
}

#[derive(clap::Subcommand)]
enum Part {
    /// A student's row
    Student { name: String },
    /// A problem's column
    Problem {
        id: String,
        /// The round, if several have the problem
        #[arg(long, value_name = "NAME")]
        round: Option<String>,
    },
    /// A round with all of its problems
    Round { name: String },
    /// One submission, by its number in `history`; the one before it counts again
    Submission { number: u32 },
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let mut ledger = common.open_marks(&arguments.folder)?;
    let decision = match &arguments.action {
        None => {
            let sheet = MarkSheet::new(&ledger, None)?;
            common.show(&json::marks(&ledger, &sheet), || marks::marks(&sheet) + &marks::changes(&sheet))?;
            return Ok(Status::Fine);
        }
        Some(Action::History { student }) => {
            let lines = history::history(&ledger, student.as_deref())?;
            common.show(&json!({ "entries": lines }), || report::history::listing(&lines))?;
            return Ok(Status::Fine);
        }
        Some(Action::Merge { from, into }) => Decision::Merge { from, into },
        Some(Action::Drop(Part::Student { name })) => Decision::DropStudent(name),
        Some(Action::Drop(Part::Problem { id, round })) => {
            Decision::DropProblem { problem: id, round: round.as_deref() }
        }
        Some(Action::Drop(Part::Round { name })) => Decision::DropRound(name),
        Some(Action::Drop(Part::Submission { number })) => Decision::DropSubmission(*number),
        Some(Action::Undo { number }) => Decision::Undo(*number),
    };
    ledger.write(|ledger| {
        SettingsChange::of_lang(common.lang).store(ledger).and_then(|_| decide(ledger, &decision))
    })?;
    if let Some(stored) = history::latest(&ledger) {
        terminal::note(msg!("stored-entry", number = stored.number, what = stored.text));
    }
    let (sheet, _) = publish(&mut ledger)?;
    common.show(&json::marks(&ledger, &sheet), || marks::marks(&sheet))?;
    Ok(Status::Fine)
}
