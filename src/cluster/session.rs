//! A worker's part in one contest: whether it fits, and the doing of one job.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use async_nats::jetstream::Message;
use tokio::sync::{Mutex, OwnedSemaphorePermit, oneshot};

use super::call::{Lane, Terms};
use super::job::{Job, Paper, Reply};
use super::queue::{self, Queue, REPLIES};
use crate::base::blob::Digest;
use crate::base::fault::{Fault, Result};
use crate::base::verdict::Verdict;
use crate::grading::{Exam, Graded, Grader};

/// A job is given up when so many workers have fallen silent with it.
const MOST_TRIES: i64 = 3;
/// How long a step is repeated while the server is away.
const PATIENCE: Duration = Duration::from_secs(30);

/// The right to one core.
pub type Core = OwnedSemaphorePermit;

pub struct Session {
    /// Stands for the call's terms.
    pub terms: Digest,
    pub grader: Grader,
    pub queue: Queue,
    /// Locked while one is fetched, so that no file is fetched twice.
    pub exams: Mutex<HashMap<Digest, Result<Arc<Exam>>>>,
}

impl Session {
    /// Why this machine's compilers do not fit a lane.
    pub fn objection(&self, terms: &Terms, lane: &Lane) -> Option<String> {
        let toolchains = &self.grader.toolchains;
        lane.needs.iter().find_map(|(index, wanted)| {
            let language = toolchains.languages.0.get(*index)?;
            let name = &language.name;
            match toolchains.installed(*index) {
                _ if language.tool.is_empty() => Some(format!("{name} is not in its judge.toml")),
                _ if language.reads != terms.languages[*index].1.reads => {
                    Some(format!("its judge.toml gives {name} other `reads`"))
                }
                Err(fault) => Some(fault.to_string()),
                Ok(own) => (own.tool.version != *wanted)
                    .then(|| format!("its {name} is `{}`, not `{wanted}`", own.tool.version)),
            }
        })
    }

    /// Does a job and replies. The job leaves the queue only once the reply is safe there.
    pub async fn work(self: Arc<Self>, message: &Message, core: Core) -> Result<()> {
        let (tries, waiting) =
            message.info().map(|info| (info.delivered, info.pending)).map_err(Fault::new)?;
        let failed = |fault: String| Reply::Failed { machine: self.grader.machine.clone(), fault };
        let reply = match tries > MOST_TRIES {
            true => Reply::Abandoned(tries - 1),
            false => match self.clone().grade(message, waiting.min(1000) as u32, core).await {
                Ok(graded) if graded.verdict == Verdict::Error => failed(graded.message),
                Ok(graded) => Reply::Graded(graded.into()),
                Err(fault) => failed(fault.to_string()),
            },
        };
        persistently(|| self.queue.put(REPLIES, queue::job_of(message), reply.clone())).await?;
        message.ack().await.map_err(Fault::new)
    }

    async fn grade(self: Arc<Self>, message: &Message, alike: u32, core: Core) -> Result<Graded> {
        let job: Job = persistently(|| self.queue.files.receive(&message.payload)).await?;
        let exam = self.exam(job.paper).await?;
        let (sender, graded) = oneshot::channel();
        rayon::spawn(move || drop(sender.send(on_core(core, || job.grade(&self.grader, &exam, alike)))));
        graded.await.map_err(Fault::new)
    }

    async fn exam(&self, paper: Digest) -> Result<Arc<Exam>> {
        let mut exams = self.exams.lock().await;
        if let Some(known) = exams.get(&paper) {
            return known.clone();
        }
        let fetched = persistently(|| self.queue.files.withdraw::<Paper>(paper)).await;
        let exam = fetched.and_then(|paper| paper.into_exam(&self.grader)).map(Arc::new);
        exams.insert(paper, exam.clone());
        exam
    }
}

/// A thread that waits for the last test of one job may start another. The two then take one core, not two.
fn on_core<T>(core: Core, work: impl FnOnce() -> T) -> T {
    thread_local!(static HAS_JOB: Cell<bool> = const { Cell::new(false) });
    let had_job = HAS_JOB.replace(true);
    let _core = (!had_job).then_some(core);
    let done = work();
    HAS_JOB.set(had_job);
    done
}

async fn persistently<T, F: Future<Output = Result<T>>>(step: impl Fn() -> F) -> Result<T> {
    let (start, mut pause) = (Instant::now(), Duration::from_millis(250));
    loop {
        pause *= 2;
        match step().await {
            Err(_) if start.elapsed() < PATIENCE => tokio::time::sleep(pause).await,
            outcome => return outcome,
        }
    }
}
