//! The registers of a traced thread that has stopped at a system call.

use std::ffi::{c_int, c_long, c_uint};
use std::io;

use super::syscall::Syscall;

#[derive(Clone, Copy)]
pub struct Registers(libc::user_regs_struct);

impl Registers {
    pub fn of(thread: c_int) -> io::Result<Self> {
        // SAFETY: the structure is plain integers.
        let mut registers = unsafe { std::mem::zeroed() };
        transfer(libc::PTRACE_GETREGSET, thread, libc::NT_PRSTATUS, &mut registers)?;
        Ok(Self(registers))
    }

    pub fn store(mut self, thread: c_int) -> io::Result<()> {
        transfer(libc::PTRACE_SETREGSET, thread, libc::NT_PRSTATUS, &mut self.0)
    }
}

#[cfg(target_arch = "x86_64")]
impl Registers {
    pub fn call(&self, thread: c_int) -> Syscall {
        let libc::user_regs_struct { orig_rax, rdi, rsi, rdx, r10, r8, r9, .. } = self.0;
        // The kernel reads only the low half of the number.
        Syscall { id: 0, thread, number: (orig_rax as i32).into(), arguments: [rdi, rsi, rdx, r10, r8, r9] }
    }

    pub fn stack_pointer(&self) -> u64 {
        self.0.rsp
    }

    pub fn result(&self) -> i64 {
        self.0.rax as i64
    }

    pub fn with_result(mut self, result: i64) -> Self {
        self.0.rax = result as u64;
        self
    }

    pub fn with_arguments(mut self, arguments: [u64; 4]) -> Self {
        [self.0.rdi, self.0.rsi, self.0.rdx, self.0.r10] = arguments;
        self
    }

    /// Stores them, and makes the waiting call the one with this number.
    pub fn store_as(mut self, thread: c_int, number: c_long) -> io::Result<()> {
        self.0.orig_rax = number as u64;
        self.store(thread)
    }
}

#[cfg(target_arch = "aarch64")]
impl Registers {
    pub fn call(&self, thread: c_int) -> Syscall {
        // The kernel reads only the low half of the number.
        let number = (self.0.regs[8] as i32).into();
        Syscall { id: 0, thread, number, arguments: std::array::from_fn(|index| self.0.regs[index]) }
    }

    pub fn stack_pointer(&self) -> u64 {
        self.0.sp
    }

    pub fn result(&self) -> i64 {
        self.0.regs[0] as i64
    }

    pub fn with_result(mut self, result: i64) -> Self {
        self.0.regs[0] = result as u64;
        self
    }

    pub fn with_arguments(mut self, arguments: [u64; 4]) -> Self {
        self.0.regs[..4].copy_from_slice(&arguments);
        self
    }

    /// Stores them, and makes the waiting call the one with this number.
    pub fn store_as(self, thread: c_int, number: c_long) -> io::Result<()> {
        /// From `linux/elf.h`.
        const NT_ARM_SYSTEM_CALL: c_int = 0x404;
        self.store(thread)?;
        transfer(libc::PTRACE_SETREGSET, thread, NT_ARM_SYSTEM_CALL, &mut (number as c_int))
    }
}

/// Reads or writes one set of registers, for which `T` is plain integers.
fn transfer<T>(request: c_uint, thread: c_int, set: c_int, values: &mut T) -> io::Result<()> {
    let mut buffer = libc::iovec { iov_base: (&raw mut *values).cast(), iov_len: size_of::<T>() };
    // SAFETY: `buffer` describes `values`, and the kernel keeps within it.
    match unsafe { libc::ptrace(request, thread, set as usize, &raw mut buffer) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
