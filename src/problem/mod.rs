//! The one model of a problem, and how it is found, read and written.

mod checker;
mod contained;
mod discover;
mod formats;
mod model;
mod plan;
mod read;
mod solution;
mod write;

pub use self::checker::{CheckerKind, CheckerProgram, Checking, Protocol};
pub use self::contained::check_contained;
pub use self::discover::{DEEPEST, discover, is_problem};
pub use self::formats::icpc::Version as IcpcVersion;
pub use self::formats::native::{Defaults, Points, Settings};
pub use self::formats::outgoing::{
    Outgoing, OutgoingSolution, OutgoingTest, Package, Program as OutgoingProgram,
};
pub use self::model::{Derivation, Format, Io, IoMode, Problem};
pub use self::plan::{Group, Origin, Scoring, TestPlan};
pub use self::read::read;
pub use self::solution::{Expected, Promise, Solution};
pub use self::write::{Destination, write};
