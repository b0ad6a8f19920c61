//! The gradebook: a sheet of marks and a sheet of tests, as a workbook and as CSV. In Vietnamese they are Themis's two.

use std::fs::File;
use std::io::Write;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, XlsxError};

use super::board::{Board, Cell, Row};
use super::style::points;
use crate::base::verdict::Verdict;

/// Excel's limits.
const MOST_ROWS: usize = 1_048_576;
const MOST_CHARACTERS: usize = 32_000;

pub enum Value {
    Text(String),
    Number(f64, Look),
}

/// A number that is not a plain mark still adds up, but does not look like one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    Appealed,
}

type Rows<'a> = Box<dyn Iterator<Item = Vec<Value>> + 'a>;

pub struct Sheet<'a> {
    pub name: &'static str,
    headings: Vec<String>,
    /// Made anew for each format, so that a million tests are never in memory twice.
    rows: Box<dyn Fn() -> Rows<'a> + 'a>,
}

fn text(text: impl Into<String>) -> Value {
    Value::Text(text.into())
}

fn number(number: f64) -> Value {
    Value::Number(number, Look::Plain)
}

impl Board<'_> {
    pub fn sheets(&self) -> [Sheet<'_>; 2] {
        let lang = self.lang;
        let (candidate, notes) = (lang.pick("Student", "Mã thí sinh"), lang.pick("Notes", "Ghi chú"));
        let named = self.rows.iter().any(|row| row.name.is_some());
        let noted =
            self.rows.iter().any(|row| row.is_absent() || row.cells.iter().any(|cell| cell.appeal.is_some()));
        let mut headings = vec![candidate.to_owned()];
        headings.extend(named.then(|| lang.pick("Name", "Họ và tên").into()));
        headings.extend(self.problems.iter().map(|problem| problem.id.clone()));
        headings.push(lang.pick("Total", "Tổng điểm").into());
        headings
            .extend(self.scale.map(|scale| format!("{} {}", lang.pick("Out of", "Thang"), points(scale))));
        headings.extend(noted.then(|| notes.into()));
        let marks =
            move || -> Rows { Box::new(self.rows.iter().map(move |row| self.marks(row, named, noted))) };
        let tests = move || -> Rows {
            Box::new(
                self.rows
                    .iter()
                    .flat_map(move |row| row.cells.iter().flat_map(move |cell| self.tests(row, cell))),
            )
        };
        let test_headings =
            [candidate, lang.pick("Problem", "Bài thi"), "Test", lang.pick("Score", "Điểm"), notes];
        [
            Sheet { name: lang.pick("Marks", "Tổng hợp điểm"), headings, rows: Box::new(marks) },
            Sheet {
                name: lang.pick("Tests", "Chi tiết chấm"),
                headings: test_headings.map(Into::into).into(),
                rows: Box::new(tests),
            },
        ]
    }

    fn marks(&self, row: &Row, named: bool, noted: bool) -> Vec<Value> {
        let total = |total: Option<f64>| match total {
            Some(total) => number(total),
            None if row.is_absent() => text(self.lang.pick("Absent", "Vắng")),
            None => text(self.lang.verdict(Verdict::Error)),
        };
        let mut values = vec![text(row.id)];
        values.extend(named.then(|| text(row.name.unwrap_or_default())));
        values.extend(
            (0..self.problems.len())
                .map(|problem| row.cells.get(problem).map_or(text(""), |cell| self.mark(cell))),
        );
        values.push(total(row.total));
        values.extend(self.scale.map(|_| total(row.scaled.map(|scaled| (scaled * 100.0).round() / 100.0))));
        let appeals = row
            .cells
            .iter()
            .filter_map(|cell| Some(format!("{}: {}", cell.graded.problem, self.appeal(cell)?)));
        values.extend(noted.then(|| text(appeals.collect::<Vec<_>>().join("; "))));
        values
    }

    fn mark(&self, cell: &Cell) -> Value {
        match (cell.score, cell.graded.verdict) {
            (Some(score), _) if cell.appeal.is_some() => Value::Number(score, Look::Appealed),
            (None, verdict) | (_, verdict @ (Verdict::Missing | Verdict::Ce)) => {
                text(self.lang.verdict(verdict))
            }
            (Some(score), _) => number(score),
        }
    }

    pub(super) fn appeal(&self, cell: &Cell) -> Option<String> {
        let (reason, from, to) = (&cell.appeal?.reason, points(cell.graded.score), points(cell.score));
        Some(self.lang.pick(
            format!("changed on appeal from {from} to {to} ({reason})"),
            format!("phúc khảo, đổi từ {from} thành {to} ({reason})"),
        ))
    }

    fn tests(&self, row: &Row, cell: &Cell) -> Vec<Vec<Value>> {
        let (lang, graded) = (self.lang, cell.graded);
        let line = |test: &str, score: Value, note: String| {
            vec![text(row.id), text(&graded.problem), text(test), score, text(note)]
        };
        let tested = graded.tests.iter().map(|test| {
            let score =
                if graded.score.is_some() { number(test.score) } else { text(lang.verdict(Verdict::Error)) };
            let reason =
                test.reason.as_ref().map(|reason| format!(": {}", lang.reason(reason))).unwrap_or_default();
            line(test.name, score, format!("{}{reason}", lang.verdict(test.verdict)))
        });
        let untested = graded
            .tests
            .is_empty()
            .then(|| line("", text(lang.verdict(graded.verdict)), lang.message(graded)));
        let appeal = self.appeal(cell).map(|note| line("", text(""), note));
        tested.chain(untested).chain(appeal).collect()
    }
}

impl Sheet<'_> {
    /// With a byte-order mark, without which Excel garbles names.
    pub fn csv(&self, mut file: &File) -> csv::Result<()> {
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
        Ok(writer.flush()?)
    }
}

pub fn workbook(sheets: &[Sheet], file: &File) -> Result<(), XlsxError> {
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
            page.set_name(if part == 1 { sheet.name.into() } else { format!("{} {part}", sheet.name) })?
                .set_freeze_panes(1, 1)?;
            page.write_row_with_format(0, 0, &sheet.headings, &heading)?;
            let mut widths: Vec<_> = sheet.headings.iter().map(|heading| heading.chars().count()).collect();
            for (line, row) in (1..MOST_ROWS as u32).zip(&mut rows) {
                for (column, value) in (0u16..).zip(row) {
                    match value {
                        Value::Number(number, Look::Plain) => page.write_number(line, column, number)?,
                        Value::Number(number, Look::Appealed) => {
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
