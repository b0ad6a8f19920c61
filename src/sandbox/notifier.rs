//! Seccomp's own way to refer system calls: a descriptor on which they arrive, and are answered.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

use super::syscall::{Answer, Syscall};

pub struct Notifier(OwnedFd);

impl Notifier {
    pub fn new(listener: OwnedFd) -> Self {
        // `SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP` hands the CPU straight over. Kernels before 6.6 refuse it.
        // SAFETY: this request takes its argument by value.
        unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, 1u64) };
        Self(listener)
    }

    /// `None` if the caller has been killed or interrupted meanwhile.
    pub fn receive(&self) -> io::Result<Option<Syscall>> {
        // SAFETY: the structure is plain integers, which the kernel wants zeroed and then fills.
        let (status, call) = unsafe {
            let mut call = std::mem::zeroed::<libc::seccomp_notif>();
            (libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call), call)
        };
        let (thread, number) = (call.pid as i32, call.data.nr.into());
        Ok(still_waiting(status)?.then_some(Syscall {
            id: call.id,
            thread,
            number,
            arguments: call.data.args,
        }))
    }

    /// Once the caller has died, its number could be another process's.
    pub fn is_waiting(&self, call: &Syscall) -> io::Result<bool> {
        // SAFETY: the pointer is to the id that this request takes.
        still_waiting(unsafe {
            libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &call.id)
        })
    }

    /// Gives the waiting caller a descriptor for `file`. `flags` is 0 or `O_CLOEXEC`.
    pub fn hand_over(&self, call: &Syscall, file: &OwnedFd, flags: i32) -> Answer {
        let (srcfd, newfd_flags) = (file.as_raw_fd() as u32, flags as u32);
        let request = libc::seccomp_notif_addfd { id: call.id, flags: 0, srcfd, newfd: 0, newfd_flags };
        // SAFETY: the pointer is to the structure that this request takes.
        match unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_ADDFD, &request) } {
            -1 => Answer::Fail(io::Error::last_os_error().raw_os_error().unwrap_or(libc::EMFILE)),
            descriptor => Answer::Opened(descriptor),
        }
    }

    pub fn answer(&self, call: &Syscall, answer: Answer) -> io::Result<()> {
        let (val, error, flags) = match answer {
            Answer::Proceed => (0, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Answer::Fail(error) => (0, -error, 0),
            Answer::Done => (0, 0, 0),
            Answer::Opened(descriptor) => (descriptor.into(), 0, 0),
            Answer::OpenInstead { .. } => unreachable!("only a tracer is asked to change a call"),
        };
        let mut response = libc::seccomp_notif_resp { id: call.id, val, error, flags };
        // SAFETY: the pointer is to the structure that this request takes.
        still_waiting(unsafe {
            libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response)
        })?;
        Ok(())
    }
}

impl AsFd for Notifier {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

fn still_waiting(status: i32) -> io::Result<bool> {
    match io::Error::last_os_error() {
        _ if status == 0 => Ok(true),
        error if matches!(error.raw_os_error(), Some(libc::ENOENT | libc::EINTR)) => Ok(false),
        error => Err(error),
    }
}
