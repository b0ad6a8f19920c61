//! A counterexample, for a person to follow by hand.

use super::style::{FAINT, HEADING, fitted, shortened, verdict};
use super::terminal::{lines, worded};
use crate::authoring::stress::Stressed;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::units::Bytes;
use crate::grading::Counterexample;

const SHOWN_LINES: usize = 25;
const SHOWN_WIDTH: usize = 160;

/// `from` is the test that was shrunk, if there was no search.
pub fn stressed(stressed: &Stressed, from: Option<&str>) -> String {
    let Stressed { seed, cases, .. } = stressed;
    match (&stressed.counterexample, from) {
        (None, Some(test)) => lines([msg!("stress-passes", test)]),
        (None, None) => lines([msg!("stress-no-failure", cases, seed)]),
        (Some(found), _) => {
            let origin = match from {
                Some(test) => test.to_message(),
                None if stressed.climbed => msg!("stress-climbed"),
                None => msg!("stress-case", cases, seed),
            };
            let (before, after) = (Bytes(found.original_bytes), Bytes(found.input.len() as u64));
            let summary = if after < before {
                msg!("stress-shrunk", origin, before, after)
            } else {
                msg!("stress-fails", origin)
            };
            format!("{}\n\n{}", worded(summary), counterexample(found))
        }
    }
}

pub fn counterexample(found: &Counterexample) -> String {
    let outcome = if found.transcript.is_empty() {
        block(msg!("heading-expected"), &found.expected) + &block(msg!("heading-output"), &found.output)
    } else {
        block(msg!("heading-transcript"), &found.transcript.join("\n"))
    };
    let blocks = block(msg!("heading-input"), &found.input) + &outcome;
    let how_small = match found {
        Counterexample { minimal: true, .. } => lines([msg!("stress-minimal")]),
        Counterexample { finished: true, .. } => String::new(),
        _ => lines([msg!("stress-unfinished")]),
    };
    let summary = format!("{}: {}\n{how_small}", verdict(found.verdict), worded(&found.message));
    blocks + &fitted(&summary, std::io::stdout())
}

pub fn block(title: Message, text: &str) -> String {
    let lines = text.lines().take(SHOWN_LINES).map(|line| format!("  {}\n", shortened(line, SHOWN_WIDTH)));
    let note = match text.lines().count() {
        0 => format!("  {FAINT}({}){FAINT:#}\n", worded(msg!("stress-nothing"))),
        count if count > SHOWN_LINES => {
            format!("  {FAINT}({}){FAINT:#}\n", worded(msg!("stress-lines-in-all", count)))
        }
        _ => String::new(),
    };
    format!("{HEADING}{}{HEADING:#}\n{}{note}", worded(title), lines.collect::<String>())
}
