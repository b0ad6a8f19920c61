//! Finds sources that are alike. It is evidence for the teacher, and never changes a mark.
//!
//! Each source becomes tokens, and each window of tokens a fingerprint. A fingerprint weighs less the more of the
//! class holds it, and a pair's similarity is the share of its weight that both sources hold.

mod fingerprints;
mod index;
mod pairs;
mod syntax;
mod tokens;

pub use self::pairs::{Pair, find};
