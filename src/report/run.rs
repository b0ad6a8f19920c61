//! One program's results, test by test.

use std::fmt::Write;

use super::style::{
    BAD, FAINT, GOOD, cell, fitted, heading, lines_of_text, points, shortened, table, verdict,
};
use crate::base::units::Bytes;
use crate::base::verdict::Verdict;
use crate::compare::{DiffLine, Mismatch, Side};
use crate::grading::{Graded, TestResult};

pub const TRANSCRIPT: &str = "transcript (> from the program, < to it)";
const TRANSCRIPT_LINES: usize = 60;

pub fn graded(graded: &Graded) -> String {
    let mut text = String::new();
    if !graded.tests.is_empty() {
        text += &table(
            [heading(["test", "verdict", "time", "memory", ""])]
                .into_iter()
                .chain(graded.tests.iter().map(row)),
        );
        text.push('\n');
    }
    if !graded.groups.is_empty() {
        let rows =
            graded.groups.iter().map(|group| vec![cell(&group.name), out_of(group.score, group.max_score)]);
        text += &table([heading(["group", "score"])].into_iter().chain(rows));
        text.push('\n');
    }
    if !graded.message.is_empty() {
        let _ = writeln!(
            text,
            "{}\n{}",
            fitted(&lines_of_text(&graded.message), std::io::stdout()),
            diff(&graded.diff)
        );
    }
    if !graded.transcript.is_empty() {
        let shown = graded
            .transcript
            .iter()
            .take(TRANSCRIPT_LINES)
            .map(|line| format!("  {}\n", shortened(line, 120)));
        let more = if graded.transcript.len() > TRANSCRIPT_LINES { "  ...\n" } else { "" };
        let _ = writeln!(text, "{TRANSCRIPT}\n{}{more}", shown.collect::<String>());
    }
    let score = out_of(graded.score, graded.max_score);
    text + &format!("{}: {} {score}\n", cell(&graded.problem), verdict(graded.verdict))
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
        .chain([cell(&test.message())])
        .collect()
}

pub fn comparison(mismatch: Option<&Mismatch>, lines: &[DiffLine]) -> String {
    match mismatch {
        None => format!("{}\n", verdict(Verdict::Ac)),
        Some(mismatch) => format!("{}: {mismatch}\n{}", verdict(Verdict::Wa), diff(lines)),
    }
}

fn diff(lines: &[DiffLine]) -> String {
    let width = lines.iter().map(|line| line.number.to_string().len()).max().unwrap_or(0);
    let shown = |line: &DiffLine| {
        let (style, side) = match line.side {
            Side::Both => (FAINT, "        "),
            Side::Answer => (GOOD, "- answer"),
            Side::Output => (BAD, "+ output"),
        };
        format!("  {style}{side} {:>width$} | {}{style:#}\n", line.number, line.text)
    };
    lines.iter().map(shown).collect()
}
