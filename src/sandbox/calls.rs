//! What a referred system call is trying to do, whichever of its spellings it uses.

use libc::*;

use super::syscall::Syscall;

/// The indices of the arguments that name a file.
#[derive(Clone, Copy)]
pub struct PathArgument {
    pub folder: Option<usize>,
    pub name: usize,
}

pub enum Intent {
    Open {
        path: PathArgument,
        flags: c_int,
    },
    Examine {
        path: PathArgument,
        flags: c_int,
        wants: Wants,
    },
    MakeFolder(PathArgument),
    /// With the name that exists already.
    Link(PathArgument),
    Unlink(PathArgument),
    /// Maps so many bytes of anonymous memory that children will share.
    ShareMemory(u64),
    /// Any other use of one or two names.
    Use([Option<PathArgument>; 2]),
    StartTask {
        thread: bool,
    },
    /// Closes its memory to other processes, or opens it.
    SetDumpable(bool),
    Signal {
        target: c_int,
        signal: c_int,
    },
}

/// What a call wants to know of a file. `buffer` is the index of the argument that takes the answer.
#[derive(Clone, Copy)]
pub enum Wants {
    Access,
    Stat { buffer: usize },
    Statx { mask: c_uint, buffer: usize },
}

const fn plain(name: usize) -> PathArgument {
    PathArgument { folder: None, name }
}

const fn at(folder: usize) -> PathArgument {
    PathArgument { folder: Some(folder), name: folder + 1 }
}

#[allow(non_upper_case_globals)]
pub fn intent(call: &Syscall) -> Option<Intent> {
    let int = |index: usize| call.arguments[index] as c_int;
    let examine = |path, flags, wants| Intent::Examine { path, flags, wants };
    Some(match call.number {
        SYS_openat => Intent::Open { path: at(0), flags: int(2) },
        SYS_newfstatat => examine(at(0), int(3), Wants::Stat { buffer: 2 }),
        SYS_statx => examine(at(0), int(2), Wants::Statx { mask: int(3) as c_uint, buffer: 4 }),
        SYS_faccessat => examine(at(0), 0, Wants::Access),
        SYS_faccessat2 => examine(at(0), int(3), Wants::Access),
        SYS_mkdirat => Intent::MakeFolder(at(0)),
        SYS_chdir | SYS_execve => Intent::Use([Some(plain(0)), None]),
        SYS_linkat => Intent::Link(at(0)),
        SYS_unlinkat => Intent::Unlink(at(0)),
        SYS_mmap => Intent::ShareMemory(call.arguments[1]),
        SYS_readlinkat | SYS_execveat => Intent::Use([Some(at(0)), None]),
        SYS_renameat | SYS_renameat2 => Intent::Use([Some(at(0)), Some(at(2))]),
        SYS_clone => Intent::StartTask { thread: int(0) & CLONE_THREAD != 0 },
        SYS_prctl => Intent::SetDumpable(call.arguments[1] == 1),
        SYS_kill | SYS_tkill => Intent::Signal { target: int(0), signal: int(1) },
        SYS_tgkill => Intent::Signal { target: int(0), signal: int(2) },
        #[cfg(target_arch = "x86_64")]
        older => match older {
            SYS_open => Intent::Open { path: plain(0), flags: int(1) },
            SYS_creat => Intent::Open { path: plain(0), flags: O_CREAT | O_WRONLY | O_TRUNC },
            SYS_stat => examine(plain(0), 0, Wants::Stat { buffer: 1 }),
            SYS_lstat => examine(plain(0), AT_SYMLINK_NOFOLLOW, Wants::Stat { buffer: 1 }),
            SYS_access => examine(plain(0), 0, Wants::Access),
            SYS_mkdir => Intent::MakeFolder(plain(0)),
            SYS_link => Intent::Link(plain(0)),
            SYS_unlink => Intent::Unlink(plain(0)),
            SYS_rmdir | SYS_readlink => Intent::Use([Some(plain(0)), None]),
            SYS_rename => Intent::Use([Some(plain(0)), Some(plain(1))]),
            SYS_fork | SYS_vfork => Intent::StartTask { thread: false },
            _ => return None,
        },
        #[cfg(not(target_arch = "x86_64"))]
        _ => return None,
    })
}
