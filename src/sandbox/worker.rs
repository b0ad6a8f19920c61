//! The supervisor's hold on one launcher.

use std::collections::BTreeSet;
use std::io;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use rustix::net::{AddressFamily, Shutdown, SocketFlags, SocketType};

use super::listener::Listener;
use super::scratch::Scratch;
use super::wire::{Ready, Reply, Setup, Wire};
use super::{census, launcher};
use crate::fault::{Result, fault};

pub struct Worker {
    pub launcher: Launcher,
    pub listener: Listener,
    pub scratch: Scratch,
    pub ready: Ready,
    readable: BTreeSet<PathBuf>,
}

/// The process, which ends with this value.
pub struct Launcher {
    pub wire: Wire,
    process: Child,
}

impl Worker {
    pub fn start(readable: BTreeSet<PathBuf>) -> Result<Self> {
        let mut launcher = Launcher::start()?;
        launcher.wire.send(&Setup { readable: readable.iter().cloned().collect() }, &[])?;
        let (reply, files) = launcher.wire.receive::<Reply<Ready>>()?;
        let ready =
            reply.map_err(|cause| fault!("the sandbox cannot start, so no program is run: {cause}"))?;
        let [scratch, listener] =
            <[OwnedFd; 2]>::try_from(files).map_err(|_| fault!("too many open files"))?;
        Ok(Self { launcher, listener: Listener::new(listener), scratch: Scratch(scratch), ready, readable })
    }

    pub fn can_read(&self, folders: &[PathBuf]) -> bool {
        folders.iter().all(|folder| self.readable.contains(folder))
    }

    /// The processes of the current run.
    pub fn members(&self) -> Vec<i32> {
        let session = self.launcher.process.id() as i32;
        let mut members = census::members(session);
        members.retain(|&pid| pid != session && pid != self.ready.pid);
        members
    }
}

impl Launcher {
    fn start() -> io::Result<Self> {
        let (ours, theirs) =
            rustix::net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        let mut command = Command::new("/proc/self/exe");
        command
            .env_clear()
            .env(launcher::MARK, "1")
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Ok(Self { wire: Wire::new(ours), process: command.spawn()? })
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = rustix::net::shutdown(&self.wire, Shutdown::Both);
        let _ = self.process.wait();
    }
}
