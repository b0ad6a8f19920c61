//! Refers system calls through `ptrace`, where seccomp's own notifier cannot be had.
//!
//! A process can have only one notifier, and with mirrored networking WSL's init holds it. A thread of the grader then
//! traces the launcher and all that it starts. The filter and the supervisor's decisions stay the same. A call that
//! finds no tracer fails, and the kernel kills the traced processes when their tracer ends.

use std::collections::HashMap;
use std::ffi::{c_int, c_uint};
use std::io;
use std::thread::JoinHandle;

use libc::*;

use super::registers::Registers;
use super::syscall::{Answer, write_memory};
use super::wire::{Wire, cause_of};
use crate::base::fault::fault;

/// A function may keep values so far below its stack pointer.
const RED_ZONE: u64 = 128;

struct Tracer {
    supervisor: Wire,
    /// The threads whose call was replaced, each with the registers to give back afterwards.
    replaced: HashMap<c_int, Registers>,
}

/// Starts to trace a launcher. Returns the socket on which its calls arrive, and the thread, which ends after the
/// launcher and reaps it.
pub fn start(launcher: c_int) -> io::Result<(Wire, JoinHandle<()>)> {
    let (ours, theirs) = Wire::pair()?;
    let (mut ours, supervisor) = (Wire::new(ours), Wire::new(theirs));
    let thread = std::thread::Builder::new().spawn(move || {
        let follow = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE;
        let options = follow | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL;
        let seized = request(PTRACE_SEIZE, launcher, options)
            .map_err(|error| fault!("sandbox-cannot-trace", cause = cause_of(error)).into());
        if supervisor.send_reply(seized, &[]).is_ok() {
            Tracer { supervisor, replaced: HashMap::new() }.run();
        }
    })?;
    ours.receive_reply::<()>()?;
    Ok((ours, thread))
}

impl Tracer {
    fn run(mut self) {
        loop {
            let mut status = 0;
            // SAFETY: the pointer is to an integer. `__WNOTHREAD` leaves the children of other threads alone.
            let thread = unsafe { waitpid(-1, &mut status, __WALL | __WNOTHREAD) };
            if thread < 0 && io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
                return;
            }
            if thread > 0 && WIFSTOPPED(status) {
                // This fails only for a thread that has been killed meanwhile, and else leaves it stopped.
                let _ = self.resume(thread, status >> 16, WSTOPSIG(status));
            } else {
                self.replaced.remove(&thread);
            }
        }
    }

    fn resume(&mut self, thread: c_int, event: c_int, signal: c_int) -> io::Result<()> {
        match event {
            PTRACE_EVENT_SECCOMP => self.refer(thread),
            // The program has stopped itself, and stays so.
            PTRACE_EVENT_STOP if signal != SIGTRAP => request(PTRACE_LISTEN, thread, 0),
            0 if signal == SIGTRAP | 0x80 => {
                if let Some(saved) = self.replaced.remove(&thread) {
                    saved.with_result(Registers::of(thread)?.result()).store(thread)?;
                }
                request(PTRACE_CONT, thread, 0)
            }
            0 => request(PTRACE_CONT, thread, signal),
            _ => request(PTRACE_CONT, thread, 0),
        }
    }

    fn refer(&mut self, thread: c_int) -> io::Result<()> {
        let registers = Registers::of(thread)?;
        let asked =
            self.supervisor.send(&registers.call(thread), &[]).and_then(|()| self.supervisor.receive());
        let result = match asked.map_or(Answer::Fail(ENOSYS), |(answer, _)| answer) {
            Answer::Proceed => return request(PTRACE_CONT, thread, 0),
            Answer::Fail(error) => -error,
            Answer::Done => 0,
            Answer::Opened(descriptor) => descriptor,
            Answer::OpenInstead { path, flags } => {
                let path = [path.as_bytes(), b"\0"].concat();
                let address = registers.stack_pointer().wrapping_sub(RED_ZONE + path.len() as u64);
                if write_memory(thread, address, &path) {
                    let arguments = [AT_FDCWD as u64, address, flags as u64, 0o600];
                    registers.with_arguments(arguments).store_as(thread, SYS_openat)?;
                    self.replaced.insert(thread, registers);
                    return request(PTRACE_SYSCALL, thread, 0);
                }
                -EFAULT
            }
        };
        // The kernel skips a call with this number.
        registers.with_result(result.into()).store_as(thread, -1)?;
        request(PTRACE_CONT, thread, 0)
    }
}

fn request(request: c_uint, thread: c_int, value: c_int) -> io::Result<()> {
    // SAFETY: none of the requests that this file makes takes a pointer.
    match unsafe { ptrace(request, thread, 0usize, value as usize) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
