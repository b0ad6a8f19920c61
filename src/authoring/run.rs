//! Grades one program, for `judge run`.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::explain::{Effort, WrongSubmission, explain};
use super::prepare::Preparation;
use crate::base::fault::Result;
use crate::base::message::Message;
use crate::base::verdict::Verdict;
use crate::grading::{Evaluation, Job, Runner, Scheduler, Submitted, TaskKind, transcript};

/// For an interactive problem, the evaluation has the transcript of the first failed test. The messages say what
/// limited an explanation.
pub fn run_program(
    runner: &Arc<Runner>,
    scheduler: &Scheduler,
    preparation: &Preparation,
    path: &Path,
    effort: Option<Effort>,
) -> Result<(Evaluation, BTreeSet<Message>)> {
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
    let Some(effort) = effort.filter(|_| evaluation.can_be_explained()) else {
        return Ok((evaluation, BTreeSet::new()));
    };
    let wrong = WrongSubmission { preparation, submitted: job.submitted, evaluation: &evaluation };
    let (mut explanations, warnings) = explain(runner, &[wrong], effort);
    explanations.remove(0).add_to(&mut evaluation);
    Ok((evaluation, warnings))
}
