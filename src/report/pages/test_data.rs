//! A problem's tests for the teacher. They are in one script, which every page loads when a test is opened, since a
//! copy in each student's page would take gigabytes for a large class.

use serde_json::json;

use super::escape::embedded_json;
use super::file::FileText;
use crate::base::lang::Lang;

use crate::course::ledger::{ProblemVersion, TestSummary};
use crate::report::style::lines_of_text;

/// Columns are numbered from 1.
pub fn tests_path(number: usize) -> String {
    format!("report/tests-{number}.js")
}

pub fn tests_script(number: usize, problem: &ProblemVersion, lang: Lang) -> String {
    let test = |test: &TestSummary| {
        json!({
            "name": lines_of_text(&test.name),
            "input": FileText::of_stored(test.input.as_ref(), lang),
            "answer": FileText::of_stored(test.answer.as_ref(), lang),
        })
    };
    let tests: Vec<_> = problem.tests.iter().map(test).collect();
    format!("testsByProblem.set({number}, {});\n", embedded_json(&tests))
}
