//! Reads judge's own format: tests or an `input.spec`, and perhaps a `problem.toml`.

mod generated;
mod groups;
mod overlay;
mod read;
mod reader;
mod samples;
mod settings;

pub use self::overlay::Overlay;
pub use self::read::{Defaults, read};
pub use self::settings::{Points, Settings};
