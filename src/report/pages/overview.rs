//! `report.html`: the figures as HTML, and the rows as data from which `report.js` builds the long tables.

use askama::Template;
use rayon::prelude::*;
use serde::Serialize;

use super::escape::embedded_json;
use super::mark::{Mark, total_headings};
use super::pair::PairPage;
use super::statistics::{Marks, ProblemFigures, lined_up};
use super::student;
use super::verdicts::{self, Look};
use crate::base::lang::Lang;
use crate::report::board::{Board, Cell, Row};
use crate::report::style::{cell, points};

#[derive(Template)]
#[template(path = "report.html")]
pub struct Overview<'a> {
    lang: Lang,
    present: usize,
    absent: usize,
    not_graded: usize,
    has_names: bool,
    totals: Vec<(&'static str, String)>,
    /// Of the scaled totals, if there is a scale.
    marks: Marks,
    out_of: String,
    problems: Vec<ProblemFigures<'a>>,
    pairs: &'a [PairPage<'a>],
    pairs_found: usize,
    legend: Vec<Look>,
    students_json: String,
}

#[derive(Serialize)]
struct Student {
    id: String,
    name: String,
    page: Option<String>,
    cells: Vec<Entry>,
    totals: Vec<Mark>,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    mark: Mark,
    /// A sign for each of the problem's tests, or a space where there is no result; empty if none was run.
    signs: String,
    ms: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    warned: bool,
}

impl<'a> Overview<'a> {
    pub fn new(board: &'a Board, pairs: &'a [PairPage<'a>], pairs_found: usize) -> Self {
        let rows = &board.rows;
        let students: Vec<_> =
            rows.par_iter().enumerate().map(|(index, row)| Student::new(board, index, row)).collect();
        let present = rows.iter().filter(|row| !row.is_absent()).count();
        let totals: Vec<_> = rows.iter().filter_map(|row| row.scaled.or(row.total)).collect();
        let out_of = board.scale.unwrap_or(board.max_total);
        Self {
            lang: board.lang,
            present,
            absent: rows.len() - present,
            not_graded: present - totals.len(),
            has_names: rows.iter().any(|row| row.name.is_some()),
            totals: total_headings(board),
            marks: Marks::new(totals, out_of),
            out_of: points(out_of),
            problems: (0..board.problems.len()).map(|index| ProblemFigures::new(board, index)).collect(),
            pairs,
            pairs_found,
            legend: verdicts::ALL.map(|verdict| Look::of(board.lang, verdict)).into(),
            students_json: embedded_json(&students),
        }
    }
}

impl Student {
    fn new(board: &Board, index: usize, row: &Row) -> Self {
        let entry = |(problem, cell): (_, &Cell)| {
            let tests = lined_up(problem, cell.graded).into_iter().filter(|_| !cell.graded.tests.is_empty());
            Entry {
                mark: Mark::of_cell(board, cell),
                signs: tests
                    .map(|test| test.map_or(' ', |test| Look::of(board.lang, test.verdict).sign))
                    .collect(),
                ms: cell.graded.tests.slowest_ms(),
                warned: cell.graded.warning.is_some(),
            }
        };
        Self {
            id: cell(row.id),
            name: cell(row.name.unwrap_or_default()),
            page: (!row.is_absent()).then(|| student::path(index)),
            cells: board.problems.iter().zip(&row.cells).map(entry).collect(),
            totals: Mark::totals(board, row),
        }
    }
}
