//! What all requests share.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use tokio::sync::{Semaphore, oneshot};

use super::addresses::Addresses;
use super::events::Events;
use super::sessions::Sessions;
use super::throttle::Throttle;
use super::uploads::Uploads;
use crate::base::lang::Lang;
use crate::course::manage::Manager;
use crate::course::room::passwords::random_bytes;
use crate::course::room::{Handle, Room};
use crate::report::room::Statements;

pub struct App {
    pub(super) room: Handle,
    pub(super) events: Events,
    pub(super) sessions: Sessions,
    pub(super) throttle: Throttle,
    pub(super) statements: Statements,
    /// The marks folder.
    pub(super) folder: PathBuf,
    /// For those who have chosen no language.
    pub(super) lang: Lang,
    pub(super) addresses: Arc<Addresses>,
    pub(super) manager: Arc<Manager>,
    pub(super) uploads: Uploads,
    /// The secret of the teacher's link, until it has been used.
    pub(super) setup: Mutex<Option<blake3::Hash>>,
    /// Lets one large page or report be made at a time, so that those never take every core.
    heavy_work: Semaphore,
}

impl App {
    pub fn new(
        room: Handle,
        events: Events,
        sessions: Sessions,
        folder: PathBuf,
        lang: Lang,
        addresses: Arc<Addresses>,
        manager: Arc<Manager>,
    ) -> Self {
        let (throttle, statements, uploads) = Default::default();
        let setup = Mutex::new(Some(random_bytes().into()));
        Self {
            room,
            events,
            sessions,
            throttle,
            statements,
            folder,
            lang,
            addresses,
            manager,
            uploads,
            setup,
            heavy_work: Semaphore::new(1),
        }
    }

    /// The path of the link with which the teacher sets a password.
    pub fn setup_path(&self) -> String {
        format!(
            "/teacher/setup?token={}",
            self.setup.lock().unwrap().expect("the link is printed before it is used")
        )
    }

    /// Asks the room's thread.
    pub(super) async fn ask<T: Send + 'static>(
        &self,
        ask: impl FnOnce(&mut Room) -> T + Send + 'static,
    ) -> T {
        answer(|reply| self.room.call(move |room| reply(ask(room)))).await
    }

    /// Waits until the passwords and the scoreboard are as the ledger has them.
    pub(super) async fn settle(&self) {
        answer(|reply| self.room.settle(|| reply(()))).await
    }

    pub(super) async fn do_heavy_work<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.heavy_work.acquire().await;
        blocking(work)
    }
}

/// Waits for the value that `start` has another thread give to its argument.
pub async fn answer<T: Send + 'static>(start: impl FnOnce(Box<dyn FnOnce(T) + Send>)) -> T {
    let (sender, receiver) = oneshot::channel();
    start(Box::new(|value| drop(sender.send(value))));
    receiver.await.expect("the room answers every request")
}

/// Does slow work without holding up other requests. Unlike a spawned task, it cannot outlive the turn that the
/// request holds, even if the client goes away.
pub fn blocking<T>(work: impl FnOnce() -> T) -> T {
    tokio::task::block_in_place(work)
}
