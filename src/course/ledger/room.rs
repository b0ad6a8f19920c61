//! What the ledger keeps for a computer room: accounts, clocks, receipts and questions. Times are in milliseconds, and
//! moments count from the Unix epoch.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::ids::{EntryId, SubmissionId};

/// As with every entry, a name never changes and a new field needs a default.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RoomEntry {
    /// Adds the account, or gives it a new password. `hash` is argon2's.
    Password {
        account: String,
        hash: String,
    },
    Disabled {
        account: String,
        is_disabled: bool,
    },
    Clock {
        round: String,
        event: ClockEvent,
    },
    /// Replaces the student's earlier extra time.
    ExtraTime {
        round: String,
        account: String,
        time: i64,
    },

    Receipt(Receipt),
    /// A student's question or, without an account, the teacher's announcement.
    Post {
        round: String,
        account: Option<String>,
        at: i64,
        text: String,
    },
    Answer {
        question: EntryId,
        text: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClockAction {
    Start,
    Pause,
    /// Ends a pause, or takes back a stop.
    Resume,
    Extend(i64),
    Stop,
    /// Lets students see their whole feedback, and the final scoreboard.
    Release,
    Withhold,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClockEvent {
    pub at: i64,
    pub action: ClockAction,
    /// What `[contest] start` was at the time.
    pub scheduled: Option<i64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Receipt {
    /// Random, since a running number would tell a student how much the others hand in.
    pub number: u64,
    pub account: String,
    pub submission: SubmissionId,
    /// The client's name for the upload, by which a repeated request is known.
    pub key: Option<String>,
    pub received: i64,
    /// What the contest's clock showed then.
    pub elapsed: i64,
}

/// What the room's entries add up to.
#[derive(Default)]
pub struct RoomRecords {
    /// By id. The teacher's is among them once it has a password.
    pub accounts: BTreeMap<String, Account>,
    pub rounds: HashMap<String, RoundRecords>,
    /// In the order of arrival.
    pub receipts: Vec<Receipt>,
    by_number: HashMap<u64, usize>,
    by_submission: HashMap<SubmissionId, usize>,
}

#[derive(Default)]
pub struct Account {
    pub hash: String,
    pub is_disabled: bool,
    /// Indices into all receipts.
    receipts: Vec<usize>,
}

#[derive(Default)]
pub struct RoundRecords {
    pub clock: Vec<ClockEvent>,
    pub extra_time: HashMap<String, i64>,

    pub posts: BTreeMap<EntryId, Post>,
}

#[derive(Clone)]
pub struct Post {
    pub account: Option<String>,
    pub at: i64,
    pub text: String,
    pub answer: Option<String>,
}

impl RoomRecords {
    pub fn receipt(&self, number: u64) -> Option<&Receipt> {
        self.by_number.get(&number).map(|&index| &self.receipts[index])
    }

    pub fn receipt_for(&self, submission: SubmissionId) -> Option<&Receipt> {
        self.by_submission.get(&submission).map(|&index| &self.receipts[index])
    }

    /// In the order of arrival, and of every round.
    pub fn receipts_of(&self, account: &str) -> impl DoubleEndedIterator<Item = &Receipt> + Clone + use<'_> {
        let indices = self.accounts.get(account).map_or(&[][..], |own| &own.receipts);
        indices.iter().map(|&index| &self.receipts[index])
    }

    pub(super) fn apply(&mut self, id: EntryId, entry: &RoomEntry) -> Option<()> {
        match entry {
            RoomEntry::Password { account, hash } => {
                self.accounts.entry(account.clone()).or_default().hash = hash.clone()
            }
            RoomEntry::Disabled { account, is_disabled } => {
                self.accounts.get_mut(account)?.is_disabled = *is_disabled
            }
            RoomEntry::Clock { round, event } => self.round(round).clock.push(*event),
            RoomEntry::ExtraTime { round, account, time } => {
                self.round(round).extra_time.insert(account.clone(), *time);
            }

            RoomEntry::Receipt(receipt) => {
                let index = self.receipts.len();
                self.accounts.get_mut(&receipt.account)?.receipts.push(index);
                self.by_number.insert(receipt.number, index);
                self.by_submission.insert(receipt.submission, index);
                self.receipts.push(receipt.clone());
            }
            RoomEntry::Post { round, account, at, text } => {
                let post = Post { account: account.clone(), at: *at, text: text.clone(), answer: None };
                self.round(round).posts.insert(id, post);
            }
            RoomEntry::Answer { question, text } => {
                self.rounds.values_mut().find_map(|round| round.posts.get_mut(question))?.answer =
                    Some(text.clone())
            }
        }
        Some(())
    }

    fn round(&mut self, name: &str) -> &mut RoundRecords {
        self.rounds.entry(name.into()).or_default()
    }
}
