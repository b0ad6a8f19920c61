//! What the commands that run programs share, resolved once from the arguments.

use std::path::Path;

use rustix::process::{Resource, Rlimit};
use serde::Serialize;

use super::Common;

use crate::authoring::{Prepared, Purpose};
use crate::base::fault::{Result, english_fault};
use crate::base::paths::shown;
use crate::base::paths::{child, has_extension};
use crate::base::spelling::nearest;
use crate::grading::{Grader, Options};
use crate::problem::Problem;
use crate::report::{self, progress::Progress};
use crate::workspace::{Entry, Workspace};

pub struct Context<'a> {
    pub common: &'a Common,
    pub workspace: Workspace,
    pub grader: Grader,
    pub progress: Progress,
}

impl Common {
    pub fn workspace(&self) -> Result<Workspace> {
        Workspace::open(Path::new("."), self.problems.as_deref())
    }

    /// These options, with the problems that come with the class, as in a whole Themis contest, unless others are named.
    pub fn for_class(&self, class: &Path) -> Self {
        let own_problems = || match has_extension(class, &["contest"]) {
            true => Some(class.into()),
            false => child(class, "Contestants").and(child(class, "Tasks")),
        };
        Self { problems: self.problems.clone().or_else(own_problems), ..self.clone() }
    }

    pub fn options(&self) -> Options {
        Options { fresh: self.fresh, sandbox: self.sandbox, ..Options::default() }
    }

    pub fn start_jobs(&self) -> Result<()> {
        // Every job holds a dozen descriptors, and the usual soft limit is 1024.
        let most = rustix::process::getrlimit(Resource::Nofile).maximum;
        let _ = rustix::process::setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most });
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from));
        // A worker that waits for its tests takes on other work meanwhile, on the same stack.
        pool.stack_size(64 << 20)
            .build_global()
            .map_err(|error| english_fault!("cannot start the jobs: {error}; try a lower -j"))
    }

    /// Prints the document under `--json`, and the text otherwise.
    pub fn show(&self, document: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        if self.json { report::print_json(document) } else { report::print(&text()) }
    }
}

impl<'a> Context<'a> {
    pub fn new(common: &'a Common) -> Result<Self> {
        let workspace = common.workspace()?;
        common.start_jobs()?;

        let mut grader = Grader::new(&workspace, &common.options())?;
        let progress = Progress::new();
        let bar = progress.clone();
        grader.observer = Box::new(move |event| bar.observe(event));
        Ok(Self { common, workspace, grader, progress })
    }

    pub fn show(&self, document: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        self.progress.clear();
        self.common.show(document, text)
    }

    pub fn prepare(&self, entry: &Entry, purpose: Purpose) -> Result<Prepared> {
        self.prepare_loaded(self.workspace.load(entry)?, purpose)
    }

    pub fn prepare_loaded(&self, problem: Problem, purpose: Purpose) -> Result<Prepared> {
        let id = problem.id.clone();
        let mut prepared = self.grader.prepare(problem, purpose).map_err(|unfit| unfit.into_fault(&id))?;
        // The reference has written its answers by now, in the problem's own way.
        self.common.io.inspect(|&mode| prepared.exam.problem.set_io(mode));
        Ok(prepared)
    }

    /// Tells the user, before any program is judged, what preparing the tests brought up.
    pub fn announce(&self, prepared: &Prepared) {
        self.progress.clear();
        prepared.warnings.iter().for_each(report::warning);
        if prepared.written {
            let problem = &prepared.exam.problem;
            report::note(format_args!("wrote the tests of {} to {}", problem.id, shown(&problem.cases)));
        }
    }

    /// The problem that a program is for: the one named, the one whose folder holds it, the one that it is
    /// named after, or the only one.
    pub fn problem_for(&self, file: &Path, named: Option<&str>) -> Result<&Entry> {
        let real =
            file.canonicalize().map_err(|error| english_fault!("cannot read {}: {error}", shown(file)))?;
        let entries = self.workspace.select(&[])?;
        let home = entries.iter().copied().find(|entry| real.starts_with(&entry.folder));

        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let entry = match (named, home.or(self.workspace.entry(&stem).ok()), &entries[..]) {
            (Some(id), ..) => self.workspace.entry(id)?,
            (None, Some(entry), _) | (None, None, &[entry]) => entry,
            (None, None, _) => {
                let example =
                    nearest(&stem, entries.iter().map(|entry| entry.id.as_str())).unwrap_or(&entries[0].id);
                return Err(english_fault!(
                    "{} is named after no problem; name one, as in `-p {example}`",
                    shown(file)
                ));
            }
        };
        Ok(entry)
    }
}

impl Drop for Context<'_> {
    fn drop(&mut self) {
        self.progress.clear();
    }
}
