//! Sources that are alike, ranked and side by side.

use std::ops::Range;
use std::path::PathBuf;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::style::{FAINT, HEADING, cell, counted, fitted, heading, table, width_of};
use crate::base::paths::shown;
use crate::similarity::Pair;

pub const NOTE: &str = "Likeness is evidence to look into, not proof of copying. It never changes a mark.";

const WIDEST: usize = 118;
/// What the line numbers and the rule between the two sources take.
const MARGINS: usize = 14;
const SHOWN_LINES: usize = 40;

#[derive(Serialize)]
pub struct Findings {
    pub note: &'static str,
    pub problems: Vec<Compared>,
    pub warnings: Vec<String>,
}

/// One problem's sources, and the pairs among them.
pub struct Compared {
    pub id: String,
    pub sources: Vec<Source>,
    pub pairs: Vec<Pair>,
}

pub struct Source {
    pub student: String,
    pub path: PathBuf,
    pub text: String,
}

impl Compared {
    fn sources_of(&self, pair: &Pair) -> [&Source; 2] {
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
    format!("{problems}{}\n", fitted(NOTE, std::io::stdout()))
}

fn problem(compared: &Compared, show: usize) -> String {
    let Compared { id, sources, pairs } = compared;
    let found = if pairs.is_empty() { "no pair".into() } else { counted(pairs.len(), "pair") };
    let among = counted(sources.len(), "source");
    let mut text = format!("{HEADING}{}{HEADING:#}: {found} alike among {among}\n", cell(id));
    if !pairs.is_empty() {
        let row = |pair: &Pair| {
            let [first, second] = compared.sources_of(pair).map(|source| cell(&source.student));
            vec![percent(pair), first, second]
        };
        text += &table([heading(["alike", "student", "student"])].into_iter().chain(pairs.iter().map(row)));
    }
    text.extend(pairs.iter().take(show).map(|pair| side_by_side(pair, compared.sources_of(pair))));
    text
}

fn percent(pair: &Pair) -> String {
    format!("{:.0}%", (pair.similarity * 100.0 + 1e-6).floor())
}

fn side_by_side(pair: &Pair, sources: [&Source; 2]) -> String {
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
    let [first, second] = sources.map(|source| cell(&shown(&source.path).to_string()));
    let more = match left_out {
        0 => String::new(),
        _ => format!("{FAINT}(and {}){FAINT:#}\n", counted(left_out, "more line")),
    };
    let title = format!("{HEADING}{} {first} and {second}{HEADING:#}", percent(pair));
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
