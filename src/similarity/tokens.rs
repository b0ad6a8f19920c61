//! Reduces a source to what renaming, comments and layout cannot change. It need not compile.

use foldhash::HashMap;
use memchr::{memchr, memchr_iter, memchr2, memmem};

use super::syntax::Syntax;

// Kinds below 256 are punctuation, by its byte.
const NAME: u16 = 256;
const NUMBER: u16 = 257;
const STRING: u16 = 258;
const TYPE: u16 = 259;
const NOISE: u16 = 260;
const IMPORT: u16 = 261;
const FIRST_KEYWORD: u16 = 262;

pub struct Token {
    pub kind: u16,
    /// For a name, how many tokens ago it was last used; 0 if it was not, or long ago.
    pub last_use: u16,
    /// Counted from 0.
    pub line: u32,
}

pub fn tokens(text: &str, syntax: &Syntax) -> Vec<Token> {
    let lower_case = syntax.is_pascal.then(|| text.to_ascii_lowercase());
    let mut rest = lower_case.as_deref().unwrap_or(text).as_bytes();
    let words = words(syntax);
    let mut uses: HashMap<&[u8], usize> = HashMap::default();
    let (mut tokens, mut line) = (Vec::<Token>::new(), 0);
    while !rest.is_empty() {
        let (mut kind, mut length) = next(rest, syntax);
        let mut last_use = 0;
        if kind == NAME {
            kind = words.get(&rest[..length]).copied().unwrap_or(NAME);
        }
        let previous = tokens.last();
        let starts_line = previous.is_none_or(|token| token.line < line);
        match kind {
            NAME => last_use = uses.insert(&rest[..length], tokens.len()).map_or(0, |at| tokens.len() - at),
            IMPORT => (kind, length) = (NOISE, memchr2(b'\n', b';', rest).unwrap_or(rest.len())),
            // A docstring is a comment.
            STRING if starts_line && syntax.family == "python" && is_triple(rest) => kind = NOISE,
            // `long long` is one type, and a row of numbers is one number.
            TYPE | NUMBER if previous.is_some_and(|token| token.kind == kind) => kind = NOISE,
            _ => {}
        }
        if kind != NOISE {
            tokens.push(Token { kind, last_use: last_use.try_into().unwrap_or(0), line });
        }
        line += memchr_iter(b'\n', &rest[..length]).count() as u32;
        rest = &rest[length..];
    }
    tokens
}

fn words(syntax: &Syntax) -> HashMap<&'static [u8], u16> {
    let groups = [(syntax.types, TYPE), (syntax.noise, NOISE), (syntax.imports, IMPORT)];
    let grouped =
        groups.into_iter().flat_map(|(list, kind)| list.split_whitespace().map(move |word| (word, kind)));
    let keywords = syntax.keywords.split_whitespace().zip(FIRST_KEYWORD..);
    grouped.chain(keywords).map(|(word, kind)| (word.as_bytes(), kind)).collect()
}

fn is_triple(rest: &[u8]) -> bool {
    rest.starts_with(b"\"\"\"") || rest.starts_with(b"'''")
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// The kind and the length, never 0, of what `rest` starts with. Every word is a `NAME` here.
fn next(rest: &[u8], syntax: &Syntax) -> (u16, usize) {
    let span = |belongs: fn(u8) -> bool| rest.iter().take_while(|&&byte| belongs(byte)).count();
    let starts = |text: &str| rest.starts_with(text.as_bytes());
    let first = rest[0];
    if first <= b' ' {
        return (NOISE, span(|byte| byte <= b' '));
    }
    if first.is_ascii_digit() {
        return (NUMBER, span(|byte| is_in_word(byte) || byte == b'\''));
    }
    if is_in_word(first) {
        return (NAME, span(is_in_word));
    }
    if syntax.line_comments.iter().any(|open| starts(open)) {
        return (NOISE, memchr(b'\n', rest).unwrap_or(rest.len()));
    }
    if let Some((open, close)) = syntax.block_comments.iter().find(|(open, _)| starts(open)) {
        let inside = memmem::find(&rest[open.len()..], close.as_bytes());
        return (NOISE, inside.map_or(rest.len(), |inside| open.len() + inside + close.len()));
    }
    if let Some(quote) = syntax.long_quotes.iter().find(|quote| starts(quote)) {
        return (STRING, string(rest, quote.as_bytes(), true, syntax));
    }
    match rest {
        // A lifetime or a label, which no quote closes.
        [b'\'', b'a'..=b'z' | b'_', after, ..] if syntax.family == "rust" && *after != b'\'' => (NOISE, 1),
        [b'"' | b'\'', ..] => (STRING, string(rest, &rest[..1], false, syntax)),
        [b':', b':', ..] => (NOISE, 2),
        // Braces round one statement, and the mark between two, are a matter of taste.
        [b'{' | b'}' | b';' | b',' | b'#' | b'\\', ..] => (NOISE, 1),
        _ => (first.into(), 1),
    }
}

/// A short string that is never closed ends with its line, so that it cannot swallow the program.
fn string(rest: &[u8], quote: &[u8], is_long: bool, syntax: &Syntax) -> usize {
    let mut at = quote.len();
    while at < rest.len() {
        match rest[at] {
            b'\\' if !syntax.is_pascal => at += 2,
            b'\n' if !is_long => return at,
            _ if rest[at..].starts_with(quote) => return at + quote.len(),
            _ => at += 1,
        }
    }
    rest.len()
}
