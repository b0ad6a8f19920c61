//! Stores what a run of the grader gives, and works out whose marks it changed.

use std::collections::HashSet;
use std::sync::Arc;

use super::ledger::{
    Attachment, Change, Class, Entry, Ledger, RunSummary, Score, SubmissionId, Transaction, entries_of_run,
    undone,
};
use super::mark::{Basis, Mark, is_same_share};
use crate::base::blob::Digest;
use crate::base::fault::Result;
use crate::base::message::Message;
use crate::grading::Evaluation;

/// Stores an evaluation on this version of its problem, unless it says nothing new. A fault never replaces a mark.
pub fn store_evaluation(
    ledger: &mut Transaction,
    submission: SubmissionId,
    version: Option<Digest>,
    evaluation: Arc<Evaluation>,
) -> Result<()> {
    // The run that stored the submission may have been undone meanwhile.
    let Some(stored) = ledger.class().submissions.get(&submission) else { return Ok(()) };
    if evaluation.score.is_none() && stored.share().is_some() {
        return Ok(());
    }
    let whole = evaluation.max_score;
    let score = Score {
        version,
        verdict: evaluation.verdict,
        share: evaluation.share(),
        groups: evaluation
            .groups
            .iter()
            .map(|group| if whole > 0.0 { group.score / whole } else { 0.0 })
            .collect(),
        is_explained: evaluation.counterexample.is_some() || evaluation.diagnosis.is_some(),
        fingerprint: evaluation.fingerprint(),
    };
    match &stored.evaluation {
        Some((entry, same)) if *same == score => ledger.remember(*entry, Attachment::Evaluation(evaluation)),
        _ => drop(
            ledger.add_with(Entry::Evaluation { submission, score }, Attachment::Evaluation(evaluation))?,
        ),
    }
    Ok(())
}

/// Records the end of a run, with the marks that have changed since the last one ended.
pub fn end_run(ledger: &mut Ledger, warnings: Vec<Message>, errors: Vec<Message>) -> Result<()> {
    ledger.write(|ledger| {
        let own: HashSet<_> = entries_of_run(ledger.entries()).collect();
        let has_earlier_run = ledger.entries().iter().any(|recorded| matches!(recorded.entry, Entry::Run(_)));
        let mut summary = RunSummary { warnings, errors, changes: Vec::new() };
        if has_earlier_run && !own.is_empty() {
            let before = Class::of(ledger.entries(), &(&own | &undone(ledger.entries())));
            summary.changes = changes(&before, ledger.class());
        }
        if !own.is_empty() || summary != ledger.class().last_run {
            ledger.add(Entry::Run(summary.into()))?;
        }
        Ok(())
    })
}

/// A new student's or a new problem's marks are no changes.
fn changes(before: &Class, after: &Class) -> Vec<Change> {
    let in_both = |column: usize| Some((before.column_at(&after.columns[column].key)?, column));
    let columns: Vec<_> = after.counted_columns().into_iter().filter_map(in_both).collect();
    let mut changes = Vec::new();
    for (&student, own) in &after.students {
        if own.merged_into.is_some() || own.is_dropped || !before.students.contains_key(&student) {
            continue;
        }
        for &(old_column, column) in &columns {
            let (old, new) = (Mark::of(before, student, old_column), Mark::of(after, student, column));
            if let (Some(from), Some(to)) = (settled(&old), settled(&new))
                && !is_same_share(from, to)
            {
                changes.push(Change {
                    student,
                    column: after.columns[column].key.clone(),
                    from,
                    to,
                    is_same_submission: old.submission().is_some() && old.submission() == new.submission(),
                });
            }
        }
    }
    changes
}

/// The mark, passing over an upload that still waits for the grader. `None` if there is nothing else.
fn settled(mark: &Mark) -> Option<Option<f64>> {
    match mark.basis {
        Basis::Submission(_, None) if mark.appeal.is_none() => mark.earlier.map(Some),
        _ => Some(mark.share()),
    }
}
