//! Lets one change or job run at a time, and knows how far it has got.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::authoring::audit::Audit;
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, ToMessage, msg};
use crate::base::notice::Notify;
use crate::course::contest::Graders;
use crate::course::ledger::Ledger;
use crate::course::room::{Kind, Refusal, Sources};
use crate::grading::{Progress, Runner, Scheduler, Stage};
use crate::problem::Destination;
use crate::workspace::Workspace;

/// The least time between two events about progress.
const PAUSE: Duration = Duration::from_millis(400);

/// What the server's command gives it to work with.
pub struct Tools {
    pub sources: Sources,
    pub marks: PathBuf,
    pub runner: Runner,
    pub scheduler: Arc<Scheduler>,
    pub write_reports: fn(&mut Ledger) -> Result<()>,
    /// Says that the teacher's pages have changed.
    pub tell: Box<dyn Fn() + Send + Sync>,
    pub notify: Notify,
}

pub struct Manager {
    pub(super) tools: Tools,
    state: Mutex<State>,
    /// The last audit of each problem, until its tests are accepted.
    pub(super) audits: Mutex<Vec<Audit>>,
}

#[derive(Default)]
struct State {
    is_busy: bool,
    activity: Option<Activity>,
    last_told: Option<Instant>,
}

/// What takes too long to wait for.
#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    Grading,
    Auditing,
    Exporting(Destination),
}

/// The job that runs, or ran last.
#[derive(Clone)]
pub struct Activity {
    pub job: Job,
    pub stage: Option<Stage>,
    pub done: usize,
    pub planned: usize,
    pub outcome: Option<Outcome>,
}

/// What there is to tell of a job that has ended, or why it failed.
type Outcome = Result<Vec<Message>, Message>;

/// The right to change the workspace, with the workspace as it was when that began.
pub struct Turn {
    pub workspace: Workspace,
    pub(super) manager: Arc<Manager>,
    /// A job's outcome is shown only as its turn ends, so that whoever sees it can start the next.
    outcome: Option<Outcome>,
}

impl Manager {
    pub fn new(tools: Tools) -> Arc<Self> {
        Arc::new(Self { tools, state: Mutex::default(), audits: Mutex::default() })
    }

    pub fn workspace(&self) -> Result<Workspace> {
        self.tools.sources.open()
    }

    pub fn activity(&self) -> Option<Activity> {
        self.state.lock().unwrap().activity.clone()
    }

    /// The problems with proposed tests that can be accepted.
    pub fn proposals(&self) -> Vec<String> {
        let audits = self.audits.lock().unwrap();
        let open = audits
            .iter()
            .map(|audit| &audit.findings)
            .filter(|own| !own.tests.is_empty() && !own.shares.is_empty());
        open.map(|findings| findings.problem.clone()).collect()
    }

    pub fn turn(self: &Arc<Self>) -> Result<Turn, Refusal> {
        let mut state = self.state.lock().unwrap();
        if state.is_busy {
            return Err(Kind::Forbidden.because(msg!("room-busy")));
        }
        let workspace = self.workspace().map_err(|fault| Kind::BadInput.because(fault))?;
        state.is_busy = true;
        Ok(Turn { workspace, manager: self.clone(), outcome: None })
    }

    /// A turn for changing which problems there are, which the command line may have fixed.
    pub fn turn_to_edit(self: &Arc<Self>) -> Result<Turn, Refusal> {
        let turn = self.turn()?;
        if !turn.workspace.has_own_problems() || !self.tools.sources.ids.is_empty() {
            return Err(Kind::Forbidden.because(msg!("manage-problems-fixed")));
        }
        Ok(turn)
    }

    fn follow(&self, progress: Progress) {
        let mut state = self.state.lock().unwrap();
        match (progress, &mut state.activity) {
            (Progress::Planned { stage, steps }, Some(activity)) => {
                if activity.stage.replace(stage) != Some(stage) {
                    (activity.done, activity.planned) = (0, 0);
                }
                activity.planned += steps;
            }
            (Progress::Done { steps }, Some(activity)) => activity.done += steps,
            (_, None) => {}
        }
        if state.last_told.is_none_or(|told| told.elapsed() >= PAUSE) {
            state.last_told = Some(Instant::now());
            (self.tools.tell)();
        }
    }
}

impl Turn {
    /// Drops what the last job had to tell, which would pass for news of the next round.
    pub fn forget_last_job(&self) {
        self.manager.state.lock().unwrap().activity = None;
    }

    /// Does the `work` on a thread of its own, which keeps the turn until it ends.
    pub fn start(
        mut self,
        job: Job,
        work: impl FnOnce(&Turn, Graders) -> Result<Vec<Message>> + Send + 'static,
    ) -> Result<()> {
        self.manager.state.lock().unwrap().activity =
            Some(Activity { job, stage: None, done: 0, planned: 0, outcome: None });
        let run = move || {
            (self.manager.tools.tell)();
            let (manager, tools) = (self.manager.clone(), &self.manager.tools);
            let mut runner = tools.runner.with_other_languages(self.workspace.languages.clone());
            runner.progress = Box::new(move |progress| manager.follow(progress));
            let (workspace, runner) = (&self.workspace, &Arc::new(runner));
            let graders = Graders { workspace, runner, scheduler: &tools.scheduler, io: tools.sources.io };
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&self, graders)));
            let outcome = outcome.unwrap_or_else(|_| Err(fault!("manage-job-broke")));
            self.outcome = Some(outcome.map_err(|fault| fault.to_message()));
            drop(self);
        };
        std::thread::Builder::new().spawn(run).map(drop).map_err(|cause| fault!("cannot-start-jobs", cause))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let mut state = self.manager.state.lock().unwrap();
        state.is_busy = false;
        if let (Some(activity), Some(outcome)) = (&mut state.activity, self.outcome.take()) {
            activity.outcome = Some(outcome);
        }
        (self.manager.tools.tell)();
    }
}
