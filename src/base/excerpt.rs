//! The start of a file that may be too large to keep or to show.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub start: String,
    /// Of the whole file, in bytes.
    pub size: u64,
}
