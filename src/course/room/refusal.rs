//! Why a request was not carried out.

use crate::base::fault::Fault;
use crate::base::message::{Message, ToMessage, msg};

#[derive(Clone, Debug)]
pub struct Refusal {
    pub kind: Kind,
    pub message: Message,
    /// What went wrong on our side. It may name the teacher's files, so only the teacher hears of it.
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    BadInput,
    NotSignedIn,
    Forbidden,
    NotFound,
    /// It needs a yes to the question in the message.
    Unconfirmed,
    TooSlow,
    TooLarge,
    TooMany,
    Unavailable,
}

impl Kind {
    pub fn because(self, message: impl ToMessage) -> Refusal {
        Refusal { kind: self, message: message.to_message(), fault: None }
    }
}

impl Refusal {
    /// What is somebody else's is refused in the same words as what does not exist.
    pub fn not_found() -> Self {
        Kind::NotFound.because(msg!("room-not-found"))
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self { kind: Kind::Unavailable, message: msg!("room-try-again"), fault: Some(fault) }
    }
}
