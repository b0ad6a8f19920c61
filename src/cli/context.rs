//! What the commands that run programs share, resolved once from the options.

use std::sync::Arc;

use super::common::Common;
use crate::authoring::{Preparation, Purpose, prepare};
use crate::base::fault::Result;
use crate::course::Graders;
use crate::grading::{RemoteSlots, Runner, Scheduler};
use crate::problem::IoMode;
use crate::report::{progress, terminal};
use crate::workspace::{Entry, Workspace};

pub struct Context {
    pub workspace: Workspace,
    pub runner: Arc<Runner>,
    io: Option<IoMode>,
}

impl Context {
    pub fn new(common: &Common) -> Result<Self> {
        let workspace = common.workspace()?;
        common.start_jobs()?;
        let mut runner = Runner::new(&workspace, &common.options())?;
        runner.progress = Box::new(|step| progress::show(step, terminal::lang()));
        Ok(Self { workspace, runner: runner.into(), io: common.io })
    }

    /// A scheduler with a slot for each job of `-j`.
    pub fn scheduler(&self, remote: Option<Box<dyn RemoteSlots>>) -> Result<Scheduler> {
        Scheduler::new(rayon::current_num_threads(), remote)
    }

    pub fn graders<'a>(&'a self, scheduler: &'a Scheduler) -> Graders<'a> {
        Graders { workspace: &self.workspace, runner: &self.runner, scheduler, io: self.io }
    }

    pub fn prepare(&self, entry: &Entry, purpose: Purpose) -> Result<Preparation> {
        prepare(&self.runner, self.workspace.load(entry)?, purpose, self.io)
            .map_err(|error| error.into_fault(&entry.id))
    }

    /// Prepares a problem for running programs on, and says what that brought up.
    pub fn prepare_aloud(&self, entry: &Entry) -> Result<Preparation> {
        let preparation = self.prepare(entry, Purpose::Use)?;
        preparation.notices().for_each(terminal::notify);
        Ok(preparation)
    }
}
