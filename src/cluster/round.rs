//! One gathering of results: offers the jobs, and takes the replies.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::time::{Duration, Instant};

use async_nats::jetstream::Message;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::Coordinator;
use super::job::Reply;
use super::plan::{Errand, Plan, Settled};
use super::queue::{self, Queue, REPLIES};
use super::roll::Roll;
use crate::base::fault::{Fault, Result};
use crate::base::paths::shown;
use crate::base::verdict::Verdict;
use crate::grading::{Event, Graded, Submission};

/// After so long without a result, the jobs are offered again, in case the server has lost them.
const STALL: Duration = Duration::from_secs(8);
const AT_ONCE: usize = 64;

pub struct Round<'a> {
    coordinator: &'a Coordinator<'a>,
    submissions: &'a [Submission<'a>],
    plan: &'a Plan,
    queue: Queue,
    /// The submissions that wait for a worker, by the names of their jobs.
    open: RefCell<HashMap<&'a str, Vec<usize>>>,
    results: RefCell<&'a mut [Option<Settled>]>,
    last_news: Cell<Instant>,
}

impl<'a> Round<'a> {
    pub fn new(
        coordinator: &'a Coordinator,
        submissions: &'a [Submission],
        plan: &'a Plan,
        queue: Queue,
        results: &'a mut [Option<Settled>],
    ) -> Self {
        let (mut open, mut steps) = (HashMap::<_, Vec<_>>::new(), 0);
        for (index, errand) in plan.errands.iter().enumerate() {
            if let (Some(errand), None) = (errand, &results[index]) {
                open.entry(&*errand.name).or_default().push(index);
                steps += submissions[index].exam.tests.len();
            }
        }
        (coordinator.grader.observer)(Event::Planned { job: "grading", steps });
        let (open, results, last_news) = (open.into(), results.into(), Instant::now().into());
        Self { coordinator, submissions, plan, queue, open, results, last_news }
    }

    /// Ends when each job has its reply, or is in a lane that nobody serves.
    pub async fn run(&self, roll: &mut Roll<'_>) -> Result<()> {
        // Replies may have come while an earlier coordinator was away.
        while self.queue.lane(REPLIES).await.is_ok_and(|lane| lane.cached_info().num_pending > 0)
            && self.receive(Duration::from_millis(200)).await.is_ok_and(|count| count > 0)
        {}
        let calling = async {
            while !self.open.borrow().is_empty() {
                roll.call().await;
                for lane in 0..self.plan.lanes.len() {
                    let is_in_lane = |indices: &Vec<usize>| self.errand(indices[0]).lane == lane;
                    if self.open.borrow().values().any(is_in_lane)
                        && roll.despairs_of(lane, self.coordinator.patience)
                    {
                        self.open.borrow_mut().retain(|_, indices| !is_in_lane(indices));
                    }
                }
            }
        };
        let receiving = async {
            while !self.open.borrow().is_empty() {
                if self.receive(Duration::from_secs(1)).await.is_err() {
                    tokio::time::sleep(Duration::from_millis(200)).await;
                }
            }
        };
        tokio::select! {
            () = calling => Ok(()),
            () = receiving => Ok(()),
            refused = self.keep_offering() => refused,
        }
    }

    fn errand(&self, submission: usize) -> &Errand {
        self.plan.errands[submission].as_ref().expect("only an errand is open")
    }

    /// Ends only when the server keeps refusing the work.
    async fn keep_offering(&self) -> Result<()> {
        loop {
            self.coordinator.insist(async || self.offer().await).await?;
            self.last_news.set(Instant::now());
            while self.last_news.get().elapsed() < STALL {
                tokio::time::sleep_until((self.last_news.get() + STALL).into()).await;
            }
        }
    }

    /// Sees to it that the server has every open job, and all that those need.
    async fn offer(&self) -> Result<()> {
        let Plan { papers, lanes, .. } = self.plan;
        Queue::create(&self.coordinator.server.jetstream, &self.queue.contest, lanes).await?;
        let mut open: Vec<_> = self.open.borrow().values().map(|indices| indices[0]).collect();
        open.sort_unstable();
        for paper in papers {
            if open.iter().any(|&index| self.errand(index).job.paper == paper.parcel.digest()) {
                self.queue.files.deposit(paper).await?;
            }
        }
        let errands = open.into_iter().map(|index| self.errand(index));
        stream::iter(errands.filter(|errand| self.open.borrow().contains_key(&*errand.name)))
            .map(|errand| self.queue.put(&lanes[errand.lane].name, &errand.name, errand.job.clone()))
            .buffered(AT_ONCE)
            .try_collect()
            .await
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
        let reply = self.queue.files.receive(&message.payload).await;
        for index in self.open.borrow_mut().remove(queue::job_of(message)).unwrap_or_default() {
            let submission = &self.submissions[index];
            let path = shown(submission.source.path());
            let leave = |why: String| {
                say(format!("{path} is graded here, since {why}"));
                None
            };
            self.last_news.set(Instant::now());
            (grader.observer)(Event::Done { steps: submission.exam.tests.len() });
            self.results.borrow_mut()[index] = Some(match &reply {
                Ok(Reply::Graded(graded)) => self.errand(index).settle(grader, graded, submission),
                Ok(Reply::Failed { machine, fault }) => {
                    leave(format!("the worker {machine} failed: {fault}"))
                }
                Err(fault) => leave(format!("its worker's reply cannot be read: {fault}")),
                Ok(Reply::Abandoned(tries)) => {
                    let why = format!(
                        "{tries} workers in turn stopped while they had {path}; see their logs, or grade it without --queue"
                    );
                    let problem = &submission.exam.problem;
                    Some(Graded::untested(&problem.id, problem.max_score(), Verdict::Error, why))
                }
            });
        }
        message.ack().await.map_err(Fault::new)
    }
}
