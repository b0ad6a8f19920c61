//! One student's page: whole for the teacher, or as feedback.

use std::collections::BTreeSet;

use askama::Template;

use super::mark::{Mark, total_headings};
use super::submission::{Reader, Submission};
use super::verdicts::{self, Look};
use crate::base::lang::Lang;
use crate::report::board::{Board, Row};

#[derive(Template)]
#[template(path = "student.html")]
pub struct StudentPage<'a> {
    lang: Lang,
    for_teacher: bool,
    who: String,
    totals: Vec<((&'static str, String), Mark)>,
    submissions: Vec<Submission<'a>>,
    /// Only the verdicts that are on the page.
    legend: Vec<Look>,
}

/// Where the teacher's page of a row is. It goes by number, which is a safe name in any link and file system.
pub fn path(row: usize) -> String {
    format!("report/student-{}.html", row + 1)
}

pub fn who(row: &Row) -> String {
    row.name.map_or_else(|| row.id.into(), |name| format!("{name} ({})", row.id))
}

impl<'a> StudentPage<'a> {
    pub fn new(board: &'a Board, row: &'a Row, reader: Reader) -> Self {
        let results = row.cells.iter().map(|cell| cell.graded);
        let occurring: BTreeSet<_> = results
            .flat_map(|graded| graded.tests.iter().map(|test| test.verdict).chain([graded.verdict]))
            .collect();
        let cells = board.problems.iter().zip(&row.cells);
        Self {
            lang: board.lang,
            for_teacher: reader == Reader::Teacher,
            who: who(row),
            totals: total_headings(board).into_iter().zip(Mark::totals(board, row)).collect(),
            submissions: cells.map(|(problem, cell)| Submission::new(board, problem, cell, reader)).collect(),
            legend: verdicts::ALL
                .into_iter()
                .filter(|verdict| occurring.contains(verdict))
                .map(|verdict| Look::of(board.lang, verdict))
                .collect(),
        }
    }
}
