//! Two similar sources, side by side.

use askama::Template;

use super::student;
use crate::base::lang::Lang;
use crate::report::board::{Board, Likeness};

#[derive(Template)]
#[template(path = "pair.html")]
pub struct PairPage<'a> {
    lang: Lang,
    pub rank: usize,
    pub title: &'a str,
    pub percent: u32,
    pub passages: usize,
    pub authors: [Author; 2],
}

pub struct Author {
    pub who: String,
    page: String,
    lines: Vec<Line>,
}

struct Line {
    text: String,
    is_matched: bool,
    /// The passages that begin here, counted from 1.
    begins: Vec<usize>,
}

impl<'a> PairPage<'a> {
    pub fn new(board: &'a Board, rank: usize, Likeness { problem, pair }: &Likeness) -> Self {
        let author = |side: usize| {
            let row = &board.rows[pair.sources[side]];
            let source = row.cells[*problem].graded.source_text();
            let plain = |text: &str| Line { text: text.into(), is_matched: false, begins: Vec::new() };
            let mut lines: Vec<_> = source.lines().map(plain).collect();
            for (number, passage) in (1..).zip(&pair.passages) {
                let range = &passage[side];
                for (offset, line) in lines.iter_mut().skip(range.start).take(range.len()).enumerate() {
                    line.is_matched = true;
                    line.begins.extend((offset == 0).then_some(number));
                }
            }
            Author { who: student::who(row), page: student::path(pair.sources[side]), lines }
        };
        Self {
            lang: board.lang,
            rank,
            title: &board.problems[*problem].title,
            percent: (pair.similarity * 100.0).round() as u32,
            passages: pair.passages.len(),
            authors: [0, 1].map(author),
        }
    }

    pub fn path(&self) -> String {
        format!("report/pair-{}.html", self.rank)
    }
}
