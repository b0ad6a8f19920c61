//! Output-only problems: what was handed in is checked, and nothing is run.

use std::io::Read;

use super::checker::Output;
use super::outcome::{CheckResult, TestOutcome};
use super::prepared::PreparedProblem;
use super::reason::Cause;
use super::run_test::kept_output;
use super::runner::Runner;
use super::submitted_file::SubmittedFile;
use super::task::Test;
use crate::base::blob::Blob;
use crate::base::excerpt::Excerpt;
use crate::base::fault::Result;
use crate::base::units::{Bytes, Millis};
use crate::base::verdict::Verdict;

/// An output is named after its test; the folders that a package's test lies in may be kept or left out.
pub fn check_output(
    runner: &Runner,
    problem: &PreparedProblem,
    outputs: &[SubmittedFile],
    test: &Test,
) -> Result<TestOutcome> {
    let name = test.name.to_lowercase();
    let spelt = |output: &SubmittedFile| {
        output.path.with_extension("").to_string_lossy().to_lowercase().replace('/', "-")
    };
    let is_for_test = |output: &&SubmittedFile| {
        spelt(output).ends_with(&format!("-{name}"))
            && !problem.tests.iter().any(|other| {
                other.name.len() > name.len()
                    && spelt(output).ends_with(&format!("-{}", other.name.to_lowercase()))
            })
    };
    let stem_fits = |output: &&SubmittedFile| {
        name.strip_prefix("secret-")
            .is_some_and(|own| output.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(own)))
    };
    let mut excerpt = None;
    let checked = match outputs.iter().find(is_for_test).or_else(|| outputs.iter().find(stem_fits)) {
        None => CheckResult::rejected(Cause::NoOutput { name: format!("{}.out", test.name), printed: false }),
        Some(output) => {
            // An output that was typed by hand is saved as people save files.
            let mut cleaned = Vec::new();
            crate::base::text::decoded(&output.bytes[..]).read_to_end(&mut cleaned)?;
            excerpt = Some(Excerpt::of_bytes(&cleaned, kept_output(test)));
            problem.checker(runner)?.check(runner, test, Output::Blob(&Blob::new(cleaned)))?
        }
    };
    let outcome = TestOutcome::new(checked, None, Millis(0), Bytes(0));
    Ok(TestOutcome { output: excerpt.filter(|_| outcome.verdict != Verdict::Ac), ..outcome })
}
