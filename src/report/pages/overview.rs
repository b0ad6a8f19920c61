//! `report.html`: the figures as HTML, and the rows as data from which `report.js` builds the long tables.

use askama::Template;
use rayon::prelude::*;
use serde::Serialize;

use super::audit::AuditSection;
use super::escape::{embedded_json, render};
use super::mark::{Mark, total_headings};
use super::mistakes::{Mistake, mistakes};
use super::pair::PairPage;
use super::statistics::{Marks, ProblemFigures, lined_up};
use super::student::teachers_path;
use super::verdicts::Look;
use crate::authoring::audit::Findings;
use crate::base::fault::Result;
use crate::base::lang::Lang;
use crate::base::units::points;
use crate::base::verdict::Verdict;
use crate::course::copying::Likeness;
use crate::course::{Cell, Column, MarkSheet, Row};
use crate::report::style::cell;

/// Pairs grow with the square of a class that copies, and nobody reads past this many.
const MOST_PAIRS: usize = 500;

/// Takes a file's path below the marks folder, and what makes its text.
type Writer<'a> = dyn Fn(&str, &dyn Fn() -> String) -> Result<()> + Sync + 'a;

#[derive(Template)]
#[template(path = "report.html")]
struct Overview<'a> {
    lang: Lang,
    present: usize,
    absent: usize,
    not_graded: usize,
    has_names: bool,
    totals: Vec<(String, String)>,
    /// Of the scaled totals, if there is a scale.
    marks: Marks,
    out_of: String,
    problems: Vec<ProblemFigures<'a>>,
    pairs: &'a [PairPage],
    pairs_found: usize,
    audits: Vec<AuditSection>,
    mistakes: Vec<Mistake>,
    legend: Vec<&'static Look>,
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

/// Hands `report.html` and the pages of the similar pairs to `write`.
pub fn class_report(
    sheet: &MarkSheet,
    likenesses: &[Likeness],
    audits: &[&Findings],
    lang: Lang,
    write: &Writer,
) -> Result<()> {
    let shown = likenesses.iter().take(MOST_PAIRS).enumerate();
    let pairs: Vec<_> =
        shown.map(|(index, likeness)| PairPage::new(sheet, lang, index + 1, likeness)).collect();
    write("report.html", &|| render(&Overview::new(sheet, lang, &pairs, likenesses.len(), audits)))?;
    pairs.par_iter().try_for_each(|pair| write(&pair.path(), &|| render(pair)))
}

impl<'a> Overview<'a> {
    fn doubts(&self) -> usize {
        self.audits.iter().map(|audit| audit.students).sum()
    }

    fn new(
        sheet: &'a MarkSheet,
        lang: Lang,
        pairs: &'a [PairPage],
        pairs_found: usize,
        audits: &[&Findings],
    ) -> Self {
        let rows = &sheet.rows;
        let students: Vec<_> = rows.par_iter().map(|row| Student::new(sheet, row, lang)).collect();
        let present = rows.iter().filter(|row| !row.is_absent()).count();
        let totals: Vec<_> = rows.iter().filter_map(|row| row.scaled.or(row.total)).collect();
        let out_of = sheet.scale.unwrap_or(sheet.max_total);
        Self {
            lang,
            present,
            absent: rows.len() - present,
            not_graded: present - totals.len(),
            has_names: rows.iter().any(|row| row.name().is_some()),
            totals: total_headings(sheet, lang),
            marks: Marks::new(totals, out_of),
            out_of: points(out_of),
            problems: (0..sheet.columns.len()).map(|index| ProblemFigures::new(sheet, index, lang)).collect(),
            pairs,
            pairs_found,
            audits: audits.iter().filter_map(|findings| AuditSection::new(sheet, findings, lang)).collect(),
            mistakes: mistakes(sheet, lang),
            legend: Verdict::ALL.map(|verdict| Look::of(lang, verdict)).into(),
            students_json: embedded_json(&students),
        }
    }
}

impl Student {
    fn new(sheet: &MarkSheet, row: &Row, lang: Lang) -> Self {
        let entry = |(column, cell): (&Column, &Cell)| {
            let tests = if cell.evaluation.tests.is_empty() {
                Vec::new()
            } else {
                lined_up(&column.problem, &cell.evaluation)
            };
            Entry {
                mark: Mark::of_cell(column, cell, lang),
                signs: tests
                    .into_iter()
                    .map(|test| test.map_or(' ', |test| Look::of(lang, test.verdict).sign))
                    .collect(),
                ms: cell.evaluation.tests.slowest_ms(),
                warned: cell.evaluation.warning.is_some(),
            }
        };
        Self {
            id: cell(&row.id),
            name: cell(row.name().unwrap_or_default()),
            page: (!row.is_absent()).then(|| teachers_path(row)),
            cells: sheet.columns.iter().zip(&row.cells).map(entry).collect(),
            totals: Mark::totals(sheet, row, lang),
        }
    }
}
