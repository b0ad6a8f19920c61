//! The truth of a marks folder: one SQLite file of entries, which is only ever added to.
//!
//! A [`Class`] is what the entries add up to. Marks are derived from that, and are never stored.

mod class;
mod database;
mod entry;
mod ids;
mod journal;
mod room;
mod undo;

pub use self::class::{Class, ProblemInRound, Round, Submission};
pub use self::database::FILE_NAME;
pub use self::entry::{
    Appeal, Change, ColumnKey, Dropped, Entry, Identity, Origin, ProblemVersion, Recorded, Remark,
    RunSummary, Score, Settings, TestSummary,
};
pub use self::ids::{EntryId, StudentId, SubmissionId};
pub use self::journal::{Attachment, Ledger, Transaction};
pub use self::room::{ClockAction, ClockEvent, Post, Receipt, RoomEntry, RoundRecords};
pub use self::undo::{entries_of_run, undone};
