//! Why an output was rejected, as data and as a sentence.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

use crate::base::message::{Message, ToMessage, msg};

/// Why an output was rejected. It is worded as one sentence, without a capital or a full stop.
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
    /// The first point at which the texts differ.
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

impl ToMessage for Mismatch {
    fn to_message(&self) -> Message {
        match &self.difference {
            Difference::Ordered { expected: Spot { content: expected, .. }, found } => {
                if self.output_is_empty {
                    msg!("compare-empty-expected", expected)
                } else if found.content == Content::End {
                    msg!("compare-ends-too-soon", line = found.place.line, expected)
                } else if let Some(word @ 2..) = found.place.word {
                    msg!(
                        "compare-word-differs",
                        line = found.place.line,
                        word,
                        expected,
                        found = found.content
                    )
                } else {
                    msg!("compare-line-differs", line = found.place.line, expected, found = found.content)
                }
            }
            Difference::Unordered { missing, missing_count, surplus, surplus_count } => {
                let surplus = surplus.first().map(|first| first.with_count(*surplus_count));
                let missing = missing.first().map(|first| first.with_count(*missing_count));
                let difference = match (surplus, missing) {
                    (Some(surplus), Some(missing)) => msg!("compare-surplus-and-missing", surplus, missing),
                    (surplus, missing) => surplus.or(missing).unwrap_or_default(),
                };
                if self.output_is_empty { msg!("compare-empty", difference) } else { difference }
            }
        }
    }
}

impl Display for Mismatch {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.to_message().fmt(f)
    }
}

impl ToMessage for Content {
    fn to_message(&self) -> Message {
        match self {
            Self::Text(text) => Message::text(format_args!("\"{text}\"")),
            Self::LineEnd => msg!("compare-end-of-line"),
            Self::End => msg!("compare-end-of-output"),
        }
    }
}

impl Stray {
    /// Describes this item as the first of `count` that are missing, or that are surplus.
    fn with_count(&self, count: u64) -> Message {
        let Self { kind, line, text } = self;
        let first = match kind {
            StrayKind::Missing => msg!("compare-missing", text, line),
            StrayKind::Extra => msg!("compare-extra", text, line),
            StrayKind::Repeated => msg!("compare-repeated", text, line),
        };
        if count <= 1 {
            first
        } else if *kind == StrayKind::Missing {
            msg!("compare-missing-in-all", first, count)
        } else {
            msg!("compare-surplus-in-all", first, count)
        }
    }
}
