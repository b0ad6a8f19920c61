//! A system call that the filter has referred to the supervisor, and the answers that it can get.

use std::ffi::c_long;
use std::io;

use serde::{Deserialize, Serialize};

use super::wire::cause_of;
use crate::base::fault::fault;

#[derive(Serialize, Deserialize)]
pub struct Syscall {
    /// What the notifier knows it by.
    pub id: u64,
    /// The calling thread.
    pub thread: i32,
    pub number: c_long,
    pub arguments: [u64; 6],
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    /// The kernel runs the call. The caller can still change what its pointers point to, so no security rests
    /// on having read them.
    Proceed,
    Fail(i32),
    /// The supervisor has done what the call asked.
    Done,
    /// The same, and the call returns this descriptor.
    Opened(i32),
    /// The caller itself opens this path, within its confinement, in place of the one that it named.
    OpenInstead {
        path: String,
        flags: i32,
    },
}

/// Writes to another process's memory, and says whether that worked.
pub fn write_memory(thread: i32, address: u64, bytes: &[u8]) -> bool {
    let local = libc::iovec { iov_base: bytes.as_ptr().cast_mut().cast(), iov_len: bytes.len() };
    let remote = libc::iovec { iov_base: address as *mut _, iov_len: bytes.len() };
    // SAFETY: `local` describes our own bytes, which are only read; `remote` is in the other process.
    unsafe { libc::process_vm_writev(thread, &local, 1, &remote, 1, 0) == bytes.len() as isize }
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
