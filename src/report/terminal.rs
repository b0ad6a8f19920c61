//! Prints, in the terminal's language.

use std::io::{self, Write};
use std::sync::RwLock;

use serde::Serialize;

use super::progress;
use super::style::{BAD, WARNING, cell, fitted, lines_of_text};
use crate::base::fault::Result;
use crate::base::lang::Lang;
use crate::base::message::{ToMessage, msg};
use crate::base::notice::Notice;

/// A process has one terminal, so this is not handed from function to function.
static LANG: RwLock<Lang> = RwLock::new(Lang::En);

pub fn set_lang(lang: Lang) {
    *LANG.write().unwrap() = lang;
}

pub fn lang() -> Lang {
    *LANG.read().unwrap()
}

/// A message in the terminal's language, made harmless to a terminal.
pub fn worded(message: impl ToMessage) -> String {
    lines_of_text(&message.to_message().in_lang(lang()))
}

/// The same on one line, for a table.
pub fn worded_cell(message: impl ToMessage) -> String {
    cell(&message.to_message().in_lang(lang()))
}

/// Messages, one a line.
pub fn lines(messages: impl IntoIterator<Item = impl ToMessage>) -> String {
    messages.into_iter().map(|message| worded(message) + "\n").collect()
}

/// Prints on standard output, with colour only on a terminal. A reader that has left, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    progress::clear();
    quiet_pipe(anstream::stdout().lock().write_all(text.as_bytes()))
}

/// Prints the document if JSON is wanted, and the text otherwise.
pub fn show(as_json: bool, document: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
    if !as_json {
        return print(&text());
    }
    progress::clear();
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

pub fn error(message: impl ToMessage) {
    notify(Notice::Error(message.to_message()));
}

pub fn warning(message: impl ToMessage) {
    notify(Notice::Warning(message.to_message()));
}

pub fn note(message: impl ToMessage) {
    notify(Notice::Note(message.to_message()));
}

/// Prints on standard error.
/// A line in place of the progress bar, which a pipe does not get.
pub fn progress(step: crate::base::message::Message) {
    if !std::io::IsTerminal::is_terminal(&std::io::stderr()) {
        note(step);
    }
}

pub fn notify(notice: Notice) {
    let (style, label, message) = match notice {
        Notice::Error(message) => (BAD, msg!("label-error"), message),
        Notice::Warning(message) => (WARNING, msg!("label-warning"), message),
        Notice::Note(message) => (Default::default(), msg!("label-note"), message),
    };
    let text = fitted(&format!("{style}{}{style:#}: {}", worded(label), worded(message)), io::stderr());
    progress::hidden_during(|| drop(writeln!(anstream::stderr(), "{text}")));
}
