//! How a program did on one test.

use serde::{Deserialize, Serialize};

use super::reason::{Cause, MixUp, Reason};
use crate::base::excerpt::Excerpt;
use crate::base::message::{Message, msg};
use crate::base::units::{Bytes, Millis};
use crate::base::verdict::Verdict;
use crate::compare::DiffLine;

/// What an output earns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Credit {
    Rejected,
    /// With a share from 0 to 1. A package's checker may accept with no points, which neither stops nor locks a group.
    Accepted(f64),
}

impl Credit {
    pub const FULL: Self = Self::Accepted(1.0);

    /// For the protocols in which a share of 0 is a rejection.
    pub fn of_share(share: f64) -> Self {
        if share > 0.0 { Self::Accepted(share) } else { Self::Rejected }
    }

    pub fn share(self) -> f64 {
        match self {
            Self::Rejected => 0.0,
            Self::Accepted(share) => share,
        }
    }
}

/// What a checker says of an output.
pub struct CheckResult {
    pub credit: Credit,
    /// Present unless the credit is full.
    pub cause: Option<Cause>,
    pub diff: Vec<DiffLine>,
}

impl CheckResult {
    pub const ACCEPTED: Self = Self { credit: Credit::FULL, cause: None, diff: Vec::new() };

    pub fn rejected(cause: Cause) -> Self {
        Self { credit: Credit::Rejected, cause: Some(cause), diff: Vec::new() }
    }

    pub fn of_checker_program(credit: Credit, message: Message) -> Self {
        if credit == Credit::FULL {
            return Self::ACCEPTED;
        }
        let message = if message.is_empty() { msg!("checker-no-reason") } else { message };
        Self { credit, cause: Some(Cause::Checker(message)), diff: Vec::new() }
    }
}

/// A checked run. This is what the cache keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestOutcome {
    pub verdict: Verdict,
    /// From 0 to 1.
    pub credit: f64,
    pub time: Millis,
    pub memory: Bytes,
    pub reason: Option<Box<Reason>>,
    pub diff: Vec<DiffLine>,
    /// What the program wrote, unless it was accepted.
    pub output: Option<Excerpt>,
    /// Whether it came from the cache.
    #[serde(skip)]
    pub reused: bool,
}

impl TestOutcome {
    pub fn new(checked: CheckResult, mix_up: Option<MixUp>, time: Millis, memory: Bytes) -> Self {
        let CheckResult { credit, cause, diff } = checked;
        let verdict = match (&cause, credit) {
            (None, _) => Verdict::Ac,
            (Some(_), Credit::Accepted(_)) => Verdict::Partial,
            (Some(cause), Credit::Rejected) => cause.verdict(),
        };
        let reason = cause.map(|cause| Reason { cause, mix_up }.into());
        Self { verdict, credit: credit.share(), time, memory, reason, diff, output: None, reused: false }
    }

    /// The outcome of a test that is known to be passed.
    pub fn passed() -> Self {
        Self::new(CheckResult::ACCEPTED, None, Millis(0), Bytes(0))
    }

    /// The outcome of a test that was skipped, or that a fault stopped.
    pub fn not_run(cause: Cause) -> Self {
        Self::new(CheckResult::rejected(cause), None, Millis(0), Bytes(0))
    }

    pub fn earned(&self) -> Credit {
        match self.verdict {
            Verdict::Ac | Verdict::Partial => Credit::Accepted(self.credit),
            _ => Credit::Rejected,
        }
    }
}
