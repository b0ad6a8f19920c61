//! Tells open pages that they have changed. An event holds no data: the page then asks again, as its user.

use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::response::sse::Event;
use futures_util::Stream;
use tokio::sync::watch;

use crate::base::message::msg;
use crate::course::room::accounts::TEACHER;
use crate::course::room::{Audience, Kind, Refusal};

/// Of one account. A browser needs only one, however many tabs it has.
const MOST_STREAMS: usize = 16;
/// The time between two signs of life on a quiet stream.
const BEAT: Duration = Duration::from_secs(15);
/// For so long after their last request or sign of life, somebody counts as signed in.
const PRESENT: Duration = Duration::from_secs(60);

#[derive(Clone, Default)]
pub struct Events(Arc<Shared>);

#[derive(Default)]
struct Shared {
    accounts: Mutex<HashMap<String, Listening>>,
    scoreboard: watch::Sender<()>,
}

#[derive(Default)]
struct Listening {
    changed: watch::Sender<()>,
    seen: BTreeMap<IpAddr, Instant>,
}

impl Events {
    pub fn tell(&self, audience: Audience) {
        let accounts = self.0.accounts.lock().unwrap();
        let tell = |listening: &Listening| listening.changed.send_replace(());
        match audience {
            Audience::Teacher => {}
            Audience::Student(account) => accounts.get(&account).into_iter().for_each(tell),
            Audience::Scoreboard => self.0.scoreboard.send_replace(()),
            Audience::Everyone => accounts.values().for_each(tell),
        }
        accounts.get(TEACHER).into_iter().for_each(tell);
    }

    pub(super) fn saw(&self, account: &str, address: IpAddr) {
        let earlier = self
            .0
            .accounts
            .lock()
            .unwrap()
            .entry(account.into())
            .or_default()
            .seen
            .insert(address, Instant::now());
        if earlier.is_none_or(|earlier| earlier.elapsed() > PRESENT) {
            self.tell(Audience::Teacher);
        }
    }

    /// Where an account is signed in from.
    pub(super) fn addresses_of(&self, account: &str) -> Vec<String> {
        let accounts = self.0.accounts.lock().unwrap();
        let seen = accounts.get(account).into_iter().flat_map(|listening| &listening.seen);
        seen.filter(|(_, last)| last.elapsed() <= PRESENT).map(|(address, _)| address.to_string()).collect()
    }

    /// The stream ends once `is_signed_in` no longer holds.
    pub(super) fn stream<F: Fn() -> bool>(
        &self,
        account: String,
        address: IpAddr,
        is_signed_in: F,
    ) -> Result<impl Stream<Item = Result<Event, Infallible>> + use<F>, Refusal> {
        let mut own = {
            let mut accounts = self.0.accounts.lock().unwrap();
            let changed = &accounts.entry(account.clone()).or_default().changed;
            if changed.receiver_count() >= MOST_STREAMS {
                return Err(Kind::TooMany.because(msg!("room-too-many-pages")));
            }
            changed.subscribe()
        };
        // Something may have changed between the page and its stream.
        own.mark_changed();
        let state = (self.clone(), account, own, self.0.scoreboard.subscribe(), is_signed_in);
        Ok(futures_util::stream::unfold(state, move |mut state| async move {
            let (events, account, own, scoreboard, is_signed_in) = &mut state;
            let event = tokio::select! {
                _ = own.changed() => Event::default().data("changed"),
                _ = scoreboard.changed() => Event::default().data("scoreboard"),
                () = tokio::time::sleep(BEAT) => Event::default().comment(""),
            };
            if !is_signed_in() {
                return None;
            }
            events.saw(account, address);
            Some((Ok(event), state))
        }))
    }
}
