//! Waits for what a supervisor must attend to: a report from its launcher, or a system call.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use serde::de::DeserializeOwned;

use super::syscall::{Answer, Syscall};
use super::wire::Order;
use super::worker::Worker;
use crate::base::fault::Result;

/// Gives an order while no program is running, and answers the calls that it leads to. The inner result is the
/// launcher's.
pub fn ask_launcher<T: DeserializeOwned>(
    worker: &mut Worker,
    order: &Order,
    files: &[BorrowedFd],
    mut decide: impl FnMut(&Worker, &Syscall) -> io::Result<Answer>,
) -> Result<Result<T>> {
    worker.launcher.wire.send(order, files)?;
    loop {
        match next_event(worker, Duration::from_millis(10))? {
            Event::Reported => return Ok(worker.launcher.wire.receive_reply().map(|(reply, _)| reply)),
            Event::Called(call) => worker.listener.answer(&call, decide(worker, &call)?)?,
            Event::Nothing => {}
        }
    }
}

pub enum Event {
    Reported,
    Called(Syscall),
    Nothing,
}

pub fn next_event(worker: &mut Worker, wait: Duration) -> io::Result<Event> {
    let wait = Timespec::try_from(wait).unwrap_or_default();
    let mut watched =
        [PollFd::new(&worker.launcher.wire, PollFlags::IN), PollFd::new(&worker.listener, PollFlags::IN)];
    rustix::io::retry_on_intr(|| rustix::event::poll(&mut watched, Some(&wait)))?;
    let [reported, called] = watched.map(|watched| watched.revents());
    if !reported.is_empty() {
        return Ok(Event::Reported);
    }
    let call = if called.contains(PollFlags::IN) { worker.listener.receive()? } else { None };
    Ok(call.map_or(Event::Nothing, Event::Called))
}
