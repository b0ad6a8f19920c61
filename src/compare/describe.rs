//! Turning a raw offset into a line number and an excerpt.

use std::io;
use std::ops::Range;

use super::excerpt;
use super::mismatch::{Content, Place, Spot};
use super::rule::{is_line_end, is_space};
use super::source::Source;

/// The characters of an excerpt in a message.
const WIDTH: usize = 40;

/// How far from its focus an excerpt can reach, in bytes.
const REACH: u64 = excerpt::reach(WIDTH);

/// The word that contains `offset` or ends there.
pub(super) fn word_at(source: &Source, offset: u64) -> io::Result<Spot> {
    let start = source.after_last(offset.saturating_sub(REACH)..offset, is_space)?;
    let end = source.find(offset..offset + REACH, is_space)?.unwrap_or(offset + REACH);
    let place = Place { offset, ..place(source, start)? };
    Ok(Spot { place, content: Content::Text(quote(source, start..end, offset)?) })
}

/// The line round `offset`, with its spacing and its line end.
pub(super) fn text_at(source: &Source, offset: u64) -> io::Result<Spot> {
    // The LF of a CRLF is shown with the line that it ends.
    let anchor = offset - u64::from(source.to_vec(offset.saturating_sub(1)..offset + 1)? == b"\r\n");
    let start = source.after_last(anchor.saturating_sub(REACH)..anchor, is_line_end)?;
    let end = source.find(offset..offset + REACH, |byte| byte == b'\n')?.map_or(offset + REACH, |at| at + 1);
    let content =
        if start == source.len() { Content::End } else { Content::Text(quote(source, start..end, offset)?) };
    Ok(Spot { place: Place { offset, word: None, ..place(source, anchor)? }, content })
}

/// What comes at `offset`, where a word starts or a line or the text ends.
pub(super) fn next_from(source: &Source, offset: u64) -> io::Result<Spot> {
    let (offset, content) = match source.next_word(offset)? {
        Some(word) if word == offset => return word_at(source, offset),
        Some(_) => (offset, Content::LineEnd),
        None => (source.previous_word_end(offset)?, Content::End),
    };
    Ok(Spot { place: Place { word: None, ..place(source, offset)? }, content })
}

/// The first word after `spot`, or else `spot`.
pub(super) fn word_after(source: &Source, spot: Spot) -> io::Result<Spot> {
    source.next_word(spot.place.offset)?.map_or(Ok(spot), |word| word_at(source, word))
}

fn place(source: &Source, offset: u64) -> io::Result<Place> {
    let line = 1 + lines_ended(source, 0..offset)?;
    let starts_word = |previous, byte| is_space(previous) & !is_space(byte);
    let word = source.count(source.line_start(offset)?..offset + 1, starts_word)?;
    Ok(Place { offset, line, word: Some(word) })
}

pub(super) fn lines_ended(source: &Source, range: Range<u64>) -> io::Result<u64> {
    source.count(range, |previous, byte| (byte == b'\r') | ((byte == b'\n') & (previous != b'\r')))
}

/// The part of `range` round the offset `focus`, for a message.
pub(super) fn quote(source: &Source, range: Range<u64>, focus: u64) -> io::Result<String> {
    let start = range.start.max(focus.saturating_sub(REACH));
    let bytes = source.to_vec(start..range.end.min(focus + REACH))?;
    Ok(excerpt::around(&bytes, (focus - start) as usize, WIDTH))
}
