//! Splits C and C++ into tokens, so that nothing in a comment or a literal is taken for code.

use std::ops::Range;

use bstr::ByteSlice;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    /// A string literal, with its quotes.
    Text,
    /// What follows `#include`, with its quotes or angle brackets.
    Header,
    /// A number, a character literal or one sign.
    Other,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a [u8],
    pub start: usize,
    /// Whether it stands on a line of the preprocessor.
    pub in_directive: bool,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text.as_bytes()
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// A header's name or a string's contents.
    pub fn inside(&self) -> &[u8] {
        self.text.get(1..self.text.len() - 1).unwrap_or_default()
    }
}

/// Stands for the neighbour of the first token and of the last.
const NOTHING: Token = Token { kind: Kind::Other, text: b";", start: 0, in_directive: false };

/// The token that is `distance` places after the one at `index`.
pub fn near<'a>(tokens: &[Token<'a>], index: usize, distance: isize) -> Token<'a> {
    index.checked_add_signed(distance).and_then(|index| tokens.get(index)).copied().unwrap_or(NOTHING)
}

pub fn tokens(source: &[u8]) -> Vec<Token<'_>> {
    let (mut tokens, mut start, mut in_directive) = (Vec::<Token>::new(), 0, false);
    while let rest @ [first, ..] = &source[start..] {
        let after_include = in_directive && tokens.last().is_some_and(|last| last.is("include"));
        let (kind, length) = match rest {
            [b'\\', b'\n', ..] => (None, 2),
            [b'/', b'/', ..] => (None, line_length(rest)),
            [b'/', b'*', inside @ ..] => (None, inside.find("*/").map_or(rest.len(), |end| end + 4)),
            _ if first.is_ascii_whitespace() => (None, 1),
            [b'<' | b'"', inside @ ..] if after_include => {
                (Some(Kind::Header), inside.find_byteset(">\"\n").map_or(rest.len(), |end| end + 2))
            }
            [b'"', ..] => (Some(Kind::Text), quoted_length(rest)),
            [b'\'', ..] => (Some(Kind::Other), quoted_length(rest)),
            [b'0'..=b'9', ..] => {
                (Some(Kind::Other), run_length(rest, |c| is_letter(c) || b".'".contains(&c)))
            }
            _ if is_letter(*first) => {
                let word = run_length(rest, is_letter);
                raw_length(rest, word).map_or((Some(Kind::Word), word), |raw| (Some(Kind::Text), raw))
            }
            _ => (Some(Kind::Other), 1),
        };
        in_directive = *first == b'#' || in_directive && *first != b'\n';
        tokens.extend(kind.map(|kind| Token { kind, text: &rest[..length], start, in_directive }));
        start += length;
    }
    tokens
}

/// The source with some ranges replaced. They are in order, and do not overlap.
pub fn edited(source: &[u8], edits: impl IntoIterator<Item = (Range<usize>, Vec<u8>)>) -> Vec<u8> {
    let (mut text, mut copied) = (Vec::with_capacity(source.len()), 0);
    for (range, replacement) in edits {
        text.extend_from_slice(&source[copied..range.start]);
        text.extend(replacement);
        copied = range.end;
    }
    text.extend_from_slice(&source[copied..]);
    text
}

fn is_letter(c: u8) -> bool {
    c.is_ascii_alphanumeric() || c == b'_' || c == b'$' || !c.is_ascii()
}

fn run_length(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&c| belongs(c)).count()
}

/// Up to the first line break that no backslash joins.
fn line_length(text: &[u8]) -> usize {
    text.find_iter("\n").find(|&end| !text[..end].ends_with(b"\\")).unwrap_or(text.len())
}

/// An open quote ends with its line, as it does in text that `#if 0` leaves out.
fn quoted_length(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&c) = text.get(at) {
        match c {
            b'\n' => return at,
            b'\\' => at += 2,
            _ if c == text[0] => return at + 1,
            _ => at += 1,
        }
    }
    text.len()
}

/// The length of a literal such as `R"x(...)x"`, if the word that starts `text` opens one.
fn raw_length(text: &[u8], word: usize) -> Option<usize> {
    let (b"R" | b"LR" | b"uR" | b"UR" | b"u8R", [b'"', rest @ ..]) = text.split_at(word) else { return None };
    let delimiter = &rest[..rest.iter().take(17).position(|&c| c == b'(')?];
    let close = [b")", delimiter, b"\""].concat();
    Some(rest.find(&close).map_or(text.len(), |end| word + 1 + end + close.len()))
}
