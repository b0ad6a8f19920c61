//! A mark as every page shows it.

use serde::Serialize;

use super::verdicts::Look;
use crate::base::verdict::Verdict;
use crate::report::board::{Board, Cell, Row};
use crate::report::style::{cell, points};

#[derive(Serialize)]
pub struct Mark {
    /// What it sorts by; `None` where there is no mark.
    pub score: Option<f64>,
    /// The points, or in words why there are none.
    pub text: String,
    /// A class of `marks.css`.
    pub tone: &'static str,
    /// The change and its reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub appeal: Option<String>,
}

impl Mark {
    pub fn of_cell(board: &Board, marked: &Cell) -> Self {
        let (graded, score) = (marked.graded, marked.score);
        let is_untested = matches!(graded.verdict, Verdict::Missing | Verdict::Ce | Verdict::Error);
        let look = Look::of(board.lang, graded.verdict);
        let (text, tone) = match score {
            _ if is_untested && marked.appeal.is_none() => (look.words.into(), look.tone),
            Some(score) if score >= graded.max_score => (points(score), "good"),
            Some(score) if score > 0.0 => (points(score), "part"),
            _ => (points(score), "bad"),
        };
        Self { score, text, tone, appeal: board.appeal(marked).as_deref().map(cell) }
    }

    /// The total, and then the scaled total if there is a scale.
    pub fn totals(board: &Board, row: &Row) -> Vec<Self> {
        let mark = |score: Option<f64>| {
            let (text, tone) = match score {
                Some(score) => (points(score), ""),
                None if row.is_absent() => (board.lang.pick("Absent", "Vắng").into(), "none"),
                None => (board.lang.verdict(Verdict::Error).into(), "fault"),
            };
            Self { score, text, tone, appeal: None }
        };
        [row.total].into_iter().chain(board.scale.map(|_| row.scaled)).map(mark).collect()
    }
}

/// What each of [`Mark::totals`] is called, and what it is out of.
pub fn total_headings(board: &Board) -> Vec<(&'static str, String)> {
    let scaled = board.scale.map(|scale| (board.lang.pick("Scaled", "Quy đổi"), points(scale)));
    [(board.lang.pick("Total", "Tổng điểm"), points(board.max_total))].into_iter().chain(scaled).collect()
}
