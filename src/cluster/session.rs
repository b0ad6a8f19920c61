//! A worker's part in one contest: whether it fits, and the doing of one job.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use async_nats::jetstream;
use tokio::sync::{Mutex, OwnedSemaphorePermit, mpsc};

use super::announcement::{Lane, Terms};
use super::messages::{JobMessage, Reply};
use super::queue::{self, Queue, REPLIES};
use super::retry::retry;
use crate::base::blob::Digest;
use crate::base::fault::{Fault, Result, fault};
use crate::base::message::{Message, ToMessage, msg};
use crate::base::verdict::Verdict;
use crate::grading::{
    Evaluation, Event, Job, Listener, PreparedProblem, Priority, Runner, Scheduler, Submitted, SubmittedFile,
};

/// A job is given up when so many workers have fallen silent with it.
const MOST_TRIES: i64 = 3;
/// How long a step is repeated while the server is away.
const PATIENCE: Duration = Duration::from_secs(30);

/// The right to one of the scheduler's slots.
pub type Slot = OwnedSemaphorePermit;

pub struct Session {
    /// The hash of the contest's terms.
    pub terms: Digest,
    pub runner: Arc<Runner>,
    /// All of a worker's contests share it.
    pub scheduler: Arc<Scheduler>,
    pub queue: Queue,
    /// Locked while one is fetched, so that no file is fetched twice.
    pub problems: Mutex<HashMap<Digest, Result<Arc<PreparedProblem>>>>,
}

impl Session {
    /// Why this machine's compilers do not fit a lane.
    pub fn objection(&self, terms: &Terms, lane: &Lane) -> Option<Message> {
        let toolchains = &self.runner.toolchains;
        lane.needs.iter().find_map(|(index, wanted)| {
            let language = toolchains.languages.0.get(*index)?;
            let name = &language.name;
            match toolchains.installed(*index) {
                _ if language.tool.is_empty() => Some(msg!("worker-lacks-language", name)),
                _ if language.reads != terms.languages[*index].1.reads => {
                    Some(msg!("worker-other-reads", name))
                }
                Err(fault) => Some(fault.to_message()),
                Ok(own) if own.tool.version != *wanted => {
                    Some(msg!("worker-other-version", name, own = own.tool.version, wanted))
                }
                Ok(_) => None,
            }
        })
    }

    /// Does a job and replies. The job leaves the queue only once the reply is safe there.
    pub async fn work(&self, message: &jetstream::Message, slot: Slot) -> Result<()> {
        let (tries, waiting) =
            message.info().map(|info| (info.delivered, info.pending)).map_err(Fault::new)?;
        let failed = |fault| Reply::Failed { machine: self.runner.machine.clone(), fault };
        let reply = if tries > MOST_TRIES {
            Reply::Abandoned(tries - 1)
        } else {
            match self.grade(message, waiting.min(1000) as u32).await {
                Ok(evaluation) if evaluation.verdict == Verdict::Error => failed(evaluation.message),
                Ok(evaluation) => Reply::Graded(evaluation),
                Err(fault) => failed(fault.to_message()),
            }
        };
        drop(slot);
        retry(PATIENCE, |_| (), || self.queue.put(REPLIES, queue::job_of(message), reply.clone())).await?;
        message.ack().await.map_err(Fault::new)
    }

    /// `waiting` is how many more jobs its lane has.
    async fn grade(&self, message: &jetstream::Message, waiting: u32) -> Result<Box<Evaluation>> {
        let JobMessage { problem, path, source } =
            retry(PATIENCE, |_| (), || self.queue.files.receive(&message.payload)).await?;
        let submitted = Submitted::ByStudent(SubmittedFile::new(path.into(), source.bytes()?.to_vec()));
        let job = Job { problem: self.problem(problem).await?, submitted, student: 0 };
        // The jobs that are still to come decide whether the precompiled header is worth building.
        if let Ok(program) = job.program(&self.runner) {
            self.runner.toolchains.announce(&program, waiting);
        }
        let (sender, mut finished) = mpsc::unbounded_channel();
        let listener: Listener = Arc::new(move |_, event| {
            if let Event::Finished(evaluation) = event {
                let _ = sender.send(evaluation);
            }
        });
        self.scheduler.submit(&self.runner, vec![job], Priority::Normal, &listener);
        finished.recv().await.ok_or_else(|| fault!("not-graded-yet"))
    }

    async fn problem(&self, bundle: Digest) -> Result<Arc<PreparedProblem>> {
        let mut problems = self.problems.lock().await;
        if let Some(known) = problems.get(&bundle) {
            return known.clone();
        }
        let problem = retry(PATIENCE, |_| (), || self.queue.files.download::<PreparedProblem>(bundle))
            .await
            .map(Arc::new);
        problems.insert(bundle, problem.clone());
        problem
    }
}
