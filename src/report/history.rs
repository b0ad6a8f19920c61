//! The entries of a ledger, as a table.

use super::style::{FAINT, cell, heading, table};
use super::terminal::{worded, worded_cell};
use crate::base::message::msg;
use crate::course::history::Line;

pub fn listing(lines: &[Line]) -> String {
    let zone = jiff::tz::TimeZone::system();
    let row = |line: &Line| {
        let time =
            jiff::Timestamp::from_second(line.unix_time).unwrap_or_default().to_zoned_datetime(zone.clone());
        let mut cells = vec![line.number.to_string(), time.strftime("%F %R").to_string()];
        cells.extend(
            [&line.round, &line.student, &line.problem].map(|text| cell(text.as_deref().unwrap_or_default())),
        );
        cells.push(if line.undone {
            format!("{FAINT}{}{FAINT:#}", worded_cell(msg!("taken-back", what = line.text)))
        } else {
            worded_cell(&line.text)
        });
        cells
    };
    let headings = [
        msg!("heading-entry"),
        msg!("heading-when"),
        msg!("heading-round"),
        msg!("heading-student"),
        msg!("heading-problem"),
        msg!("heading-what"),
    ];
    table([heading(headings.map(worded))].into_iter().chain(lines.iter().map(row)))
}
