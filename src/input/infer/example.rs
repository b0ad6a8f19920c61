//! A test's input as lines of words, and the places in it that could not be read.

use bstr::ByteSlice;

use crate::base::message::Message;
use crate::input::read::Cursor;

/// A line that is not blank, without the blanks at its end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub number: u32,
    /// How many words it has.
    pub width: u32,
}

pub struct Example<'a> {
    /// Its index among the inputs as they were given.
    pub test: usize,
    pub lines: Vec<Line<'a>>,
    /// The size without the blanks that an editor may add or remove.
    pub size: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub test: usize,
    pub line: u32,
}

/// Why no spec can be written.
pub struct Unread {
    pub place: Place,
    pub reason: Message,
}

impl<'a> Line<'a> {
    pub fn words(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        self.text.split(|byte| matches!(byte, b' ' | b'\t')).filter(|word| !word.is_empty())
    }
}

impl<'a> Example<'a> {
    pub fn new(test: usize, bytes: &'a [u8]) -> Self {
        let mut lines = Vec::new();
        for (text, number) in bytes.lines().zip(1..) {
            let line = Line { text: text.trim_ascii_end(), number, width: 0 };
            if !line.text.is_empty() {
                lines.push(Line { width: line.words().count() as u32, ..line });
            }
        }
        let size = lines.iter().map(|line| line.text.len() + 1).sum();
        Self { test, lines, size }
    }

    /// The place of the line with this index, or of the end.
    pub fn place(&self, index: usize) -> Place {
        let end = self.lines.last().map_or(1, |last| last.number + 1);
        Place { test: self.test, line: self.lines.get(index).map_or(end, |line| line.number) }
    }
}

/// The value of a word that the validator takes for an integer.
pub fn integer(word: &[u8]) -> Option<i64> {
    Cursor::new(word).integer()
}

/// Whether a word is a number in any notation.
pub fn is_number(word: &[u8]) -> bool {
    word.iter().any(u8::is_ascii_digit) && word.to_str().is_ok_and(|word| word.parse::<f64>().is_ok())
}
