//! What it takes to compile and run programs on this machine.

use std::io::BufRead;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::blob::Digest;
use crate::base::fault::{Fault, Result, fault};
use crate::base::files;
use crate::sandbox::{Mode, Sandbox};
use crate::store::Store;
use crate::toolchain::{Languages, Program, Runnable, Toolchains};
use crate::workspace::Workspace;

/// How programs are run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The cache folder; by default `JUDGE_CACHE_DIR`, or the user's.
    pub cache: Option<PathBuf>,
    /// Run everything again, and reuse only compiled programs.
    pub fresh: bool,
    /// How to confine programs; by default the first way that works.
    pub sandbox: Option<Mode>,
}

/// What a progress bar needs to know.
pub enum Progress {
    Planned { stage: Stage, steps: usize },
    Done { steps: usize },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Preparing,
    Timing,
    Grading,
    Stressing,
    Shrinking,
    Compiling,
    Auditing,
}

/// The cache, the sandbox and the compilers, which all work on programs shares.
pub struct Runner {
    pub store: Arc<Store>,
    pub sandbox: Arc<Sandbox>,
    pub toolchains: Toolchains,
    /// Whether cached results are ignored.
    pub fresh: bool,
    pub progress: Box<dyn Fn(Progress) + Send + Sync>,
    pub machine: String,
    /// Stands for this machine and this build of the grader. It is part of every cached result's key, so that the
    /// cache never hides a mended checker or passes on another machine's times.
    pub build_id: Digest,
}

impl Runner {
    /// A runner with the languages of `workspace`, which keeps its problems from every program.
    pub fn new(workspace: &Workspace, options: &Options) -> Result<Self> {
        let runner = Self::with_languages(workspace.languages.clone(), options)?;
        runner.sandbox.keep_private(&workspace.problems);
        Ok(runner)
    }

    pub fn with_languages(languages: Languages, options: &Options) -> Result<Self> {
        let store = Arc::new(Store::open(&options.cache.clone().map_or_else(Store::default_root, Ok)?)?);
        let sandbox = Arc::new(Sandbox::new(options.sandbox, store.root()));
        sandbox.keep_private(store.root());
        let machine = machine();
        Ok(Self {
            toolchains: Toolchains::new(languages, store.clone(), sandbox.clone()),
            build_id: Digest::of(&(&machine, files::own_executable()?, options.sandbox)),
            machine,
            fresh: options.fresh,
            progress: Box::new(|_| ()),
            store,
            sandbox,
        })
    }

    /// A runner that shares this one's cache and sandbox.
    pub fn with_other_languages(&self, languages: Languages) -> Self {
        Self {
            toolchains: Toolchains::new(languages, self.store.clone(), self.sandbox.clone()),
            store: self.store.clone(),
            sandbox: self.sandbox.clone(),
            progress: Box::new(|_| ()),
            machine: self.machine.clone(),
            ..*self
        }
    }

    /// Compiles a program that the job cannot do without, such as a checker.
    pub fn build_required<'a>(&self, program: &'a Program) -> Result<&'a Runnable> {
        let build = self.toolchains.build(program)?.as_ref();
        build.map_err(|message| fault!("does-not-compile", path = program.source.path, message))
    }

    /// The cached result that `key` leads to, unless everything is to run again.
    pub fn recall<T: DeserializeOwned>(&self, key: Digest) -> Option<T> {
        if self.fresh { None } else { self.store.get(self.result_key(key)) }
    }

    pub fn remember(&self, key: Digest, result: &impl Serialize) -> Result<()> {
        self.store.put(self.result_key(key), result)
    }

    /// The cached result, or else what `run` gives, which is then cached. A failure is never cached.
    pub fn get_or_run<T: Serialize + DeserializeOwned, E: From<Fault>>(
        &self,
        key: Digest,
        run: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if let Some(known) = self.recall(key) {
            return Ok(known);
        }
        let result = run()?;
        self.remember(key, &result)?;
        Ok(result)
    }

    fn result_key(&self, key: Digest) -> Digest {
        Digest::quick(&(self.build_id, key))
    }
}

/// The machine's name, processor and kernel.
fn machine() -> String {
    let lines = std::fs::File::open("/proc/cpuinfo")
        .into_iter()
        .flat_map(|file| std::io::BufReader::with_capacity(512, file).lines());
    let model = lines
        .take(20)
        .flatten()
        .find_map(|line| Some(line.strip_prefix("model name")?.split_once(": ")?.1.to_owned()));
    let system = rustix::system::uname();
    let [name, architecture, release] =
        [system.nodename(), system.machine(), system.release()].map(|text| text.to_string_lossy());
    format!("{name} ({}, Linux {release})", model.as_deref().unwrap_or(&architecture))
}
