//! Reads judge's own format: tests or an `input.spec`, and perhaps a `problem.toml`.

mod generated;
mod groups;
mod read;
mod reader;
mod settings;

pub use self::read::{Defaults, read};
pub use self::settings::{Points, Settings};
