//! The teacher's page of marks: finished work, the table of the whole term, and the audit.

use askama::Template;

use super::activity::ActivityShown;
use super::frame::Frame;
use crate::base::lang::Lang;
use crate::base::units::points;
use crate::course::audit::Doubts;
use crate::course::ledger::Class;
use crate::course::manage::{Activity, Job};
use crate::course::{Column, MarkSheet};
use crate::report::pages::audit::AuditSection;
use crate::report::pages::escape::render;
use crate::report::pages::mark::{Mark, total_headings};
use crate::report::pages::teachers_path;

/// Where the server has the files of the class report.
const FILES: &str = "/teacher/files/";

#[derive(Template)]
#[template(path = "marks.html")]
struct Marks<'a> {
    lang: Lang,
    frame: &'a Frame,
    sheet: &'a MarkSheet,
    /// What needs a look before the marks are handed out.
    warnings: Vec<String>,
    is_out_of_date: bool,
    activity: Option<ActivityShown>,
    audits: Vec<AuditSection>,
    /// The problems whose new tests can be accepted.
    proposals: &'a [String],
}

pub fn marks(
    frame: &Frame,
    sheet: &MarkSheet,
    class: &Class,
    activity: Option<Activity>,
    proposals: &[String],
) -> String {
    let lang = frame.lang;
    let activity =
        activity.filter(|own| !matches!(own.job, Job::Exporting(_))).map(|own| ActivityShown::new(own, lang));
    let is_current = |column: &Column| column.key.round == frame.status.round;
    let audited = class.audits.values().filter(|own| {
        sheet.columns.iter().any(|column| is_current(column) && column.key.problem == own.problem)
    });
    // Accepting the new tests changes the problem, and then the findings have served their purpose.
    let audited = audited.filter(|findings| Doubts::new(sheet, findings).is_some());
    let mut audits: Vec<_> =
        audited.filter_map(|findings| AuditSection::new(sheet, findings, lang)).collect();
    let failures = audits.iter_mut().flat_map(|audit| &mut audit.tests).flat_map(|test| &mut test.failures);
    failures.flat_map(|failure| &mut failure.students).for_each(|student| student.page.insert_str(0, FILES));
    let is_out_of_date = sheet.cells().any(|(_, column, cell)| is_current(column) && cell.is_out_of_date);
    let warnings = sheet.warnings().iter().map(|warning| warning.in_lang(lang)).collect();
    render(&Marks { lang, frame, sheet, warnings, is_out_of_date, activity, audits, proposals })
}
