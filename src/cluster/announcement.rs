//! What a coordinator announces to all workers, and their answers.

use serde::{Deserialize, Serialize};

use super::speed::Speed;
use crate::base::blob::Digest;
use crate::base::message::Message;
use crate::toolchain::{Language, Languages};

pub const SUBJECT: &str = "judge.call";
pub const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("SOURCE_HASH"));

/// What every release must be able to read of an announcement.
#[derive(Deserialize)]
pub struct Head {
    pub release: String,
}

#[derive(Serialize, Deserialize)]
pub struct Announcement {
    pub release: String,
    pub terms: Terms,
    /// From 0.
    pub number: u64,
    pub pace: Speed,
    /// Empty once the contest is over.
    pub lanes: Vec<Lane>,
}

/// What holds for all jobs of a contest.
#[derive(Clone, Serialize, Deserialize)]
pub struct Terms {
    pub contest: String,
    /// With their ids.
    pub languages: Vec<(String, Language)>,
    pub fresh: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Lane {
    /// Follows from the terms and the needs, so that no job is done under other terms than its own.
    pub name: String,
    /// Indices into the languages, each with its compiler's version.
    pub needs: Vec<(usize, String)>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Answer {
    pub machine: String,
    /// The names of those that it fits.
    pub lanes: Vec<String>,
    /// Why it does not fit the others.
    pub objections: Vec<Objection>,
}

#[derive(Serialize, Deserialize)]
pub struct Objection {
    /// In English, which every release can read.
    text: String,
    encoded: String,
    /// Whether it holds a measured figure, which differs each time that it is repeated.
    is_measured: bool,
}

impl Objection {
    pub fn new(message: &Message, is_measured: bool) -> Self {
        Self { text: message.to_string(), encoded: message.encoded(), is_measured }
    }

    pub fn message(&self) -> Message {
        Message::decoded(&self.encoded).unwrap_or_else(|| Message::text(&self.text))
    }

    /// What tells a new objection from a repeated one.
    pub fn identity(&self) -> Option<String> {
        (!self.is_measured).then(|| self.encoded.clone())
    }
}

/// Enough of a hash for a name on the server.
pub fn short(digest: Digest) -> String {
    digest.0.to_hex()[..32].into()
}

impl Announcement {
    /// During the first announcements both sides still measure their speed, since other work may have slowed one.
    pub fn is_early(&self) -> bool {
        self.number < 3
    }
}

impl Terms {
    pub fn lane(&self, needs: Vec<(usize, String)>) -> Lane {
        Lane { name: short(Digest::of(&(RELEASE, self, &needs))), needs }
    }

    /// The coordinator's languages. The keys that reach outside the sandbox are never taken from the network, so a
    /// language that the worker does not know has no tool.
    pub fn languages_on(&self, own: &Languages) -> Languages {
        let merged = |(id, theirs): &(String, Language)| {
            let Language { tool, locate, version, reads, precompile, .. } =
                own.0.iter().find(|own| own.id == *id).cloned().unwrap_or_default();
            Language { id: id.clone(), tool, locate, version, reads, precompile, ..theirs.clone() }
        };
        Languages(self.languages.iter().map(merged).collect())
    }
}
