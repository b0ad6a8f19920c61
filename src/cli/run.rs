//! `judge run`

use std::path::PathBuf;

use super::{Context, Status};
use crate::authoring::Purpose;
use crate::base::fault::Result;
use crate::base::verdict::Verdict;
use crate::grading::{Submission, Submitted};
use crate::report;
use crate::roster::Handed;

#[derive(clap::Args)]
pub struct Arguments {
    /// The program's source; for an output-only problem, the folder of outputs
    file: PathBuf,
    /// The problem [default: the one that the file is named after]
    #[arg(short, long, value_name = "ID")]
    problem: Option<String>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Status> {
    let entry = context.problem_for(&arguments.file, arguments.problem.as_deref())?;
    let prepared = context.prepare(entry, Purpose::Use)?;
    context.announce(&prepared);
    let handed = Handed::read(&arguments.file)?;
    let (Context { grader, .. }, exam) = (context, &prepared.exam);
    let submission = Submission { exam, source: Submitted::of(&exam.problem, &handed) };
    let mut graded = grader.grade_all(&[submission]).remove(0);
    let failed = graded.tests.iter().position(|test| {
        test.verdict == graded.verdict && !matches!(test.verdict, Verdict::Ac | Verdict::Error)
    });
    if let Some(test) = failed.filter(|_| exam.problem.interactor.is_some()) {
        let (program, test) = (grader.program_of(&submission)?, &exam.tests[test]);
        graded.transcript = grader.transcript(&exam.referee, &program, test, exam.problem.limits(test))?;
    }
    context.show(&graded, || report::run::graded(&graded))?;
    graded.warning.iter().for_each(report::warning);
    Ok(Status::of(graded.verdict == Verdict::Error, graded.verdict != Verdict::Ac))
}
