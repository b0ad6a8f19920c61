//! One program's results, test by test.

use std::fmt::Write;

use super::diagnosis::explanation;
use super::style::{BAD, FAINT, GOOD, cell, fitted, heading, shortened, table, verdict};
use super::terminal::{worded, worded_cell};
use crate::base::message::{Message, msg};
use crate::base::units::{Bytes, points};
use crate::base::verdict::Verdict;
use crate::compare::{DiffLine, Mismatch, Side};
use crate::grading::{Evaluation, TestResult};

const TRANSCRIPT_LINES: usize = 60;

pub fn evaluation(evaluation: &Evaluation) -> String {
    let mut text = String::new();
    if !evaluation.tests.is_empty() {
        text += &table(
            [heading(
                [
                    msg!("heading-test"),
                    msg!("heading-verdict"),
                    msg!("heading-time"),
                    msg!("heading-memory"),
                    Message::default(),
                ]
                .map(worded),
            )]
            .into_iter()
            .chain(evaluation.tests.iter().map(row)),
        );
        text.push('\n');
    }
    if !evaluation.groups.is_empty() {
        let rows = evaluation.groups.iter().map(|group| {
            let why = worded_cell(evaluation.shortfall_of(&group.name));
            vec![cell(&group.name), out_of(group.score, group.max_score), why]
        });
        text += &table(
            [heading([msg!("heading-group"), msg!("heading-score"), Message::default()].map(worded))]
                .into_iter()
                .chain(rows),
        );
        text.push('\n');
    }
    let explained = Some(explanation(evaluation)).filter(|text| !text.is_empty()).map(|text| text + "\n");
    // The plain words go above the compiler's own.
    let (above, below) =
        if evaluation.verdict == Verdict::Ce { (explained, None) } else { (None, explained) };
    text.extend(above);
    if !evaluation.message.is_empty() {
        let _ = writeln!(
            text,
            "{}\n{}",
            fitted(&worded(&evaluation.message), std::io::stdout()),
            diff(&evaluation.diff)
        );
    }
    if !evaluation.transcript.is_empty() {
        let shown = evaluation
            .transcript
            .iter()
            .take(TRANSCRIPT_LINES)
            .map(|line| format!("  {}\n", shortened(line, 120)));
        let more = if evaluation.transcript.len() > TRANSCRIPT_LINES { "  ...\n" } else { "" };
        let _ = writeln!(text, "{}\n{}{more}", worded(msg!("heading-transcript")), shown.collect::<String>());
    }
    text.extend(below);
    let score = out_of(evaluation.score, evaluation.max_score);
    text + &format!("{}: {} {score}\n", cell(&evaluation.problem), verdict(evaluation.verdict))
}

fn out_of(score: impl Into<Option<f64>>, most: f64) -> String {
    format!("{}/{}", points(score), points(most))
}

fn row(test: TestResult) -> Vec<String> {
    let ran = !matches!(test.verdict, Verdict::Skipped | Verdict::Error);
    let measured = [format!("{} ms", test.time_ms), Bytes(test.memory_kib << 10).to_string()];
    let measured = measured.map(|figure| if ran { figure } else { String::new() });
    [cell(test.name), verdict(test.verdict)]
        .into_iter()
        .chain(measured)
        .chain([worded_cell(test.message())])
        .collect()
}

pub fn comparison(mismatch: Option<&Mismatch>, lines: &[DiffLine]) -> String {
    match mismatch {
        None => format!("{}\n", verdict(Verdict::Ac)),
        Some(mismatch) => format!("{}: {}\n{}", verdict(Verdict::Wa), worded(mismatch), diff(lines)),
    }
}

fn diff(lines: &[DiffLine]) -> String {
    let width = lines.iter().map(|line| line.number.to_string().len()).max().unwrap_or(0);
    let (answer, output) = (worded(msg!("diff-answer")), worded(msg!("diff-output")));
    let side_width = answer.chars().count().max(output.chars().count());
    let shown = |line: &DiffLine| {
        let (style, side) = match line.side {
            Side::Both => (FAINT, ""),
            Side::Answer => (GOOD, &*answer),
            Side::Output => (BAD, &*output),
        };
        format!("  {style}{side:side_width$} {:>width$} | {}{style:#}\n", line.number, worded(&line.text))
    };
    lines.iter().map(shown).collect()
}
