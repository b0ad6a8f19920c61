//! The layouts in which order matters: find where the two texts first differ, and say what each has there.

use std::io;

use super::describe;
use super::mismatch::{Content, Difference};
use super::number::{Number, Tolerance};
use super::rule::{Layout, Rule, is_space};
use super::source::{Source, common_prefix};
use super::stream::{HISTORY, Stream};

/// Compares two texts whose first `shared` raw bytes are the same, and no more.
pub(super) fn compare(
    rule: &Rule,
    output: &Source,
    answer: &Source,
    shared: u64,
) -> io::Result<Option<Difference>> {
    if rule.layout == Layout::Exact {
        let (expected, found) = (describe::text_at(answer, shared)?, describe::text_at(output, shared)?);
        return Ok(Some(Difference::Ordered { expected, found }));
    }

    // Resume at the last shared word, which may be a number that goes on differently.
    let word_end = answer.previous_word_end(shared)?;
    let start = answer.after_last(word_end.saturating_sub(HISTORY as u64)..word_end, is_space)?;
    let (mut ours, mut theirs) = (Stream::new(output, rule, start), Stream::new(answer, rule, start));
    skip_matching(&mut ours, &mut theirs, Tolerance::of(rule))?;
    if ours.ahead().is_empty() && theirs.ahead().is_empty() {
        return Ok(None);
    }

    let (ours_at_word, theirs_at_word) = (is_word(ours.ahead().first()), is_word(theirs.ahead().first()));
    let within_word = is_word(ours.behind().last()) && (ours_at_word || theirs_at_word);
    let spot = |source: &Source, stream: &Stream| {
        let offset = stream.raw_offset(0)?;
        if within_word && !is_word(stream.ahead().first()) {
            describe::word_at(source, source.previous_word_end(offset)?)
        } else if within_word || (ours_at_word && theirs_at_word) {
            describe::word_at(source, offset)
        } else if rule.keeps_spacing() {
            describe::text_at(source, offset)
        } else {
            describe::next_from(source, offset)
        }
    };
    let (mut expected, mut found) = (spot(answer, &theirs)?, spot(output, &ours)?);
    // Final blank lines do not count, so what is wrong after one text ends is the other's next word.
    match (&expected.content, &found.content) {
        (Content::End, Content::End) => return Ok(None),
        (Content::End, Content::LineEnd) => found = describe::word_after(output, found)?,
        (Content::LineEnd, Content::End) => expected = describe::word_after(answer, expected)?,
        _ => {}
    }
    Ok(Some(Difference::Ordered { expected, found }))
}

fn is_word(byte: Option<&u8>) -> bool {
    byte.is_some_and(|&byte| !is_space(byte))
}

/// Moves both cursors to the first difference that the tolerance does not allow, or to the end of a text.
fn skip_matching(output: &mut Stream, answer: &mut Stream, tolerance: Option<Tolerance>) -> io::Result<()> {
    loop {
        output.fill(1)?;
        answer.fill(1)?;
        let same = common_prefix(output.ahead(), answer.ahead());
        output.advance(same);
        answer.advance(same);
        if same > 0 && (output.ahead().is_empty() || answer.ahead().is_empty()) {
            continue;
        }
        match &tolerance {
            Some(tolerance) if skip_close_numbers(output, answer, tolerance)? => {}
            _ => return Ok(()),
        }
    }
}

/// Moves past the words in which the cursors stand, if they are numbers that are close enough.
#[inline]
fn skip_close_numbers(output: &mut Stream, answer: &mut Stream, tolerance: &Tolerance) -> io::Result<bool> {
    if !is_word(output.ahead().first()) && !is_word(answer.ahead().first()) {
        return Ok(false);
    }
    output.fill(HISTORY)?;
    answer.fill(HISTORY)?;
    let back = output.behind().iter().rev().take_while(|&&byte| !is_space(byte)).count();
    match (Number::parse(output.ahead_from(back)), Number::parse(answer.ahead_from(back))) {
        (Some((found, found_len)), Some((expected, expected_len))) if tolerance.allows(found, expected) => {
            output.advance(found_len - back);
            answer.advance(expected_len - back);
            Ok(true)
        }
        _ => Ok(false),
    }
}
