//! Themis's drop folder, through which its web front ends hand in files and read the results.

mod log;
mod uploads;

pub use self::uploads::{Logs, receive};
