//! `judge audit`

use std::num::NonZeroU64;
use std::path::PathBuf;

use super::common::{Common, Status};
use super::context::Context;
use super::report::publish;
use crate::base::fault::Result;
use crate::base::units::Millis;
use crate::course::audit::{AuditRequest, audit, store_findings};
use crate::course::ledger::Ledger;
use crate::course::{SettingsChange, holds_marks};
use crate::report;
use crate::report::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// The students' work: a folder, a zip, or a Themis .contest file
    submissions: PathBuf,
    /// Audit this problem; may be repeated [default: the contest in judge.toml, or all]
    #[arg(short, long = "problem", value_name = "ID")]
    problem: Vec<String>,
    /// Stop after a time such as 5min for all problems together, not counting grading and compiling
    #[arg(long, value_name = "TIME")]
    time: Option<Millis>,
    /// Stop after N inputs for each problem [default: 2000, or 60 s]
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroU64>,
    /// Repeat the audit that printed this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add the proposed tests to the problems
    #[arg(long)]
    save: bool,
    /// Put the findings in the class report in DIR; the marks that it holds do not change
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Status> {
    let out = arguments.out.as_deref();
    let stored =
        out.filter(|folder| holds_marks(folder)).map(|folder| common.open_marks(folder)).transpose()?;
    let context = Context::new(&common.for_class(&arguments.submissions))?;
    let scheduler = context.scheduler(None)?;
    // Stored marks must not change, so only a new folder is graded into.
    let ledger = match (out, &stored) {
        (Some(folder), None) => Ledger::open(folder)?,
        _ => Ledger::default(),
    };
    if let Some(folder) = stored.as_ref().and_then(Ledger::folder) {
        context.runner.sandbox.keep_private(folder);
    }
    let request = AuditRequest {
        class: arguments.submissions,
        problems: arguments.problem,
        seed: arguments.seed,
        cases: arguments.cases.map(Into::into),
        time: arguments.time.map(Into::into),
        save: arguments.save,
    };
    let audited = audit(context.graders(&scheduler), ledger, request, terminal::notify)?;
    common.show(&report::audit::json(&audited), || report::audit::text(&audited))?;
    audited.faults.iter().for_each(terminal::error);
    if out.is_some() {
        let (mut ledger, settings) =
            (stored.unwrap_or(audited.ledger), SettingsChange::new(common.lang, None, None, false)?);
        ledger.write(|ledger| settings.store(ledger))?;
        store_findings(&mut ledger, &audited.problems)?.into_iter().for_each(terminal::warning);
        publish(&mut ledger)?;
    }
    Ok(Status::of(!audited.faults.is_empty(), audited.problems.iter().any(|findings| findings.has_doubts())))
}
