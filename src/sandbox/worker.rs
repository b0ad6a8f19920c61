//! The supervisor's hold on one launcher.

use std::collections::BTreeSet;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use rustix::net::{AddressFamily, Shutdown, SocketFlags, SocketType};

use super::listener::Listener;
use super::scratch::Scratch;
use super::view::View;
use super::wire::{Ready, Reply, Setup, Wire};
use super::{Mode, census, launcher};
use crate::base::fault::{Fault, Result, english_fault};
use crate::base::locks::TempFolder;

pub struct Worker {
    pub launcher: Launcher,
    pub listener: Listener,
    pub scratch: Scratch,
    pub ready: Ready,
    /// Only under Landlock.
    pub view: Option<View>,
    readable: BTreeSet<PathBuf>,
    _claim: Option<TempFolder>,
}

/// The process, which ends with this value.
pub struct Launcher {
    pub wire: Wire,
    process: Child,
}

impl Worker {
    /// Under Landlock the scratch folder is made in `folder`.
    pub fn start(mode: Mode, readable: BTreeSet<PathBuf>, folder: &Path) -> Result<Self> {
        let claim = (mode == Mode::Landlock).then(|| TempFolder::new(folder, "scratch-")).transpose()?;
        let scratch = claim.as_ref().map(|claim| claim.path().to_owned());
        let view =
            scratch.as_ref().map(|scratch| View::new(readable.iter().chain([scratch]).map(PathBuf::as_path)));
        let mut launcher = Launcher::start()?;
        launcher.wire.send(&Setup { readable: readable.iter().cloned().collect(), scratch }, &[])?;
        let (reply, files) = launcher.wire.receive::<Reply<Ready>>()?;
        let ready = reply.map_err(Fault::new)?;
        let [scratch, listener] =
            <[OwnedFd; 2]>::try_from(files).map_err(|_| english_fault!("too many open files"))?;
        Ok(Self {
            launcher,
            listener: Listener::new(listener),
            scratch: Scratch(scratch),
            ready,
            view,
            readable,
            _claim: claim,
        })
    }

    pub fn can_read(&self, folders: &[PathBuf]) -> bool {
        folders.iter().all(|folder| self.readable.contains(folder))
    }

    /// The processes of the current run.
    pub fn members(&self) -> Vec<i32> {
        census::processes().filter(|&pid| self.is_member(pid)).collect()
    }

    /// Whether a process or a thread belongs to the current run.
    pub fn is_member(&self, task: i32) -> bool {
        let session = self.launcher.process.id() as i32;
        census::session_of(task) == session && task != session && task != self.ready.pid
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
