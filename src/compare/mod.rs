//! The built-in checkers, which compare a program's output with the answer.
//!
//! Both texts are streamed, and a check goes no further than it must:
//!
//! 1. The raw bytes are compared, since most right outputs are identical to the answer.
//! 2. Both texts are rewritten without what the rule ignores (`canonical`), and those forms are compared in
//!    order (`ordered`) or as multisets (`unordered`).
//! 3. Only a rejection goes back to the raw bytes for line numbers and excerpts (`describe`).

mod canonical;
mod check;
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

pub use check::check;
pub use diff::{DiffLine, Side, diff};
pub use excerpt::printable;
pub use mismatch::{Content, Difference, Mismatch, Place, Spot, Stray, StrayKind};
pub(crate) use names::{CHECKERS, builtin_checker};
pub use rule::{Layout, Rule};
pub use source::Text;
