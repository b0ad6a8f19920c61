//! The setter's side: making a problem's tests, checking that it is sound, and trying programs on it.

pub mod audit;
mod case_folder;
mod checks;
mod draws;
mod error;
mod examples;
mod expectations;
pub mod explain;
pub mod export;
pub mod infer;
mod lock;
mod maker;
mod prepare;
mod run;
pub mod scaffold;
mod standard_set;
pub mod stress;
mod time_limit;
mod validate;
mod verify;

pub use self::prepare::{Change, Preparation, Purpose, count_tests, prepare};
pub use self::run::run_program;
pub use self::verify::{Verification, Verified, verify_all};
