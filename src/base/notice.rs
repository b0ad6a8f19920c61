//! What a long job has to say while it runs. Only `report` prints.

use super::message::Message;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Notice {
    Note(Message),
    Warning(Message),
    Error(Message),
}

/// Shows a notice to the user.
pub type Notify = fn(Notice);
