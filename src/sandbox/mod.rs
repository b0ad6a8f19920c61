//! Starts, confines and measures programs. All of the crate's `unsafe` code is here.
//!
//! Three parties take part in a run:
//!
//! - the **supervisor** is the grader's worker thread. It fills the scratch folder, answers the system calls
//!   that the seccomp filter refers to it, samples `/proc`, and decides when to kill;
//! - the **launcher** is this executable started again. It confines itself once, and then only starts,
//!   kills and reaps. It stays small, because a child inherits its parent's peak memory;
//! - the **program** inherits the launcher's confinement, so a run pays for no set-up.
//!
//! One socket joins supervisor and launcher. When the grader dies it closes, and the launcher ends the run.
//! The program's faults leave as an [`Outcome`], ours as a [`Fault`](crate::Fault).
#![allow(unsafe_code)]

mod calls;
mod census;
mod conversation;
mod filter;
mod inputs;
mod landlock;
mod launcher;
mod lease;
mod listener;
mod namespaces;
mod referrals;
mod request;
mod scratch;
mod spawn;
mod supervisor;
mod view;
mod watch;
mod wire;
mod worker;

use std::collections::BTreeSet;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, RwLock};

use self::conversation::Seat;
use self::inputs::Inputs;
pub use self::lease::is_being_written;
pub use self::request::{Ending, Executable, Limit, Limits, OpenedName, Outcome, Request};
use self::worker::Worker;
use crate::base::blob::Blob;
use crate::base::fault::{Result, english_fault};
use crate::base::paths::shown;

/// What every program may read: the system's programs, libraries and headers.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/local/include",
    "/usr/local/lib",
    "/etc/alternatives",
    "/etc/ld.so.cache",
];

const DEVICES: [&str; 3] = ["/dev/null", "/dev/random", "/dev/urandom"];

/// How programs are confined. Both ways give the same guarantees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// User, mount, PID, network and IPC namespaces
    Namespaces,
    /// Landlock, for machines that refuse user namespaces
    Landlock,
}

impl std::fmt::Display for Mode {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}

/// A pool of confined launchers, one for each thread that runs programs.
#[derive(Default)]
pub struct Sandbox {
    /// The one that was asked for, or that has been found to work.
    mode: Mutex<Option<Mode>>,
    /// Where Landlock's scratch folders go.
    folder: PathBuf,
    idle: Mutex<Vec<Worker>>,
    inputs: Inputs,
    /// Every folder that a request has asked to read. A launcher that lacks one is replaced.
    readable: Mutex<BTreeSet<PathBuf>>,
    /// Folders that no program may see.
    private: Mutex<Vec<PathBuf>>,
    /// Held shared by each run, and exclusively by one that must have the machine to itself.
    machine: RwLock<()>,
}

impl Sandbox {
    /// Without a `mode`, it takes the first that works.
    pub fn new(mode: Option<Mode>, folder: &Path) -> Self {
        Self { mode: Mutex::new(mode), folder: folder.into(), ..Self::default() }
    }

    /// The mode in use, or why none works.
    pub fn mode(&self) -> Result<Mode> {
        let worker = self.start_worker(&[])?;
        Ok(if worker.view.is_some() { Mode::Landlock } else { Mode::Namespaces })
    }

    /// Runs a program. If its time is in doubt, it runs again while nothing else does, and that run counts.
    pub fn run(&self, request: &Request) -> Result<Outcome> {
        self.fairly(|| self.run_now(request, None), |outcome| outcome.in_doubt)
    }

    fn fairly<T>(&self, run: impl Fn() -> Result<T>, in_doubt: fn(&T) -> bool) -> Result<T> {
        let shared = self.machine.read();
        let result = run()?;
        drop(shared);
        if !in_doubt(&result) {
            return Ok(result);
        }
        let _exclusive = self.machine.write();
        run()
    }

    /// Declares that `folder` holds secrets: no program runs while it lies inside a readable folder.
    pub fn keep_private(&self, folder: &Path) {
        self.private.lock().unwrap().extend(folder.canonicalize());
        self.idle.lock().unwrap().clear();
    }

    fn run_now(&self, request: &Request, seat: Option<Seat>) -> Result<Outcome> {
        let idle = self.idle.lock().unwrap().pop();
        let mut worker = match idle.filter(|worker| worker.can_read(&request.readable)) {
            Some(worker) => worker,
            None => self.start_worker(&request.readable)?,
        };
        // After a fault the worker's state is unknown, so it is dropped.
        let stdin = self.inputs.open(request.stdin.as_ref().unwrap_or(&Blob::new([])))?;
        let outcome = supervisor::run(&mut worker, request, stdin, seat)?;
        self.idle.lock().unwrap().push(worker);
        Ok(outcome)
    }

    fn start_worker(&self, wanted: &[PathBuf]) -> Result<Worker> {
        let readable = {
            let mut readable = self.readable.lock().unwrap();
            readable.extend(SYSTEM.iter().map(PathBuf::from).chain(wanted.iter().cloned()));
            readable.clone()
        };
        for open in readable.iter().filter_map(|folder| folder.canonicalize().ok()) {
            if let Some(secret) = self.private.lock().unwrap().iter().find(|secret| secret.starts_with(&open))
            {
                let (secret, open) = (shown(secret), open.display());
                return Err(english_fault!(
                    "{secret} lies inside {open}, which programs can read; move it elsewhere"
                ));
            }
        }
        let known = *self.mode.lock().unwrap();
        let mut causes = String::new();
        for mode in [Mode::Namespaces, Mode::Landlock]
            .into_iter()
            .filter(|mode| known.is_none_or(|known| known == *mode))
        {
            match Worker::start(mode, readable.clone(), &self.folder) {
                Ok(worker) => {
                    *self.mode.lock().unwrap() = Some(mode);
                    return Ok(worker);
                }
                Err(cause) => causes += &format!("\n  {mode}: {cause}"),
            }
        }
        Err(english_fault!(
            "no sandbox can start, so no program is run{causes}\nallow user namespaces, or use Linux 5.13 or later with `landlock` in its `lsm=` boot option; on WSL 2, run `wsl --update`"
        ))
    }
}

/// Makes a native program ready for any number of runs.
pub fn load_executable(program: &Blob) -> Result<Blob> {
    Ok(program.moved_to(inputs::sealed_copy("program", program)?))
}
