//! Enters what a run has found into the ledger, before anything is graded. What the run lacks removes nothing.

mod columns;
mod remarks;
mod request;
mod store;
mod submissions;

pub use self::request::{Intake, RunProblem, Selection, Taken, ToGrade};
pub use self::submissions::text_digest;
