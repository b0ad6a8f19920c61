//! Calls for workers, and notices the lanes that nobody serves.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use futures_util::StreamExt;

use super::call::{self, Answer, Call};
use super::pace::Pace;
use super::{Say, Server};
use crate::fault::{Fault, Result};

const PAUSE: Duration = Duration::from_secs(1);
/// So long without an answer is worth a warning.
const WORRY: Duration = Duration::from_secs(4);

pub struct Roll<'a> {
    server: &'a Server,
    call: Call,
    say: Say,
    answers: async_nats::Subscriber,
    inbox: String,
    /// When each lane last had a worker, and whether the user knows that it has none now.
    served: Vec<(Instant, bool)>,
    objectors: HashSet<(String, String)>,
}

impl<'a> Roll<'a> {
    pub async fn new(server: &'a Server, call: Call, say: Say) -> Result<Self> {
        let inbox = server.client.new_inbox();
        let answers = server.client.subscribe(inbox.clone()).await.map_err(Fault::new)?;
        let served = vec![(Instant::now(), false); call.lanes.len()];
        Ok(Self { server, call, say, answers, inbox, served, objectors: HashSet::new() })
    }

    /// Calls once, and takes the answers of the next second.
    pub async fn call(&mut self) -> Result<()> {
        let (call, end) = (serde_json::to_vec(&self.call).map_err(Fault::new)?, Instant::now() + PAUSE);
        let sent = self.server.client.publish_with_reply(call::SUBJECT, self.inbox.clone(), call.into());
        // While the server is away there is simply no answer.
        let _ = tokio::time::timeout_at(end.into(), sent).await;
        let mut anyone_objects = false;
        while let Ok(Some(message)) = tokio::time::timeout_at(end.into(), self.answers.next()).await {
            let Answer { machine, lanes, objections } =
                serde_json::from_slice(&message.payload).unwrap_or_default();
            for (_, served) in
                self.call.lanes.iter().zip(&mut self.served).filter(|(lane, _)| lanes.contains(&lane.name))
            {
                *served = (Instant::now(), false);
            }
            anyone_objects |= lanes.is_empty() && !objections.is_empty();
            for objection in objections {
                if self.objectors.insert((machine.clone(), call::gist(&objection))) {
                    (self.say)(format!("the worker {machine} is kept out: {objection}"));
                }
            }
        }
        if anyone_objects {
            self.call.pace = self.call.pace.min(Pace::measure());
        }
        Ok(())
    }

    /// Why a lane's jobs are given up, once it has had no worker for as long as `patience`.
    pub fn despair(&mut self, lane: usize, patience: Duration) -> Option<String> {
        let languages = &self.call.terms.languages;
        let needs = self.call.lanes[lane]
            .needs
            .iter()
            .map(|(language, version)| format!("{} `{version}`", languages[*language].1.name));
        let (needs, server) = (needs.collect::<Vec<_>>().join(" and "), &self.server.name);
        let (last, warned) = &mut self.served[lane];
        let lack = format!(
            "no worker at {server} fits the programs that need {needs}; start `judge worker` on a machine with that"
        );
        if last.elapsed() > patience {
            return Some(format!("{lack}, and grade again"));
        }
        if last.elapsed() > WORRY && !std::mem::replace(warned, true) {
            (self.say)(format!("{lack}; waiting up to {} s", patience.as_secs()));
        }
        None
    }
}
