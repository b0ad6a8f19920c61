//! Two similar sources, side by side.

use askama::Template;

use super::student;
use crate::base::lang::Lang;
use crate::course::MarkSheet;
use crate::course::copying::Likeness;

#[derive(Template)]
#[template(path = "pair.html")]
pub struct PairPage {
    lang: Lang,
    pub rank: usize,
    pub title: String,
    /// A percentage, or the word for identical.
    pub likeness: String,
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

impl PairPage {
    pub fn new(sheet: &MarkSheet, lang: Lang, rank: usize, Likeness { column, pair }: &Likeness) -> Self {
        let author = |side: usize| {
            let row = &sheet.rows[pair.sources[side]];
            let source = row.cells[*column].source_text();
            let plain = |text: &str| Line { text: text.into(), is_matched: false, begins: Vec::new() };
            let mut lines: Vec<_> = source.lines().map(plain).collect();
            for (number, passage) in (1..).zip(&pair.passages) {
                let range = &passage[side];
                for (offset, line) in lines.iter_mut().skip(range.start).take(range.len()).enumerate() {
                    line.is_matched = true;
                    line.begins.extend((offset == 0).then_some(number));
                }
            }
            Author { who: student::who(row), page: student::teachers_path(row), lines }
        };
        Self {
            lang,
            rank,
            title: sheet.title_of(&sheet.columns[*column], lang),
            likeness: if pair.identical {
                lang.word("similar-identical").into()
            } else {
                format!("{}%", pair.percent())
            },
            passages: pair.passages.len(),
            authors: [0, 1].map(author),
        }
    }

    pub fn path(&self) -> String {
        format!("report/pair-{}.html", self.rank)
    }
}
