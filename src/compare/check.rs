//! Checks an output, choosing the comparison that its rule needs.

use std::io;

use super::mismatch::Mismatch;
use super::rule::Rule;
use super::source::{Source, Text};
use super::{ordered, unordered};

/// Compares `output` with `answer`. `None` means that it is accepted.
///
/// Memory is constant, except that explaining an unordered rejection takes up to 40 bytes for each item of
/// the answer.
pub fn check(rule: &Rule, output: Text, answer: Text) -> io::Result<Option<Mismatch>> {
    check_sources(rule, &Source::open(output, rule)?, &Source::open(answer, rule)?)
}

pub(super) fn check_sources(rule: &Rule, output: &Source, answer: &Source) -> io::Result<Option<Mismatch>> {
    let Some(shared) = output.first_difference(answer)? else { return Ok(None) };
    let difference = if rule.layout.is_unordered() {
        unordered::compare(rule, output, answer)?
    } else {
        ordered::compare(rule, output, answer, shared)?
    };
    let Some(difference) = difference else { return Ok(None) };
    let output_is_empty =
        if rule.keeps_spacing() { output.len() == 0 } else { output.next_word(0)?.is_none() };
    Ok(Some(Mismatch { output_is_empty, difference }))
}
