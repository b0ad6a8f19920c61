//! What `--watch` shows and writes.

use std::collections::HashSet;
use std::sync::Mutex;

use super::{json, marks, marks_folder, terminal};
use crate::base::fault::Result;
use crate::base::message::Message;
use crate::course::ledger::{Ledger, StudentId};
use crate::course::{MarkSheet, Reports};

pub struct Watching {
    as_json: bool,
    /// The warnings that have been printed, since every batch brings them up again.
    said: Mutex<HashSet<Message>>,
}

impl Watching {
    pub fn new(as_json: bool) -> Self {
        Self { as_json, said: Mutex::default() }
    }

    fn warn(&self, warnings: Vec<Message>) {
        let mut said = self.said.lock().unwrap();
        warnings.into_iter().filter(|warning| said.insert(warning.clone())).for_each(terminal::warning);
    }
}

impl Reports for Watching {
    fn show(&self, ledger: &Ledger, sheet: &MarkSheet) -> Result<()> {
        let problems: Vec<_> = sheet.columns.iter().map(|column| column.key.problem.clone()).collect();
        terminal::show(self.as_json, &json::marks(ledger, sheet), || marks::with_reasons(sheet, &problems))
    }

    fn write_pages(&self, ledger: &mut Ledger, students: &HashSet<StudentId>) -> Result<bool> {
        let warnings = marks_folder::write_pages(ledger, students, terminal::lang())?;
        Ok(warnings.map(|warnings| self.warn(warnings)).is_some())
    }

    fn write_all(&self, ledger: &mut Ledger) -> Result<()> {
        let (sheet, warnings) = marks_folder::write_all(ledger, terminal::lang())?;
        self.warn([warnings, sheet.warnings()].concat());
        if self.as_json { Ok(()) } else { terminal::print(&marks::changes(&sheet)) }
    }
}
