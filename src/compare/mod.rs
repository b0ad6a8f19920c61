//! The built-in checkers, which hold a program's output against the answer.
//!
//! Both texts are streamed, and a check goes no further than it must:
//!
//! 1. The raw bytes are compared, since most right outputs are identical to the answer.
//! 2. Both texts are rewritten without what the rule ignores (`canonical`), and those forms are compared in
//!    order (`ordered`) or as multisets (`unordered`).
//! 3. Only a rejection goes back to the raw bytes for line numbers and excerpts (`describe`).

mod canonical;
mod describe;
mod diff;
mod excerpt;
mod mismatch;
mod names;
mod number;
mod ordered;
mod rule;
mod source;
mod stream;
#[cfg(test)]
mod tests;
mod unordered;

use std::io;

pub use diff::{DiffLine, Side, diff};
pub use excerpt::printable;
pub use mismatch::{Content, Difference, Mismatch, Place, Spot, Stray, StrayKind};
pub(crate) use names::{CHECKERS, builtin_checker};
pub use rule::{Layout, Rule};
use source::Source;
pub use source::Text;

/// Holds `output` against `answer`; `None` means accepted.
///
/// Memory is constant, except that explaining an unordered rejection takes up to 40 bytes for each item of
/// the answer.
pub fn check(rule: &Rule, output: Text, answer: Text) -> io::Result<Option<Mismatch>> {
    check_sources(rule, &Source::open(output, rule)?, &Source::open(answer, rule)?)
}

fn check_sources(rule: &Rule, output: &Source, answer: &Source) -> io::Result<Option<Mismatch>> {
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
