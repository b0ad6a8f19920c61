//! Looks for full marks that are not deserved, by running a class's programs side by side on fresh inputs.
//!
//! `search` tries input after input until the programs disagree. `ruling` then decides whose answer can be trusted, if
//! anyone's, and `cover` chooses the tests to propose.

mod conventions;
mod cover;
mod differences;
mod findings;
mod programs;
mod ruling;
mod run;
mod search;
mod vote;

pub use self::findings::{Dispute, Findings, NewTest, SpecOrigin, Trusted, source_key};
pub use self::run::{Audit, Budget, FullMarks, audit_problem};
