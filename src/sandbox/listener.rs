//! Receives the system calls that the filter refers, and answers them, by whichever way this machine allows.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use rustix::fs::{Mode, OFlags};

use super::notifier::Notifier;
use super::scratch::Scratch;
use super::syscall::{Answer, Syscall, write_memory};
use super::wire::Wire;

pub enum Listener {
    Notified(Notifier),
    /// The socket to the tracer's thread.
    Traced(Wire),
}

impl Listener {
    /// `None` if the caller has been killed or interrupted meanwhile.
    pub fn receive(&mut self) -> io::Result<Option<Syscall>> {
        match self {
            Self::Notified(notifier) => notifier.receive(),
            Self::Traced(tracer) => Ok(Some(tracer.receive()?.0)),
        }
    }

    /// Writes to where an argument of the waiting call points.
    pub fn fill(&self, call: &Syscall, argument: usize, bytes: &[u8]) -> io::Result<Answer> {
        // A traced caller keeps its number until the tracer has let it go.
        if let Self::Notified(notifier) = self
            && !notifier.is_waiting(call)?
        {
            return Ok(Answer::Fail(libc::ESRCH));
        }
        let is_written = write_memory(call.thread, call.arguments[argument], bytes);
        Ok(if is_written { Answer::Done } else { Answer::Fail(libc::EFAULT) })
    }

    /// Gives the caller a nameless file in the scratch folder, which it knows as `home`. `flags` is 0 or `O_CLOEXEC`.
    pub fn nameless_file(&self, call: &Syscall, scratch: &Scratch, home: &str, flags: i32) -> Answer {
        let how = OFlags::TMPFILE | OFlags::RDWR | OFlags::EXCL;
        let Self::Notified(notifier) = self else {
            return Answer::OpenInstead { path: home.into(), flags: how.bits() as i32 | flags };
        };
        match rustix::fs::openat(&scratch.0, ".", how | OFlags::CLOEXEC, Mode::RUSR | Mode::WUSR) {
            Ok(file) => notifier.hand_over(call, &file, flags),
            Err(error) => Answer::Fail(error.raw_os_error()),
        }
    }

    pub fn answer(&self, call: &Syscall, answer: Answer) -> io::Result<()> {
        match self {
            Self::Notified(notifier) => notifier.answer(call, answer),
            Self::Traced(tracer) => tracer.send(&answer, &[]),
        }
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match self {
            Self::Notified(notifier) => notifier.as_fd(),
            Self::Traced(tracer) => tracer.as_fd(),
        }
    }
}
