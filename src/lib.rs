//! An online-judge style grader and test harness.
//!
//! A [`Workspace`] finds and reads problems, and a [`Grader`] runs programs on them in a sandbox.
//! `docs/architecture.md` shows how the parts fit together.

mod authoring;
mod blob;
pub mod cli;
pub mod compare;
mod fault;
mod grading;
mod input;
mod problem;
mod report;
mod roster;
mod sandbox;
mod settings_file;
mod store;
mod text;
mod toolchain;
mod units;
mod verdict;
mod workspace;

pub use crate::fault::{Fault, Result};
pub use crate::grading::{Grader, Options};
pub use crate::problem::Problem;
pub use crate::units::{Bytes, Millis};
pub use crate::verdict::Verdict;
pub use crate::workspace::{Entry, Workspace};
