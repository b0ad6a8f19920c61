//! The C library's temporary files and semaphores, which it keeps in `/tmp` and `/dev/shm` whatever `TMPDIR` says.
//!
//! A program has neither folder. It is handed a nameless file in its own folder instead, which counts as its output
//! and which no other run can open.

use std::io;

use super::calls::{Intent, PathArgument};
use super::syscall::{Answer, Syscall};
use super::worker::Worker;

/// The answer to a call of `tmpfile`, `sem_open` or `sem_unlink`; `None` for any other.
pub fn answer(worker: &Worker, call: &Syscall, intent: &Intent) -> io::Result<Option<Answer>> {
    const NEW: i32 = libc::O_CREAT | libc::O_EXCL;
    let is_semaphore = |path: PathArgument| -> io::Result<bool> {
        Ok(call.text(path.name)?.is_some_and(|name| name.starts_with(b"/dev/shm/sem.")))
    };
    match *intent {
        Intent::Open { path, flags }
            if flags & libc::O_TMPFILE == libc::O_TMPFILE || flags & NEW == NEW && is_semaphore(path)? =>
        {
            Ok(Some(worker.listener.nameless_file(
                call,
                &worker.scratch,
                &worker.ready.home,
                flags & libc::O_CLOEXEC,
            )))
        }
        // A semaphore is made under one name, linked to another and unlinked. Children inherit it without a name.
        Intent::Link(path) | Intent::Unlink(path) if is_semaphore(path)? => Ok(Some(Answer::Done)),
        _ => Ok(None),
    }
}
