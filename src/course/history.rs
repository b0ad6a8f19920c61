//! A ledger's entries in words.

use serde::Serialize;

use super::identity::find_student;
use super::ledger::{
    Class, ClockAction, ColumnKey, Dropped, Entry, Ledger, Origin, Recorded, Remark, RoomEntry, StudentId,
    SubmissionId, undone,
};
use super::sheet::Column;
use crate::base::fault::Result;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::units::points;

#[derive(Serialize)]
pub struct Line {
    pub number: u32,
    pub unix_time: i64,
    pub kind: &'static str,
    pub round: Option<String>,
    pub student: Option<String>,
    pub problem: Option<String>,
    pub text: Message,
    pub undone: bool,
    #[serde(skip)]
    student_id: Option<StudentId>,
}

/// Every entry, oldest first; with `student`, those that are about that student.
pub fn history(ledger: &Ledger, student: Option<&str>) -> Result<Vec<Line>> {
    let (class, undone) = (ledger.class(), undone(ledger.entries()));
    let wanted = student.map(|name| find_student(class, name)).transpose()?;
    // With nothing left out, the entries that have been undone can be described too.
    let everything = Class::of(ledger.entries(), &Default::default());
    let lines = ledger.entries().iter().map(|recorded| Line {
        undone: undone.contains(&recorded.id),
        ..describe(&everything, ledger.entries(), recorded)
    });
    Ok(lines
        .filter(|line| wanted.is_none() || line.student_id.map(|id| class.row_of(id)) == wanted)
        .collect())
}

fn describe(class: &Class, entries: &[Recorded], recorded: &Recorded) -> Line {
    let label = |student: &StudentId| class.students.get(student).map(|own| own.label.clone());
    let line = |kind, student: Option<&StudentId>, column: Option<&ColumnKey>, text| Line {
        number: recorded.id.0,
        unix_time: recorded.unix_time,
        kind,
        round: column.map(|key| key.round.clone()),
        student: student.and_then(label),
        problem: column.map(|key| key.problem.clone()),
        text,
        undone: false,
        student_id: student.copied(),
    };
    let of_submission = |kind, id: &SubmissionId, text| {
        let submission = class.submissions.get(id);
        line(
            kind,
            submission.map(|own| &own.student),
            submission.map(|own| &class.columns[own.column].key),
            text,
        )
    };
    let in_points = |column: Option<usize>, share| {
        points(column.and_then(|column| Column::new(&class.columns[column]).points(share)))
    };
    match &recorded.entry {
        Entry::Settings(settings) => {
            let lang = settings.lang.map(|lang| format!("--lang {}", lang.code()));
            let options = Message::join(" ", [lang, settings.scale.map(|scale| format!("--scale {scale}"))]);
            line("settings", None, None, msg!("history-settings", options))
        }
        Entry::ClassList(list) => {
            line("class-list", None, None, msg!("history-class-list", count = list.len()))
        }
        Entry::Round { name, weight, .. } => {
            Line { round: Some(name.clone()), ..line("round", None, None, msg!("history-round", weight)) }
        }
        Entry::Problem { column, points: worth, version, .. } => {
            let worth = points(worth.or(version.as_ref().map(|version| version.max_score)));
            let count = version.as_ref().map_or(0, |version| version.tests.len());
            line("problem", None, Some(column), msg!("history-problem", count, worth))
        }
        Entry::LeftOut { column } => line("left-out", None, Some(column), msg!("history-left-out")),
        Entry::Student { .. } => {
            line("student", Some(&StudentId(recorded.id)), None, msg!("history-student"))
        }
        Entry::Renamed { student, name, .. } => {
            line("renamed", Some(student), None, msg!("history-renamed", name))
        }
        Entry::Submission { student, column, path, origin, .. } => {
            let path = path.trim_start_matches("../");
            let text = match origin {
                Origin::Correction => msg!("history-correction", path),
                Origin::HandedIn | Origin::Migrated | Origin::Uploaded => msg!("history-submission", path),
            };
            line("submission", Some(student), Some(column), text)
        }
        Entry::Copy { submission, path, .. } => of_submission(
            "copy",
            submission,
            msg!("history-copy", number = submission.0.0, path = path.trim_start_matches("../")),
        ),
        Entry::Remark { student, column, remark } => {
            let text = match remark {
                Some(
                    Remark::Missing { note: text, .. }
                    | Remark::Aside { note: text, .. }
                    | Remark::Unreadable { fault: text, .. },
                ) => text.clone(),
                Some(Remark::NotTaken) => msg!("not-graded-yet"),
                None => msg!("history-remark-cleared"),
            };
            line("remark", Some(student), Some(column), text)
        }
        Entry::Evaluation { submission, score } => {
            let mark = in_points(class.submissions.get(submission).map(|own| own.column), score.share);
            of_submission(
                "evaluation",
                submission,
                msg!("history-evaluation", number = submission.0.0, mark, verdict = score.verdict),
            )
        }
        Entry::Run(summary) => line("run", None, None, msg!("history-run", count = summary.changes.len())),
        Entry::Migrated(_) => line("migration", None, None, msg!("history-migrated")),
        Entry::Appeal { student, column, appeal } => {
            let text = match appeal.share {
                Some(_) => msg!("history-appeal", mark = in_points(class.column_at(column), appeal.share)),
                None => msg!("history-withdrawal"),
            };
            line("appeal", Some(student), Some(column), appeal.reason.to_message().about(text))
        }
        Entry::Merge { from, into } => {
            line("merge", Some(into), None, msg!("history-merge", from = label(from), into = label(into)))
        }
        Entry::Drop(Dropped::Student(student)) => {
            line("drop", Some(student), None, msg!("history-drop-student", student = label(student)))
        }
        Entry::Drop(Dropped::Problem(column)) => {
            line("drop", None, Some(column), msg!("history-drop-problem", problem = column.problem))
        }
        Entry::Drop(Dropped::Round(round)) => {
            Line { round: Some(round.clone()), ..line("drop", None, None, msg!("history-drop-round", round)) }
        }
        Entry::Drop(Dropped::Submission(id)) => {
            of_submission("drop", id, msg!("history-drop-submission", number = id.0.0))
        }
        Entry::Room(entry) => {
            let (round, account, text) = describe_room_entry(entry);
            let student = account.and_then(|account| class.students_by_label.get(account));
            Line { round: round.cloned(), student: account.cloned(), ..line("room", student, None, text) }
        }
        Entry::Audit(findings) => Line {
            problem: Some(findings.problem.clone()),
            ..line("audit", None, None, msg!("history-audit", count = findings.tests.len()))
        },
        Entry::Undo(target) => {
            let undone = describe(class, entries, &entries[target.0 as usize - 1]);
            let text = msg!("history-undo", number = target.0, what = undone.text);
            Line { number: recorded.id.0, unix_time: recorded.unix_time, kind: "undo", text, ..undone }
        }
    }
}

/// The round and the account that it is about, and what it says.
fn describe_room_entry(entry: &RoomEntry) -> (Option<&String>, Option<&String>, Message) {
    match entry {
        RoomEntry::Password { account, .. } => (None, Some(account), msg!("history-password")),
        RoomEntry::Disabled { account, is_disabled: true } => (None, Some(account), msg!("history-disabled")),
        RoomEntry::Disabled { account, .. } => (None, Some(account), msg!("history-enabled")),
        RoomEntry::Clock { round, event } => {
            let text = match event.action {
                ClockAction::Start => msg!("history-started"),
                ClockAction::Pause => msg!("history-paused"),
                ClockAction::Resume => msg!("history-resumed"),
                ClockAction::Extend(time) => msg!("history-extended", minutes = time / 60_000),
                ClockAction::Stop => msg!("history-stopped"),
                ClockAction::Release => msg!("history-released"),
                ClockAction::Withhold => msg!("history-withheld"),
            };
            (Some(round), None, text)
        }
        RoomEntry::ExtraTime { round, account, time } => {
            (Some(round), Some(account), msg!("history-extra-time", minutes = time / 60_000))
        }

        RoomEntry::Receipt(receipt) => {
            let text = msg!("history-receipt", receipt = receipt.number, number = receipt.submission.0.0);
            (None, Some(&receipt.account), text)
        }
        RoomEntry::Post { round, account, text, .. } => {
            (Some(round), account.as_ref(), msg!("history-post", text))
        }
        RoomEntry::Answer { question, text } => {
            (None, None, msg!("history-answer", number = question.0, text))
        }
    }
}

/// What the latest entry says.
pub fn latest(ledger: &Ledger) -> Option<Line> {
    let everything = Class::of(ledger.entries(), &Default::default());
    ledger.entries().last().map(|recorded| describe(&everything, ledger.entries(), recorded))
}
