//! The sandbox as its callers see it: a pool of launchers that run requests.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, RwLock};

use super::cores::physical_cores;
use super::inputs::Inputs;
use super::mode::Mode;
use super::request::{Ending, Limit, Outcome, Request};
use super::side::Side;
use super::supervisor;
use super::system_paths::SYSTEM;
use super::worker::Worker;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::{Result, fault};
use crate::base::message::Message;

/// A pool of confined launchers, one for each thread that runs programs.
#[derive(Default)]
pub struct Sandbox {
    /// The mode that was asked for, or that has been found to work.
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
    /// The programs that have run out of time although they had the machine to themselves.
    known_slow: Mutex<HashSet<Digest>>,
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
        self.rerun_alone_if_in_doubt(request, || self.run_once(request, None), |outcome| outcome)
    }

    /// With more jobs than physical cores any time is in doubt, until the program has once been too slow alone.
    pub(super) fn rerun_alone_if_in_doubt<T>(
        &self,
        request: &Request,
        run: impl Fn() -> Result<T>,
        outcome_of: fn(&T) -> &Outcome,
    ) -> Result<T> {
        let shared = self.machine.read();
        let result = run()?;
        drop(shared);
        let is_late = |result: &T| outcome_of(result).ending == Ending::Exceeded(Limit::Time);
        let in_doubt = || {
            outcome_of(&result).in_doubt
                || is_late(&result)
                    && rayon::current_num_threads() > physical_cores()
                    && !self.known_slow.lock().unwrap().contains(&request.program())
        };
        if !in_doubt() {
            return Ok(result);
        }
        let _exclusive = self.machine.write();
        // Another test of the same program may have settled it meanwhile.
        if !in_doubt() {
            return Ok(result);
        }
        let alone = run()?;
        if is_late(&alone) {
            self.known_slow.lock().unwrap().insert(request.program());
        }
        Ok(alone)
    }

    /// Declares that `folder` holds secrets: no program runs while it lies inside a readable folder.
    pub fn keep_private(&self, folder: &Path) {
        self.private.lock().unwrap().extend(folder.canonicalize());
        self.idle.lock().unwrap().clear();
    }

    pub(super) fn run_once(&self, request: &Request, side: Option<Side>) -> Result<Outcome> {
        let idle = self.idle.lock().unwrap().pop();
        let mut worker = match idle.filter(|worker| worker.can_read(&request.readable)) {
            Some(worker) => worker,
            None => self.start_worker(&request.readable)?,
        };
        // After a fault the worker's state is unknown, so it is dropped.
        let stdin = self.inputs.open(request.stdin.as_ref().unwrap_or(&Blob::new([])))?;
        let outcome = supervisor::run(&mut worker, request, stdin, side)?;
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
                return Err(fault!(
                    "sandbox-private-folder-readable",
                    secret,
                    open = open.display().to_string()
                ));
            }
        }
        let known = *self.mode.lock().unwrap();
        let mut causes = Vec::new();
        for mode in [Mode::Namespaces, Mode::Landlock]
            .into_iter()
            .filter(|mode| known.is_none_or(|known| known == *mode))
        {
            match Worker::start(mode, readable.clone(), &self.folder) {
                Ok(worker) => {
                    *self.mode.lock().unwrap() = Some(mode);
                    return Ok(worker);
                }
                Err(cause) => causes.push(cause.about(format!("  {mode}"))),
            }
        }
        Err(fault!("sandbox-cannot-start", causes = Message::join("\n", causes)))
    }
}
