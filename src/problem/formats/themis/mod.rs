//! Reads a Themis task: a folder for each test, and perhaps a `Settings.cfg` or its contest's `Tasks.config`.

mod settings;
mod task;
mod write;

pub use self::task::{has_tests, is_task, read};
pub use self::write::write;
