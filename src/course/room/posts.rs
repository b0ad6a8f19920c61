//! Students' questions, the teacher's answers, and announcements. A question and its answer are the asker's alone.

use serde::Serialize;

use super::refusal::{Kind, Refusal};
use super::state::{Room, Viewer, now};
use super::submissions::as_rfc_3339;
use crate::base::message::msg;
use crate::course::ledger::{EntryId, Post, RoomEntry};

const MOST_CHARACTERS: usize = 2000;
/// Of one student. It keeps one from burying the others' questions.
const MOST_UNANSWERED: usize = 10;

#[derive(Serialize)]
pub struct Shown {
    /// Only the teacher gets it, since it would tell a student how much has happened in the ledger.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// `None` for an announcement.
    pub student: Option<String>,
    pub name: Option<String>,
    #[serde(serialize_with = "as_rfc_3339")]
    pub time: i64,
    pub text: String,
    pub answer: Option<String>,
}

/// The newest first.
pub fn list(room: &Room, viewer: &Viewer) -> Vec<Shown> {
    let is_teacher = *viewer == Viewer::Teacher;
    let posts = room.records().into_iter().flat_map(|records| records.posts.iter().rev());
    let own = posts
        .filter(|(_, post)| is_teacher || post.account.as_ref().is_none_or(|own| own == viewer.account()));
    own.map(|(id, post)| {
        let Post { account, at, text, answer } = post.clone();
        let name = account.as_ref().and_then(|account| room.name_of(account));
        Shown { id: is_teacher.then_some(id.0), student: account, name, time: at, text, answer }
    })
    .collect()
}

/// A student's post is a question, and the teacher's an announcement.
pub fn post(room: &mut Room, viewer: &Viewer, text: &str) -> Result<(), Refusal> {
    let (text, account) = (checked(text)?, (*viewer != Viewer::Teacher).then(|| viewer.account().to_owned()));
    let is_open = |post: &&Shown| post.student.is_some() && post.answer.is_none();
    if account.is_some() && list(room, viewer).iter().filter(is_open).count() >= MOST_UNANSWERED {
        return Err(Kind::TooMany.because(msg!("room-too-many-questions", most = MOST_UNANSWERED)));
    }
    Ok(room.store(RoomEntry::Post { round: room.round.clone(), account, at: now(), text })?)
}

pub fn answer(room: &mut Room, question: u32, text: &str) -> Result<(), Refusal> {
    let question = EntryId(question);
    if room
        .records()
        .and_then(|records| records.posts.get(&question))
        .is_none_or(|post| post.account.is_none())
    {
        return Err(Refusal::not_found());
    }
    Ok(room.store(RoomEntry::Answer { question, text: checked(text)? })?)
}

fn checked(text: &str) -> Result<String, Refusal> {
    match text.trim().chars().count() {
        1..=MOST_CHARACTERS => Ok(text.trim().replace("\r\n", "\n")),
        _ => Err(Kind::BadInput.because(msg!("room-bad-text", most = MOST_CHARACTERS))),
    }
}
