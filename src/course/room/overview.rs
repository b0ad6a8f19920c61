//! What only the teacher sees: the queue, what needs attention, the students, and the marks that a regrade changed.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::state::Room;
use crate::base::message::{Message, ToMessage, msg};
use crate::course::ledger::{ClockAction, Entry};
use crate::course::mark::{Mark, is_same_share};
use crate::course::sheet::Column;
use crate::grading::TaskKind;

#[derive(Serialize)]
pub struct Overview {
    /// The names of the clock's actions that can be pressed now.
    pub actions: Vec<&'static str>,
    /// Whether the contest has ended for all but those with extra time.
    pub extra_time: bool,
    pub submissions: usize,
    pub queued: usize,
    pub regrading: usize,
    pub notices: Vec<Message>,
    pub changes: Vec<Changed>,
    pub students: Vec<StudentShown>,
}

/// A submission whose mark is not the one that it first got.
#[derive(Serialize)]
pub struct Changed {
    pub submission: u64,
    pub student: String,
    pub name: Option<String>,
    pub problem: String,
    pub from: Option<f64>,
    pub to: Option<f64>,
    /// Whether the student's mark rests on it.
    pub counts: bool,
}

#[derive(Serialize)]
pub struct StudentShown {
    pub id: String,
    pub name: Option<String>,
    pub submissions: usize,
    pub extra_minutes: f64,
    pub disabled: bool,
    /// Where the student is signed in from. The server fills it in.
    pub addresses: Vec<String>,
}

/// By the names that the API gives them.
pub const ACTIONS: [(&str, ClockAction); 7] = [
    ("start", ClockAction::Start),
    ("pause", ClockAction::Pause),
    ("resume", ClockAction::Resume),
    ("extend", ClockAction::Extend(0)),
    ("stop", ClockAction::Stop),
    ("release", ClockAction::Release),
    ("withhold", ClockAction::Withhold),
];

pub fn overview(room: &Room) -> Overview {
    let (clock, (queued, regrading)) = (room.clock(), room.backlog.lengths());
    let mut students = Vec::new();
    for (id, member) in room.members_in_order() {
        let receipts = room.ledger.class().room.receipts_of(id);
        students.push(StudentShown {
            id: id.clone(),
            name: member.name.clone(),
            submissions: receipts.filter(|receipt| room.problem_of(receipt.submission).is_some()).count(),
            extra_minutes: room.extra_time(id) as f64 / 60_000.0,
            disabled: room.is_disabled(id),
            addresses: Vec::new(),
        });
    }
    Overview {
        actions: ACTIONS
            .into_iter()
            .filter(|(_, action)| clock.allows(*action))
            .map(|(name, _)| name)
            .collect(),
        extra_time: clock.phase(0) != clock.last_phase(),
        submissions: students.iter().map(|student| student.submissions).sum(),
        queued,
        regrading,
        notices: notices(room),
        changes: changes(room),
        students,
    }
}

/// What is wrong at the moment.
pub(super) fn notices(room: &Room) -> Vec<Message> {
    let mut notices = Vec::from_iter(room.storage_fault.iter().map(|fault| msg!("room-cannot-store", fault)));
    notices.extend(room.settings_fault.iter().map(|fault| msg!("room-settings-not-used", fault)));
    if room.members.is_empty() {
        notices.push(msg!("room-no-accounts", folder = room.ledger.folder()));
    }
    let mut faults: BTreeMap<_, usize> = BTreeMap::new();
    for problem in &room.problems.list {
        match &problem.preparation {
            Ok(own) if matches!(own.prepared.task.kind, TaskKind::OutputOnly) => {
                notices.push(msg!("room-output-only", problem = problem.listed.id))
            }
            Ok(preparation) => notices.extend(preparation.warnings.iter().cloned()),
            Err(fault) => drop(faults.insert(fault.to_message(), 0)),
        }
    }
    for fault in room.backlog.failed.values() {
        *faults.entry(fault.clone()).or_default() += 1;
    }
    let worded = |(fault, count)| {
        if count == 0 { fault } else { Message::join("\n", [fault, msg!("room-waiting-for-it", count)]) }
    };
    notices.extend(faults.into_iter().map(worded));
    notices
}

fn changes(room: &Room) -> Vec<Changed> {
    let (class, mut first_marks) = (room.ledger.class(), HashMap::new());
    for recorded in room.ledger.entries() {
        if let Entry::Evaluation { submission, score } = &recorded.entry
            && score.share.is_some()
        {
            first_marks.entry(*submission).or_insert(score.share);
        }
    }
    let mut changes = Vec::new();
    for receipt in &class.room.receipts {
        let id = receipt.submission;
        if let (Some(&first), Some(stored)) = (first_marks.get(&id), class.submissions.get(&id))
            && !is_same_share(first, stored.share())
            && room.problem_of(id).is_some()
        {
            let column = Column::new(&class.columns[stored.column]);
            changes.push(Changed {
                submission: receipt.number,
                student: receipt.account.clone(),
                name: room.name_of(&receipt.account),
                from: column.points(first),
                to: column.points(stored.share()),
                problem: column.key.problem,
                counts: Mark::of(class, stored.student, stored.column).submission() == Some(id),
            });
        }
    }
    changes.sort_by(|a, b| {
        b.counts.cmp(&a.counts).then_with(|| alphanumeric_sort::compare_str(&a.student, &b.student))
    });
    changes
}
