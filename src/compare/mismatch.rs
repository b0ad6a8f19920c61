//! Why an output was rejected, as data and as a sentence.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

/// Why an output was rejected. It is displayed as one sentence, without a capital or a full stop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mismatch {
    /// Whether the output holds nothing that the rule looks at.
    pub output_is_empty: bool,
    /// How it differs from the answer.
    pub difference: Difference,
}

/// How an output differs from the answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Difference {
    /// The first point at which the texts part.
    Ordered {
        /// That point in the answer.
        expected: Spot,
        /// That point in the output.
        found: Spot,
    },
    /// The items, lines or words, that have no partner in the other text.
    Unordered {
        /// The first few of the answer.
        missing: Vec<Stray>,
        /// How many the answer has in all.
        missing_count: u64,
        /// The first few of the output.
        surplus: Vec<Stray>,
        /// How many the output has in all.
        surplus_count: u64,
    },
}

/// A point in a text, and what is there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    /// Where it is.
    pub place: Place,
    /// What is there.
    pub content: Content,
}

/// A point in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The bytes before it, not counting an ignored byte-order mark.
    pub offset: u64,
    /// Its line, from 1.
    pub line: u64,
    /// Which word of the line it is in, from 1, when words are what differs.
    pub word: Option<u64>,
}

/// What a text has at some point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Content {
    /// A printable excerpt of the word, or of the line when spacing differs.
    Text(String),
    /// The end of a line, with more to come.
    LineEnd,
    /// Nothing more.
    End,
}

/// A line or word that has no partner in the other text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stray {
    /// Why it has none.
    pub kind: StrayKind,
    /// Its line, from 1: in the answer if it is missing, otherwise in the output.
    pub line: u64,
    /// A printable excerpt.
    pub text: String,
}

/// Why an item has no partner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StrayKind {
    /// The output has it less often than the answer.
    Missing,
    /// The answer does not have it.
    Extra,
    /// The answer has it, but less often than the output.
    Repeated,
}

impl Display for Mismatch {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.output_is_empty {
            f.write_str("the output is empty: ")?;
        }
        match &self.difference {
            Difference::Ordered { expected: Spot { content: expected, .. }, found } => match found.content {
                _ if self.output_is_empty => write!(f, "expected {expected}"),
                Content::End => {
                    write!(f, "the output ends too soon, at {}: expected {expected}", found.place)
                }
                _ => write!(f, "{}: expected {expected}, found {}", found.place, found.content),
            },
            Difference::Unordered { missing, missing_count, surplus, surplus_count } => {
                let mut separator = "";
                for (strays, count, adjective) in
                    [(surplus, surplus_count, "extra or repeated"), (missing, missing_count, "missing")]
                {
                    let Some(first) = strays.first() else { continue };
                    write!(f, "{separator}{first}")?;
                    if *count > 1 {
                        write!(f, " ({count} {adjective} in all)")?;
                    }
                    separator = ", and ";
                }
                Ok(())
            }
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.word {
            Some(word) if word > 1 => write!(f, "line {}, word {word}", self.line),
            _ => write!(f, "line {}", self.line),
        }
    }
}

impl Display for Content {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::LineEnd => f.write_str("the end of the line"),
            Self::End => f.write_str("the end of the output"),
        }
    }
}

impl Display for Stray {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { kind, line, text } = self;
        match kind {
            StrayKind::Missing => write!(f, "\"{text}\" from line {line} of the answer is missing"),
            StrayKind::Extra => write!(f, "\"{text}\" on line {line} is extra (not in the answer)"),
            StrayKind::Repeated => write!(f, "\"{text}\" on line {line} is repeated"),
        }
    }
}
