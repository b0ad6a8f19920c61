//! Keeps what `--explain` found through a later run without it.

use std::sync::Arc;

use super::ledger::{SubmissionId, Transaction};
use crate::authoring::stress::gives_away_a_test;
use crate::base::fault::Result;
use crate::base::verdict::Verdict;
use crate::grading::{Evaluation, PreparedProblem};

/// A counterexample stays with its submission for as long as that is wrong, and a diagnosis while it fails in the same way.
pub fn keep_explanation(
    ledger: &Transaction,
    submission: SubmissionId,
    problem: Option<&PreparedProblem>,
    evaluation: &mut Arc<Evaluation>,
) -> Result<()> {
    let stored = ledger.class().submissions.get(&submission).and_then(|stored| stored.evaluation.as_ref());
    let (Some((entry, score)), Some(problem)) = (stored, problem) else { return Ok(()) };
    if !score.is_explained || !evaluation.can_be_explained() {
        return Ok(());
    }
    let (earlier, evaluation) = (ledger.evaluation(*entry)?, Arc::make_mut(evaluation));
    // The problem may have gained a secret test that either would give away.
    if evaluation.counterexample.is_none()
        && evaluation.failed_a_test()
        && let Some(mut kept) = earlier.counterexample.clone()
    {
        kept.secret = gives_away_a_test(&kept, problem);
        evaluation.counterexample = Some(kept);
    }
    if evaluation.diagnosis.is_none()
        && (evaluation.verdict, &evaluation.message) == (earlier.verdict, &earlier.message)
        && let Some(mut kept) = earlier.diagnosis.clone()
    {
        kept.secret |= evaluation.verdict != Verdict::Ce && score.version != Some(problem.digest());
        evaluation.diagnosis = Some(kept);
    }
    Ok(())
}
