//! Announces a contest to the workers, and notices the lanes that nobody serves.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use async_nats::connection::State;
use futures_util::StreamExt;

use super::announcement::{self, Announcement, Answer, Lane, RELEASE, Terms};
use super::server::Server;
use super::speed::Speed;
use crate::base::fault::{Fault, Result};
use crate::base::message::{Message, msg};
use crate::base::notice::{Notice, Notify};

const PAUSE: Duration = Duration::from_secs(1);
/// So many announcements without an answer are worth a warning.
const WORTH_A_WARNING: u32 = 4;

pub struct Discovery<'a> {
    server: &'a Server,
    announcement: Announcement,
    notify: Notify,
    answers: async_nats::Subscriber,
    inbox: String,
    /// For each lane, the announcements since it last had a worker. Unlike a clock, they stop while `grade` is suspended.
    unanswered: Vec<u32>,
    objectors: HashSet<(String, Option<String>)>,
}

impl<'a> Discovery<'a> {
    pub async fn new(server: &'a Server, terms: Terms, lanes: Vec<Lane>, notify: Notify) -> Result<Self> {
        let inbox = server.client.new_inbox();
        let answers = server.client.subscribe(inbox.clone()).await.map_err(Fault::new)?;
        let unanswered = vec![0; lanes.len()];
        let announcement =
            Announcement { release: RELEASE.into(), terms, number: 0, pace: Speed::measure(), lanes };
        Ok(Self { server, announcement, notify, answers, inbox, unanswered, objectors: HashSet::new() })
    }

    /// While the server is away there is simply no answer.
    async fn send(&self) {
        let announcement = serde_json::to_vec(&self.announcement).expect("an announcement is plain data");
        let sent = self.server.client.publish_with_reply(
            announcement::SUBJECT,
            self.inbox.clone(),
            announcement.into(),
        );
        let _ = tokio::time::timeout(PAUSE, sent).await;
    }

    /// Announces the contest once, and takes the answers of the next second.
    pub async fn announce(&mut self) {
        let end = Instant::now() + PAUSE;
        self.send().await;
        self.unanswered.iter_mut().for_each(|announcements| *announcements += 1);
        let mut is_speed_in_doubt = self.announcement.is_early();
        while let Ok(Some(message)) = tokio::time::timeout_at(end.into(), self.answers.next()).await {
            let Answer { machine, lanes, objections } =
                serde_json::from_slice(&message.payload).unwrap_or_default();
            for (lane, announcements) in self.announcement.lanes.iter().zip(&mut self.unanswered) {
                if lanes.contains(&lane.name) {
                    *announcements = 0;
                }
            }
            is_speed_in_doubt |= lanes.is_empty() && !objections.is_empty();
            for objection in objections {
                if self.objectors.insert((machine.clone(), objection.identity())) {
                    (self.notify)(Notice::Warning(msg!(
                        "worker-kept-out",
                        machine,
                        objection = objection.message()
                    )));
                }
            }
        }
        if is_speed_in_doubt {
            self.announcement.pace = self.announcement.pace.min(Speed::measure());
        }
        self.announcement.number += 1;
    }

    /// Tells the workers that the contest is over.
    pub async fn end(mut self) {
        self.announcement.lanes.clear();
        self.send().await;
    }

    /// Whether a lane has had no worker for as long as `patience`. The user hears of that, and of a shorter wait.
    pub fn gives_up_on(&self, lane: usize, patience: Duration) -> bool {
        let (announcements, server) = (self.unanswered[lane], &self.server.name);
        let gives_up = PAUSE * announcements > patience;
        if gives_up || announcements == WORTH_A_WARNING {
            let need = |(language, version): &(usize, String)| {
                Message::text(format!("{} `{version}`", self.announcement.terms.languages[*language].1.name))
            };
            let needs = self.announcement.lanes[lane]
                .needs
                .iter()
                .map(need)
                .reduce(|first, second| msg!("cluster-both", first, second));
            let lack = match self.server.client.connection_state() {
                State::Connected => msg!("cluster-no-worker", server, needs),
                _ => msg!("cluster-waiting-for-server", server, needs),
            };
            let warning = if gives_up {
                msg!("cluster-graded-here", lack)
            } else {
                msg!("cluster-soon-graded-here", lack, seconds = patience.as_secs())
            };
            (self.notify)(Notice::Warning(warning));
        }
        gives_up
    }
}
