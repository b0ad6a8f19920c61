//! One student's page: whole for the teacher, or as feedback.

use std::collections::BTreeSet;

use askama::Template;

use super::escape::render;
use super::file::COPY_POLICY;
use super::mark::{Mark, total_headings};
use super::submission::Submission;
use super::verdicts::Look;
use crate::base::lang::Lang;
use crate::base::verdict::Verdict;
use crate::course::{MarkSheet, Row};

#[derive(Template)]
#[template(path = "student.html")]
struct StudentPage {
    lang: Lang,
    for_teacher: bool,
    /// Which scripts may run.
    policy: &'static str,
    who: String,
    totals: Vec<((String, String), Mark)>,
    submissions: Vec<Submission>,
    /// Only the verdicts that are on the page.
    legend: Vec<&'static Look>,
}

/// One self-contained page that is safe to hand to this student.
pub fn feedback(sheet: &MarkSheet, row: &Row, lang: Lang) -> String {
    page(sheet, row, lang, false)
}

pub fn teachers_page(sheet: &MarkSheet, row: &Row, lang: Lang) -> String {
    page(sheet, row, lang, true)
}

/// Where the teacher's page of a row is. It goes by number, which is a safe name in any link and file system.
pub fn teachers_path(row: &Row) -> String {
    format!("report/student-{}.html", row.student.map_or(0, |(_, number)| number))
}

pub fn who(row: &Row) -> String {
    row.name().map_or_else(|| row.id.clone(), |name| format!("{name} ({})", row.id))
}

fn page(sheet: &MarkSheet, row: &Row, lang: Lang, for_teacher: bool) -> String {
    let view = if for_teacher { Submission::for_teacher } else { Submission::for_student };
    let cells = sheet.columns.iter().zip(&row.cells);
    let submissions: Vec<_> =
        cells.map(|(column, cell)| view(sheet.title_of(column, lang), column, cell, lang)).collect();
    let looks =
        submissions.iter().flat_map(|work| work.tests.iter().map(|test| test.look).chain([work.look]));
    let occurring: BTreeSet<_> = looks.map(|look| look.verdict).collect();
    let legend = Verdict::ALL.into_iter().filter(|verdict| occurring.contains(verdict));
    render(&StudentPage {
        lang,
        for_teacher,
        policy: if for_teacher { "script-src 'unsafe-inline' 'self' file:" } else { COPY_POLICY },
        who: who(row),
        totals: total_headings(sheet, lang).into_iter().zip(Mark::totals(sheet, row, lang)).collect(),
        submissions,
        legend: legend.map(|verdict| Look::of(lang, verdict)).collect(),
    })
}
