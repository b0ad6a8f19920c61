//! What a referred system call is trying to do, whichever of its spellings it uses.

use libc::*;

use super::listener::Call;

pub enum Intent {
    /// `path` is the index of the argument that holds the name.
    Open {
        path: usize,
        flags: c_int,
    },
    Examine {
        path: usize,
    },
    MakeFolder,
    StartTask {
        thread: bool,
    },
    Signal {
        signal: c_int,
    },
}

#[allow(non_upper_case_globals)]
pub fn intent(call: &Call) -> Option<Intent> {
    let int = |index: usize| call.arguments[index] as c_int;
    Some(match call.number {
        SYS_openat => Intent::Open { path: 1, flags: int(2) },
        SYS_newfstatat | SYS_statx | SYS_faccessat | SYS_faccessat2 => Intent::Examine { path: 1 },
        SYS_mkdirat => Intent::MakeFolder,
        SYS_clone => Intent::StartTask { thread: int(0) & CLONE_THREAD != 0 },
        SYS_kill | SYS_tkill => Intent::Signal { signal: int(1) },
        SYS_tgkill => Intent::Signal { signal: int(2) },
        #[cfg(target_arch = "x86_64")]
        older => match older {
            SYS_open => Intent::Open { path: 0, flags: int(1) },
            SYS_creat => Intent::Open { path: 0, flags: O_CREAT | O_WRONLY | O_TRUNC },
            SYS_stat | SYS_lstat | SYS_access => Intent::Examine { path: 0 },
            SYS_mkdir => Intent::MakeFolder,
            SYS_fork | SYS_vfork => Intent::StartTask { thread: false },
            _ => return None,
        },
        #[cfg(not(target_arch = "x86_64"))]
        _ => return None,
    })
}
