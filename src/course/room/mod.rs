//! A contest in a computer room: who may hand in and when, what is graded next, and what each person may see.
//!
//! One thread owns the [`Room`], and with it the ledger. The server sends it requests through a [`Handle`]. Uploads and
//! results that arrive together are stored in one transaction, because each commit waits for the disk. Whatever is slow
//! happens elsewhere: grading in the scheduler, and reading problems and writing reports on a thread each.

pub mod accounts;
mod backlog;
mod clock;
pub mod controls;
pub mod demo;
pub mod overview;
pub mod passwords;
pub mod posts;
mod problems;
mod refusal;
pub mod scoreboard;
mod service;
mod state;
pub mod submissions;
pub mod uploads;
pub mod views;

pub use self::clock::Phase;
pub use self::problems::Sources;
pub use self::refusal::{Kind, Refusal};
pub use self::service::{Audience, Handle, Services, start};
pub use self::state::{Room, Viewer, now};
