//! The cache: files by the hash of their contents, and results by the hash of what led to them.
//!
//! Everything is written as the work goes and checked when it is read, so a kill or a damaged file costs only time.

mod cache;
mod clean;
mod record_group;
mod records;
mod trim;

pub use self::cache::Store;
pub use self::record_group::RecordGroup;
