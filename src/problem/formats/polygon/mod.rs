//! Reads a Polygon package: `problem.xml`, testlib programs, and tests that may have to be generated.

mod command;
mod elements;
mod package;
mod write;

pub use self::package::read;
pub use self::write::write;
