//! Words what testlib and its standard checkers say, which is always English, in the reader's language.

use crate::base::lang::Lang;
use crate::base::message::{Message, ToMessage, msg};

/// A reason in this language. What a checker's author wrote stays as it is.
pub fn worded_reason(reason: &Message, lang: Lang) -> String {
    let said = reason.in_lang(lang);
    if lang == Lang::En {
        return said;
    }
    let outcomes = ["wrong answer ", "wrong output format ", "unexpected eof "];
    match outcomes.iter().find_map(|outcome| said.strip_prefix(outcome)) {
        Some(rest) => standard(rest).unwrap_or_else(|| rest.to_message()).in_lang(lang),
        None => said,
    }
}

fn standard(said: &str) -> Option<Message> {
    let fits = |pattern| gaps(said, pattern);
    if let Some([place, items, expected, found, _]) =
        fits("* * differ - expected: '*', found: '*'*").as_deref()
    {
        let number: usize = place.trim_end_matches(char::is_alphabetic).parse().ok()?;
        return Some(match *items {
            "lines" => msg!("testlib-line-differs", number, expected, found),
            _ => msg!("testlib-word-differs", number, expected, found),
        });
    }
    let unlike = ["expected *, found *", "expected '*', found '*'"].into_iter().rev().find_map(fits);
    if let Some([expected, found]) = unlike.as_deref() {
        return Some(msg!("testlib-differs", expected, found));
    }
    if let Some([_, found]) = fits("Expected *, but \"*\" found").as_deref() {
        return Some(msg!("testlib-not-a-number", found));
    }
    if let Some([found]) = fits("YES or NO expected, but * found").as_deref() {
        return Some(msg!("testlib-differs", expected = "YES / NO", found));
    }
    let starts = |starts: &[&str]| starts.iter().any(|start| said.starts_with(start));
    if starts(&["Unexpected end of file", "Unexpected EOF", "Answer contains longer"]) {
        return Some(msg!("testlib-too-short"));
    }
    starts(&["Extra information", "Participant output contains extra", "Output contains longer"])
        .then(|| msg!("testlib-too-long"))
}

/// What stands for each `*` of the pattern, if the text fits it.
fn gaps<'a>(text: &'a str, pattern: &str) -> Option<Vec<&'a str>> {
    let mut pieces = pattern.split('*');
    let (mut rest, mut gaps) = (text.strip_prefix(pieces.next()?)?, Vec::new());
    for piece in pieces {
        let (gap, after) = if piece.is_empty() { (rest, "") } else { rest.split_once(piece)? };
        gaps.push(gap);
        rest = after;
    }
    rest.is_empty().then_some(gaps)
}
