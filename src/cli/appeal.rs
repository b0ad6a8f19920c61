//! `judge appeal`

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use super::{Common, Status, report};
use crate::base::fault::{Result, english_fault};
use crate::base::spelling::did_you_mean;
use crate::record::{Appeal, Record};
use crate::roster::composed;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that `judge grade --out` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The student, as in the gradebook's first column
    student: String,
    /// The problem's id
    problem: String,
    /// The new mark
    #[arg(required_unless_present = "withdraw", value_parser = mark)]
    score: Option<f64>,
    /// Why; the gradebook and the student's page show it
    #[arg(long)]
    reason: String,
    /// Go back to the graded mark
    #[arg(long, conflicts_with = "score")]
    withdraw: bool,
}

/// Vietnamese writes a decimal comma.
fn mark(text: &str) -> Result<f64, &'static str> {
    text.replace(',', ".").parse().map_err(|_| "write a number, such as 7 or 7.5")
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let mut record = Record::open_existing(&arguments.folder)?;
    let (class, name) = (&record.results.class, composed(&arguments.student));
    let student = class.students.iter().find(|student| student.name == name).ok_or_else(|| {
        if record.results.settings.class_list.iter().any(|listed| listed.id == name) {
            return english_fault!(
                "{name} is absent; give them a folder among the students', and grade again"
            );
        }
        let hint = did_you_mean(&name, class.students.iter().map(|student| student.name.as_str()));
        english_fault!("there is no student `{name}` in the gradebook's first column{hint}")
    })?;
    let graded = student
        .results
        .iter()
        .find(|result| result.problem.to_lowercase() == arguments.problem.to_lowercase())
        .ok_or_else(|| {
            english_fault!(
                "there is no problem `{}`{}",
                arguments.problem,
                did_you_mean(&arguments.problem, class.problems.iter().map(|problem| problem.id.as_str()))
            )
        })?;
    if arguments.score.is_some_and(|score| !(0.0..=graded.max_score).contains(&score)) {
        return Err(english_fault!("a mark for {} lies between 0 and {}", graded.problem, graded.max_score));
    }
    let unix_time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let (problem, reason) = (graded.problem.clone(), arguments.reason.clone());
    let appeal = Appeal {
        student: name,
        problem,
        score: arguments.score,
        graded_score: graded.score,
        reason,
        unix_time,
    };
    record.results.appeals.push(appeal.clone());
    report::publish(&mut record)?;
    common.show(&appeal, || crate::report::class::appeal(&appeal))?;
    Ok(Status::Fine)
}
