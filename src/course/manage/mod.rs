//! What a teacher does from the server's pages in place of commands: adding problems, changing settings, grading
//! finished work, auditing and exporting. It calls what those commands call, and stores the same files.
//!
//! One such thing happens at a time. The room learns of it as it does of a command, from the files and the ledger.

mod import;
mod incoming;
mod jobs;
mod manager;
pub mod settings;

pub use self::import::{add_bundled, import};
pub use self::incoming::Incoming;
pub use self::jobs::{accept_tests, audit, export, export_path, grade, keep_work};
pub use self::manager::{Activity, Job, Manager, Tools};
