//! What counts as the same output.

use serde::{Deserialize, Serialize};

use crate::base::message::{Message, msg};

/// The units in which two texts are compared, and whether their order matters.
///
/// A word is a run of bytes other than space, `\t`, `\n`, `\v`, `\f` and `\r`. CR, LF and CRLF each end a
/// line. A leading byte-order mark is ignored by every layout but `Exact`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// The same words in the same order, on whichever lines.
    #[default]
    Tokens,
    /// The same words on each line. Blank lines count, except at the end.
    Lines,
    /// The same bytes.
    Exact,
    /// The same lines, each as often, in any order. A line is its words; blank lines are ignored.
    UnorderedLines,
    /// The same words, each as often, in any order.
    UnorderedTokens,
    /// The same words on each line, where blank lines are ignored.
    NonblankLines,
}

impl Layout {
    /// Whether items may come in any order.
    pub fn is_unordered(self) -> bool {
        matches!(self, Self::UnorderedLines | Self::UnorderedTokens)
    }
}

/// A built-in checker with its options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// The units of comparison.
    pub layout: Layout,
    /// Whether ASCII letters match in either case.
    pub ignore_case: bool,
    /// Whether whitespace must match too, final blanks and newlines included (ICPC's
    /// `space_change_sensitive`). CR, LF and CRLF are still the same line end.
    pub exact_spacing: bool,
    /// How far a number may be from the answer's.
    pub absolute: Option<f64>,
    /// The same as a fraction of the answer's number. Meeting either tolerance is enough.
    pub relative: Option<f64>,
}

impl Rule {
    /// Refuses combinations of options that mean nothing.
    pub fn validate(&self) -> Result<(), Message> {
        let is_invalid = |tolerance: &f64| !tolerance.is_finite() || *tolerance < 0.0;
        if let Some(value) = self.absolute.filter(is_invalid) {
            Err(msg!("compare-bad-absolute-tolerance", value))
        } else if let Some(value) = self.relative.filter(is_invalid) {
            Err(msg!("compare-bad-relative-tolerance", value))
        } else if self.layout == Layout::Exact && (self.ignore_case || self.has_tolerance()) {
            Err(msg!("compare-exact-takes-no-options"))
        } else if self.layout.is_unordered() && self.has_tolerance() {
            Err(msg!("compare-unordered-takes-no-tolerance"))
        } else if self.exact_spacing && self.layout != Layout::Tokens {
            Err(msg!("compare-spacing-needs-tokens"))
        } else {
            Ok(())
        }
    }

    pub(super) fn has_tolerance(&self) -> bool {
        self.absolute.is_some() || self.relative.is_some()
    }

    pub(super) fn keeps_spacing(&self) -> bool {
        self.layout == Layout::Exact || (self.layout == Layout::Tokens && self.exact_spacing)
    }

    pub(super) fn keeps_lines(&self) -> bool {
        self.keeps_spacing()
            || matches!(self.layout, Layout::Lines | Layout::UnorderedLines | Layout::NonblankLines)
    }
}

pub(super) fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') <= b'\r' - b'\t')
}

pub(super) fn is_line_end(byte: u8) -> bool {
    (byte == b'\n') | (byte == b'\r')
}
