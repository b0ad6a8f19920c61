//! A class's table of marks.

use super::diagnosis::explanation;
use super::style::{FAINT, HEADING, cell, heading, shortened, table, verdict};
use super::terminal::{lines, worded, worded_cell};
use crate::base::message::{Message, msg};
use crate::base::paths::is_same_name;
use crate::base::units::points;
use crate::base::verdict::Verdict;
use crate::course::{Appealed, MarkSheet, Row};
use crate::grading::Evaluation;

/// A long reason keeps so many characters at each end, as the advice comes last. `judge run` shows it whole.
const REASON_END: usize = 70;

/// The explanations and the reason for each lost mark on these problems, and then all of the marks.
pub fn with_reasons(sheet: &MarkSheet, problems: &[String]) -> String {
    let cells = || {
        sheet.cells().filter(|(_, column, _)| problems.iter().any(|id| is_same_name(id, &column.key.problem)))
    };
    let explanations = cells().filter_map(|(row, column, own)| {
        let found = explanation(&own.evaluation);
        (!found.is_empty())
            .then(|| format!("{HEADING}{}, {}{HEADING:#}\n{found}", cell(&row.id), cell(&column.heading)))
    });
    let wrong = cells().filter(|(_, _, own)| {
        !matches!(own.evaluation.verdict, Verdict::Ac | Verdict::Missing | Verdict::Error)
    });
    let reasons = table(wrong.map(|(row, column, own)| {
        vec![cell(&row.id), cell(&column.heading), verdict(own.evaluation.verdict), reason(&own.evaluation)]
    }));
    paragraphs(explanations.chain([reasons, marks(sheet)]))
}

/// The notes on the marks, the marks themselves, and each round's total if there are several.
pub fn marks(sheet: &MarkSheet) -> String {
    let notes = table(sheet.cells().flat_map(|(row, column, own)| {
        let appeal = own.appeal.iter().map(|appeal| &appeal.note);
        appeal
            .chain(&own.notes)
            .map(move |note| vec![cell(&row.id), cell(&column.heading), worded_cell(note)])
    }));
    let widest = |column: usize| {
        sheet.rows.iter().filter_map(|row| Some(points(row.cells.get(column)?.score).len())).max()
    };
    let widths: Vec<_> = (0..sheet.columns.len()).map(|column| widest(column).unwrap_or(0)).collect();
    let by_problem =
        with_totals(sheet, sheet.columns.iter().map(|column| column.heading.clone()).collect(), |row| {
            let marks = row.cells.iter().zip(&widths).map(|(own, &width)| {
                let appealed = if own.appeal.is_some() { "*" } else { "" };
                format!("{:>width$} {}{appealed}", points(own.score), verdict(own.evaluation.verdict))
            });
            marks.collect()
        });
    let by_round = match sheet.rounds.len() {
        0 | 1 => String::new(),
        _ => with_totals(sheet, sheet.round_headings(), |row| {
            row.round_totals.iter().map(|&total| points(total)).collect()
        }),
    };
    paragraphs([notes, by_problem, by_round])
}

/// Whose marks the last run changed.
pub fn changes(sheet: &MarkSheet) -> String {
    lines(sheet.cells().filter_map(|(row, column, own)| {
        Some(msg!("changed", student = row.id, problem = column.heading, change = own.change_in_words()?))
    }))
}

/// A warning if the last run changed the mark of a source that is the same, as other tests or options can.
pub fn changes_of_same_source(sheet: &MarkSheet) -> Option<Message> {
    let mut changed = sheet.cells().filter(|(_, _, own)| {
        own.change.as_ref().is_some_and(|change| change.is_same_submission && change.from.is_some())
    });
    let (row, column, own) = changed.next()?;
    Some(msg!(
        "same-source-other-mark",
        student = row.id,
        problem = column.heading,
        change = own.change_in_words(),
        count = 1 + changed.count()
    ))
}

pub fn appeal(appealed: &Appealed) -> String {
    let Appealed { student, problem, score, graded_score, correction, .. } = appealed;
    let correction =
        correction.as_ref().map(|(verdict, reason)| reason.about(msg!("correction-gets", verdict)));
    let (mark, graded) = (points(score.or(*graded_score)), points(*graded_score));
    lines(correction.into_iter().chain([msg!("appealed", student, problem, mark, graded)]))
}

/// A table with each student's name, then these columns, then the total.
fn with_totals(sheet: &MarkSheet, columns: Vec<String>, marks: impl Fn(&Row) -> Vec<String>) -> String {
    let has_names = sheet.rows.iter().any(|row| row.name().is_some());
    let mut headings = vec![worded(msg!("heading-student"))];
    headings.extend(has_names.then(|| worded(msg!("heading-name"))));
    headings.extend(columns.iter().cloned().chain([worded(msg!("heading-total"))]));
    headings.extend(sheet.scale.map(|scale| format!("/{}", points(scale))));
    let row = |row: &Row| {
        let mut cells = vec![cell(&row.id)];
        cells.extend(has_names.then(|| cell(row.name().unwrap_or_default())));
        if row.is_absent() {
            cells.extend(columns.iter().map(|_| String::new()));
            cells.push(format!("{FAINT}{}{FAINT:#}", worded(msg!("absent"))));
            cells.extend(sheet.scale.map(|_| String::new()));
        } else {
            cells.extend(marks(row));
            cells.push(format!("{:>5}", points(row.total)));
            cells.extend(sheet.scale.map(|_| points(row.scaled)));
        }
        cells
    };
    table([heading(headings)].into_iter().chain(sheet.rows.iter().map(row)))
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn reason(evaluation: &Evaluation) -> String {
    let message = worded(&evaluation.message);
    let lines = || message.lines().map(str::trim);
    // A compiler's first line is often only context.
    let error =
        lines().find(|line| evaluation.verdict == Verdict::Ce && line.to_lowercase().contains("error"));
    let line = error.or(lines().next()).unwrap_or_default();
    match line.char_indices().nth_back(REASON_END) {
        Some((tail, _)) if line.chars().count() > 2 * REASON_END + 4 => {
            shortened(line, REASON_END) + &cell(&line[tail..])
        }
        _ => cell(line),
    }
}
