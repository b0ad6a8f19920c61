//! `judge grade`

use std::path::PathBuf;

use super::common::{Common, Status};
use super::context::Context;
use super::report::{Presentation, publish};
use super::run::Explain;
use crate::base::fault::{Result, fault};
use crate::base::units::decimal;
use crate::course::ledger::Ledger;
use crate::course::{GradeRequest, Grading, MarkSheet, holds_marks, watch};
use crate::report::watching::Watching;
use crate::report::{json, marks, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// The students' work: a folder, a zip, or a Themis .contest file
    submissions: PathBuf,
    /// Grade this problem; may be repeated [default: the contest in judge.toml, or all]
    #[arg(short, long = "problem", value_name = "ID")]
    problem: Vec<String>,
    /// Grade this student; may be repeated [default: all]
    #[arg(short, long = "student", value_name = "NAME")]
    student: Vec<String>,
    /// Keep the marks in DIR, with a gradebook, a report and feedback; nothing that it holds is lost
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Start or continue a round, such as a week's homework [default: the latest]
    #[arg(long, value_name = "NAME", requires = "out", value_parser = round_name)]
    round: Option<String>,
    /// Count the round's points N times in the term's total [default: 1]
    #[arg(long, value_name = "N", requires = "out", value_parser = weight)]
    weight: Option<f64>,
    #[command(flatten)]
    explain: Explain,
    /// Keep grading work as it arrives or changes, and serve Themis's drop folder
    #[arg(long, conflicts_with = "student")]
    watch: bool,
    #[cfg(feature = "cluster")]
    #[command(flatten)]
    queue: super::worker::Queue,
    #[command(flatten)]
    presentation: Presentation,
}

pub fn round_name(text: &str) -> Result<String> {
    if text.trim().is_empty() { Err(fault!("empty-round-name")) } else { Ok(text.trim().into()) }
}

fn weight(text: &str) -> Result<f64> {
    decimal(text).filter(|weight| (0.0..=1000.0).contains(weight)).ok_or_else(|| fault!("not-a-weight"))
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Status> {
    // Stored marks are opened first for their language, and a new folder is made last, when nothing can refuse it.
    let stored = arguments
        .out
        .as_deref()
        .filter(|folder| holds_marks(folder))
        .map(|folder| common.open_marks(folder))
        .transpose()?;
    let context = Context::new(&common.for_class(&arguments.submissions))?;
    let settings = arguments.presentation.change(common)?;
    #[cfg(feature = "cluster")]
    let scheduler = context.scheduler(arguments.queue.workers(&context.runner, &arguments.submissions)?)?;
    #[cfg(not(feature = "cluster"))]
    let scheduler = context.scheduler(None)?;
    let ledger = match (stored, &arguments.out) {
        (Some(stored), _) => stored,
        (None, Some(folder)) => Ledger::open(folder)?,
        (None, None) => Ledger::default(),
    };
    let request = GradeRequest {
        class: arguments.submissions,
        problems: arguments.problem,
        students: arguments.student,
        round: arguments.round,
        weight: arguments.weight,
        explain: arguments.explain.effort(),
        settings,
        is_repeat: false,
    };
    let mut grading = Grading::new(context.graders(&scheduler), ledger, request, terminal::notify)?;
    if arguments.watch {
        match watch(grading, &Watching::new(common.json))? {}
    }

    let graded = grading.run()?;
    let sheet = MarkSheet::new(&grading.ledger, graded.only.as_ref())?;
    let text = || marks::with_reasons(&sheet, &graded.problems) + &marks::changes(&sheet);
    common.show(&json::marks(&grading.ledger, &sheet), text)?;
    marks::changes_of_same_source(&sheet).into_iter().for_each(terminal::warning);
    graded.faults.iter().for_each(terminal::error);
    drop(sheet);
    if arguments.out.is_some() {
        publish(&mut grading.ledger)?;
    }
    Ok(Status::of(!graded.faults.is_empty(), false))
}
