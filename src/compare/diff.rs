//! A short diff of the lines round a mismatch. It shows a difference and never decides one.

use std::io;

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::check::check;
use super::excerpt;
use super::mismatch::{Content, Difference, Mismatch, Spot, Stray};
use super::rule::{Layout, Rule, is_line_end};
use super::source::{Source, Text};
use crate::base::message::{Message, msg};

const MOST_LINES: usize = 12;
const WIDTH: usize = 100;
/// Matching lines shown before and after.
const CONTEXT: usize = 2;
/// Lines shown of one side of a change.
const LONGEST_RUN: usize = 4;
/// How many lines of each text are diffed. It is more than are shown, because the cut looks like a change.
const WINDOW: usize = 24;
/// Bytes read on each side of the mismatch.
const REACH: u64 = 32 * 1024;

/// Which text a line of a diff comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    /// It matches in both, and is shown and numbered as in the output.
    Both,
    /// Only the answer has it.
    Answer,
    /// Only the output has it.
    Output,
}

/// One line of a diff.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiffLine {
    /// Which text has it.
    pub side: Side,
    /// Its number in that text, from 1.
    pub number: u64,
    /// A printable excerpt, with a note if a missing line end matters.
    pub text: Message,
}

/// Up to 12 lines that show `mismatch`, which `check` gave for the same rule and texts. The time taken does
/// not depend on their size. For an unordered layout the lines are the first missing and surplus items.
pub fn diff(rule: &Rule, output: Text, answer: Text, mismatch: &Mismatch) -> io::Result<Vec<DiffLine>> {
    match &mismatch.difference {
        Difference::Ordered { expected, found } => {
            let theirs = Window::read(rule, answer, expected, found)?;
            let ours = Window::read(rule, output, found, expected)?;
            diff_windows(rule, &ours, &theirs)
        }
        Difference::Unordered { missing, surplus, .. } => {
            let show =
                |side, stray: &Stray| DiffLine { side, number: stray.line, text: Message::text(&stray.text) };
            let missing = missing.iter().map(|stray| show(Side::Answer, stray));
            Ok(missing.chain(surplus.iter().map(|stray| show(Side::Output, stray))).collect())
        }
    }
}

fn diff_windows(rule: &Rule, output: &Window, answer: &Window) -> io::Result<Vec<DiffLine>> {
    // Lines that the rule takes for equal get the same class, so only what it objects to shows as a change.
    let lines: Vec<&Line> = answer.lines.iter().chain(&output.lines).collect();
    let mut classes: Vec<usize> = (0..lines.len()).collect();
    for (index, line) in lines.iter().enumerate() {
        // The two lines of the mismatch differ even if they look alike.
        let first = usize::from(index == answer.lines.len());
        for earlier in first..index {
            if classes[earlier] >= first && line.matches(lines[earlier], rule)? {
                classes[index] = classes[earlier];
                break;
            }
        }
    }
    let (theirs, ours) = classes.split_at(answer.lines.len());

    let mut shown = Vec::new();
    let mut show = |side, lines: &[Line], most| {
        shown.extend(lines.iter().take(most).map(|line| line.show(side, rule)));
        lines.len() <= most
    };
    show(Side::Both, &output.before, CONTEXT);
    for operation in capture_diff_slices(Algorithm::Myers, theirs, ours) {
        let (tag, theirs, ours) = operation.as_tag_tuple();
        let is_complete = if tag == DiffTag::Equal {
            show(Side::Both, &output.lines[ours], CONTEXT)
        } else {
            show(Side::Answer, &answer.lines[theirs], LONGEST_RUN)
                & show(Side::Output, &output.lines[ours], LONGEST_RUN)
        };
        if !is_complete {
            break;
        }
    }
    shown.truncate(MOST_LINES);
    Ok(shown)
}

/// The lines of one text round the mismatch.
struct Window {
    before: Vec<Line>,
    /// From the line of the mismatch on.
    lines: Vec<Line>,
}

impl Window {
    fn read(rule: &Rule, text: Text, spot: &Spot, other: &Spot) -> io::Result<Self> {
        let source = Source::open(text, rule)?;
        let offset = spot.place.offset.min(source.len());
        let start = offset.saturating_sub(REACH);
        let bytes = source.to_vec(start..offset + REACH)?;
        let focus = (offset - start) as usize;

        let ends_line = |at: usize| is_line_end(bytes[at]) && !bytes[at..].starts_with(b"\r\n");
        let mut borders = vec![0];
        borders.extend((0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at + 1));
        let current = borders.partition_point(|&border| border <= focus) - 1;
        if borders.last() != Some(&bytes.len()) {
            borders.push(bytes.len());
        }

        // A last line that is right as far as it goes, when the other text starts a new one, is context.
        let is_context = spot.content == Content::End && other.place.word == Some(1) && offset > 0;
        let first = current + usize::from(is_context);
        let end =
            if spot.content == Content::End { current + usize::from(offset > 0) } else { first + WINDOW };
        let line = |index: usize| {
            let (from, to) = (borders[index], *borders.get(index + 1)?);
            let is_cut_before = index == 0 && start > 0;
            let is_cut_after = to == bytes.len() && offset + REACH < source.len();
            (index == current || !is_cut_before).then(|| Line {
                number: (spot.place.line + index as u64).saturating_sub(current as u64),
                bytes: bytes[from..to].to_vec(),
                focus: if index == current { focus - from } else { 0 },
                is_whole: !is_cut_before && !is_cut_after,
            })
        };
        let lines = |from: usize, to: usize| (from..to.min(borders.len())).filter_map(line).collect();
        Ok(Self { before: lines(first.saturating_sub(CONTEXT), first), lines: lines(first, end) })
    }
}

struct Line {
    number: u64,
    /// With its line end.
    bytes: Vec<u8>,
    focus: usize,
    is_whole: bool,
}

impl Line {
    fn matches(&self, other: &Line, rule: &Rule) -> io::Result<bool> {
        Ok(self.is_whole
            && other.is_whole
            && check(rule, Text::Bytes(&self.bytes), Text::Bytes(&other.bytes))?.is_none())
    }

    fn show(&self, side: Side, rule: &Rule) -> DiffLine {
        let mut bytes = self.bytes.strip_suffix(b"\n").unwrap_or(&self.bytes);
        if rule.layout != Layout::Exact {
            bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
        }
        let is_ended = self.bytes.last().is_some_and(|&byte| is_line_end(byte));
        let excerpt = excerpt::around(bytes, self.focus, WIDTH);
        let text = if rule.keeps_spacing() && side != Side::Both && self.is_whole && !is_ended {
            msg!("compare-no-line-end", excerpt)
        } else {
            Message::text(excerpt)
        };
        DiffLine { side, number: self.number, text }
    }
}
