//! What the teacher can do to a contest and its accounts.

use super::accounts::TEACHER;
use super::refusal::{Kind, Refusal};
use super::state::{Room, now};
use crate::base::message::msg;
use crate::course::appeal::{AppealRequest, Remedy, appeal};
use crate::course::identity::find_student;
use crate::course::ledger::{ClockAction, ClockEvent, RoomEntry};
use crate::course::settings::SettingsChange;

/// The most minutes that are added at once, which is a week.
const MOST_MINUTES: u32 = 10_080;

/// Minutes as the teacher gave them, in milliseconds.
pub fn minutes(count: f64) -> Result<i64, Refusal> {
    if !(0.0..=MOST_MINUTES.into()).contains(&count) {
        return Err(Kind::BadInput.because(msg!("room-bad-minutes", most = MOST_MINUTES)));
    }
    Ok((count * 60_000.0).round() as i64)
}

pub fn press(room: &mut Room, action: ClockAction) -> Result<(), Refusal> {
    if !room.clock().allows(action) {
        return Err(Kind::Forbidden.because(msg!("room-not-now")));
    }
    let event = ClockEvent { at: now(), action, scheduled: room.problems.rules.start };
    Ok(room.store(RoomEntry::Clock { round: room.round.clone(), event })?)
}

pub fn give_extra_time(room: &mut Room, account: String, time: i64) -> Result<(), Refusal> {
    check_student(room, &account)?;
    Ok(room.store(RoomEntry::ExtraTime { round: room.round.clone(), account, time })?)
}

pub fn disable(room: &mut Room, account: String, is_disabled: bool) -> Result<(), Refusal> {
    check_student(room, &account)?;
    Ok(room.store(RoomEntry::Disabled { account, is_disabled })?)
}

/// This signs the account out everywhere.
pub fn set_password(room: &mut Room, account: String, hash: String) -> Result<(), Refusal> {
    if account != TEACHER {
        check_student(room, &account)?;
    }
    Ok(room.store(RoomEntry::Password { account, hash })?)
}

/// Reads the problems now, and then grades every upload again.
pub fn grade_again(room: &Room) {
    // The loader lives as long as the room.
    let _ = room.reload.send(());
}

/// Starts a round with the problems that are served now.
pub fn start_round(room: &mut Room, name: &str) -> Result<(), Refusal> {
    if name.is_empty() {
        return Err(Kind::BadInput.because(msg!("empty-round-name")));
    }
    if room.ledger.class().round_called(name).is_some() {
        return Err(Kind::BadInput.because(msg!("room-round-exists", name)));
    }
    // What waits could not be graded once its problem has left the contest.
    if !room.backlog.is_idle() {
        return Err(Kind::Forbidden.because(msg!("room-busy")));
    }
    Ok(room.enter_problems(Some(name), false).map(drop)?)
}

/// Without a score, it goes back to the graded mark. A student without an account is named as in the gradebook.
pub fn change_mark(
    room: &mut Room,
    student: &str,
    (problem, round): (&str, Option<&str>),
    score: Option<f64>,
    reason: &str,
) -> Result<(), Refusal> {
    let class = room.ledger.class();
    let row = match room.members.get(student) {
        Some(member) => member.student,
        None => find_student(class, student).ok(),
    };
    let label = row.and_then(|row| class.students.get(&row)).ok_or_else(Refusal::not_found)?.label.clone();
    let (remedy, settings) = (score.map_or(Remedy::Withdraw, Remedy::Points), SettingsChange::default());
    let request = AppealRequest {
        student: &label,
        problem,
        round: round.or(Some(&room.round)),
        reason,
        remedy,
        settings,
    };
    appeal(&mut room.ledger, &request).map(drop).map_err(|fault| Kind::BadInput.because(fault))
}

/// What totals are also given out of; 0 turns that off.
pub fn set_scale(room: &mut Room, scale: u16) -> Result<(), Refusal> {
    let change = SettingsChange::new(None, Some(scale), None, false)?;
    Ok(room.ledger.write(|ledger| change.store(ledger)).map(drop)?)
}

fn check_student(room: &Room, account: &str) -> Result<(), Refusal> {
    if room.members.contains_key(account) { Ok(()) } else { Err(Refusal::not_found()) }
}
