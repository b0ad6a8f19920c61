//! Has workers grade a class, and grades here whatever they leave.

use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::call::{Terms, short};
use super::plan::{Plan, Settled};
use super::queue::Queue;
use super::roll::Roll;
use super::round::Round;
use super::{Say, Server};
use crate::base::blob::Digest;
use crate::base::fault::{Result, english_fault};
use crate::base::paths::shown;
use crate::grading::{Graded, Grader, Submission};

pub struct Coordinator<'a> {
    pub server: Server,
    pub grader: &'a Grader,
    /// The students' work, which with this machine names the contest on the server.
    pub class: &'a Path,
    /// How long to wait for a worker that fits, or for the server.
    pub patience: Duration,
    pub say: Say,
}

impl Coordinator<'_> {
    /// As [`Grader::grade_all`].
    pub fn grade_all(&self, submissions: &[Submission]) -> Result<Vec<Graded>> {
        let grader = self.grader;
        let place = short(Digest::of(&format!("{:?}", (grader.store.root(), self.class.canonicalize()?))));
        // Two coordinators of one contest would take each other's replies.
        let turn = crate::base::files::create(grader.store.root().join(format!("contest-{place}")))?;
        if turn.try_lock().is_err() {
            (self.say)(format!("another judge is grading {}; waiting for it", shown(self.class)));
            turn.lock()?;
        }
        // The machines of a school's room are often copies of one, name and all.
        let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id")?;
        let contest = short(Digest::of(&(&grader.machine, boot, place)));
        let languages =
            grader.toolchains.languages.0.iter().map(|language| (language.id.clone(), language.clone()));
        let terms = Terms { contest, languages: languages.collect(), fresh: grader.fresh };
        let plan = Plan::new(grader, &terms, submissions)?;
        let mut results: Vec<_> = plan
            .errands
            .par_iter()
            .map(|errand| errand.as_ref().map_or(Some(None), |errand| errand.recall(grader)))
            .collect();
        if let Err(fault) = self.server.runtime.block_on(self.gather(terms, &plan, submissions, &mut results))
        {
            (self.say)(format!("{fault}; the rest is graded here"));
        }

        let results: Vec<_> = results.into_iter().map(Option::flatten).collect();
        let left = submissions.iter().zip(&results).filter(|(_, result)| result.is_none());
        let mut here =
            grader.grade_all(&left.map(|(submission, _)| *submission).collect::<Vec<_>>()).into_iter();
        let finished = |(submission, result): (&Submission, Option<Graded>)| {
            submission.source.signed(result.or_else(|| here.next()).expect("each submission has a result"))
        };
        Ok(submissions.iter().zip(results).map(finished).collect())
    }

    /// Fills the gaps in `results` as far as workers can, and clears the server.
    async fn gather(
        &self,
        terms: Terms,
        plan: &Plan,
        submissions: &[Submission<'_>],
        results: &mut [Option<Settled>],
    ) -> Result<()> {
        let (Server { jetstream, name, .. }, contest) = (&self.server, &terms.contest.clone());
        if results.iter().all(Option::is_some) {
            // There is a queue only if a run was stopped at its very end.
            let _ = Queue::delete(jetstream, contest).await;
            return Ok(());
        }
        let open = async || {
            Queue::create(jetstream, contest, &plan.lanes).await?;
            Queue::open(jetstream, contest, self.grader.store.clone()).await
        };
        let round = Round::new(self, submissions, plan, self.insist(open).await?, results);
        let mut roll = Roll::new(&self.server, terms, plan.lanes.clone(), self.say).await?;
        let outcome = round.run(&mut roll).await;
        roll.dismiss().await;
        if let Err(fault) = Queue::delete(jetstream, contest).await {
            (self.say)(format!("the contest stays on {name} for a day, since it cannot be removed: {fault}"));
        }
        outcome
    }

    /// Repeats a step that needs the server for as long as the patience lasts.
    pub(super) async fn insist<T>(&self, step: impl AsyncFn() -> Result<T>) -> Result<T> {
        let mut failing_since = None;
        loop {
            let fault = match step().await {
                Ok(done) => return Ok(done),
                Err(fault) => {
                    english_fault!("cannot hand the work to the server at {}: {fault}", self.server.name)
                }
            };
            let since = failing_since.get_or_insert_with(|| {
                (self.say)(format!("{fault}; trying again for {} s", self.patience.as_secs()));
                Instant::now()
            });
            if since.elapsed() > self.patience {
                return Err(fault);
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }
}
