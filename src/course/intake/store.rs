//! The order in which a run's findings are entered.

use super::request::{Intake, Selection, Taken};
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::course::identity::Namesakes;
use crate::course::ledger::Transaction;

impl Intake<'_> {
    pub fn store(&self, ledger: &mut Transaction) -> Result<Taken> {
        let (mut taken, namesakes) = (Taken::default(), Namesakes::among(self.hand_ins));
        let round = self.enter_round(ledger)?;
        let mut selected = Vec::new();
        for (hand_in, _) in self.hand_ins.iter().zip(self.selected).filter(|(_, is_selected)| **is_selected) {
            let student = namesakes.enrol(ledger, hand_in, self.confirm_names, &mut taken.warnings)?;
            let row = &ledger.class().students[&ledger.class().row_of(student)];
            if row.is_dropped {
                taken.warnings.push(msg!("dropped-student", student = row.label, folder = ledger.folder()));
            }
            selected.push((student, hand_in));
        }
        for problem in 0..self.problems.len() {
            let Some(column) = self.enter_problem(ledger, problem, round, &selected, &mut taken)? else {
                continue;
            };
            let is_handed_in = selected.iter().any(|(_, hand_in)| !hand_in.found[problem].files().is_empty());
            for &(student, hand_in) in &selected {
                self.enter_work(ledger, student, column, problem, &hand_in.found[problem], &mut taken)?;
                self.enter_remark(
                    ledger,
                    student,
                    column,
                    (&hand_in.found[problem], &hand_in.notes[problem]),
                    is_handed_in,
                )?;
            }
        }
        if self.selection == Selection::Contest && ledger.class().latest_round() == Some(round) {
            self.leave_out_unlisted(ledger, round, &mut taken)?;
        }
        self.note_work_not_taken(ledger, round, &namesakes)?;
        taken.students = selected.into_iter().map(|(student, _)| student).collect();
        Ok(taken)
    }
}
