//! Answers announcements, and pulls jobs from the lanes that this machine fits.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use async_nats::jetstream::consumer::PullConsumer;
use async_nats::jetstream::{AckKind, Context, Message as Delivery};
use futures_util::StreamExt;
use tokio::sync::{self, Semaphore};
use tokio::task::JoinSet;

use super::announcement::{self, Announcement, Answer, Head, Objection, RELEASE};
use super::queue::{Queue, SILENCE};
use super::server::Server;
use super::session::Session;
use super::speed::Speed;
use crate::base::blob::Digest;
use crate::base::fault::{Fault, Result, fault};
use crate::base::message::{ToMessage, msg};
use crate::base::notice::{Notice, Notify};
use crate::grading::{Options, Runner, Scheduler};
use crate::toolchain::Languages;

/// A lane is left when it is empty and has not been announced for this long.
const FORGOTTEN: Duration = Duration::from_secs(10);
/// The least and the most time between two looks into empty lanes.
const PAUSES: [Duration; 2] = [Duration::from_millis(5), Duration::from_millis(250)];

struct Worker {
    jetstream: Context,
    scheduler: Arc<Scheduler>,
    machine: String,
    languages: Languages,
    options: Options,
    secrets: Vec<PathBuf>,
    notify: Notify,
    /// By name, each with when it was last announced.
    lanes: Mutex<HashMap<String, (Arc<Joined>, Instant)>>,
    joined: sync::Notify,
}

/// A lane that this worker serves. Each job from it holds it while it runs.
struct Joined {
    session: Arc<Session>,
    jobs: PullConsumer,
    left: sync::Notify,
}

/// Works until the process is ended. `own` is this machine's runner, which is only asked what it is.
pub fn work(server: &Server, own: Runner, options: Options, notify: Notify) -> Result<()> {
    let worker = Arc::new(Worker {
        jetstream: server.jetstream.clone(),
        scheduler: Scheduler::new(rayon::current_num_threads(), None)?.into(),
        machine: own.machine.clone(),
        languages: own.toolchains.languages.clone(),
        options,
        secrets: server.secrets.clone(),
        notify,
        lanes: Mutex::default(),
        joined: Default::default(),
    });
    // A cache is trimmed only while nobody holds it, which is between contests.
    drop(own);
    server.runtime.block_on(async {
        let mut speed = Speed::measure();
        let mut announcements = server.client.subscribe(announcement::SUBJECT).await.map_err(Fault::new)?;
        server.client.flush().await.map_err(Fault::new)?;
        notify(Notice::Note(msg!("worker-waiting", machine = worker.machine, server = server.name)));
        tokio::spawn(worker.clone().pull());
        let mut said = HashSet::new();
        while let Some(message) = announcements.next().await {
            let mut answer = Answer { machine: worker.machine.clone(), ..Answer::default() };
            if let Err(fault) = worker.consider(&message.payload, &mut speed, &mut answer).await {
                answer.objections.push(Objection::new(&fault.to_message(), false));
            }
            for objection in answer.objections.iter().filter(|objection| said.insert(objection.identity())) {
                notify(Notice::Note(msg!("worker-itself-kept-out", objection = objection.message())));
            }
            if let Some(inbox) = message.reply {
                let answer = serde_json::to_vec(&answer).map_err(Fault::new)?;
                server.client.publish(inbox, answer.into()).await.map_err(Fault::new)?;
            }
        }
        Err(fault!("worker-disconnected", server = server.name))
    })
}

impl Worker {
    /// Joins the lanes of an announcement that this machine fits, and notes in `answer` which those are.
    async fn consider(&self, announcement: &[u8], speed: &mut Speed, answer: &mut Answer) -> Result<()> {
        let Head { release } = serde_json::from_slice(announcement).map_err(Fault::new)?;
        if release != RELEASE {
            return Err(fault!("worker-other-release", own = RELEASE, release));
        }
        let announcement: Announcement = serde_json::from_slice(announcement).map_err(Fault::new)?;
        let outcome = self.join(&announcement, speed, answer).await;
        self.leave(|name, lane| {
            lane.session.queue.contest == announcement.terms.contest
                && !answer.lanes.iter().any(|own| own == name)
        });
        outcome
    }

    async fn join(&self, announcement: &Announcement, speed: &mut Speed, answer: &mut Answer) -> Result<()> {
        if announcement.lanes.is_empty() {
            return Ok(());
        }
        // The machine may have gone onto its battery since the last contest.
        if announcement.number == 0 && self.joined_lanes().is_empty() {
            *speed = Speed::measure();
        } else if speed.objection(announcement.pace).is_some() {
            *speed = Speed::measure().min(*speed);
        }
        if let Some(objection) = speed.objection(announcement.pace) {
            if !announcement.is_early() {
                answer.objections.push(Objection::new(&objection, true));
            }
            return Ok(());
        }
        let terms = Digest::of(&announcement.terms);
        let known = self
            .joined_lanes()
            .into_iter()
            .map(|lane| lane.session.clone())
            .find(|session| session.terms == terms);
        let session = match known {
            Some(session) => session,
            None => {
                let runner = Runner::with_languages(
                    announcement.terms.languages_on(&self.languages),
                    &Options { fresh: announcement.terms.fresh, ..self.options.clone() },
                )?;
                self.secrets.iter().for_each(|secret| runner.sandbox.keep_private(secret));
                // The contest may have ended since the announcement.
                let Ok(queue) =
                    Queue::open(&self.jetstream, &announcement.terms.contest, runner.store.clone()).await
                else {
                    return Ok(());
                };
                Arc::new(Session {
                    terms,
                    runner: runner.into(),
                    scheduler: self.scheduler.clone(),
                    queue,
                    problems: Default::default(),
                })
            }
        };
        for lane in &announcement.lanes {
            if let Some(objection) = session.objection(&announcement.terms, lane) {
                answer.objections.push(Objection::new(&objection, false));
                continue;
            }
            let known = self.lanes.lock().unwrap().get(&lane.name).map(|(joined, _)| joined.clone());
            let joined = match known {
                Some(joined) => joined,
                None if let Ok(jobs) = session.queue.lane(&lane.name).await => {
                    Arc::new(Joined { session: session.clone(), jobs, left: sync::Notify::new() })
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

    /// Takes a job whenever a slot is free, and no sooner, so that none waits here while another worker idles.
    async fn pull(self: Arc<Self>) {
        let slots = rayon::current_num_threads();
        let (free, mut pause) = (Arc::new(Semaphore::new(slots)), PAUSES[0]);
        while let Ok(slot) = free.clone().acquire_owned().await {
            let Some((lane, message)) = self.next_job().await else {
                let is_announced = tokio::time::timeout(pause, self.joined.notified()).await.is_ok();
                pause = if is_announced { PAUSES[0] } else { PAUSES[1].min(pause * 2) };
                continue;
            };
            pause = PAUSES[0];
            let (beats, notify) = (heartbeat(message.clone()), self.notify);
            let is_suspect = message.info().is_ok_and(|info| info.delivered > 1);
            let work = async move {
                if let Err(fault) = lane.session.work(&message, slot).await {
                    notify(Notice::Note(msg!("worker-returns-job", fault)));
                }
                drop((beats, lane));
            };
            if is_suspect {
                // It may be what stopped its last worker. Run alone, it takes no other job down with it.
                let _others = free.acquire_many(slots as u32 - 1).await;
                work.await;
            } else {
                tokio::spawn(work);
            }
        }
    }

    async fn next_job(&self) -> Option<(Arc<Joined>, Delivery)> {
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
                // If the contest goes on, it is announced again.
                Err(_) => {
                    self.leave(|_, other| Arc::ptr_eq(&other.session, &lane.session));
                    return None;
                }
            }
        }
        let is_in_use = |(lane, announced): &(Arc<Joined>, Instant)| {
            announced.elapsed() < FORGOTTEN || Arc::strong_count(lane) > 1
        };
        self.lanes.lock().unwrap().retain(|_, lane| is_in_use(lane));
        None
    }
}

/// Keeps a job with this worker until the result is dropped.
fn heartbeat(message: Delivery) -> JoinSet<()> {
    let mut task = JoinSet::new();
    task.spawn(async move {
        loop {
            tokio::time::sleep(SILENCE / 5).await;
            let _ = message.ack_with(AckKind::Progress).await;
        }
    });
    task
}
