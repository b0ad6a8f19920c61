//! The gradebook, as a workbook and as CSV. In Vietnamese its first two sheets are Themis's.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Write};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, XlsxError};

use super::pages::Look;
use crate::base::lang::Lang;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::units::points;
use crate::base::verdict::Verdict;
use crate::course::{Cell, Column, MarkSheet, Row};

/// Excel's limits.
const MOST_ROWS: usize = 1_048_576;
const MOST_CHARACTERS: usize = 32_000;

pub enum Value {
    Text(String),
    Number(f64, Emphasis),
}

/// A number that is not a plain mark still adds up, but does not look like one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    Appealed,
}

type Rows<'a> = Box<dyn Iterator<Item = Vec<Value>> + 'a>;

pub struct Sheet<'a> {
    name: Cow<'static, str>,
    /// Of its CSV form.
    pub file_name: &'static str,
    headings: Vec<String>,
    /// Made anew for each format, so that a million tests are never in memory twice.
    rows: Box<dyn Fn() -> Rows<'a> + 'a>,
}

fn text(text: impl Into<String>) -> Value {
    Value::Text(text.into())
}

fn number(number: f64) -> Value {
    Value::Number(number, Emphasis::Plain)
}

/// The sheet of marks, that of tests and, if there are several rounds, that of the term.
pub fn sheets(marks: &MarkSheet, lang: Lang) -> Vec<Sheet<'_>> {
    let has_notes = marks.rows.iter().any(|row| row.is_absent() || !notes(marks, row).is_empty());
    let problems = marks.columns.iter().map(|column| column.heading.clone()).collect();
    let by_problem = move |row: &Row| {
        (0..marks.columns.len())
            .map(|column| row.cells.get(column).map_or(text(""), |cell| mark(cell, lang)))
            .collect()
    };
    let tests = move || -> Rows {
        Box::new(marks.cells().flat_map(move |(row, column, cell)| test_rows(row, column, cell, lang)))
    };
    let test_headings = [
        lang.word("page-student"),
        lang.word("book-problem"),
        "Test".into(),
        lang.word("book-score"),
        lang.word("book-notes"),
    ];
    let mut sheets = vec![
        with_totals(marks, lang, (lang.word("book-marks"), "gradebook.csv"), problems, by_problem, has_notes),
        Sheet {
            name: lang.word("book-tests"),
            file_name: "gradebook-tests.csv",
            headings: test_headings.map(Into::into).into(),
            rows: Box::new(tests),
        },
    ];
    if marks.rounds.len() > 1 {
        let by_round =
            move |row: &Row| row.round_totals.iter().map(|&points| total(row, points, lang)).collect();
        sheets.push(with_totals(
            marks,
            lang,
            (lang.word("book-rounds"), "gradebook-rounds.csv"),
            marks.round_headings(),
            by_round,
            false,
        ));
    }
    sheets
}

/// A sheet with each student's name, then these columns, then the total.
fn with_totals<'a>(
    marks: &'a MarkSheet,
    lang: Lang,
    (name, file_name): (Cow<'static, str>, &'static str),
    columns: Vec<String>,
    values_of: impl Fn(&Row) -> Vec<Value> + Copy + 'a,
    has_notes: bool,
) -> Sheet<'a> {
    let has_names = marks.rows.iter().any(|row| row.name().is_some());
    let mut headings = vec![lang.word("page-student").into_owned()];
    headings.extend(has_names.then(|| lang.word("page-name").into()));
    headings.extend(columns.into_iter().chain([lang.word("page-total").into()]));
    headings.extend(marks.scale.map(|scale| msg!("book-out-of", scale = points(scale)).in_lang(lang)));
    headings.extend(has_notes.then(|| lang.word("book-notes").into()));
    let values = move |row: &Row| {
        let mut values = vec![text(&row.id)];
        values.extend(has_names.then(|| text(row.name().unwrap_or_default())));
        values.extend(values_of(row).into_iter().chain([total(row, row.total, lang)]));
        values.extend(
            marks.scale.map(|_| total(row, row.scaled.map(|scaled| (scaled * 100.0).round() / 100.0), lang)),
        );
        values.extend(has_notes.then(|| text(notes(marks, row).in_lang(lang))));
        values
    };
    Sheet { name, file_name, headings, rows: Box::new(move || Box::new(marks.rows.iter().map(values))) }
}

fn notes(marks: &MarkSheet, row: &Row) -> Message {
    let of_cell = |(column, cell): (&Column, &Cell)| {
        let change = cell.change_in_words().map(|change| msg!("book-changed", change));
        let all = cell.appeal.iter().map(|appeal| &appeal.note).chain(&cell.notes).chain(&change);
        all.map(|note| note.about(&column.heading)).collect::<Vec<_>>()
    };
    Message::join("; ", marks.columns.iter().zip(&row.cells).flat_map(of_cell))
}

fn in_words(verdict: Verdict, lang: Lang) -> Value {
    text(&Look::of(lang, verdict).words)
}

fn total(row: &Row, points: Option<f64>, lang: Lang) -> Value {
    match points {
        Some(points) => number(points),
        None if row.is_absent() => text(lang.word("page-absent")),
        None => in_words(Verdict::Error, lang),
    }
}

fn mark(cell: &Cell, lang: Lang) -> Value {
    match (cell.score, cell.evaluation.verdict) {
        (Some(score), _) if cell.appeal.is_some() => Value::Number(score, Emphasis::Appealed),
        (None, verdict) | (_, verdict @ (Verdict::Missing | Verdict::Ce)) => in_words(verdict, lang),
        (Some(score), _) => number(score),
    }
}

fn test_rows(row: &Row, column: &Column, cell: &Cell, lang: Lang) -> Vec<Vec<Value>> {
    let evaluation = &cell.evaluation;
    let line = |test: &str, score: Value, note: String| {
        vec![text(&row.id), text(&column.heading), text(test), score, text(note)]
    };
    let mut lines = Vec::new();
    for test in evaluation.tests.iter() {
        let score =
            if evaluation.score.is_some() { number(test.score) } else { in_words(Verdict::Error, lang) };
        let verdict = &Look::of(lang, test.verdict).words;
        let note = if test.reason.is_some() {
            format!("{verdict}: {}", test.message().in_lang(lang))
        } else {
            verdict.clone()
        };
        lines.push(line(test.name, score, note));
    }
    if lines.is_empty() {
        lines.push(line(
            "",
            in_words(evaluation.verdict, lang),
            evaluation.why_untested().to_message().in_lang(lang),
        ));
    }
    lines.extend(cell.appeal.as_ref().map(|appeal| line("", text(""), appeal.note.in_lang(lang))));
    lines
}

impl Sheet<'_> {
    /// With a byte-order mark, without which Excel garbles names.
    pub fn csv(&self, mut file: &File) -> io::Result<()> {
        file.write_all("\u{feff}".as_bytes())?;
        let mut writer = csv::Writer::from_writer(file);
        for row in [self.headings.iter().map(text).collect()].into_iter().chain((self.rows)()) {
            writer.write_record(row.into_iter().map(|value| match value {
                Value::Number(number, _) => number.to_string(),
                // A spreadsheet would run these as formulas.
                Value::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                    format!("'{text}")
                }
                Value::Text(text) => text,
            }))?;
        }
        writer.flush()
    }
}

pub fn workbook(sheets: &[Sheet], file: &File) -> io::Result<()> {
    write_workbook(sheets, file).map_err(|error| match error {
        XlsxError::IoError(error) => error,
        other => io::Error::other(other),
    })
}

fn write_workbook(sheets: &[Sheet], file: &File) -> Result<(), XlsxError> {
    let mut workbook = Workbook::new();
    // A fixed date makes equal marks give equal bytes, so an unchanged file need not be written again.
    workbook
        .set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    let (heading, appealed) = (
        Format::new().set_bold().set_background_color("#E8EDF2"),
        Format::new().set_bold().set_background_color("#FFE699"),
    );
    for sheet in sheets {
        let mut rows = (sheet.rows)().peekable();
        for part in 1.. {
            let page = workbook.add_worksheet_with_constant_memory()?;
            page.set_name(if part == 1 { sheet.name.to_string() } else { format!("{} {part}", sheet.name) })?
                .set_freeze_panes(1, 1)?;
            page.write_row_with_format(0, 0, &sheet.headings, &heading)?;
            let mut widths: Vec<_> = sheet.headings.iter().map(|heading| heading.chars().count()).collect();
            for (line, row) in (1..MOST_ROWS as u32).zip(&mut rows) {
                for (column, value) in (0u16..).zip(row) {
                    match value {
                        Value::Number(number, Emphasis::Plain) => page.write_number(line, column, number)?,
                        Value::Number(number, Emphasis::Appealed) => {
                            page.write_number_with_format(line, column, number, &appealed)?
                        }
                        Value::Text(text) => {
                            let width = &mut widths[usize::from(column)];
                            *width = text.chars().count().max(*width);
                            page.write_string(
                                line,
                                column,
                                &text[..text.floor_char_boundary(MOST_CHARACTERS)],
                            )?
                        }
                    };
                }
            }
            for (column, width) in (0..).zip(widths) {
                page.set_column_width(column, width.clamp(6, 70) as f64 + 2.0)?;
            }
            if rows.peek().is_none() {
                break;
            }
        }
    }
    workbook.save_to_writer(file)
}
