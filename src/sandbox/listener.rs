//! The seccomp listener: receives the system calls that the filter refers, and answers them.

use std::ffi::c_long;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

use super::wire::cause_of;
use crate::base::fault::fault;

pub struct Listener(OwnedFd);

/// A system call that waits for an answer.
pub struct Syscall {
    id: u64,
    /// The calling thread.
    pub thread: i32,
    pub number: c_long,
    pub arguments: [u64; 6],
}

pub enum Answer {
    /// The kernel runs the call. The caller can still change what its pointers point to, so no security rests
    /// on having read them.
    Proceed,
    Fail(i32),
    /// The supervisor has done what the call asked.
    Done,
    /// The same, and the call returns this descriptor.
    Opened(i32),
}

impl Listener {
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

    /// Writes to where an argument of the waiting call points.
    pub fn fill(&self, call: &Syscall, argument: usize, bytes: &[u8]) -> io::Result<Answer> {
        // Had the caller died, its number could be another process's by now.
        // SAFETY: the pointer is to the id that this request takes.
        if !still_waiting(unsafe {
            libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &call.id)
        })? {
            return Ok(Answer::Fail(libc::ESRCH));
        }
        let local = libc::iovec { iov_base: bytes.as_ptr().cast_mut().cast(), iov_len: bytes.len() };
        let remote = libc::iovec { iov_base: call.arguments[argument] as *mut _, iov_len: bytes.len() };
        // SAFETY: `local` describes our own bytes, which are only read; `remote` is in the other process.
        let written = unsafe { libc::process_vm_writev(call.thread, &local, 1, &remote, 1, 0) };
        Ok(if written == bytes.len() as isize { Answer::Done } else { Answer::Fail(libc::EFAULT) })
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
        };
        let mut response = libc::seccomp_notif_resp { id: call.id, val, error, flags };
        // SAFETY: the pointer is to the structure that this request takes.
        still_waiting(unsafe {
            libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response)
        })?;
        Ok(())
    }
}

impl AsFd for Listener {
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

impl Syscall {
    /// The C string that an argument points to; `None` for a bad pointer or a caller that is gone.
    pub fn text(&self, argument: usize) -> io::Result<Option<Vec<u8>>> {
        // Aligned pieces never cross into a page that may be unmapped.
        const PIECE: usize = 256;
        let (mut text, mut piece) = (Vec::new(), [0u8; PIECE]);
        while text.len() < libc::PATH_MAX as usize {
            let address = (self.arguments[argument] as usize).wrapping_add(text.len());
            let piece = &mut piece[..PIECE - address % PIECE];
            let local = libc::iovec { iov_base: piece.as_mut_ptr().cast(), iov_len: piece.len() };
            let remote = libc::iovec { iov_base: address as *mut _, iov_len: piece.len() };
            // SAFETY: `local` describes our own buffer; `remote` is only ever read in the other process.
            if unsafe { libc::process_vm_readv(self.thread, &local, 1, &remote, 1, 0) } < 0 {
                let error = io::Error::last_os_error();
                return match error.raw_os_error() {
                    Some(libc::EFAULT | libc::ESRCH) => Ok(None),
                    _ => Err(fault!("sandbox-cannot-read-memory", cause = cause_of(error)).into()),
                };
            }
            let end = memchr::memchr(0, piece);
            text.extend(&piece[..end.unwrap_or(piece.len())]);
            if end.is_some() {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }
}
