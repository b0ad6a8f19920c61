//! Answers calls, and pulls jobs from the lanes that this machine fits.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use async_nats::jetstream::consumer::PullConsumer;
use async_nats::jetstream::{AckKind, Context, Message};
use futures_util::StreamExt;
use tokio::sync::{Notify, Semaphore};
use tokio::task::JoinSet;

use super::call::{self, Answer, Call, Head, RELEASE};
use super::pace::Pace;
use super::queue::{Queue, SILENCE};
use super::session::Session;
use super::{Say, Server};
use crate::base::blob::Digest;
use crate::base::fault::{Fault, Result, english_fault};
use crate::grading::{Grader, Options};
use crate::toolchain::Languages;

/// A lane is left when it is empty and has not been called for this long.
const FORGOTTEN: Duration = Duration::from_secs(10);
/// The least and the most time between two looks into empty lanes.
const PAUSES: [Duration; 2] = [Duration::from_millis(5), Duration::from_millis(250)];

struct Worker {
    jetstream: Context,
    machine: String,
    languages: Languages,
    options: Options,
    secrets: Vec<PathBuf>,
    say: Say,
    /// By name, each with when it was last called.
    lanes: Mutex<HashMap<String, (Arc<Joined>, Instant)>>,
    joined: Notify,
}

/// A lane that this worker serves. Each job from it holds it while it runs.
struct Joined {
    session: Arc<Session>,
    jobs: PullConsumer,
    left: Notify,
}

/// Works until the process is ended. `own` is this machine's grader, which is only asked what it is.
pub fn work(server: &Server, own: Grader, options: Options, say: Say) -> Result<()> {
    let worker = Arc::new(Worker {
        jetstream: server.jetstream.clone(),
        machine: own.machine.clone(),
        languages: own.toolchains.languages.clone(),
        options,
        secrets: server.secrets.clone(),
        say,
        lanes: Mutex::default(),
        joined: Default::default(),
    });
    // A cache is trimmed only while nobody holds it, which is between contests.
    drop(own);
    server.runtime.block_on(async {
        let mut pace = Pace::measure();
        let mut calls = server.client.subscribe(call::SUBJECT).await.map_err(Fault::new)?;
        server.client.flush().await.map_err(Fault::new)?;
        say(format!("{} waits for work at {}; press Ctrl-C to stop", worker.machine, server.name));
        tokio::spawn(worker.clone().pull());
        let mut said = HashSet::new();
        while let Some(message) = calls.next().await {
            let mut answer = Answer { machine: worker.machine.clone(), ..Answer::default() };
            if let Err(fault) = worker.consider(&message.payload, &mut pace, &mut answer).await {
                answer.objections.push(fault.to_string());
            }
            for objection in answer.objections.iter().filter(|objection| said.insert(call::gist(objection))) {
                say(format!("this machine is kept out of a contest: {objection}"));
            }
            if let Some(inbox) = message.reply {
                let answer = serde_json::to_vec(&answer).map_err(Fault::new)?;
                server.client.publish(inbox, answer.into()).await.map_err(Fault::new)?;
            }
        }
        Err(english_fault!("the server at {} has closed the connection; see its log", server.name))
    })
}

impl Worker {
    /// Joins the lanes of a call that this machine fits, and notes in `answer` which those are.
    async fn consider(&self, call: &[u8], pace: &mut Pace, answer: &mut Answer) -> Result<()> {
        let Head { release } = serde_json::from_slice(call).map_err(Fault::new)?;
        if release != RELEASE {
            return Err(english_fault!("it has judge {RELEASE}, not {release}"));
        }
        let call: Call = serde_json::from_slice(call).map_err(Fault::new)?;
        let outcome = self.join(&call, pace, answer).await;
        self.leave(|name, lane| {
            lane.session.queue.contest == call.terms.contest && !answer.lanes.iter().any(|own| own == name)
        });
        outcome
    }

    async fn join(&self, call: &Call, pace: &mut Pace, answer: &mut Answer) -> Result<()> {
        if call.lanes.is_empty() {
            return Ok(());
        }
        // The machine may have gone onto its battery since the last contest.
        if call.number == 0 && self.joined_lanes().is_empty() {
            *pace = Pace::measure();
        } else if pace.objection(call.pace).is_some() {
            *pace = Pace::measure().min(*pace);
        }
        if let Some(objection) = pace.objection(call.pace) {
            return if call.is_early() { Ok(()) } else { Err(Fault::new(objection)) };
        }
        let terms = Digest::of(&call.terms);
        let known = self
            .joined_lanes()
            .into_iter()
            .map(|lane| lane.session.clone())
            .find(|session| session.terms == terms);
        let session = match known {
            Some(session) => session,
            None => {
                let grader = Grader::with_languages(
                    call.terms.languages_on(&self.languages),
                    &Options { fresh: call.terms.fresh, ..self.options.clone() },
                )?;
                self.secrets.iter().for_each(|secret| grader.sandbox.keep_private(secret));
                // The contest may have ended since the call.
                let Ok(queue) = Queue::open(&self.jetstream, &call.terms.contest, grader.store.clone()).await
                else {
                    return Ok(());
                };
                Arc::new(Session { terms, grader, queue, exams: Default::default() })
            }
        };
        for lane in &call.lanes {
            if let Some(objection) = session.objection(&call.terms, lane) {
                answer.objections.push(objection);
                continue;
            }
            let known = self.lanes.lock().unwrap().get(&lane.name).map(|(joined, _)| joined.clone());
            let joined = match known {
                Some(joined) => joined,
                None if let Ok(jobs) = session.queue.lane(&lane.name).await => {
                    Arc::new(Joined { session: session.clone(), jobs, left: Notify::new() })
                }
                None => continue,
            };
            self.lanes.lock().unwrap().insert(lane.name.clone(), (joined, Instant::now()));
            answer.lanes.push(lane.name.clone());
        }
        self.joined.notify_one();
        Ok(())
    }

    fn leave(&self, is_done: impl Fn(&str, &Joined) -> bool) {
        let mut lanes = self.lanes.lock().unwrap();
        lanes
            .extract_if(|name, (lane, _)| is_done(name, lane))
            .for_each(|(_, (lane, _))| lane.left.notify_one());
    }

    fn joined_lanes(&self) -> Vec<Arc<Joined>> {
        self.lanes.lock().unwrap().values().map(|(lane, _)| lane.clone()).collect()
    }

    /// Takes a job whenever a core is free, and no sooner, so that none waits here while another worker idles.
    async fn pull(self: Arc<Self>) {
        let cores = rayon::current_num_threads();
        let (free, mut pause) = (Arc::new(Semaphore::new(cores)), PAUSES[0]);
        while let Ok(core) = free.clone().acquire_owned().await {
            let Some((lane, message)) = self.next_job().await else {
                let is_called = tokio::time::timeout(pause, self.joined.notified()).await.is_ok();
                pause = if is_called { PAUSES[0] } else { PAUSES[1].min(pause * 2) };
                continue;
            };
            pause = PAUSES[0];
            let (signs, say) = (signs_of_life(message.clone()), self.say);
            let is_suspect = message.info().is_ok_and(|info| info.delivered > 1);
            let work = async move {
                if let Err(fault) = lane.session.clone().work(&message, core).await {
                    say(format!("a job goes back to the queue: {fault}"));
                }
                drop((signs, lane));
            };
            if is_suspect {
                // It may be what stopped its last worker. Run alone, it takes no other job down with it.
                let _others = free.acquire_many(cores as u32 - 1).await;
                work.await;
            } else {
                tokio::spawn(work);
            }
        }
    }

    async fn next_job(&self) -> Option<(Arc<Joined>, Message)> {
        let mut lanes = self.joined_lanes();
        // The fewest running jobs first: contests share the machine, and other languages run while a header is built.
        lanes.sort_by_cached_key(Arc::strong_count);
        for lane in lanes {
            let fetch = async { lane.jobs.fetch().max_messages(1).messages().await.ok()?.next().await?.ok() };
            // The server does not answer for a queue that is gone.
            let fetched = tokio::select! {
                fetched = tokio::time::timeout(SILENCE, fetch) => fetched,
                () = lane.left.notified() => return None,
            };
            match fetched {
                Ok(Some(message)) => return Some((lane, message)),
                Ok(None) => {}
                // If the contest goes on, it calls again.
                Err(_) => {
                    self.leave(|_, other| Arc::ptr_eq(&other.session, &lane.session));
                    return None;
                }
            }
        }
        let is_in_use = |(lane, called): &(Arc<Joined>, Instant)| {
            called.elapsed() < FORGOTTEN || Arc::strong_count(lane) > 1
        };
        self.lanes.lock().unwrap().retain(|_, lane| is_in_use(lane));
        None
    }
}

/// Keeps a job with this worker until the result is dropped.
fn signs_of_life(message: Message) -> JoinSet<()> {
    let mut task = JoinSet::new();
    task.spawn(async move {
        loop {
            tokio::time::sleep(SILENCE / 5).await;
            let _ = message.ack_with(AckKind::Progress).await;
        }
    });
    task
}
