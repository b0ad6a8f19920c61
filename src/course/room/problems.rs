//! Reads the contest's rules and prepares its problems, and does so again whenever their files change.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::authoring::{Preparation, Purpose};
use crate::base::fault::Result;
use crate::base::paths::is_same_name;
use crate::course::contest::{Contest, Graders};
use crate::course::hand_ins::Settling;
use crate::course::intake::RunProblem;
use crate::grading::{PreparedProblem, Runner, Scheduler};
use crate::problem::IoMode;
use crate::workspace::{Rules, Workspace};

const PAUSE: Duration = Duration::from_secs(1);
/// How often a broken problem is tried again, since a compiler may have been installed.
const RETRY: Duration = Duration::from_secs(15);
const TRIM: Duration = Duration::from_secs(600);

/// Where the problems come from.
#[derive(Clone)]
pub struct Sources {
    /// A folder in the workspace.
    pub start: PathBuf,
    /// Another folder of problems, if one was named.
    pub problems: Option<PathBuf>,
    /// With none named, the contest's.
    pub ids: Vec<String>,
    pub io: Option<IoMode>,
}

/// One reading of the workspace.
pub struct Problems {
    pub workspace: Workspace,
    pub rules: Rules,
    pub list: Vec<RoomProblem>,
    pub runner: Arc<Runner>,
    /// Whether the command line named the problems.
    pub are_named: bool,
    /// Tells this reading from the others.
    pub number: u64,
}

pub struct RoomProblem {
    pub listed: RunProblem,
    pub preparation: Result<Arc<Preparation>>,
    /// The last preparation that worked, so that students keep the statement while the problem is broken.
    pub shown: Option<Arc<Preparation>>,
}

pub struct Loader {
    sources: Sources,
    scheduler: Arc<Scheduler>,
    /// The problems' folder and `judge.toml`.
    watched: [Settling; 2],
    pub latest: Arc<Problems>,
}

impl Sources {
    pub fn open(&self) -> Result<Workspace> {
        Workspace::open(&self.start, self.problems.as_deref())
    }
}

impl Problems {
    pub fn find(&self, id: &str) -> Option<&RoomProblem> {
        self.list.iter().find(|problem| is_same_name(&problem.listed.id, id))
    }
}

impl RoomProblem {
    pub fn prepared(&self) -> Option<&Arc<PreparedProblem>> {
        self.preparation.as_ref().ok().map(|preparation| &preparation.prepared)
    }
}

impl Loader {
    pub fn new(sources: Sources, runner: &Runner, scheduler: Arc<Scheduler>) -> Result<Self> {
        let (watched, latest) = load(&sources, runner, &scheduler, None)?;
        Ok(Self { sources, scheduler, watched, latest })
    }

    /// Gives `loaded` each new reading, with whether it was `asked` for. It ends when nobody can ask any more.
    pub fn watch(mut self, asked: &Receiver<()>, loaded: impl Fn(Result<Arc<Problems>>, bool)) {
        self.latest.runner.toolchains.warm_up();
        let (mut tried, mut trimmed) = (Instant::now(), Instant::now());
        loop {
            let is_asked = match asked.recv_timeout(PAUSE) {
                Err(RecvTimeoutError::Disconnected) => return,
                result => result.is_ok(),
            };
            let mut is_due = self.watched.each_mut().map(Settling::has_settled_anew).contains(&true);
            is_due |= tried.elapsed() > RETRY
                && self.latest.list.iter().any(|problem| problem.preparation.is_err());
            if trimmed.elapsed() > TRIM {
                trimmed = Instant::now();
                // Trimming may remove the copies of the tests, which preparing makes again.
                is_due |= self.latest.runner.store.trim().unwrap_or(true);
            }
            if is_asked || is_due {
                loaded(self.load_again(), is_asked);
                tried = Instant::now();
            }
        }
    }

    fn load_again(&mut self) -> Result<Arc<Problems>> {
        (self.watched, self.latest) =
            load(&self.sources, &self.latest.runner, &self.scheduler, Some(&self.latest))?;
        Ok(self.latest.clone())
    }
}

fn load(
    sources: &Sources,
    runner: &Runner,
    scheduler: &Scheduler,
    earlier: Option<&Problems>,
) -> Result<([Settling; 2], Arc<Problems>)> {
    let workspace = sources.open()?;
    // These look first, so that a change during the preparation is not missed.
    let watched = [Settling::new(&workspace.problems), Settling::new(&workspace.settings_path())];
    if earlier.is_none_or(|earlier| earlier.workspace.problems != workspace.problems) {
        runner.sandbox.keep_private(&workspace.problems);
    }
    let (rules, entries) = (workspace.rules()?, workspace.served(&sources.ids)?);
    let runner = Arc::new(runner.with_other_languages(workspace.languages.clone()));
    let graders = Graders { workspace: &workspace, runner: &runner, scheduler, io: sources.io };
    let read = entries.iter().map(|entry| workspace.load(entry)).collect();
    let Contest { problems, preparations } = Contest::prepare(graders, &entries, read, Purpose::Keep);
    let room_problem = |(listed, preparation): (RunProblem, Result<Preparation>)| {
        let preparation = preparation.map(Arc::new);
        let shown = preparation.clone().ok().or_else(|| earlier?.find(&listed.id)?.shown.clone());
        RoomProblem { listed, preparation, shown }
    };
    let list = problems.into_iter().zip(preparations).map(room_problem).collect();
    let number = earlier.map_or(0, |earlier| earlier.number + 1);
    Ok((
        watched,
        Problems { workspace, rules, list, runner, are_named: !sources.ids.is_empty(), number }.into(),
    ))
}
