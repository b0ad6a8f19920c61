//! The static pages: the class report for the teacher, and a feedback page for each student.
//!
//! `report.html` holds only the overview, so that it stays quick for a large class. Sources and reasons are in a
//! page for each student and for each similar pair, below `report/`.

pub mod escape;
mod mark;
mod overview;
mod pair;
mod statistics;
mod student;
mod submission;
mod verdicts;

use askama::Template;
use rayon::prelude::*;

use self::overview::Overview;
use self::pair::PairPage;
use self::student::StudentPage;
use self::submission::Reader;
use super::board::{Board, Likeness, Row};
use crate::base::fault::Result;

/// Pairs grow with the square of a class that copies, and nobody reads past this many.
const MOST_PAIRS: usize = 500;

/// Hands each file of the class report to `write`, with its path below the results folder. It opens at `report.html`.
pub fn class_report(
    board: &Board,
    likenesses: &[Likeness],
    write: &(dyn Fn(&str, String) -> Result<()> + Sync),
) -> Result<()> {
    let shown = likenesses.iter().take(MOST_PAIRS).enumerate();
    let pairs: Vec<_> = shown.map(|(index, likeness)| PairPage::new(board, index + 1, likeness)).collect();
    write("report.html", render(&Overview::new(board, &pairs, likenesses.len())))?;
    pairs.par_iter().try_for_each(|pair| write(&pair.path(), render(pair)))?;
    board.rows.par_iter().enumerate().filter(|(_, row)| !row.is_absent()).try_for_each(|(index, row)| {
        write(&student::path(index), render(&StudentPage::new(board, row, Reader::Teacher)))
    })
}

/// One self-contained page that is safe to hand to this student.
pub fn feedback(board: &Board, row: &Row) -> String {
    render(&StudentPage::new(board, row, Reader::Student))
}

fn render(page: &impl Template) -> String {
    page.render().expect("writing to memory cannot fail")
}
