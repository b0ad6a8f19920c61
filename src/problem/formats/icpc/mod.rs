//! Reads an ICPC (Kattis) problem package, in the legacy format or that of 2025-09.

mod data;
mod domjudge;
mod keys;
mod package;
mod programs;
mod submissions;
mod write;
mod write_data;

pub use self::package::read;
pub use self::write::write;
pub use self::write_data::Version;
