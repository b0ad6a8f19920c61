//! `judge appeal`

use std::path::PathBuf;

use super::common::{Common, Status};
use super::context::Context;
use super::report::publish;
use crate::base::fault::{Result, fault};
use crate::base::units::decimal;
use crate::course::{AppealRequest, Correction, Remedy, SettingsChange, appeal};
use crate::report::marks;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that `judge grade --out` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The student: as in the gradebook's first column, or by the number or the name on the class list
    student: String,
    /// The problem's id
    problem: String,
    /// The new mark
    #[arg(required_unless_present_any = ["withdraw", "file"], value_parser = mark)]
    score: Option<f64>,
    /// Why; the gradebook and the student's page show it
    #[arg(long, required_unless_present = "file")]
    reason: Option<String>,
    /// Give the mark that this corrected source earns
    #[arg(long, value_name = "FILE", conflicts_with_all = ["score", "withdraw"])]
    file: Option<PathBuf>,
    /// Take this much off the corrected source's mark, such as 20%
    #[arg(long, value_name = "PERCENT", requires = "file", conflicts_with_all = ["score", "withdraw"], value_parser = penalty)]
    penalty: Option<f64>,
    /// The round [default: the latest that has the problem]
    #[arg(long, value_name = "NAME")]
    round: Option<String>,
    /// Go back to the graded mark
    #[arg(long, conflicts_with = "score")]
    withdraw: bool,
}

fn mark(text: &str) -> Result<f64> {
    decimal(text).ok_or_else(|| fault!("not-a-mark"))
}

/// Without its sign, `0.2` could be a share, a percentage or points.
fn penalty(text: &str) -> Result<f64> {
    let percent =
        text.trim().strip_suffix('%').and_then(decimal).filter(|percent| (0.0..=100.0).contains(percent));
    percent.map(|percent| percent / 100.0).ok_or_else(|| fault!("not-a-penalty"))
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let mut ledger = common.open_marks(&arguments.folder)?;
    let mut store = |remedy: Remedy| {
        let (student, problem, round) =
            (&*arguments.student, &*arguments.problem, arguments.round.as_deref());
        let (reason, settings) =
            (arguments.reason.as_deref().unwrap_or_default(), SettingsChange::of_lang(common.lang));
        appeal(&mut ledger, &AppealRequest { student, problem, round, reason, remedy, settings })
    };
    let appealed = match &arguments.file {
        Some(path) => {
            let context = Context::new(common)?;
            let (scheduler, penalty) = (context.scheduler(None)?, arguments.penalty.unwrap_or(0.0));
            store(Remedy::CorrectedFile(Correction { path, penalty, graders: context.graders(&scheduler) }))?
        }
        None => store(arguments.score.map_or(Remedy::Withdraw, Remedy::Points))?,
    };
    common.show(&appealed, || marks::appeal(&appealed))?;
    publish(&mut ledger)?;
    Ok(Status::Fine)
}
