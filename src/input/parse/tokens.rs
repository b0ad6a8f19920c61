//! Splits one line of a spec into tokens, and steps through them.

use std::ops::Range;

use crate::base::message::{Message, msg};

/// A mistake in a spec or in constraints, at a range of its bytes.
#[derive(Debug)]
pub struct Mistake {
    pub span: Range<usize>,
    pub message: Message,
}

pub type Parsed<T> = Result<T, Mistake>;

const MOST_TOKENS: usize = 1000;
const SYMBOLS: [&str; 22] = [
    "..", "<=", ">=", "==", "!=", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", "{", "}",
    ",", ":",
];

pub fn mistake<T>(span: Range<usize>, message: Message) -> Parsed<T> {
    Err(Mistake { span, message })
}

/// The size of the digits and colons that `text` starts with, if a colon stands between digits.
fn time_size(text: &str) -> Option<usize> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != ':').unwrap_or(text.len());
    let time = text[..end].trim_end_matches(':');
    time.contains(':').then_some(time.len())
}

#[derive(Clone)]
pub struct Tokens<'a> {
    source: &'a str,
    spans: Vec<Range<usize>>,
    pub position: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str, line: Range<usize>) -> Parsed<Self> {
        let (mut spans, mut at) = (Vec::new(), line.start);
        loop {
            let rest = source[at..line.end].trim_start();
            at = line.end - rest.len();
            let Some(first) = rest.chars().next().filter(|&first| first != '#') else {
                return Ok(Self { source, spans, position: 0 });
            };
            let word =
                |text: &str| text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
            let size = match first {
                '"' | '\'' => match rest[1..].find(first) {
                    Some(inside) => inside + 2,
                    None => return mistake(at..line.end, msg!("spec-open-quote")),
                },
                '0'..='9' if let Some(size) = time_size(rest) => size,
                '0'..='9' => match rest[word(rest)..].strip_prefix('.') {
                    Some(fraction) if fraction.starts_with(|c: char| c.is_ascii_digit()) => {
                        word(rest) + 1 + word(fraction)
                    }
                    _ => word(rest),
                },
                _ if word(rest) > 0 => word(rest),
                _ => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                    Some(symbol) => symbol.len(),
                    None => {
                        let character = first.escape_debug().to_string();
                        return mistake(at..at + first.len_utf8(), msg!("spec-odd-character", character));
                    }
                },
            };
            if spans.len() == MOST_TOKENS {
                return mistake(at..at + size, msg!("spec-too-many-tokens", most = MOST_TOKENS));
            }
            spans.push(at..at + size);
            at += size;
        }
    }

    /// The next token; empty at the end of the line.
    pub fn peek(&self) -> &'a str {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> &'a str {
        self.spans.get(self.position + distance).map_or("", |span| &self.source[span.clone()])
    }

    pub fn span(&self) -> Range<usize> {
        let end = self.spans.last().map_or(0, |last| last.end);
        self.spans.get(self.position).cloned().unwrap_or(end..end)
    }

    /// From the token at `start` to the last one taken.
    pub fn span_from(&self, start: usize) -> Range<usize> {
        self.spans[start].start..self.spans[self.position - 1].end
    }

    pub fn text_from(&self, start: usize) -> &'a str {
        &self.source[self.span_from(start)]
    }

    pub fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.position += usize::from(!token.is_empty());
        token
    }

    /// Takes the next token if it is `token`, and returns whether it was.
    pub fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && !self.take().is_empty()
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { self.expected(Message::text(format_args!("`{token}`"))) }
    }

    /// The mistake that the next token is not what is `wanted`.
    pub fn expected<T>(&self, wanted: Message) -> Parsed<T> {
        match self.peek() {
            "" => mistake(self.span(), msg!("spec-line-ends", wanted)),
            found => {
                let hint = match found {
                    "*" => msg!("spec-hint-power"),
                    "/" => msg!("spec-hint-comment"),
                    "[" | "<=" | "<" => msg!("spec-hint-range"),
                    "and" => msg!("spec-hint-and"),
                    _ if found.starts_with('"') => msg!("spec-hint-string"),
                    _ => Message::default(),
                };
                mistake(self.span(), msg!("spec-expected", wanted, found, hint))
            }
        }
    }

    /// Whether the next token is the `000` of a number such as `100,000`.
    pub fn at_thousands(&self) -> bool {
        let before = self.source[..self.span().start].strip_suffix(',').unwrap_or_default();
        self.peek().len() == 3
            && self.peek().parse::<u16>().is_ok()
            && before.ends_with(|c: char| c.is_ascii_digit())
    }

    pub fn at_name(&self) -> bool {
        self.peek().starts_with(|c: char| c.is_alphabetic() || c == '_')
    }

    /// The inside of the next token, if it is in quotes.
    pub fn quoted(&mut self) -> Option<&'a str> {
        if !self.peek().starts_with(['"', '\'']) {
            return None;
        }
        let token = self.take();
        Some(&token[1..token.len() - 1])
    }

    /// A fixed word of the input: in quotes, a bare word, or a number with its sign.
    pub fn word(&mut self) -> Parsed<String> {
        let span = self.span();
        match self.quoted() {
            Some(word) if word.is_empty() || word.contains(char::is_whitespace) => {
                mistake(span, msg!("spec-not-one-word"))
            }
            Some(word) => Ok(word.into()),
            None => {
                let sign = if self.eat("-") { "-" } else { "" };
                if !self.peek().starts_with(char::is_alphanumeric) {
                    return self.expected(msg!("spec-wanted-word"));
                }
                Ok(format!("{sign}{}", self.take()))
            }
        }
    }
}
