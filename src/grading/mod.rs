//! Runs programs on tests and turns what they do into marks.

mod attempt;
mod batch;
mod class;
mod interactive;
mod outputs;
mod protocols;
mod reason;
mod referee;
mod results;
mod score;
mod sitting;
mod submission;
mod test_results;
#[cfg(test)]
mod tests;
mod time_limit;
mod waves;

use std::path::PathBuf;
use std::sync::Arc;

pub use self::attempt::{Attempt, MoreFiles, Test};
pub use self::class::{ClassResults, ContestProblem, NOTHING_HANDED_IN, ProblemSummary, StudentResults};
pub use self::reason::{Cause, MixUp, Reason};
pub use self::referee::{Output, Referee};
pub use self::results::{Counterexample, Graded};
pub use self::sitting::Sitting;
pub use self::submission::{Submission, Submitted};
pub use self::test_results::TestResult;
use crate::base::blob::Digest;
use crate::base::fault::{Result, english_fault};
use crate::base::files;
use crate::base::paths::shown;
use crate::problem::Problem;
use crate::sandbox::{Mode, Sandbox};
use crate::store::Store;
use crate::toolchain::{Languages, Program, Runnable, Toolchains, Usage};
use crate::workspace::Workspace;

/// How a [`Grader`] works.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The cache folder; by default `JUDGE_CACHE_DIR`, or the user's.
    pub cache: Option<PathBuf>,
    /// Run everything again, and reuse only compiled programs.
    pub fresh: bool,
    /// How to confine programs; by default the first way that works.
    pub sandbox: Option<Mode>,
}

/// What a display of progress needs to know.
pub enum Event<'a> {
    /// A job of so many steps has joined the work.
    Planned {
        job: &'a str,
        steps: usize,
    },
    Done {
        steps: usize,
    },
}

/// A problem with its tests at hand: all that grading needs.
pub struct Exam {
    pub problem: Problem,
    /// In the order of [`Problem::tests`].
    pub tests: Vec<Test>,
    pub referee: Referee,
}

impl Exam {
    /// How a program is built for it.
    pub fn usage(&self) -> Usage {
        self.problem.usage(self.tests.len())
    }
}

/// Compiles, runs and checks programs, in parallel on rayon's current pool.
pub struct Grader {
    pub(crate) store: Arc<Store>,
    pub(crate) sandbox: Arc<Sandbox>,
    pub(crate) toolchains: Toolchains,
    pub(crate) fresh: bool,
    pub(crate) observer: Box<dyn Fn(Event) + Send + Sync>,
    pub(crate) machine: String,
    /// Stands for this machine and this build of the grader in every verdict's key, so that no cache hides a mended
    /// checker or passes on another machine's times.
    pub(crate) edition: Digest,
}

impl Grader {
    /// A grader with the languages of `workspace`.
    pub fn new(workspace: &Workspace, options: &Options) -> Result<Self> {
        let grader = Self::with_languages(workspace.languages.clone(), options)?;
        grader.sandbox.keep_private(&workspace.problems);
        Ok(grader)
    }

    pub(crate) fn with_languages(languages: Languages, options: &Options) -> Result<Self> {
        let store = Arc::new(Store::open(&options.cache.clone().map_or_else(Store::default_root, Ok)?)?);
        let sandbox = Arc::new(Sandbox::new(options.sandbox, store.root()));
        sandbox.keep_private(store.root());
        let (machine, binary) = (machine(), files::metadata("/proc/self/exe")?);
        Ok(Self {
            toolchains: Toolchains::new(languages, store.clone(), sandbox.clone()),
            edition: Digest::of(&(&machine, binary.len(), binary.modified().ok(), options.sandbox)),
            machine,
            fresh: options.fresh,
            observer: Box::new(|_| ()),
            store,
            sandbox,
        })
    }

    /// Builds a program that the job cannot do without.
    pub(crate) fn needed<'a>(&self, program: &'a Program) -> Result<&'a Runnable> {
        let build = self.toolchains.build(program)?.as_ref();
        build
            .map_err(|message| english_fault!("{} does not compile:\n{message}", shown(&program.source.path)))
    }
}

/// The machine's name, processor and kernel.
fn machine() -> String {
    use std::io::BufRead;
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
