//! What `judge doctor` says of the machine.

use super::style::{BAD, FAINT, GOOD, cell, heading, painted, table};
use super::terminal::{worded, worded_cell};
use crate::base::message::msg;
use crate::grading::{Checkup, LanguageCheck};

pub fn checkup(checkup: &Checkup) -> String {
    let sandbox = match checkup.sandbox {
        Some(mode) => worded(msg!("doctor-mode", mode = mode.to_string())),
        None => painted(BAD, worded(msg!("doctor-none"))),
    };
    let facts = [
        (msg!("doctor-machine"), cell(&checkup.machine)),
        (msg!("doctor-sandbox"), sandbox),
        (msg!("doctor-cache"), cell(&checkup.cache)),
    ];
    let row = |language: &LanguageCheck| {
        let state = match (&language.version, language.works) {
            (None, _) => painted(FAINT, worded(msg!("doctor-missing"))),
            (_, None) => worded(msg!("doctor-not-tried")),
            (_, Some(true)) => painted(GOOD, worded(msg!("doctor-works"))),
            (_, Some(false)) => painted(BAD, worded(msg!("doctor-fails"))),
        };
        let detail = language.version.as_deref().map_or_else(|| worded_cell(&language.install), cell);
        vec![cell(&language.name), cell(&language.extensions.join(" ")), state, detail]
    };
    let header = heading(
        [msg!("doctor-language"), msg!("doctor-extensions"), msg!("doctor-trial"), msg!("doctor-version")]
            .map(worded),
    );
    let languages = table([header].into_iter().chain(checkup.languages.iter().map(row)));
    format!("{}\n{languages}", table(facts.map(|(name, value)| vec![worded(name), value])))
}
