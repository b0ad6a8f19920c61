//! Offers a batch of jobs to the workers, and collects their replies.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::time::{Duration, Instant};

use async_nats::jetstream::Message;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::discovery::Discovery;
use super::messages::Reply;
use super::plan::{Plan, RemoteJob};
use super::queue::{self, Queue, REPLIES};
use super::retry::retry;
use super::server::Server;
use crate::base::fault::{Fault, Result, fault};
use crate::base::message::msg;
use crate::base::notice::{Notice, Notify};
use crate::base::verdict::Verdict;
use crate::grading::{Evaluation, Job, Runner};

/// After so long without a result, the jobs are offered again, in case the server has lost them.
const STALL: Duration = Duration::from_secs(8);
const AT_ONCE: usize = 64;

/// The jobs that a scheduler has handed over at once, and where their results go.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub server: &'a Server,
    pub runner: &'a Runner,
    pub jobs: &'a [Job],
    pub plan: &'a Plan,
    pub finished: &'a (dyn Fn(usize, Evaluation) + Sync),
    pub patience: Duration,
    pub notify: Notify,
}

pub struct Collector<'a> {
    batch: Batch<'a>,
    queue: Queue,
    /// The indices of the jobs that wait for a worker, by their name on the server.
    open: RefCell<HashMap<&'a str, Vec<usize>>>,
    last_news: Cell<Instant>,
}

/// Repeats a step that gives the server work, for as long as the batch's patience lasts.
pub async fn hand_over<T, F: Future<Output = Result<T>>>(
    batch: &Batch<'_>,
    step: impl Fn() -> F,
) -> Result<T> {
    let refused = |fault: &Fault| fault!("cluster-cannot-hand-over", server = batch.server.name, fault);
    let warn = |fault: &Fault| {
        (batch.notify)(Notice::Warning(msg!(
            "cluster-trying-again",
            fault = refused(fault),
            seconds = batch.patience.as_secs()
        )))
    };
    retry(batch.patience, warn, step).await.map_err(|fault| refused(&fault))
}

impl<'a> Collector<'a> {
    pub fn new(batch: Batch<'a>, queue: Queue, open: HashMap<&'a str, Vec<usize>>) -> Self {
        Self { batch, queue, open: open.into(), last_news: Instant::now().into() }
    }

    /// Ends when each job has its reply, or is in a lane that nobody serves.
    pub async fn run(&self, discovery: &mut Discovery<'_>) -> Result<()> {
        // Replies may have come while an earlier coordinator was away.
        while self.queue.lane(REPLIES).await.is_ok_and(|lane| lane.cached_info().num_pending > 0)
            && self.receive(Duration::from_millis(200)).await.is_ok_and(|count| count > 0)
        {}
        let announcing = async {
            while !self.open.borrow().is_empty() {
                discovery.announce().await;
                for lane in 0..self.batch.plan.lanes.len() {
                    let is_in_lane = |indices: &Vec<usize>| self.remote(indices[0]).lane == lane;
                    if self.open.borrow().values().any(is_in_lane)
                        && discovery.gives_up_on(lane, self.batch.patience)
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
            () = announcing => Ok(()),
            () = receiving => Ok(()),
            refused = self.keep_offering() => refused,
        }
    }

    fn remote(&self, job: usize) -> &RemoteJob {
        self.batch.plan.remote[job].as_ref().expect("only a remote job is open")
    }

    /// Ends only when the server keeps refusing the work.
    async fn keep_offering(&self) -> Result<()> {
        loop {
            hand_over(&self.batch, || self.offer()).await?;
            self.last_news.set(Instant::now());
            while self.last_news.get().elapsed() < STALL {
                tokio::time::sleep_until((self.last_news.get() + STALL).into()).await;
            }
        }
    }

    /// Sees to it that the server has every open job, and all that those need.
    async fn offer(&self) -> Result<()> {
        let Plan { problems, lanes, .. } = self.batch.plan;
        Queue::create(&self.batch.server.jetstream, &self.queue.contest, lanes).await?;
        let mut open: Vec<_> = self.open.borrow().values().map(|indices| indices[0]).collect();
        open.sort_unstable();
        for problem in problems {
            if open.iter().any(|&index| self.remote(index).message.problem == problem.bundle.digest()) {
                self.queue.files.upload_bundle(problem).await?;
            }
        }
        let jobs = open.into_iter().map(|index| self.remote(index));
        stream::iter(jobs.filter(|job| self.open.borrow().contains_key(&*job.name)))
            .map(|job| self.queue.put(&lanes[job.lane].name, &job.name, job.message.clone()))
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
        let Batch { runner, jobs, finished, notify, .. } = self.batch;
        let reply = self.queue.files.receive(&message.payload).await;
        for index in self.open.borrow_mut().remove(queue::job_of(message)).unwrap_or_default() {
            let (job, path) = (&jobs[index], jobs[index].submitted.path());
            self.last_news.set(Instant::now());
            match &reply {
                Ok(Reply::Graded(evaluation)) => {
                    if let Some(accepted) = self.remote(index).accept(runner, evaluation, &job.problem) {
                        finished(index, accepted);
                    }
                }
                Ok(Reply::Abandoned(tries)) => {
                    finished(index, job.untested(Verdict::Error, msg!("cluster-abandoned", tries, path)))
                }
                Ok(Reply::Failed { machine, fault }) => {
                    notify(Notice::Warning(msg!("cluster-worker-failed", path, machine, fault)))
                }
                Err(fault) => notify(Notice::Warning(msg!("cluster-unreadable-reply", path, fault))),
            }
        }
        message.ack().await.map_err(Fault::new)
    }
}
