//! An online-judge style grader and test harness.
//!
//! A [`Workspace`] finds and reads problems, and a [`Grader`] runs programs on them in a sandbox.
//! `docs/architecture.md` shows how the parts fit together.
//!
//! # Stress a program from a `#[test]`
//!
//! ```
//! use std::path::Path;
//!
//! use judge::{Grader, Options, Stress, Workspace};
//!
//! let workspace = Workspace::open(Path::new("."), None)?;
//! let party = workspace.load(workspace.entry("party")?)?;
//! let options = Options::default();
//! # let cache = tempfile::tempdir().unwrap();
//! # let options = Options { cache: Some(cache.path().into()), ..options };
//! let grader = Grader::new(&workspace, &options)?;
//!
//! let stress = Stress { seed: Some(1), cases: Some(100), ..Stress::default() };
//! let result = grader.stress(&party, Path::new("testdata/class/student-02/party.c"), &stress)?;
//! assert!(result.counterexample.is_none(), "{:#?}", result.counterexample);
//! # Ok::<(), judge::Fault>(())
//! ```
//!
//! # Test a Rust function on a problem's inputs
//!
//! [`Problem::inputs`] is a proptest strategy, for use in `proptest!` or with a `TestRunner`. Here the property is
//! false, and the failure shrinks to the smallest input with a lit lamp after a dark one.
//!
//! ```
//! use proptest::prelude::*;
//! use proptest::test_runner::{TestError, TestRunner};
//!
//! let workspace = judge::Workspace::open(".".as_ref(), None)?;
//! let lamps = workspace.load(workspace.entry("lamps")?)?;
//! let result = TestRunner::deterministic().run(&lamps.inputs(20)?, |input| {
//!     prop_assert!(!input.lines().last().unwrap().contains("01"));
//!     Ok(())
//! });
//! assert!(matches!(result, Err(TestError::Fail(_, input)) if input == "2 0\n01\n"));
//! # Ok::<(), judge::Fault>(())
//! ```

mod authoring;
mod base;
pub mod cli;
#[cfg(feature = "cluster")]
mod cluster;
pub mod compare;
mod course;
mod diagnosis;
mod grading;
#[cfg(not(fuzzing))]
mod input;
#[cfg(fuzzing)]
#[allow(missing_docs)]
pub mod input;
mod problem;
mod report;
mod sandbox;
mod server;
mod similarity;
mod store;
mod toolchain;
mod workspace;

pub use crate::authoring::stress::{Grader, Stress, Stressed};
pub use crate::base::fault::{Fault, Result};
pub use crate::base::lang::{Lang, Translated};
pub use crate::base::message::{Message, ToMessage};
pub use crate::base::units::{Bytes, Millis};
pub use crate::base::verdict::Verdict;
pub use crate::grading::{Counterexample, Options};
pub use crate::problem::Problem;
pub use crate::sandbox::Mode as SandboxMode;
pub use crate::workspace::{Entry, Workspace};
