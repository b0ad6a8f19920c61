//! The one model of a problem, and how it is found and read.

mod checker;
mod discover;
mod formats;
mod model;
mod plan;
mod read;
mod solution;

pub use self::checker::{CheckerKind, CheckerProgram, Checking, Protocol};
pub use self::discover::{discover, is_problem};
pub use self::formats::native::{Defaults, Points, Settings};
pub use self::model::{Derivation, Format, Io, IoMode, Problem};
pub use self::plan::{Group, Origin, Scoring, TestPlan};
pub use self::read::read;
pub use self::solution::{Expected, Promise, Solution};
