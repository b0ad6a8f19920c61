//! A counterexample, for a person to follow by hand.

use super::run::TRANSCRIPT;
use super::style::{FAINT, HEADING, cell, counted, fitted, lines_of_text, shortened, verdict};
use crate::authoring::Stressed;
use crate::base::units::Bytes;
use crate::grading::Counterexample;

const SHOWN_LINES: usize = 25;
const SHOWN_WIDTH: usize = 160;

/// `from` is the test that was shrunk, if there was no search.
pub fn stressed(stressed: &Stressed, from: Option<&str>) -> String {
    let Stressed { seed, cases, .. } = stressed;
    match (&stressed.counterexample, from) {
        (None, Some(test)) => format!("the program passes {}, so there is nothing to shrink\n", cell(test)),
        (None, None) => format!("no failure in {} (--seed {seed})\n", counted(*cases as usize, "case")),
        (Some(found), _) => {
            let origin = from.map_or_else(|| format!("case {cases} of --seed {seed}"), cell);
            let (before, after) = (Bytes(found.original_bytes), Bytes(found.input.len() as u64));
            let shrunk =
                if after < before { format!("; shrunk from {before} to {after}") } else { String::new() };
            format!("{origin} fails{shrunk}\n\n{}", counterexample(found))
        }
    }
}

pub fn counterexample(found: &Counterexample) -> String {
    let outcome = match found.transcript.is_empty() {
        true => block("expected", &found.expected) + &block("output", &found.output),
        false => block(TRANSCRIPT, &found.transcript.join("\n")),
    };
    let blocks = block("input", &found.input) + &outcome;
    let unfinished =
        if found.minimal { "" } else { "shrinking ran out of its budget, so a smaller input may exist\n" };
    let summary = format!("{}: {}\n{unfinished}", verdict(found.verdict), lines_of_text(&found.message));
    blocks + &fitted(&summary, std::io::stdout())
}

fn block(title: &str, text: &str) -> String {
    let lines = text.lines().take(SHOWN_LINES).map(|line| format!("  {}\n", shortened(line, SHOWN_WIDTH)));
    let note = match text.lines().count() {
        0 => format!("  {FAINT}(nothing){FAINT:#}\n"),
        count if count > SHOWN_LINES => format!("  {FAINT}({} in all){FAINT:#}\n", counted(count, "line")),
        _ => String::new(),
    };
    format!("{HEADING}{title}{HEADING:#}\n{}{note}", lines.collect::<String>())
}
