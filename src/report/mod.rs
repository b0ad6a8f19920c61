//! Shows results: as text for a terminal or a pipe, and as JSON.

pub mod board;
pub mod class;
pub mod doctor;
pub mod folder;
mod gradebook;
mod pages;
pub mod problems;
pub mod progress;
pub mod run;
pub mod similar;
pub mod statement;
pub mod stress;
mod style;
pub mod themis_log;
pub mod wording;

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use self::style::{BAD, WARNING, fitted, lines_of_text};
use crate::base::fault::Result;

/// Prints on standard output, with colour only on a terminal. A reader that has left, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    quiet_pipe(anstream::stdout().lock().write_all(text.as_bytes()))
}

pub fn print_json(document: &impl Serialize) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let written = serde_json::to_writer(&mut out, document).map_err(io::Error::from);
    quiet_pipe(written.and_then(|()| writeln!(out)).and_then(|()| out.flush()))
}

fn quiet_pipe(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// A user's texts, one a line.
pub fn lines(texts: &[String]) -> String {
    texts.iter().map(|text| style::cell(text) + "\n").collect()
}

pub fn error(message: impl Display) {
    aside(format_args!("{BAD}error{BAD:#}: "), message);
}

pub fn warning(message: impl Display) {
    aside(format_args!("{WARNING}warning{WARNING:#}: "), message);
}

pub fn note(message: impl Display) {
    aside("note: ", message);
}

fn aside(label: impl Display, message: impl Display) {
    let text = format!("{label}{}", lines_of_text(&message.to_string()));
    let _ = writeln!(anstream::stderr(), "{}", fitted(&text, io::stderr()));
}
