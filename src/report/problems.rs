//! What `list`, `gen` and `verify` say of problems.

use std::fmt::Write;

use serde::Serialize;

use super::style::{
    BAD, GOOD, HEADING, WARNING, cell, counted, fitted, heading, lines_of_text, points, table, verdict,
};
use crate::authoring::{Change, Verified};
use crate::base::fault::Fault;
use crate::base::paths::shown;
use crate::base::units::{Bytes, Millis};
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
    title: String,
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
            title: problem.title.to_string(),
            folder: shown(&problem.folder),
            tests: problem.tests.len(),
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
            let mut row = vec![cell(&listed.id), format!("{BAD}broken{BAD:#}")];
            row.resize(7, String::new());
            return row;
        };
        let (input, output) =
            (facts.input.as_deref().unwrap_or("stdin"), facts.output.as_deref().unwrap_or("stdout"));
        vec![
            cell(&listed.id),
            cell(&facts.title),
            facts.tests.to_string(),
            points(facts.max_score),
            facts.time_ms.map_or("derived".into(), |time| Millis(time).to_string()),
            Bytes(facts.memory_kib << 10).to_string(),
            format!("{input}, {output}{}", if facts.either { " or streams" } else { "" }),
        ]
    };
    let header = heading(["problem", "title", "tests", "points", "time", "memory", "input, output"]);
    table([header].into_iter().chain(problems.iter().map(row)))
}

#[derive(Default, Serialize)]
pub struct Generated {
    pub id: String,
    pub tests: usize,
    pub folder: String,
    pub written: bool,
    pub changes: Vec<Change>,
    pub error: Option<Fault>,
}

pub fn generated(problem: &Generated, checking: bool) -> String {
    let state = match (checking, problem.changes.len()) {
        (true, 0) => "no drift".into(),
        (true, drifted) => format!("{BAD}{drifted} drifted{BAD:#}"),
        (false, 0) if !problem.written => "up to date".into(),
        (false, 0) => format!("written to {} as locked", cell(&problem.folder)),
        (false, changed) => format!("{changed} changed in {}", cell(&problem.folder)),
    };
    let all_new = problem.changes.iter().all(|change| change.reason == "new");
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
        .map(|change| vec![format!("  {}", cell(&change.test)), change.reason.into()]);
    format!("{}: {}, {state}\n{}", cell(&problem.id), counted(problem.tests, "test"), table(rows))
}

pub fn verified(problem: &Verified) -> String {
    let state = match (problem.errors.is_empty(), problem.findings.len()) {
        (false, _) => format!("{BAD}not verified{BAD:#}"),
        (true, 0) => format!("{GOOD}ok{GOOD:#}"),
        (true, count) => format!("{BAD}{}{BAD:#}", counted(count, "finding")),
    };
    let mut text = format!("{HEADING}{}{HEADING:#}: {state}\n", cell(&problem.id));
    if !problem.matrix.is_empty() {
        let groups = problem.groups.iter().map(|name| if name.is_empty() { "verdict" } else { name });
        let header = heading(["  solution"].into_iter().chain(groups).chain(["score", "slowest"]));
        let rows = problem.matrix.iter().zip(&problem.solutions).map(|((name, verdicts), graded)| {
            let slowest = Millis(graded.tests.slowest_ms().unwrap_or(0));
            let figures = [points(graded.score), slowest.to_string()];
            [format!("  {}", cell(name))]
                .into_iter()
                .chain(verdicts.iter().copied().map(verdict))
                .chain(figures)
                .collect()
        });
        text += &table([header].into_iter().chain(rows));
    }
    for (style, label, messages) in [
        (GOOD, "stress", &problem.stressed),
        (BAD, "finding", &problem.findings),
        (WARNING, "warning", &problem.warnings),
    ] {
        for message in messages {
            let message =
                format!("  {style}{label}{style:#}: {}", lines_of_text(message).replace('\n', "\n    "));
            let _ = writeln!(text, "{}", fitted(&message, std::io::stdout()));
        }
    }
    text
}
