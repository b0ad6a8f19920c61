//! Has workers grade a class, and gathers their results.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};

use async_nats::jetstream::Message;
use futures_util::{StreamExt, TryStreamExt, stream};
use rayon::prelude::*;

use super::call::{Call, RELEASE, Terms, short};
use super::job::Reply;
use super::pace::Pace;
use super::plan::{Errand, Plan};
use super::queue::{self, Queue, REPLIES};
use super::roll::Roll;
use super::{Say, Server};
use crate::blob::Digest;
use crate::fault::{Fault, Result, fault, shown};
use crate::grading::{Event, Graded, Grader, Submission};
use crate::verdict::Verdict;

/// After so long without a result, the jobs are offered again, in case the server has lost them.
const STALL: Duration = Duration::from_secs(8);
const AT_ONCE: usize = 64;

pub struct Coordinator<'a> {
    pub server: Server,
    pub grader: &'a Grader,
    /// The students' work, which with this machine names the contest on the server.
    pub class: &'a Path,
    /// How long to wait for a worker that fits.
    pub patience: Duration,
    pub say: Say,
}

/// One gathering of results.
struct Round<'a> {
    coordinator: &'a Coordinator<'a>,
    submissions: &'a [Submission<'a>],
    plan: &'a Plan,
    queue: Queue,
    /// The submissions that have no result yet, by the names of their jobs.
    open: RefCell<HashMap<String, Vec<usize>>>,
    results: RefCell<&'a mut [Option<Graded>]>,
    last_news: Cell<Instant>,
}

impl Coordinator<'_> {
    /// As [`Grader::grade_all`].
    pub fn grade_all(&self, submissions: &[Submission]) -> Result<Vec<Graded>> {
        let grader = self.grader;
        let place = (&grader.machine, grader.store.root(), &*self.class.canonicalize()?);
        let contest = short(Digest::of(&format!("{place:?}")));
        // Two coordinators of one contest would take each other's replies.
        let turn = fs_err::File::create(grader.store.root().join(format!("contest-{contest}")))?;
        if turn.try_lock().is_err() {
            (self.say)(format!("another judge is grading {}; waiting for it", shown(self.class)));
            turn.lock()?;
        }
        let languages =
            grader.toolchains.languages.0.iter().map(|language| (language.id.clone(), language.clone()));
        let terms = Terms { contest, languages: languages.collect(), fresh: grader.fresh };
        let plan = Plan::new(grader, &terms, submissions)?;
        let mut results: Vec<_> =
            plan.errands.par_iter().map(|errand| errand.as_ref()?.recall(grader)).collect();
        self.server.runtime.block_on(self.gather(terms, &plan, submissions, &mut results))?;

        let left = submissions.iter().zip(&results).filter(|(_, result)| result.is_none());
        let mut here =
            grader.grade_all(&left.map(|(submission, _)| *submission).collect::<Vec<_>>()).into_iter();
        let finished = |(submission, result): (&Submission, Option<Graded>)| {
            submission.source.signed(result.or_else(|| here.next()).expect("each submission has a result"))
        };
        Ok(submissions.iter().zip(results).map(finished).collect())
    }

    /// Fills in the results that workers settle, and leaves the others to be graded here.
    async fn gather(
        &self,
        terms: Terms,
        plan: &Plan,
        submissions: &[Submission<'_>],
        results: &mut [Option<Graded>],
    ) -> Result<()> {
        let (mut open, mut steps) = (HashMap::<_, Vec<_>>::new(), 0);
        for (index, errand) in plan.errands.iter().enumerate().filter(|(index, _)| results[*index].is_none())
        {
            if let Some(errand) = errand {
                open.entry(errand.name()).or_default().push(index);
                steps += submissions[index].exam.tests.len();
            }
        }
        (self.grader.observer)(Event::Planned { job: "grading", steps });
        let Server { jetstream, name, .. } = &self.server;
        let refused =
            |fault: Fault| fault!("the server at {name} does not take the contest: {fault}; see its log");
        Queue::create(jetstream, &terms.contest, plan.lanes.iter().map(|lane| &*lane.name))
            .await
            .map_err(refused)?;
        let queue =
            Queue::open(jetstream, &terms.contest, self.grader.store.clone()).await.map_err(refused)?;
        let (open, results, last_news) = (open.into(), results.into(), Instant::now().into());
        let round = Round { coordinator: self, submissions, plan, queue, open, results, last_news };
        let outcome = if steps == 0 { Ok(()) } else { round.run(terms).await };
        if let Err(fault) = round.queue.delete().await {
            (self.say)(format!("the contest stays on {name} for a day, since it cannot be removed: {fault}"));
        }
        outcome
    }
}

impl Round<'_> {
    async fn run(&self, terms: Terms) -> Result<()> {
        let Coordinator { server, patience, say, .. } = self.coordinator;
        let contest = terms.contest.clone();
        // Replies may have come while an earlier coordinator was away.
        while self.receive(Duration::from_millis(1)).await.is_ok_and(|count| count > 0) {}
        let calling = async {
            let call = Call {
                release: RELEASE.into(),
                terms,
                pace: Pace::measure(),
                lanes: self.plan.lanes.clone(),
            };
            let mut roll = Roll::new(server, call, *say).await?;
            while !self.open.borrow().is_empty() {
                roll.call().await?;
                for lane in self.open_lanes() {
                    roll.despair(lane, *patience).inspect(|why| self.give_up(lane, why));
                }
            }
            Ok(())
        };
        let receiving = async {
            while !self.open.borrow().is_empty() {
                if self.receive(Duration::from_secs(1)).await.is_err() {
                    tokio::time::sleep(Duration::from_millis(200)).await;
                }
            }
        };
        tokio::select! {
            outcome = calling => outcome,
            fault = self.keep_offering(&contest) => Err(fault),
            () = receiving => Ok(()),
        }
    }

    fn errand(&self, submission: usize) -> &Errand {
        self.plan.errands[submission].as_ref().expect("only an errand is open")
    }

    fn open_lanes(&self) -> Vec<usize> {
        let open = self.open.borrow();
        let is_open = |lane: &usize| open.values().any(|indices| self.errand(indices[0]).lane == *lane);
        (0..self.plan.lanes.len()).filter(is_open).collect()
    }

    /// Ends only when the server has refused the work for as long as the patience lasts.
    async fn keep_offering(&self, contest: &str) -> Fault {
        let Coordinator { server, patience, say, .. } = self.coordinator;
        let mut failing_since = None;
        loop {
            match self.offer(contest).await {
                Ok(()) => failing_since = None,
                Err(fault) => {
                    let fault = fault!("the server at {} does not take the work: {fault}", server.name);
                    let since = failing_since.get_or_insert_with(|| {
                        say(format!("{fault}; trying again"));
                        Instant::now()
                    });
                    if since.elapsed() > *patience {
                        return fault!("{fault}; see its log, and grade again to go on from here");
                    }
                    tokio::time::sleep(Duration::from_secs(1)).await;
                    continue;
                }
            }
            self.last_news.set(Instant::now());
            while self.last_news.get().elapsed() < STALL {
                tokio::time::sleep_until((self.last_news.get() + STALL).into()).await;
            }
        }
    }

    /// Sees to it that the server has every open job, and all that those need.
    async fn offer(&self, contest: &str) -> Result<()> {
        let Plan { papers, lanes, .. } = self.plan;
        Queue::create(&self.coordinator.server.jetstream, contest, lanes.iter().map(|lane| &*lane.name))
            .await?;
        let mut open: Vec<_> = self.open.borrow().values().map(|indices| indices[0]).collect();
        open.sort_unstable();
        for paper in papers {
            if open.iter().any(|&index| self.errand(index).job.paper == paper.parcel.digest()) {
                self.queue.files.deposit(paper).await?;
            }
        }
        let put = async |index| {
            let (errand, name) = (self.errand(index), self.errand(index).name());
            let is_open = self.open.borrow().contains_key(&name);
            if is_open {
                self.queue.put(&lanes[errand.lane].name, &name, errand.job.clone()).await
            } else {
                Ok(())
            }
        };
        stream::iter(open).map(put).buffered(AT_ONCE).try_collect().await
    }

    /// Takes the replies that come within `time`, and counts them.
    async fn receive(&self, time: Duration) -> Result<usize> {
        let lane = self.queue.lane(REPLIES).await?;
        let mut replies =
            lane.batch().max_messages(AT_ONCE * 4).expires(time).messages().await.map_err(Fault::new)?;
        let mut count = 0;
        while !self.open.borrow().is_empty()
            && let Some(reply) = replies.next().await
        {
            self.take(&reply.map_err(Fault::new)?).await?;
            count += 1;
        }
        Ok(count)
    }

    async fn take(&self, message: &Message) -> Result<()> {
        let Coordinator { grader, say, .. } = self.coordinator;
        let reply = self.queue.files.receive(&message.payload).await?;
        for index in self.open.borrow_mut().remove(queue::job_of(message)).unwrap_or_default() {
            let (submission, errand) = (&self.submissions[index], self.errand(index));
            let path = shown(submission.source.path());
            self.last_news.set(Instant::now());
            self.results.borrow_mut()[index] = match &reply {
                Reply::Abandoned(tries) => {
                    let why = format!(
                        "{tries} workers in turn stopped while they had {path}; see their logs, or grade it without --queue"
                    );
                    Some(grader.untested(submission.exam, Verdict::Error, why))
                }
                Reply::Failed { machine, fault } => {
                    say(format!("{path} is graded here, since the worker {machine} failed: {fault}"));
                    (grader.observer)(Event::Done { steps: submission.exam.tests.len() });
                    None
                }
                Reply::Graded(graded) => {
                    (grader.observer)(Event::Done { steps: submission.exam.tests.len() });
                    let settled = errand.is_settled_by(graded, submission).then(|| (**graded).clone());
                    // A cache that cannot be written costs only the resuming.
                    settled.inspect(|graded| drop(grader.store.put(errand.key, graded)))
                }
            };
        }
        message.ack().await.map_err(Fault::new)
    }

    fn give_up(&self, lane: usize, why: &str) {
        let mut open = self.open.borrow_mut();
        for index in open
            .extract_if(|_, indices| self.errand(indices[0]).lane == lane)
            .flat_map(|(_, indices)| indices)
        {
            let exam = self.submissions[index].exam;
            self.results.borrow_mut()[index] =
                Some(self.coordinator.grader.untested(exam, Verdict::Error, why));
        }
    }
}
