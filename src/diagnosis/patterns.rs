//! Recognises the messages of compilers and runtimes, and takes the values out of them.

use crate::base::message::Message;
use crate::grading::DiagnosisKind;

/// A longer value is cut, since a program can put anything into a message.
const LONGEST_FIELD: usize = 80;

/// Patterns, the kind of mistake that each shows, and its wording from the pattern's fields.
pub type Rule = (&'static [&'static str], DiagnosisKind, fn(&[&str]) -> Message);

/// What stands for each `{}` of `pattern`, if `text` starts like it. A closing `{}` takes the rest of the line.
pub fn fields<'a>(text: &'a str, pattern: &str) -> Option<Vec<&'a str>> {
    let mut pieces = pattern.split("{}");
    let (mut rest, mut found) = (text.strip_prefix(pieces.next()?)?, Vec::new());
    for piece in pieces {
        let (field, after) =
            if piece.is_empty() { (rest.lines().next()?, "") } else { rest.split_once(piece)? };
        found.push(&field[..field.floor_char_boundary(LONGEST_FIELD)]);
        rest = after;
    }
    Some(found)
}

/// The same, wherever in `text` the pattern starts last.
pub fn last_fields<'a>(text: &'a str, pattern: &str) -> Option<Vec<&'a str>> {
    fields(&text[text.rfind(pattern.split("{}").next()?)?..], pattern)
}

/// What the first rule that fits the start of `text` says.
pub fn apply(rules: &[Rule], text: &str) -> Option<(DiagnosisKind, Message)> {
    rules.iter().find_map(|(patterns, kind, wording)| {
        Some((*kind, wording(&patterns.iter().find_map(|pattern| fields(text, pattern))?)))
    })
}

/// GCC's quotation marks depend on the locale.
pub fn with_plain_quotes(text: &str) -> String {
    text.replace(['‘', '’'], "'")
}

#[test]
fn fields_are_the_shortest_texts_that_fit() {
    assert_eq!(fields("index 5 of 'a' of 'b'", "index {} of '{}'"), Some(vec!["5", "a"]));
    assert_eq!(fields("a: b c\nd", "a: {}"), Some(vec!["b c"]));
    assert_eq!(fields("an index 5", "index {}"), None);
    assert_eq!(last_fields("at 1; at 2;", "at {};"), Some(vec!["2"]));
}
