//! Calls for workers, and notices the lanes that nobody serves.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use async_nats::connection::State;
use futures_util::StreamExt;

use super::call::{self, Answer, Call, Lane, RELEASE, Terms};
use super::pace::Pace;
use super::{Say, Server};
use crate::base::fault::{Fault, Result};

const PAUSE: Duration = Duration::from_secs(1);
/// So many calls without an answer are worth a warning.
const WORRY: u32 = 4;

pub struct Roll<'a> {
    server: &'a Server,
    call: Call,
    say: Say,
    answers: async_nats::Subscriber,
    inbox: String,
    /// For each lane, the calls since it last had a worker. Unlike a clock, they stop while `grade` is suspended.
    unanswered: Vec<u32>,
    objectors: HashSet<(String, String)>,
}

impl<'a> Roll<'a> {
    pub async fn new(server: &'a Server, terms: Terms, lanes: Vec<Lane>, say: Say) -> Result<Self> {
        let inbox = server.client.new_inbox();
        let answers = server.client.subscribe(inbox.clone()).await.map_err(Fault::new)?;
        let unanswered = vec![0; lanes.len()];
        let call = Call { release: RELEASE.into(), terms, number: 0, pace: Pace::measure(), lanes };
        Ok(Self { server, call, say, answers, inbox, unanswered, objectors: HashSet::new() })
    }

    /// While the server is away there is simply no answer.
    async fn send(&self) {
        let call = serde_json::to_vec(&self.call).expect("a call is plain data");
        let sent = self.server.client.publish_with_reply(call::SUBJECT, self.inbox.clone(), call.into());
        let _ = tokio::time::timeout(PAUSE, sent).await;
    }

    /// Calls once, and takes the answers of the next second.
    pub async fn call(&mut self) {
        let end = Instant::now() + PAUSE;
        self.send().await;
        self.unanswered.iter_mut().for_each(|calls| *calls += 1);
        let mut is_pace_in_doubt = self.call.is_early();
        while let Ok(Some(message)) = tokio::time::timeout_at(end.into(), self.answers.next()).await {
            let Answer { machine, lanes, objections } =
                serde_json::from_slice(&message.payload).unwrap_or_default();
            for (lane, calls) in self.call.lanes.iter().zip(&mut self.unanswered) {
                if lanes.contains(&lane.name) {
                    *calls = 0;
                }
            }
            is_pace_in_doubt |= lanes.is_empty() && !objections.is_empty();
            for objection in objections {
                if self.objectors.insert((machine.clone(), call::gist(&objection))) {
                    (self.say)(format!("the worker {machine} is kept out: {objection}"));
                }
            }
        }
        if is_pace_in_doubt {
            self.call.pace = self.call.pace.min(Pace::measure());
        }
        self.call.number += 1;
    }

    /// Tells the workers that the contest is over.
    pub async fn dismiss(mut self) {
        self.call.lanes.clear();
        self.send().await;
    }

    /// Whether a lane has had no worker for as long as `patience`. The user hears of that, and of a shorter wait.
    pub fn despairs_of(&self, lane: usize, patience: Duration) -> bool {
        let (calls, server) = (self.unanswered[lane], &self.server.name);
        let despairs = PAUSE * calls > patience;
        if despairs || calls == WORRY {
            let need = |(language, version): &(usize, String)| {
                format!("{} `{version}`", self.call.terms.languages[*language].1.name)
            };
            let needs = self.call.lanes[lane].needs.iter().map(need).collect::<Vec<_>>().join(" and ");
            let lack = match self.server.client.connection_state() {
                State::Connected => format!("no worker at {server} fits the programs that need {needs}"),
                _ => format!("the programs that need {needs} wait for the server at {server}"),
            };
            (self.say)(match despairs {
                true => format!("{lack}, so they are graded here"),
                false => format!("{lack}; after {} s they will be graded here", patience.as_secs()),
            });
        }
        despairs
    }
}
