//! The system calls that an honest program may try and the sandbox must refuse. The supervisor refuses them itself,
//! so that the result can say why the program failed.

use libc::*;

use super::syscall::Syscall;

pub struct RefusedCall {
    pub number: c_long,
    pub name: &'static str,
    pub error: c_int,
}

const fn refuse(number: c_long, name: &'static str, error: c_int) -> RefusedCall {
    RefusedCall { number, name, error }
}

/// No network, no links or special files for the grader to trip over, no escape from the process group, and no memory
/// outside the resident size. `ENOSYS` makes a runtime fall back on another way.
pub const REFUSED: &[RefusedCall] = &[
    refuse(SYS_socket, "socket", EPERM),
    refuse(SYS_symlinkat, "symlink", EPERM),
    refuse(SYS_mknodat, "mknod", EPERM),
    refuse(SYS_setsid, "setsid", EPERM),
    refuse(SYS_memfd_create, "memfd_create", ENOSYS),
    refuse(SYS_shmget, "shmget", ENOSYS),
    #[cfg(target_arch = "x86_64")]
    refuse(SYS_symlink, "symlink", EPERM),
    #[cfg(target_arch = "x86_64")]
    refuse(SYS_mknod, "mknod", EPERM),
];

/// The C library tries such a socket, to the name service's cache, whenever it looks up a user.
pub fn is_routine(call: &Syscall) -> bool {
    call.number == SYS_socket
        && call.arguments[0] as c_int == AF_UNIX
        && call.arguments[1] as c_int & SOCK_NONBLOCK != 0
}
