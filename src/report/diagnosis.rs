//! What `--explain` found, for the terminal.

use super::stress::counterexample;
use super::style::{BAD, FAINT, cell, fitted, lines_of_text};
use super::terminal::worded;
use crate::grading::{Diagnosis, Evaluation};

/// The counterexample and the diagnosis, as far as there are any.
pub fn explanation(evaluation: &Evaluation) -> String {
    let parts = [
        evaluation.counterexample.as_deref().map(counterexample),
        evaluation.diagnosis.as_deref().map(diagnosis),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// The plain words, and under them the source with its line marked.
pub fn diagnosis(found: &Diagnosis) -> String {
    let width = found.excerpt.last().map_or(0, |(number, _)| number.to_string().len());
    let shown = |(number, text): &(usize, String)| {
        let (style, mark) = if Some(*number) == found.line { (BAD, '>') } else { (FAINT, ' ') };
        format!("{style}{mark} {number:>width$} | {}{style:#}\n", cell(&text.replace('\t', "    ")))
    };
    let words = fitted(&lines_of_text(&worded(&found.message)), std::io::stdout());
    format!("{words}\n{}", found.excerpt.iter().map(shown).collect::<String>())
}
