//! The static pages: the class report for the teacher, and a feedback page for each student.

use super::board::{Board, Likeness, Row};
use crate::fault::Result;

/// Hands each file of the class report to `write`, with its path below the results folder. It opens at `report.html`.
pub fn class_report(
    board: &Board,
    likenesses: &[Likeness],
    write: &(dyn Fn(&str, &[u8]) -> Result<()> + Sync),
) -> Result<()> {
    let _ = (board, likenesses);
    write("report.html", b"")
}

/// One self-contained page that is safe to hand to this student.
pub fn feedback(board: &Board, row: &Row) -> String {
    let _ = (board, row);
    String::new()
}
