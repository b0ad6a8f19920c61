//! Output-only problems: what was handed in is checked, and nothing is run.

use std::io::Read;

use super::attempt::{Attempt, Test};
use super::reason::Cause;
use super::referee::{Output, Ruling};
use super::{Exam, Grader, Submitted};
use crate::base::blob::Blob;
use crate::base::fault::Result;
use crate::base::units::{Bytes, Millis};
use crate::roster::Handed;

pub fn handed_in(submitted: Submitted) -> Result<Vec<Handed>> {
    match submitted {
        Submitted::ByStudent(handed) => Ok(handed.outputs.clone()),
        Submitted::BySetter(folder) => Ok(Handed::read(folder)?.outputs),
    }
}

impl Grader {
    /// An output is named after its test; the folders that a package's test lies in may be kept or left out.
    pub(super) fn check_output(&self, exam: &Exam, outputs: &[Handed], test: &Test) -> Result<Attempt> {
        let name = test.name.to_lowercase();
        let spelt = |output: &Handed| {
            output.path.with_extension("").to_string_lossy().to_lowercase().replace('/', "-")
        };
        let is_for_test = |output: &&Handed| {
            spelt(output).ends_with(&format!("-{name}"))
                && !exam.tests.iter().any(|other| {
                    other.name.len() > name.len()
                        && spelt(output).ends_with(&format!("-{}", other.name.to_lowercase()))
                })
        };
        let stem_fits = |output: &&Handed| {
            name.strip_prefix("secret-")
                .is_some_and(|own| output.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(own)))
        };
        let ruling = match outputs.iter().find(is_for_test).or_else(|| outputs.iter().find(stem_fits)) {
            None => Ruling::failed(Cause::NoOutput { name: format!("{}.out", test.name), printed: false }),
            Some(output) => {
                // An output that was typed by hand is saved as people save files.
                let mut cleaned = Vec::new();
                crate::base::text::decoded(&output.bytes[..]).read_to_end(&mut cleaned)?;
                exam.referee.rule(self, test, Output::Blob(&Blob::new(cleaned)))?
            }
        };
        Ok(Attempt::ruled(ruling, None, Millis(0), Bytes(0)))
    }
}
