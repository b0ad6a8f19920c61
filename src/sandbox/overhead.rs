//! The CPU time that a program spends in handing a system call to the supervisor, which is not its own work.
//!
//! It is measured once, by the launcher, after the first run that makes enough calls for it to matter.

use std::sync::OnceLock;
use std::time::Duration;

use super::filter::Password;

/// Fewer calls than this cost a millisecond or two.
pub const MANY_CALLS: u32 = 500;

pub static COST_OF_A_CALL: OnceLock<Duration> = OnceLock::new();

/// Times a harmless call through the supervisor, and the same call past it. The median of several batches counts.
pub fn measure(password: Password) -> Duration {
    const CALLS: u32 = 200;
    let batch = |password: u64| {
        let started = own_cpu_time();
        for _ in 0..CALLS {
            // SAFETY: `kill` takes no pointers, and signal 0 only asks whether the process exists.
            unsafe { libc::syscall(libc::SYS_kill, i32::MAX, 0, 0, 0, password) };
        }
        own_cpu_time() - started
    };
    let mut costs = [(); 9].map(|()| batch(!password.0).saturating_sub(batch(password.0)));
    costs.sort();
    costs[costs.len() / 2] / CALLS
}

fn own_cpu_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to the structure that the call fills.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
