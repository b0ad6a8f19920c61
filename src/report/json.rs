//! A class's marks as JSON: the document of `--json`, and `results.json`.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::base::lang::Lang;
use crate::base::message::Message;
use crate::base::units::tidy;
use crate::course::ledger::{Entry, Ledger, undone};
use crate::course::{Cell, Column, MarkSheet, Row, source_key};
use crate::grading::Evaluation;

/// A list that is made as it is written, so that a million results are never in memory twice.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct Class<'a, Students> {
    problems: Vec<Problem<'a>>,
    students: Students,
    warnings: &'a [Message],
    errors: &'a [Message],
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<Value>>,
}

#[derive(Serialize)]
struct Problem<'a> {
    id: &'a str,
    title: &'a Message,
    max_score: f64,
    time_ms: u64,
    tests: Vec<Test<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
}

#[derive(Serialize)]
struct Test<'a> {
    name: &'a str,
    sample: bool,
}

#[derive(Serialize)]
struct Student<'a, Result> {
    name: &'a str,
    total: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scaled: Option<f64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    rounds: BTreeMap<&'a str, Option<f64>>,
    results: Vec<Result>,
}

/// An evaluation whose `score` is the mark that counts.
#[derive(Serialize)]
struct Counted<'a> {
    #[serde(flatten)]
    evaluation: Evaluation,
    #[serde(skip_serializing_if = "Option::is_none")]
    graded_score: Option<Option<f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<&'a Message>,
}

/// The marks that the gradebook has, with the appeals.
pub fn marks<'a>(ledger: &'a Ledger, sheet: &'a MarkSheet) -> impl Serialize + 'a {
    let counted = |cell: &'a Cell| Counted {
        evaluation: Evaluation { score: cell.score, ..Evaluation::clone(&cell.evaluation) },
        graded_score: cell.appeal.as_ref().map(|_| cell.evaluation.score),
        notes: cell.appeal.iter().map(|appeal| &appeal.note).chain(&cell.notes).collect(),
    };
    let student = move |row: &'a Row| {
        let rounds =
            sheet.rounds.iter().map(|round| round.name.as_str()).zip(row.round_totals.iter().copied());
        let rounds = if sheet.rounds.len() > 1 { rounds.collect() } else { BTreeMap::new() };
        Student {
            name: &row.id,
            total: row.total,
            scaled: row.scaled,
            rounds,
            results: row.cells.iter().map(counted).collect(),
        }
    };
    let changes = sheet.cells().filter_map(|(row, Column { key, .. }, cell)| {
        let from = cell.change.as_ref()?.from;
        Some(json!({ "student": row.id, "problem": key.problem, "round": key.round, "from": from, "to": cell.score }))
    });
    let students = Lazy(move || present(sheet).map(student));
    Class { changes: Some(changes.collect()), ..class(ledger, sheet, students) }
}

/// Format version 1, in which the scores are the grader's and the appeals stand apart.
pub fn results<'a>(ledger: &'a Ledger, sheet: &'a MarkSheet, lang: Lang) -> impl Serialize + 'a {
    #[derive(Serialize)]
    struct Results<Class, Sources> {
        version: u32,
        settings: Value,
        appeals: Vec<Value>,
        class: Class,
        sources: Sources,
    }
    struct Sources<'a>(&'a MarkSheet);
    impl Serialize for Sources<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let columns = &self.0.columns;
            let key = |column: &Column| match columns
                .iter()
                .filter(|other| other.key.problem == column.key.problem)
                .count()
            {
                1 => column.key.problem.clone(),
                _ => source_key(&column.key),
            };
            let keys: Vec<_> = columns.iter().map(key).collect();
            serializer.collect_map(present(self.0).map(|row| {
                let handed_in = keys.iter().zip(&row.cells).filter(|(_, cell)| cell.file.is_some());
                (&row.id, handed_in.map(|(key, cell)| (key, cell.source_text())).collect::<BTreeMap<_, _>>())
            }))
        }
    }
    let student = move |row: &'a Row| {
        let weighted = |(column, cell): (&Column, &Cell)| {
            Some(cell.evaluation.score? * sheet.rounds[column.round].weight)
        };
        let total = sheet.columns.iter().zip(&row.cells).map(weighted).sum::<Option<f64>>().map(tidy);
        let results = row.cells.iter().map(|cell| &*cell.evaluation).collect();
        Student { name: &row.id, total, scaled: None, rounds: BTreeMap::new(), results }
    };
    Results {
        version: 1,
        settings: json!({ "lang": lang, "scale": sheet.scale, "class_list": ledger.class().class_list }),
        appeals: appeals(ledger, sheet),
        class: class(ledger, sheet, Lazy(move || present(sheet).map(student))),
        sources: Sources(sheet),
    }
}

/// The students who are not absent, in the natural order of their names.
fn present(sheet: &MarkSheet) -> impl Iterator<Item = &Row> {
    let mut rows: Vec<_> = sheet.rows.iter().filter(|row| !row.is_absent()).collect();
    rows.sort_by(|a, b| alphanumeric_sort::compare_str(&a.id, &b.id));
    rows.into_iter()
}

fn class<'a, Students>(ledger: &'a Ledger, sheet: &'a MarkSheet, students: Students) -> Class<'a, Students> {
    let problem = |column: &'a Column| {
        let round = sheet.has_named_rounds().then(|| &sheet.rounds[column.round]);
        Problem {
            id: &column.key.problem,
            title: &column.problem.title,
            max_score: column.max_score,
            time_ms: column.problem.time_ms,
            tests: column
                .problem
                .tests
                .iter()
                .map(|test| Test { name: &test.name, sample: test.sample })
                .collect(),
            round: round.map(|round| round.name.as_str()),
            weight: round.map(|round| round.weight),
        }
    };
    let run = &ledger.class().last_run;
    Class {
        problems: sheet.columns.iter().map(problem).collect(),
        students,
        warnings: &run.warnings,
        errors: &run.errors,
        changes: None,
    }
}

/// Every appeal that has not been undone, oldest first.
fn appeals(ledger: &Ledger, sheet: &MarkSheet) -> Vec<Value> {
    let (class, undone, mut appeals) = (ledger.class(), undone(ledger.entries()), Vec::new());
    for recorded in ledger.entries().iter().filter(|recorded| !undone.contains(&recorded.id)) {
        if let Entry::Appeal { student, column, appeal } = &recorded.entry
            && let Some(student) = class.students.get(&class.row_of(*student))
            && let Some(shown) = sheet.columns.iter().find(|shown| shown.key == *column)
        {
            let mut written = json!({
                "student": student.label, "problem": column.problem, "score": shown.points(class.share_of(appeal)),
                "graded_score": shown.points(appeal.graded_share), "reason": appeal.reason, "unix_time": recorded.unix_time,
            });
            if sheet.has_named_rounds() {
                written["round"] = json!(column.round);
            }
            appeals.push(written);
        }
    }
    appeals
}
