//! The verdicts that a test or a submission can get.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::message::{Message, msg, same_in_every_language};

/// How a test or a submission ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Verdict {
    /// Accepted.
    Ac,
    /// The checker gave part of the credit.
    Partial,
    /// Wrong answer.
    Wa,
    /// Time limit exceeded.
    Tle,
    /// Memory limit exceeded.
    Mle,
    /// Output limit exceeded.
    Ole,
    /// Run-time error: a signal, or an exit status other than 0.
    Re,
    /// The source does not compile.
    Ce,
    /// The required output file was not written.
    NoOutput,
    /// Not run, because a group that the test's group depends on failed.
    Skipped,
    /// Nothing was handed in.
    Missing,
    /// A fault of the grader, the problem or the machine. There is no score.
    Error,
}

same_in_every_language!(Verdict);

impl Verdict {
    pub(crate) const ALL: [Self; 12] = {
        use Verdict::*;
        [Ac, Partial, Wa, Tle, Mle, Ole, Re, NoOutput, Skipped, Ce, Missing, Error]
    };

    /// The verdict for a reader who does not know its code.
    pub(crate) fn in_words(self) -> Message {
        match self {
            Self::Ac => msg!("verdict-ac"),
            Self::Partial => msg!("verdict-partial"),
            Self::Wa => msg!("verdict-wa"),
            Self::Tle => msg!("verdict-tle"),
            Self::Mle => msg!("verdict-mle"),
            Self::Ole => msg!("verdict-ole"),
            Self::Re => msg!("verdict-re"),
            Self::Ce => msg!("verdict-ce"),
            Self::NoOutput => msg!("verdict-no-output"),
            Self::Skipped => msg!("verdict-skipped"),
            Self::Missing => msg!("verdict-missing"),
            Self::Error => msg!("verdict-error"),
        }
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
