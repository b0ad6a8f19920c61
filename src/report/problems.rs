//! What `list`, `gen` and `verify` say of problems.

use std::fmt::Write;

use serde::Serialize;

use super::style::{BAD, GOOD, HEADING, WARNING, cell, fitted, heading, painted, table, verdict};
use super::terminal::{worded, worded_cell};
use crate::authoring::{Change, Verified, count_tests};
use crate::base::fault::Fault;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::paths::shown;
use crate::base::units::{Bytes, Millis, points};
use crate::problem::Problem;

/// More changes than this are counted, not listed, unless they are what was asked for.
const LISTED_CHANGES: usize = 10;

#[derive(Serialize)]
pub struct Listed {
    pub id: String,
    #[serde(flatten)]
    pub facts: Option<Facts>,
    pub error: Option<Fault>,
}

#[derive(Serialize)]
pub struct Facts {
    title: Message,
    folder: String,
    tests: usize,
    max_score: f64,
    /// `None` if it is derived from the solutions.
    time_ms: Option<u64>,
    memory_kib: u64,
    input: Option<String>,
    output: Option<String>,
    either: bool,
}

impl From<&Problem> for Facts {
    fn from(problem: &Problem) -> Self {
        Self {
            title: problem.title.to_message(),
            folder: shown(&problem.folder),
            tests: count_tests(problem),
            max_score: problem.max_score(),
            time_ms: problem.derived_time.is_none().then_some(problem.time.0),
            memory_kib: problem.memory.0 >> 10,
            input: problem.io.input.clone(),
            output: problem.io.output.clone(),
            either: problem.io.either,
        }
    }
}

pub fn listing(problems: &[Listed]) -> String {
    let row = |listed: &Listed| {
        let Some(facts) = &listed.facts else {
            let mut row = vec![cell(&listed.id), painted(BAD, worded(msg!("list-broken")))];
            row.resize(7, String::new());
            return row;
        };
        let (input, output) =
            (facts.input.as_deref().unwrap_or("stdin"), facts.output.as_deref().unwrap_or("stdout"));
        vec![
            cell(&listed.id),
            worded_cell(&facts.title),
            facts.tests.to_string(),
            points(facts.max_score),
            facts.time_ms.map_or(worded(msg!("list-derived")), |time| Millis(time).to_string()),
            Bytes(facts.memory_kib << 10).to_string(),
            if facts.either {
                worded(msg!("list-either", input, output))
            } else {
                format!("{input}, {output}")
            },
        ]
    };
    let header = heading(
        [
            msg!("heading-problem"),
            msg!("heading-title"),
            msg!("heading-tests"),
            msg!("heading-points"),
            msg!("heading-time"),
            msg!("heading-memory"),
            msg!("heading-files"),
        ]
        .map(worded),
    );
    table([header].into_iter().chain(problems.iter().map(row)))
}

#[derive(Default, Serialize)]
pub struct Generated {
    pub id: String,
    pub tests: usize,
    pub folder: String,
    pub written: bool,
    pub changes: Vec<Change>,
    pub warnings: Vec<Message>,
    pub error: Option<Fault>,
}

pub fn generated(problem: &Generated, checking: bool) -> String {
    let state = match (checking, problem.changes.len()) {
        (true, 0) => worded(msg!("gen-no-drift")),
        (true, drifted) => painted(BAD, worded(msg!("gen-drifted", drifted))),
        (false, 0) if !problem.written => worded(msg!("gen-up-to-date")),
        (false, 0) => worded_cell(msg!("gen-as-locked", folder = problem.folder)),
        (false, changed) => worded_cell(msg!("gen-changed", changed, folder = problem.folder)),
    };
    let all_new = problem.changes.iter().all(|change| change.is_new);
    let listed = if checking {
        problem.changes.len()
    } else if all_new {
        0
    } else {
        LISTED_CHANGES
    };
    let rows = problem
        .changes
        .iter()
        .take(listed)
        .map(|change| vec![format!("  {}", cell(&change.test)), worded(&change.reason)]);
    format!(
        "{}: {}, {state}\n{}",
        cell(&problem.id),
        worded(msg!("count-tests", count = problem.tests)),
        table(rows)
    )
}

pub fn verified(problem: &Verified) -> String {
    let state = match (problem.errors.is_empty(), problem.findings.len()) {
        (false, _) => painted(BAD, worded(msg!("verify-not-done"))),
        (true, 0) => painted(GOOD, worded(msg!("verify-ok"))),
        (true, count) => painted(BAD, worded(msg!("count-findings", count))),
    };
    let mut text = format!("{HEADING}{}{HEADING:#}: {state}\n", cell(&problem.id));
    if !problem.matrix.is_empty() {
        let groups =
            problem.groups.iter().map(|name| name.clone().unwrap_or_else(|| worded(msg!("heading-verdict"))));
        let figures = [msg!("heading-score"), msg!("heading-slowest")].map(worded);
        let header = heading(
            [format!("  {}", worded(msg!("heading-solution")))].into_iter().chain(groups).chain(figures),
        );
        let rows = problem.matrix.iter().zip(&problem.solutions).map(|((name, verdicts), evaluation)| {
            let slowest = Millis(evaluation.tests.slowest_ms().unwrap_or(0));
            let figures = [points(evaluation.score), slowest.to_string()];
            [format!("  {}", cell(name))]
                .into_iter()
                .chain(verdicts.iter().copied().map(verdict))
                .chain(figures)
                .collect()
        });
        text += &table([header].into_iter().chain(rows));
    }
    for (style, label, messages) in [
        (GOOD, msg!("label-stress"), &problem.stressed),
        (BAD, msg!("label-finding"), &problem.findings),
        (WARNING, msg!("label-warning"), &problem.warnings),
    ] {
        for message in messages {
            let message =
                format!("  {}: {}", painted(style, worded(&label)), worded(message).replace('\n', "\n    "));
            let _ = writeln!(text, "{}", fitted(&message, std::io::stdout()));
        }
    }
    text
}

/// Where a problem went, what did not go with it, and what is left to do.
pub fn exported(id: &str, path: &std::path::Path, package: &crate::problem::Package) -> String {
    let remarks: String = package.remarks().map(|remark| format!("  {}\n", worded(remark))).collect();
    super::style::fitted(
        &format!("{}\n{remarks}", worded(msg!("export-written", id, path))),
        std::io::stdout(),
    )
}
