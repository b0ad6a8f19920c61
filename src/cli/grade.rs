//! `judge grade`

use std::path::{Path, PathBuf};

use super::job::Job;
use super::report::Presentation;
use super::{Context, Status, watch};
use crate::base::fault::{Fault, Result, english_fault};
use crate::base::paths::shown;
use crate::base::spelling::did_you_mean;
use crate::base::units::Millis;
use crate::record::Record;
use crate::report;
use crate::roster::{self, Work};

#[derive(clap::Args)]
pub struct Arguments {
    /// The students' work: a folder, a zip, or a Themis .contest file
    pub submissions: PathBuf,
    /// Grade this problem; may be repeated [default: the contest in judge.toml, or all]
    #[arg(short, long = "problem", value_name = "ID")]
    pub problem: Vec<String>,
    /// Grade this student; may be repeated [default: all]
    #[arg(short, long = "student", value_name = "NAME")]
    student: Vec<String>,
    /// Write the results, a gradebook, a report and feedback to DIR; marks that are not graded again stay
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Attach a smallest failing input to each wrong submission, spending at most TIME in all
    #[arg(long, value_name = "TIME", num_args = 0..=1, require_equals = true, default_missing_value = "60s")]
    pub explain: Option<Millis>,
    /// Keep grading work as it arrives or changes, and serve Themis's drop folder
    #[arg(long, conflicts_with = "student")]
    watch: bool,
    #[cfg(feature = "cluster")]
    #[command(flatten)]
    pub queue: super::worker::Queue,
    #[command(flatten)]
    pub presentation: Presentation,
}

pub fn no_work(class: &Path) -> Fault {
    english_fault!("no students' work was found in {}; give each student a folder", shown(class))
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Status> {
    let job = Job::new(arguments, context)?;
    context.grader.sandbox.keep_private(&arguments.submissions);
    // A class list or earlier results that cannot be read are found before the work, not after it.
    arguments
        .out
        .as_deref()
        .map(|folder| arguments.presentation.apply(&mut Record::open(folder)?))
        .transpose()?;
    if arguments.watch {
        return watch::run(&job);
    }
    let problems = job.problems();
    let mut roster = job.roster(&problems)?;
    if roster.students.is_empty() {
        return Err(no_work(&arguments.submissions));
    }
    if roster.students.iter().flat_map(|student| &student.work).all(|work| matches!(work, Work::Missing(_))) {
        report::warning(format_args!(
            "{} holds no source for these problems; is it the students' work?",
            shown(&arguments.submissions)
        ));
    }
    let wanted: Vec<_> =
        arguments.student.iter().map(|name| roster::composed(name.trim_end_matches('/'))).collect();
    if let Some(absent) =
        wanted.iter().find(|&name| roster.students.iter().all(|student| student.name != *name))
    {
        return Err(english_fault!(
            "there is no student `{absent}`{}",
            did_you_mean(absent, roster.students.iter().map(|student| student.name.as_str()))
        ));
    }
    roster.students.retain(|student| wanted.is_empty() || wanted.contains(&student.name));
    let (contest, warnings) = job.contest(problems);
    roster.warnings.extend(warnings);
    job.grade(&contest, roster, !wanted.is_empty())
}
