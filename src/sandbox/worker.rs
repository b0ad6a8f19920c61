//! One launcher, with the descriptors through which its supervisor controls it.

use std::collections::BTreeSet;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use rustix::net::{AddressFamily, Shutdown, SocketFlags, SocketType};

use super::listener::Listener;
use super::mode::Mode;
use super::scratch::Scratch;
use super::view::View;
use super::wire::{Ready, Setup, Wire};
use super::{launcher, proc_stats};
use crate::base::fault::{Result, fault};
use crate::base::locks::TempFolder;

pub struct Worker {
    pub launcher: Launcher,
    pub listener: Listener,
    pub scratch: Scratch,
    pub ready: Ready,
    /// The paths that programs may know of. Only Landlock needs it.
    pub view: Option<View>,
    readable: BTreeSet<PathBuf>,
    _temp_folder: Option<TempFolder>,
}

/// The launcher process, which is stopped when this is dropped.
pub struct Launcher {
    pub wire: Wire,
    process: Child,
}

impl Worker {
    /// Under Landlock the scratch folder is made in `folder`.
    pub fn start(mode: Mode, readable: BTreeSet<PathBuf>, folder: &Path) -> Result<Self> {
        let temp_folder =
            (mode == Mode::Landlock).then(|| TempFolder::new(folder, "scratch-")).transpose()?;
        let scratch = temp_folder.as_ref().map(|temp_folder| temp_folder.path().to_owned());
        let view =
            scratch.as_ref().map(|scratch| View::new(readable.iter().chain([scratch]).map(PathBuf::as_path)));
        let mut launcher = Launcher::start()?;
        launcher.wire.send(&Setup { readable: readable.iter().cloned().collect(), scratch }, &[])?;
        let (ready, files) = launcher.wire.receive_reply::<Ready>()?;
        let [scratch, listener] =
            <[OwnedFd; 2]>::try_from(files).map_err(|_| fault!("sandbox-too-many-open-files"))?;
        Ok(Self {
            launcher,
            listener: Listener::new(listener),
            scratch: Scratch(scratch),
            ready,
            view,
            readable,
            _temp_folder: temp_folder,
        })
    }

    pub fn can_read(&self, folders: &[PathBuf]) -> bool {
        folders.iter().all(|folder| self.readable.contains(folder))
    }

    /// The processes of the current run.
    pub fn members(&self) -> Vec<i32> {
        proc_stats::processes().filter(|&pid| self.is_member(pid)).collect()
    }

    /// Whether a process or a thread belongs to the current run.
    pub fn is_member(&self, task: i32) -> bool {
        let session = self.launcher.process.id() as i32;
        proc_stats::session_of(task) == session && task != session && task != self.ready.pid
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
