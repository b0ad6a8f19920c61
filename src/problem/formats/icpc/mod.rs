//! Reads an ICPC (Kattis) problem package, in the legacy format or that of 2025-09.

mod data;
mod domjudge;
mod keys;
mod package;
mod programs;
mod submissions;
mod yaml;

pub use self::package::read;
