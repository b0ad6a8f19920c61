//! What the supervisors of a program and its interactor share.

use std::fs::File;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rustix::event::{PollFd, PollFlags, Timespec};

use crate::base::units::Millis;

/// One side of an interactive run: the program's or the interactor's.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub stdin: &'a File,
    pub stdout: &'a File,
    pub is_interactor: bool,
    /// A counter that rises whenever either side is seen at work. While it rises, waiting is not idleness.
    pub activity: &'a AtomicU64,
    /// Set once the interactor has failed the program, so that the other side can be stopped.
    pub aborted: &'a AtomicBool,
    /// The other side's time limit, which this side may have to wait for.
    pub partner_time: Millis,
}

impl Side<'_> {
    /// Whether this side cannot write until the other has read.
    pub fn is_output_full(&self) -> std::io::Result<bool> {
        let mut watched = [PollFd::new(self.stdout, PollFlags::OUT)];
        Ok(rustix::io::retry_on_intr(|| rustix::event::poll(&mut watched, Some(&Timespec::default())))? == 0)
    }
}
