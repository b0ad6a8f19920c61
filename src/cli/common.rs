//! The options and the exit statuses of every command.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use rustix::process::{Resource, Rlimit};
use serde::Serialize;

use crate::base::fault::{Result, fault};
use crate::base::lang::Lang;
use crate::course::ledger::Ledger;
use crate::course::{holds_marks, open_marks, problems_beside};
use crate::grading::Options;
use crate::problem::IoMode;
use crate::report::terminal;
use crate::sandbox::{Mode, physical_cores};
use crate::workspace::Workspace;

#[derive(Args, Clone)]
#[command(next_help_heading = "Options for every command")]
pub struct Common {
    /// Work as if started in DIR
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub directory: Option<PathBuf>,
    /// A folder of problems, one problem's folder, or a zip of either
    #[arg(long, global = true, value_name = "DIR")]
    pub problems: Option<PathBuf>,
    /// Run N programs at once [default: one for each physical core]
    #[arg(short, long, global = true, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Print one JSON document
    #[arg(long, global = true)]
    pub json: bool,
    /// The language of messages and pages [default: the marks folder's, judge.toml's, or the locale's]
    #[arg(long, global = true)]
    pub lang: Option<Lang>,
    /// Run again, reusing only compiled programs
    #[arg(long, global = true)]
    pub fresh: bool,
    /// Where programs read and write in grade, audit, run and stress, instead of what each problem says
    #[arg(long, global = true, value_name = "MODE")]
    pub io: Option<IoMode>,
    /// How to confine programs [default: the first that works]
    #[arg(long, global = true, value_name = "MODE")]
    pub sandbox: Option<Mode>,
}

/// How a command ended; the worse of two is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine,
    Finding,
    Failed,
}

impl Status {
    pub fn of(failed: bool, finding: bool) -> Self {
        match (failed, finding) {
            (true, _) => Self::Failed,
            (_, true) => Self::Finding,
            _ => Self::Fine,
        }
    }
}

impl Common {
    pub fn workspace(&self) -> Result<Workspace> {
        Workspace::open(Path::new("."), self.problems.as_deref())
    }

    /// These options, with the problems that come with the class unless others are named.
    pub fn for_class(&self, class: &Path) -> Self {
        Self { problems: self.problems.clone().or_else(|| problems_beside(class)), ..self.clone() }
    }

    pub fn options(&self) -> Options {
        Options { fresh: self.fresh, sandbox: self.sandbox, ..Options::default() }
    }

    pub fn start_jobs(&self) -> Result<()> {
        // Every job holds a dozen descriptors, and the usual soft limit is 1024.
        let most = rustix::process::getrlimit(Resource::Nofile).maximum;
        let _ = rustix::process::setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most });
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or_else(physical_cores, usize::from));
        // A thread that waits for others takes on more work meanwhile, on the same stack.
        pool.stack_size(64 << 20)
            .build_global()
            .map_err(|error| fault!("cannot-start-jobs", cause = error.to_string()))
    }

    /// Opens a folder that `grade --out` has written. From then on the terminal speaks the folder's language.
    pub fn open_marks(&self, folder: &Path) -> Result<Ledger> {
        if !holds_marks(folder) {
            return Err(fault!("no-marks", folder));
        }
        let (ledger, note) = open_marks(folder)?;
        terminal::set_lang(self.lang.or(ledger.class().settings.lang).unwrap_or(terminal::lang()));
        note.into_iter().for_each(terminal::note);
        Ok(ledger)
    }

    /// The same, but the folder is made if it holds no marks yet.
    pub fn open_or_make_marks(&self, folder: &Path) -> Result<Ledger> {
        if holds_marks(folder) { self.open_marks(folder) } else { Ledger::open(folder) }
    }

    /// Prints the document under `--json`, and the text otherwise.
    pub fn show(&self, document: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        terminal::show(self.json, document, text)
    }
}
