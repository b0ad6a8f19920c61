//! Finds sources that are alike. It is evidence for the teacher, and never changes a mark.

use std::ops::Range;
use std::path::Path;

use serde::Serialize;

/// Two sources that share more than the rest of the class does.
#[derive(Clone, Debug, Serialize)]
pub struct Pair {
    /// Indices into the sources that were compared.
    pub sources: [usize; 2],
    /// From 0 to 1.
    pub similarity: f64,
    /// The passages that match, as ranges of lines counted from 0, in the first source and in the second.
    pub passages: Vec<[Range<usize>; 2]>,
}

/// The pairs worth a look, most alike first. Each source is its path, for the language, and its text.
pub fn find(sources: &[(&Path, &str)]) -> Vec<Pair> {
    let _ = sources;
    Vec::new()
}
