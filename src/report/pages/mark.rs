//! A mark as every page shows it.

use serde::Serialize;

use super::verdicts::Look;
use crate::base::lang::Lang;
use crate::base::units::points;
use crate::base::verdict::Verdict;
use crate::course::{Cell, Column, MarkSheet, Row};
use crate::report::style::cell;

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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Mark {
    pub fn of_cell(column: &Column, own: &Cell, lang: Lang) -> Self {
        let (verdict, score) = (own.evaluation.verdict, own.score);
        let is_untested = matches!(verdict, Verdict::Missing | Verdict::Ce | Verdict::Error);
        let look = Look::of(lang, verdict);
        let (text, tone) = match score {
            _ if is_untested && own.appeal.is_none() => (look.words.clone(), look.tone),
            Some(score) if score >= column.max_score => (points(score), "good"),
            Some(score) if score > 0.0 => (points(score), "part"),
            _ => (points(score), "bad"),
        };
        let appeal = own.appeal.as_ref().map(|appeal| cell(&appeal.note.in_lang(lang)));
        Self {
            score,
            text,
            tone,
            appeal,
            notes: own.notes.iter().map(|note| cell(&note.in_lang(lang))).collect(),
        }
    }

    /// Each round's total if there are several, the total, and the scaled total if there is a scale.
    pub fn totals(sheet: &MarkSheet, row: &Row, lang: Lang) -> Vec<Self> {
        let mark = |score: Option<f64>| {
            let (text, tone) = match score {
                Some(score) => (points(score), ""),
                None if row.is_absent() => (lang.word("page-absent").into(), "none"),
                None => (Look::of(lang, Verdict::Error).words.clone(), "fault"),
            };
            Self { score, text, tone, appeal: None, notes: Vec::new() }
        };
        let rounds = if sheet.rounds.len() > 1 { &row.round_totals[..] } else { &[] };
        rounds.iter().copied().chain([row.total]).chain(sheet.scale.map(|_| row.scaled)).map(mark).collect()
    }
}

/// What each of [`Mark::totals`] is called, and what it is out of.
pub fn total_headings(sheet: &MarkSheet, lang: Lang) -> Vec<(String, String)> {
    let mut headings = Vec::new();
    if sheet.rounds.len() > 1 {
        let most = |round| {
            sheet
                .columns
                .iter()
                .filter(|column| column.round == round)
                .map(|column| column.max_score)
                .sum::<f64>()
        };
        headings.extend(
            sheet.round_headings().into_iter().enumerate().map(|(round, name)| (name, points(most(round)))),
        );
    }
    headings.push((lang.word("page-total").into(), points(sheet.max_total)));
    headings.extend(sheet.scale.map(|scale| (lang.word("page-scaled").into(), points(scale))));
    headings
}
