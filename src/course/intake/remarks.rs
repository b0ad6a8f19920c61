//! What is noted of work that has not become a submission.

use std::path::Path;

use super::request::Intake;
use crate::base::fault::Result;
use crate::base::message::{Message, ToMessage};
use crate::course::hand_ins::Found;
use crate::course::identity::Namesakes;
use crate::course::ledger::{Entry, Remark, StudentId, Submission, Transaction};

impl Intake<'_> {
    pub(super) fn enter_remark(
        &self,
        ledger: &mut Transaction,
        student: StudentId,
        column: usize,
        (found, note): (&Found, &Message),
        is_handed_in: bool,
    ) -> Result<()> {
        if self.is_superseded(ledger.class(), student, column) {
            return Ok(());
        }
        let class = self.class.1.to_string_lossy().into_owned();
        let work = ledger.class().work(student, column);
        let old = work.and_then(|work| work.remark.as_deref());
        let latest = work.and_then(|work| work.submissions.last()).map(|id| &ledger.class().submissions[id]);
        let is_from_here =
            |latest: &Submission| is_handed_in || Path::new(&latest.path).starts_with(self.class.1);
        let remark = match (found, old) {
            (Found::Files(_), _) => (!note.is_empty()).then(|| Remark::Aside { note: note.clone(), class }),
            (Found::Unreadable { fault, is_damaged }, _) => {
                // A damaged archive is a new upload, but only for the problems that this class's folder is about.
                if !latest.is_none_or(|latest| *is_damaged && is_from_here(latest)) {
                    return Ok(());
                }
                Some(Remark::Unreadable { fault: fault.to_message(), class })
            }
            (Found::Missing(Some(note)), _) if latest.is_some_and(is_from_here) => {
                Some(Remark::Aside { note: note.clone(), class })
            }
            // Another folder's lack of the work says nothing of what was seen in the first.
            (
                Found::Missing(_),
                Some(
                    Remark::Missing { class: seen_in, .. }
                    | Remark::Aside { class: seen_in, .. }
                    | Remark::Unreadable { class: seen_in, .. },
                ),
            ) if !seen_in.is_empty() && *seen_in != class => return Ok(()),
            (Found::Missing(_), Some(Remark::NotTaken)) => return Ok(()),
            (Found::Missing(note), _) => note.clone().map(|note| Remark::Missing { note, class }),
        };
        if remark.as_ref() != old {
            let column = ledger.class().columns[column].key.clone();
            ledger.add(Entry::Remark { student, column, remark })?;
        }
        Ok(())
    }

    /// Work that `--student` or `-p` passes over is not graded yet, which must not look like a zero.
    pub(super) fn note_work_not_taken(
        &self,
        ledger: &mut Transaction,
        round: usize,
        namesakes: &Namesakes,
    ) -> Result<()> {
        for (hand_in, is_selected) in self.hand_ins.iter().zip(self.selected) {
            let Some(student) = namesakes.recognise(ledger.class(), &hand_in.identity) else { continue };
            let found = self.problems.iter().zip(&hand_in.found);
            let passed_over = found.filter(|(_, found)| !is_selected && !matches!(found, Found::Missing(_)));
            for problem in passed_over.map(|(problem, _)| &problem.id).chain(&hand_in.other_problems) {
                let class = ledger.class();
                let Some(column) = class.column_of(round, problem) else { continue };
                let has_work_in = |round| {
                    class
                        .column_of(round, problem)
                        .is_some_and(|column| class.work(student, column).is_some())
                };
                if !(0..class.rounds.len()).any(has_work_in) {
                    let column = class.columns[column].key.clone();
                    ledger.add(Entry::Remark { student, column, remark: Some(Remark::NotTaken) })?;
                }
            }
        }
        Ok(())
    }
}
