//! Sources that are alike, ranked and side by side.

use std::ops::Range;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::style::{FAINT, HEADING, cell, fitted, heading, table, width_of};
use super::terminal::{worded, worded_cell};
use crate::base::message::{Message, msg};
use crate::base::paths::shown;
use crate::course::copying::{Compared, StudentSource};
use crate::similarity::Pair;

const WIDEST: usize = 118;
/// What the line numbers and the rule between the two sources take.
const MARGINS: usize = 14;
const SHOWN_LINES: usize = 40;

#[derive(Serialize)]
pub struct Findings {
    note: Message,
    pub problems: Vec<Compared>,
    pub warnings: Vec<Message>,
}

impl Findings {
    pub fn new(problems: Vec<Compared>, warnings: Vec<Message>) -> Self {
        Self { note: msg!("similar-note"), problems, warnings }
    }
}

impl Compared {
    fn sources_of(&self, pair: &Pair) -> [&StudentSource; 2] {
        pair.sources.map(|source| &self.sources[source])
    }
}

impl Serialize for Compared {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lines = |lines: &Range<usize>| json!({ "first": lines.start + 1, "last": lines.end });
        let pair = |pair: &Pair| {
            let sources = self.sources_of(pair);
            json!({
                "students": sources.map(|source| &source.student),
                "sources": sources.map(|source| shown(&source.path).to_string()),
                "similarity": pair.similarity,
                "identical": pair.identical,
                "passages": pair.passages.iter().map(|both| both.each_ref().map(lines)).collect::<Vec<_>>(),
            })
        };
        let pairs: Vec<_> = self.pairs.iter().map(pair).collect();
        json!({ "id": self.id, "compared": self.sources.len(), "pairs": pairs }).serialize(serializer)
    }
}

/// The first `show` pairs of each problem are set side by side.
pub fn findings(findings: &Findings, show: usize) -> String {
    let problems: String = findings.problems.iter().map(|compared| problem(compared, show) + "\n").collect();
    format!("{problems}{}\n", fitted(&worded(&findings.note), std::io::stdout()))
}

fn problem(compared: &Compared, show: usize) -> String {
    let Compared { id, sources, pairs } = compared;
    let found = if pairs.is_empty() {
        msg!("similar-none", sources = sources.len())
    } else {
        msg!("similar-found", pairs = pairs.len(), sources = sources.len())
    };
    let mut text = format!("{HEADING}{}{HEADING:#}: {}\n", cell(id), worded(found));
    if !pairs.is_empty() {
        let row = |pair: &Pair| {
            let [first, second] = compared.sources_of(pair).map(|source| cell(&source.student));
            let note = pair.identical.then(|| worded(msg!("similar-identical")));
            [percent(pair), first, second].into_iter().chain(note).collect()
        };
        text += &table(
            [heading([msg!("heading-alike"), msg!("heading-student"), msg!("heading-student")].map(worded))]
                .into_iter()
                .chain(pairs.iter().map(row)),
        );
    }
    text.extend(pairs.iter().take(show).map(|pair| side_by_side(pair, compared.sources_of(pair))));
    text
}

fn percent(pair: &Pair) -> String {
    format!("{}%", pair.percent())
}

fn side_by_side(pair: &Pair, sources: [&StudentSource; 2]) -> String {
    let lines = sources.map(|source| source.text.lines().collect::<Vec<_>>());
    let (mut rows, mut left_out) = (Vec::new(), 0);
    let width = (width_of(std::io::stdout()).unwrap_or(WIDEST).clamp(40, WIDEST) - MARGINS) / 2;
    for passage in &pair.passages {
        let [left, right] = [0, 1].map(|side| {
            let has_text =
                |&number: &usize| lines[side].get(number).is_some_and(|line| !line.trim().is_empty());
            passage[side].clone().filter(has_text).collect::<Vec<_>>()
        });
        let height = left.len().max(right.len());
        if !rows.is_empty() && rows.len() < SHOWN_LINES {
            rows.push(vec![String::new(), "|".into()]);
        }
        let room = SHOWN_LINES.saturating_sub(rows.len()).min(height);
        left_out += height - room;
        rows.extend((0..room).map(|row| {
            let [left, right] =
                [(left.get(row), &lines[0]), (right.get(row), &lines[1])].map(|(number, lines)| {
                    number.map_or(String::new(), |&number| numbered(number, lines[number], width))
                });
            vec![left, format!("| {right}")]
        }));
    }
    let [first, second] = sources.map(|source| &source.path);
    let more = match left_out {
        0 => String::new(),
        _ => format!("{FAINT}({}){FAINT:#}\n", worded(msg!("similar-more-lines", count = left_out))),
    };
    let title =
        format!("{HEADING}{} {}{HEADING:#}", percent(pair), worded_cell(msg!("similar-pair", first, second)));
    format!("\n{}\n{}{more}", fitted(&title, std::io::stdout()), table(rows))
}

fn numbered(number: usize, line: &str, width: usize) -> String {
    // Escapes lengthen a line, so it is cut again after them.
    let start: String = line.trim_end().chars().take(width + 1).collect();
    let mut text = cell(&start.replace('\t', "  "));
    if text.chars().count() > width {
        text = text.chars().take(width - 3).chain("...".chars()).collect();
    }
    format!("{FAINT}{:>4}{FAINT:#} {text}", number + 1)
}
