//! One launcher, with the descriptors through which its supervisor controls it.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::thread::JoinHandle;

use rustix::net::Shutdown;

use super::listener::Listener;
use super::mode::Mode;
use super::notifier::Notifier;
use super::scratch::Scratch;
use super::templates::Templates;
use super::view::View;
use super::wire::{Ready, Setup, Wire};
use super::{filter, launcher, proc_stats, tracer};
use crate::base::fault::{Result, fault};
use crate::base::locks::TempFolder;

static IS_TRACED: LazyLock<bool> = LazyLock::new(filter::is_notifier_taken);

pub struct Worker {
    /// It is dropped first, since a tracer that waits for an answer would keep the launcher from ending.
    pub listener: Listener,
    pub launcher: Launcher,
    pub scratch: Scratch,
    pub ready: Ready,
    /// The paths that programs may know of. Only Landlock needs it.
    pub view: Option<View>,
    pub templates: Templates,
    readable: BTreeSet<PathBuf>,
    _temp_folder: Option<TempFolder>,
}

/// The launcher process, which is stopped when this is dropped.
pub struct Launcher {
    pub wire: Wire,
    process: Child,
    tracer: Option<JoinHandle<()>>,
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
        let traced = if *IS_TRACED { Some(launcher.trace()?) } else { None };
        let setup = Setup { readable: readable.iter().cloned().collect(), scratch, is_traced: *IS_TRACED };
        launcher.wire.send(&setup, &[])?;
        let (ready, files) = launcher.wire.receive_reply::<Ready>()?;
        let mut files = files.into_iter();
        let mut next_file = || files.next().ok_or_else(|| fault!("sandbox-too-many-open-files"));
        let scratch = next_file()?;
        let listener = match traced {
            Some(tracer) => Listener::Traced(tracer),
            None => Listener::Notified(Notifier::new(next_file()?)),
        };
        Ok(Self {
            launcher,
            listener,
            scratch: Scratch(scratch),
            ready,
            view,
            templates: Templates::default(),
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
        proc_stats::session_of(task) == session
            && task != session
            && task != self.ready.pid
            && !self.templates.has_process(task)
    }
}

impl Launcher {
    fn start() -> io::Result<Self> {
        let (ours, theirs) = Wire::pair()?;
        let mut command = Command::new("/proc/self/exe");
        command
            .env_clear()
            .env(launcher::MARK, "1")
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Ok(Self { wire: Wire::new(ours), process: command.spawn()?, tracer: None })
    }

    fn trace(&mut self) -> io::Result<Wire> {
        let (calls, thread) = tracer::start(self.process.id() as i32)?;
        self.tracer = Some(thread);
        Ok(calls)
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = rustix::net::shutdown(&self.wire, Shutdown::Both);
        match self.tracer.take() {
            // Waiting for the process from here would take its stops away from the tracer.
            Some(tracer) => drop(tracer.join()),
            None => drop(self.process.wait()),
        }
    }
}
