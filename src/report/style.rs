//! The colours, numbers and tables that all terminal output shares.

use std::io::Write;
use std::os::fd::AsFd;

use anstyle::{AnsiColor, Style};
use tabwriter::TabWriter;
use terminal_size::Width;
use textwrap::WordSplitter;

use crate::base::verdict::Verdict;
use crate::compare::printable;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const FAINT: Style = Style::new().dimmed();
pub const HEADING: Style = Style::new().bold();

pub fn verdict(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Ac => GOOD,
        Verdict::Partial => WARNING,
        Verdict::Skipped | Verdict::Missing => FAINT,
        Verdict::Error => AnsiColor::Magenta.on_default().bold(),
        _ => BAD,
    };
    format!("{style}{verdict}{style:#}")
}

pub fn painted(style: Style, text: String) -> String {
    format!("{style}{text}{style:#}")
}

/// A user's text, made harmless to a terminal.
pub fn lines_of_text(text: &str) -> String {
    printable(text.as_bytes())
}

/// A user's text, made harmless to a terminal and to a table.
pub fn cell(text: &str) -> String {
    lines_of_text(text).replace(['\n', '\t'], " ")
}

/// A [`cell`] of at most about `width` characters.
pub fn shortened(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some((end, _)) => cell(&text[..end]) + "...",
        None => cell(text),
    }
}

pub fn heading<T: AsRef<str>>(titles: impl IntoIterator<Item = T>) -> Vec<String> {
    titles.into_iter().map(|title| format!("{HEADING}{}{HEADING:#}", cell(title.as_ref()))).collect()
}

/// Aligns cells into columns.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = TabWriter::new(Vec::new()).ansi(true).minwidth(0);
    for row in rows {
        writeln!(writer, "{}", row.join("\t")).expect("writing to memory cannot fail");
    }
    let aligned = writer.into_inner().unwrap_or_default();
    let rows = String::from_utf8_lossy(&aligned).lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    if rows.is_empty() { rows } else { fitted(&rows, std::io::stdout()) + "\n" }
}

/// `None` for a pipe.
pub fn width_of(stream: impl AsFd) -> Option<usize> {
    terminal_size::terminal_size_of(stream).map(|(Width(width), _)| width.into())
}

/// Breaks the lines that are too long for a terminal between words, and indents what follows. A pipe gets them whole.
pub fn fitted(text: &str, stream: impl AsFd) -> String {
    let Some(width) = width_of(stream) else { return text.into() };
    let layout = textwrap::Options::new(width)
        .subsequent_indent("    ")
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    text.split('\n').map(|line| textwrap::fill(line, &layout)).collect::<Vec<_>>().join("\n")
}
