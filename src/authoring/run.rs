//! Grades one program, for `judge run`.

use std::path::Path;
use std::sync::Arc;

use super::prepare::Preparation;
use crate::base::fault::Result;
use crate::base::verdict::Verdict;
use crate::grading::{Evaluation, Job, Runner, Scheduler, Submitted, TaskKind, transcript};

/// For an interactive problem, the evaluation has the transcript of the first failed test.
pub fn run_program(
    runner: &Arc<Runner>,
    scheduler: &Scheduler,
    preparation: &Preparation,
    path: &Path,
) -> Result<Evaluation> {
    let Preparation { problem, prepared, .. } = preparation;
    let job = Job { problem: prepared.clone(), submitted: Submitted::read(problem, path)?, student: 0 };
    let mut evaluation = scheduler.grade_all(runner, vec![job.clone()]).remove(0);
    let failed = evaluation.tests.iter().position(|test| test.verdict == evaluation.verdict);
    if let (TaskKind::Interactive(_), Some(failed)) = (&prepared.task.kind, failed)
        && !matches!(evaluation.verdict, Verdict::Ac | Verdict::Error)
    {
        let (program, test) = (job.program(runner)?, &prepared.tests[failed]);
        evaluation.transcript =
            transcript(runner, prepared.checker(runner)?, &program, test, prepared.task.limits(test))?;
    }
    Ok(evaluation)
}
