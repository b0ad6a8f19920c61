//! The seccomp filter: which system calls run, which fail, and which the supervisor decides.
//!
//! Anything unlisted fails with `ENOSYS`, which runtimes take as an old kernel. That covers calls which would
//! hide their arguments from the filter (`clone3`, `openat2`, io_uring), hold memory outside the resident
//! size (System V and POSIX IPC), or reach beyond the run (`ptrace`, keys, mounts, inotify).

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::*;
use rustix::thread::SecureComputingMode;

use super::refused::REFUSED;
use super::wire::{Setup, cause_of};
use crate::base::fault::fault;

/// A random number in an argument that the call ignores, which lets the launcher do what programs may not.
/// Programs can read neither the filter nor the launcher's memory.
#[derive(Clone, Copy)]
pub struct Password(pub u64);

const ALLOW: u32 = SECCOMP_RET_ALLOW;
const ASK: u32 = SECCOMP_RET_USER_NOTIF;
const PRETEND: u32 = fail(0);

const fn fail(error: c_int) -> u32 {
    SECCOMP_RET_ERRNO | error as u32
}

#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat, SYS_fstatfs, SYS_getdents64,
    SYS_ftruncate, SYS_flock, SYS_getcwd, SYS_fchdir, SYS_umask, SYS_sendfile, SYS_copy_file_range,
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_membarrier,
    SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min, SYS_getcpu,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_sendmsg, SYS_recvmsg, SYS_sendto, SYS_recvfrom, SYS_shutdown,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid,
    SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_getrlimit, SYS_setrlimit, SYS_getrandom, SYS_uname,
    SYS_sysinfo,
];

/// Calls that name a file, start a task or send a signal.
#[rustfmt::skip]
const SUPERVISED: &[c_long] = &[
    SYS_openat, SYS_mkdirat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_clone, SYS_kill,
    SYS_tkill, SYS_tgkill, SYS_linkat, SYS_unlinkat,
];

/// Calls whose errors would show under Landlock which names exist.
#[rustfmt::skip]
const NAMING: &[c_long] = &[
    SYS_chdir, SYS_execve, SYS_execveat, SYS_renameat, SYS_renameat2, SYS_readlinkat,
    #[cfg(target_arch = "x86_64")] SYS_rmdir,
    #[cfg(target_arch = "x86_64")] SYS_rename,
    #[cfg(target_arch = "x86_64")] SYS_readlink,
];

/// The calls that open a file, each with the argument that holds its flags.
const OPENING: &[(c_long, u32)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

/// Modes, owners and times could carry a message to a later run, and flushing could stall the machine's disk.
/// Linkers insist that these calls succeed.
#[rustfmt::skip]
const IGNORED: &[c_long] = &[
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_fsync, SYS_fdatasync,
];

/// No escape from the process group, and no change of priority.
const FORBIDDEN: &[c_long] = &[SYS_setpgid, SYS_setpriority];

/// The older spellings that only x86-64 has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[(&[c_long], u32)] = &[
    (&[SYS_arch_prctl, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_time,
       SYS_alarm, SYS_pause, SYS_getpgrp, SYS_getdents], ALLOW),
    (&[SYS_open, SYS_creat, SYS_mkdir, SYS_stat, SYS_lstat, SYS_access, SYS_fork, SYS_vfork, SYS_link,
       SYS_unlink], ASK),
    (&[SYS_chmod, SYS_chown, SYS_utime, SYS_utimes], PRETEND),
];
#[cfg(target_arch = "aarch64")]
const OLDER: &[(&[c_long], u32)] = &[];

/// `AUDIT_ARCH_*` from `linux/audit.h`.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xc000_003e } else { 0xc000_00b7 };

/// Confines this process and its children. Unless they are traced, it returns the descriptor on which their calls arrive.
pub fn install(setup: &Setup) -> io::Result<(Option<OwnedFd>, Password)> {
    let mut random = [0; 8];
    rustix::rand::getrandom(&mut random, rustix::rand::GetRandomFlags::empty())?;
    let password = Password(u64::from_ne_bytes(random));
    let mut code = rules(password, setup.scratch.is_some()).0;
    if setup.is_traced {
        let asking = code.iter_mut().filter(|step| (step.code, step.k) == (give(ASK).code, ASK));
        asking.for_each(|step| *step = give(SECCOMP_RET_TRACE));
    }
    let notifier = apply(&mut code, !setup.is_traced);
    Ok((notifier.map_err(|error| fault!("sandbox-no-seccomp", cause = cause_of(error)))?, password))
}

/// Whether a program above this one holds the only notifier that a process can have.
pub fn is_notifier_taken() -> bool {
    if matches!(rustix::thread::secure_computing_mode(), Ok(SecureComputingMode::Disabled)) {
        return false;
    }
    // A filter binds only the thread that installs it, and this one allows everything.
    let try_one = || {
        rustix::thread::set_no_new_privs(true).is_ok()
            && apply(&mut [give(ALLOW)], true).is_err_and(|error| error.raw_os_error() == Some(EBUSY))
    };
    let thread = std::thread::Builder::new().spawn(try_one);
    thread.is_ok_and(|thread| thread.join().is_ok_and(|is_taken| is_taken))
}

fn apply(code: &mut [sock_filter], with_notifier: bool) -> io::Result<Option<OwnedFd>> {
    let program = sock_fprog { len: code.len() as u16, filter: code.as_mut_ptr() };
    // Without `SPEC_ALLOW`, older kernels slow filtered programs down, which would distort their times.
    let flags =
        SECCOMP_FILTER_FLAG_SPEC_ALLOW | if with_notifier { SECCOMP_FILTER_FLAG_NEW_LISTENER } else { 0 };
    // SAFETY: `program` points to `code`, and both outlive the call.
    match unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program) } {
        -1 => Err(io::Error::last_os_error()),
        // SAFETY: with that flag, the call returned a new descriptor that nothing else owns.
        notifier => Ok(with_notifier.then(|| unsafe { OwnedFd::from_raw_fd(notifier as c_int) })),
    }
}

fn rules(password: Password, landlock: bool) -> Filter {
    let mut filter = Filter::new();
    for (call, argument) in
        [(SYS_clone, 4), (SYS_kill, 4), (SYS_setpgid, 4), (SYS_pidfd_open, 4), (SYS_execveat, 5)]
    {
        filter.with_password(call, argument, password);
    }
    if landlock {
        for &(call, flags) in OPENING {
            // Landlock lets these through, and they would give a file's size or empty it.
            filter.when(call, flags, O_PATH, &[O_PATH], fail(ENOENT));
            filter.when(call, flags, 3 | O_TRUNC, &[3, 3 | O_TRUNC, O_TRUNC], fail(EINVAL));
        }
    } else {
        // The C library spells `fstat` so, which would double the cost of each `fopen`. Namespaces need no check here.
        filter.when(SYS_newfstatat, 3, AT_EMPTY_PATH, &[AT_EMPTY_PATH], ALLOW);
    }
    filter.always(NAMING, if landlock { ASK } else { ALLOW });
    // Shared anonymous memory stays allocated after its pages have left the resident size, so it is counted apart.
    let shared_anonymous = MAP_SHARED | MAP_ANONYMOUS;
    filter.when(SYS_mmap, 3, shared_anonymous, &[shared_anonymous], ASK);
    // New namespaces would expose more of the kernel, and a tracer must see every process.
    filter.unless(SYS_clone, 0, CLONE_NEWUSER | CLONE_UNTRACED, &[0], fail(EPERM));
    // These would signal, or hold up, a process outside the run. 15 is `F_SETOWN_EX`.
    filter.when(SYS_fcntl, 1, !0, &[F_SETOWN, 15, F_SETLEASE, F_NOTIFY, F_SETPIPE_SZ], fail(EINVAL));
    // A program has no terminal, and other requests change a file's attributes.
    let plain = [FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    filter.unless(SYS_ioctl, 1, !0, &plain, fail(ENOTTY));
    // Only a template may hide its memory, and only its copies have to show theirs again.
    filter.when(SYS_prctl, 0, !0, &[PR_SET_DUMPABLE], ASK);
    // Other options would hide the program from the supervisor.
    filter.unless(SYS_prctl, 0, !0, &[PR_SET_NAME, PR_GET_NAME, PR_SET_PDEATHSIG], fail(EINVAL));
    // A datagram socket could send to an address; a connected stream cannot.
    filter.unless(SYS_socketpair, 0, !0, &[AF_UNIX], fail(EPERM));
    filter.unless(SYS_socketpair, 1, 0xf, &[SOCK_STREAM, SOCK_SEQPACKET], fail(EPERM));
    // Only for the caller itself.
    filter.unless(SYS_prlimit64, 0, !0, &[0], fail(EPERM));
    filter.always(&[SYS_mmap, SYS_fcntl, SYS_ioctl, SYS_prctl, SYS_socketpair, SYS_prlimit64], ALLOW);
    // It would take disk space faster than the supervisor samples it.
    filter.always(&[SYS_fallocate], fail(EOPNOTSUPP));

    let lists = [(HARMLESS, ALLOW), (SUPERVISED, ASK), (IGNORED, PRETEND), (FORBIDDEN, fail(EPERM))];
    for (calls, action) in lists.iter().chain(OLDER) {
        filter.always(calls, *action);
    }
    filter.always(&REFUSED.iter().map(|refused| refused.number).collect::<Vec<_>>(), ASK);
    filter.0.push(give(fail(ENOSYS)));
    filter
}

/// Classic BPF in which the first matching rule decides. Between rules the accumulator holds the call's number.
struct Filter(Vec<sock_filter>);

impl Filter {
    fn new() -> Self {
        Self(vec![load(4), skip_if(ARCHITECTURE, 1, 0), give(SECCOMP_RET_KILL_PROCESS), load(0)])
    }

    fn always(&mut self, calls: &[c_long], action: u32) {
        self.0.extend(calls.iter().flat_map(|&call| [skip_if(call as u32, 0, 1), give(action)]));
    }

    /// Acts when the argument, masked, is one of `values`.
    fn when(&mut self, call: c_long, argument: u32, mask: c_int, values: &[c_int], action: u32) {
        let tests = values.iter().flat_map(|&value| [skip_if(value as u32, 0, 1), give(action)]);
        self.examine(call, masked(argument, mask).into_iter().chain(tests).collect());
    }

    /// Acts when the argument, masked, is none of `values`.
    fn unless(&mut self, call: c_long, argument: u32, mask: c_int, values: &[c_int], action: u32) {
        let tests = values
            .iter()
            .zip((1..=values.len() as u8).rev())
            .map(|(&value, far)| skip_if(value as u32, far, 0));
        self.examine(call, masked(argument, mask).into_iter().chain(tests).chain([give(action)]).collect());
    }

    fn with_password(&mut self, call: c_long, argument: u32, Password(password): Password) {
        let (low, high, at) = (password as u32, (password >> 32) as u32, offset_of_argument(argument));
        self.examine(
            call,
            vec![load(at), skip_if(low, 0, 3), load(at + 4), skip_if(high, 0, 1), give(ALLOW)],
        );
    }

    fn examine(&mut self, call: c_long, body: Vec<sock_filter>) {
        self.0.push(skip_if(call as u32, 0, body.len() as u8 + 1));
        self.0.extend(body);
        self.0.push(load(0));
    }
}

/// Where `seccomp_data` keeps an argument's low half.
fn offset_of_argument(index: u32) -> u32 {
    16 + 8 * index
}

fn masked(argument: u32, mask: c_int) -> [sock_filter; 2] {
    [load(offset_of_argument(argument)), instruction(BPF_ALU | BPF_AND | BPF_K, mask as u32)]
}

fn load(offset: u32) -> sock_filter {
    instruction(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn give(action: u32) -> sock_filter {
    instruction(BPF_RET | BPF_K, action)
}

fn skip_if(value: u32, equal: u8, different: u8) -> sock_filter {
    sock_filter { jt: equal, jf: different, ..instruction(BPF_JMP | BPF_JEQ | BPF_K, value) }
}

fn instruction(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}
