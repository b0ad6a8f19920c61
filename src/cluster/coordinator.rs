//! The workers as remote slots of a scheduler.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use rayon::prelude::*;

use super::announcement::{Terms, short};
use super::collector::{Batch, Collector, hand_over};
use super::discovery::Discovery;
use super::plan::Plan;
use super::queue::Queue;
use super::server::Server;
use crate::base::blob::Digest;
use crate::base::fault::Result;
use crate::base::files;
use crate::base::message::{Message, msg};
use crate::base::notice::{Notice, Notify};
use crate::grading::{Evaluation, Job, RemoteSlots, Runner};

pub struct Coordinator {
    pub server: Server,
    /// The students' work, which with this machine names the contest on the server.
    pub class: PathBuf,
    /// How long to wait for a worker that fits, or for the server.
    pub patience: Duration,
    pub notify: Notify,
}

impl RemoteSlots for Coordinator {
    fn grade(&self, runner: &Runner, jobs: &[Job], finished: &(dyn Fn(usize, Evaluation) + Sync)) {
        if let Err(fault) = self.try_to_grade(runner, jobs, finished) {
            self.warn(msg!("cluster-rest-here", fault));
        }
    }
}

impl Coordinator {
    fn warn(&self, warning: Message) {
        (self.notify)(Notice::Warning(warning));
    }

    fn try_to_grade(
        &self,
        runner: &Runner,
        jobs: &[Job],
        finished: &(dyn Fn(usize, Evaluation) + Sync),
    ) -> Result<()> {
        let place =
            short(Digest::of(&format!("{:?}", (runner.store.root(), files::canonicalize(&self.class)?))));
        // Two coordinators of one contest would take each other's replies.
        let turn = files::create(runner.store.root().join(format!("contest-{place}")))?;
        if turn.try_lock().is_err() {
            self.warn(msg!("cluster-another-judge", class = self.class));
            turn.lock()?;
        }
        // The machines of a school's room are often copies of one, name and all.
        let boot = files::read("/proc/sys/kernel/random/boot_id")?;
        let contest = short(Digest::of(&(&runner.machine, boot, place)));
        let languages =
            runner.toolchains.languages.0.iter().map(|language| (language.id.clone(), language.clone()));
        let terms = Terms { contest, languages: languages.collect(), fresh: runner.fresh };
        let plan = Plan::new(runner, &terms, jobs)?;

        let recalled: Vec<_> = plan.remote.par_iter().map(|remote| remote.as_ref()?.recall(runner)).collect();
        let mut open: HashMap<_, Vec<_>> = HashMap::new();
        for (index, (remote, recalled)) in plan.remote.iter().zip(recalled).enumerate() {
            match (remote, recalled) {
                (_, Some(Some(evaluation))) => finished(index, evaluation),
                (Some(remote), None) => open.entry(&*remote.name).or_default().push(index),
                (None, _) | (_, Some(None)) => {}
            }
        }
        let batch = Batch {
            server: &self.server,
            runner,
            jobs,
            plan: &plan,
            finished,
            patience: self.patience,
            notify: self.notify,
        };
        self.server.runtime.block_on(self.gather(batch, terms, open))
    }

    /// Has the workers do the open jobs as far as they can, and clears the server.
    async fn gather<'a>(
        &self,
        batch: Batch<'a>,
        terms: Terms,
        open: HashMap<&'a str, Vec<usize>>,
    ) -> Result<()> {
        let (Server { jetstream, name, .. }, contest) = (&self.server, &terms.contest.clone());
        if open.is_empty() {
            // There is a queue only if a run was stopped at its very end.
            let _ = Queue::delete(jetstream, contest).await;
            return Ok(());
        }
        let queue = hand_over(&batch, || async {
            Queue::create(jetstream, contest, &batch.plan.lanes).await?;
            Queue::open(jetstream, contest, batch.runner.store.clone()).await
        });
        let collector = Collector::new(batch, queue.await?, open);
        let mut discovery =
            Discovery::new(&self.server, terms, batch.plan.lanes.clone(), self.notify).await?;
        let outcome = collector.run(&mut discovery).await;
        discovery.end().await;
        if let Err(fault) = Queue::delete(jetstream, contest).await {
            self.warn(msg!("cluster-not-removed", server = name, fault));
        }
        outcome
    }
}
