//! The launcher's side of a template: an interpreter that has started, has run no program, and forks a copy for each run.
//!
//! It is confined like any program, and has a socket to the launcher as its descriptor 3. On that it sends a byte
//! whenever it is ready, and gets a new socket for each copy. It forks twice, so that the copy becomes the launcher's
//! child. The process in between writes the copy's number to the new socket, and ends. The launcher then sends the
//! run's three streams there, so they never pass through the template.

use std::ffi::c_int;
use std::io;
use std::os::fd::{AsFd, OwnedFd};

use rustix::event::{PollFd, PollFlags, Timespec};

use super::filter::Password;
use super::spawn::{self, Started};
use super::wire::{Start, Wire};

/// For each step of a template. A run whose template fails is started in the usual way.
const PATIENCE: Timespec = Timespec { tv_sec: 10, tv_nsec: 0 };

pub struct Template {
    /// It leads a process group of its own.
    pub process: Started,
    control: Wire,
}

/// A copy that waits for its streams.
pub struct Copy {
    process: Started,
    channel: Wire,
}

impl Template {
    pub fn start(start: &Start, mut streams: Vec<OwnedFd>, password: Password) -> io::Result<Self> {
        let (ours, theirs) = Wire::pair()?;
        streams.truncate(3);
        let process = spawn::start(start, streams, Some(theirs), password)?;
        let mut control = Wire::small(ours);
        next_packet(&mut control)?;
        Ok(Self { process, control })
    }

    pub fn fork(&mut self, password: Password) -> io::Result<Copy> {
        let (ours, theirs) = Wire::pair()?;
        self.control.send(&0, &[theirs.as_fd()])?;
        drop(theirs);
        let mut channel = Wire::small(ours);
        next_packet(&mut self.control)?;
        let pid: c_int =
            String::from_utf8_lossy(next_packet(&mut channel)?).parse().map_err(io::Error::other)?;
        Ok(Copy { process: Started::adopt(pid, password)?, channel })
    }
}

impl Copy {
    pub fn release(self, streams: Vec<OwnedFd>) -> io::Result<Started> {
        self.channel.send(&0, &streams.iter().map(AsFd::as_fd).collect::<Vec<_>>())?;
        Ok(self.process)
    }
}

fn next_packet(wire: &mut Wire) -> io::Result<&[u8]> {
    let mut watched = [PollFd::new(wire, PollFlags::IN)];
    if rustix::io::retry_on_intr(|| rustix::event::poll(&mut watched, Some(&PATIENCE)))? == 0 {
        return Err(io::ErrorKind::TimedOut.into());
    }
    Ok(wire.receive_packet()?.0)
}
