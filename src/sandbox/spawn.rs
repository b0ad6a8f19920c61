//! The launcher's side of one run: start it with vfork, wait, and leave no process behind.

use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr::null;

use rustix::event::{PollFd, PollFlags};
use rustix::process::{Resource, Rlimit};

use super::filter::Password;
use super::wire::{Finished, Order, Start, Wire, cause_of};
use crate::base::fault::fault;

/// What the child needs between `clone` and `exec`, where it shares our memory and must not allocate.
struct Child<'a> {
    path: &'a CString,
    arguments: &'a [*const c_char],
    environment: &'a [*const c_char],
    files: &'a [OwnedFd],
    control: Option<&'a OwnedFd>,
    limits: [(Resource, Rlimit); 5],
    password: Password,
    failure: Option<io::Error>,
}

/// A child that leads a process group. The group is killed when this is dropped.
pub struct Started {
    pub pid: c_int,
    /// `None` once it has been reaped.
    pidfd: Option<OwnedFd>,
    password: Password,
}

/// `files` are the three streams and any executable. A template's `control` socket becomes its descriptor 3.
pub fn start(
    start: &Start,
    files: Vec<OwnedFd>,
    control: Option<OwnedFd>,
    password: Password,
) -> io::Result<Started> {
    let path = CString::new(start.path.as_ref().map_or(&b""[..], |path| path.as_os_str().as_bytes()))?;
    let (arguments, environment) = (c_strings(&start.arguments)?, c_strings(&start.environment)?);
    let mut child = Child {
        path: &path,
        arguments: &pointers(&arguments),
        environment: &pointers(&environment),
        files: &files,
        control: control.as_ref(),
        limits: resource_limits(start),
        password,
        failure: None,
    };
    let (pid, pidfd) = vfork(&mut child)?;
    let started = Started { pid, pidfd: Some(pidfd), password };
    match child.failure {
        Some(error) => {
            Err(fault!("sandbox-cannot-run", program = start.arguments[0], cause = cause_of(error)).into())
        }
        None => Ok(started),
    }
}

impl Started {
    /// Gives a group of its own to a child that a template made.
    pub fn adopt(pid: c_int, password: Password) -> io::Result<Self> {
        // SAFETY: neither call takes a pointer.
        let pidfd = unsafe {
            match libc::syscall(libc::SYS_setpgid, pid, pid, 0, 0, password.0) {
                0 => libc::syscall(libc::SYS_pidfd_open, pid, 0, 0, 0, password.0),
                failed => failed,
            }
        };
        if pidfd < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the call returned a new descriptor that nothing else owns.
        Ok(Self { pid, pidfd: Some(unsafe { OwnedFd::from_raw_fd(pidfd as c_int) }), password })
    }

    /// Waits until it ends or the supervisor says to end it.
    pub fn wait(mut self, wire: &mut Wire) -> io::Result<Finished> {
        let pidfd = self.pidfd.as_ref().expect("it has not been reaped");
        let mut watched = [PollFd::new(pidfd, PollFlags::IN), PollFd::new(wire, PollFlags::IN)];
        rustix::io::retry_on_intr(|| rustix::event::poll(&mut watched, None))?;
        if !watched[1].revents().is_empty() {
            // Either an order to kill or the grader's death; both end the run.
            let _ = wire.receive::<Order>();
        }
        Ok(self.end())
    }

    fn end(&mut self) -> Finished {
        if self.pidfd.take().is_none() {
            return Finished::default();
        }
        // No process can leave the group, and the leader is not reaped yet, so this reaches exactly the run.
        // SAFETY: `kill` takes no pointers.
        unsafe { libc::syscall(libc::SYS_kill, -self.pid, libc::SIGKILL, 0, 0, self.password.0) };
        reap_all(self.pid)
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        self.end();
    }
}

fn resource_limits(start: &Start) -> [(Resource, Rlimit); 5] {
    let within = |resource, wanted: u64, fixed: bool| {
        let hard = rustix::process::getrlimit(resource).maximum;
        let current = Some(wanted.min(hard.unwrap_or(u64::MAX)));
        (resource, Rlimit { current, maximum: if fixed { current } else { hard } })
    };
    [
        // Slightly more than the memory limit, so that endless recursion is seen to run out of memory.
        // Programs may raise it, as Python templates do; the stack counts as memory anyway.
        within(Resource::Stack, start.stack.unwrap_or(start.limits.memory).0 + (1 << 20), false),
        // One byte more than the limit shows that it was passed.
        within(Resource::Fsize, start.limits.output.0 + 1, true),
        // Matters only while the supervisor is suspended.
        within(
            Resource::Cpu,
            (start.limits.hopeless_time().0 + start.limits.most_overhead().0) / 1000 + 3,
            true,
        ),
        within(Resource::Nofile, 512, true),
        // The value 1 also stops a dump that is piped to a crash reporter.
        within(Resource::Core, 1, true),
    ]
}

fn vfork(child: &mut Child) -> io::Result<(c_int, OwnedFd)> {
    let mut stack = std::mem::MaybeUninit::<[u128; 2048]>::uninit();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PIDFD | libc::SIGCHLD;
    let (mut pidfd, password): (c_int, _) = (-1, child.password.0);
    // SAFETY: `CLONE_VFORK` suspends this process until the child has called `exec` or exited, so the child is
    // the only user of `child` and of `stack`, whose aligned end it is given. With these flags the kernel
    // ignores the last two arguments, which show the password to the filter.
    let pid = unsafe {
        let top = stack.as_mut_ptr().add(1).cast();
        libc::clone(become_program, top, flags, (&raw mut *child).cast(), &raw mut pidfd, password, password)
    };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: `CLONE_PIDFD` stored a new descriptor that nothing else owns.
    Ok((pid, unsafe { OwnedFd::from_raw_fd(pidfd) }))
}

extern "C" fn become_program(child: *mut c_void) -> c_int {
    // SAFETY: `vfork` passes a `Child` and does not touch it until this function is over.
    let child = unsafe { &mut *child.cast::<Child>() };
    child.failure = child.exec().err();
    127
}

impl Child<'_> {
    fn exec(&self) -> io::Result<()> {
        // SAFETY: `setpgid` takes no pointers.
        if unsafe { libc::syscall(libc::SYS_setpgid, 0, 0, 0, 0, self.password.0) } != 0 {
            return Err(io::Error::last_os_error());
        }
        rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
        let [stdin, stdout, stderr, executable @ ..] = self.files else {
            return Err(io::ErrorKind::InvalidInput.into());
        };
        rustix::stdio::dup2_stdin(stdin)?;
        rustix::stdio::dup2_stdout(stdout)?;
        rustix::stdio::dup2_stderr(stderr)?;
        if let Some(control) = self.control {
            // SAFETY: this child has descriptors of its own, and needs no other as 3. `fcntl` covers one that is 3 already.
            if unsafe { libc::dup2(control.as_raw_fd(), 3) < 0 || libc::fcntl(3, libc::F_SETFD, 0) < 0 } {
                return Err(io::Error::last_os_error());
            }
        }
        for (resource, limit) in self.limits {
            rustix::process::setrlimit(resource, limit)?;
        }
        let base = executable.first().map_or(libc::AT_FDCWD, AsRawFd::as_raw_fd);
        let (arguments, environment) = (self.arguments.as_ptr(), self.environment.as_ptr());
        // SAFETY: the path is a C string, and both lists hold C strings and end in a null pointer.
        unsafe {
            libc::syscall(
                libc::SYS_execveat,
                base,
                self.path.as_ptr(),
                arguments,
                environment,
                libc::AT_EMPTY_PATH,
                self.password.0,
            )
        };
        Err(io::Error::last_os_error())
    }
}

/// Waits for the program and for every orphan that it left in its group, adding up what they used.
fn reap_all(program: c_int) -> Finished {
    let mut finished = Finished::default();
    loop {
        let mut status = 0;
        // SAFETY: `rusage` is plain integers, and both pointers are valid for the call.
        let (pid, usage) = unsafe {
            let mut usage = std::mem::zeroed::<libc::rusage>();
            (libc::wait4(-program, &mut status, libc::__WALL, &mut usage), usage)
        };
        if pid < 0 {
            return finished;
        }
        if pid == program {
            finished.wait_status = status;
        }
        for time in [usage.ru_utime, usage.ru_stime] {
            finished.cpu_micros += time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
        }
        finished.peak_kib = finished.peak_kib.max(usage.ru_maxrss as u64);
    }
}

fn c_strings(texts: &[String]) -> io::Result<Vec<CString>> {
    texts.iter().map(|text| Ok(CString::new(text.as_str())?)).collect()
}

fn pointers(texts: &[CString]) -> Vec<*const c_char> {
    texts.iter().map(|text| text.as_ptr()).chain([null()]).collect()
}
