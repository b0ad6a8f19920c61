//! Whether a file is still being written. It is here because it needs `unsafe`.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::Path;

/// Whether some process has the file open for writing. Only its owner can tell; others are told that none has.
pub fn is_being_written(path: &Path) -> bool {
    /// `F_SETSIG` from `fcntl.h`.
    const SET_SIGNAL: i32 = 10;
    let Ok(file) = File::open(path) else { return false };
    // The kernel refuses a read lease while the file has a writer. A writer that comes while we hold the lease
    // makes it send us a signal, so we first choose one that is ignored.
    // SAFETY: both commands take an integer.
    let status = unsafe {
        libc::fcntl(file.as_raw_fd(), SET_SIGNAL, libc::SIGURG);
        libc::fcntl(file.as_raw_fd(), libc::F_SETLEASE, libc::F_RDLCK)
    };
    status < 0 && std::io::Error::last_os_error().raw_os_error() == Some(libc::EAGAIN)
}
