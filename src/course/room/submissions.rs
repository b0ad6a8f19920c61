//! Submissions as somebody may see them. A student gets only their own, and only through [`StudentView`].

use std::path::Path;

use serde::Serialize;

use super::problems::RoomProblem;
use super::refusal::Refusal;
use super::state::{Room, Viewer};
use crate::base::fault::Result;
use crate::base::message::Message;
use crate::base::paths::{is_same_name, name_of};
use crate::base::verdict::Verdict;
use crate::course::ledger::Receipt;
use crate::course::mark::Mark;
use crate::course::sheet::{Cell, Column};
use crate::course::student_view::{Disclosure, StudentView};
use crate::workspace::CountRule;

/// So many of the class's submissions are listed for the teacher at a time.
pub const PAGE: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Queued,
    Running,
    Done,
}

#[derive(Serialize)]
pub struct Summary {
    pub id: u64,
    pub student: String,
    pub name: Option<String>,
    pub problem: String,
    pub file: String,
    #[serde(serialize_with = "as_rfc_3339")]
    pub received: i64,
    pub state: State,
    /// Whether a fault keeps it from being graded for now.
    pub delayed: bool,
    /// `None` until it is done, and while all that a student may know is that no sample failed.
    pub verdict: Option<Verdict>,
    pub score: Option<f64>,
    pub max_score: f64,
    /// Whether the mark rests on it; `None` where that would tell of marks.
    pub counts: Option<bool>,
    pub tests: Vec<TestShown>,
    /// The compiler's message.
    pub message: Message,
}

#[derive(Serialize)]
pub struct TestShown {
    pub name: String,
    pub sample: bool,
    pub verdict: Verdict,
}

pub struct Detail {
    pub summary: Summary,
    pub column: Column,
    /// For a student, its evaluation and its score are a [`StudentView`]'s.
    pub cell: Cell,
    /// For a student, whether each test is shown in full.
    pub is_sample: Vec<bool>,
}

/// Which submissions are listed.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct Filter {
    pub problem: Option<String>,
    /// For the teacher only, as is the next.
    pub student: Option<String>,
    /// How many of the newest are passed over.
    pub skip: usize,
}

pub fn as_rfc_3339<S: serde::Serializer>(moment: &i64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&jiff::Timestamp::from_millisecond(*moment).unwrap_or_default())
}

/// The newest first.
pub fn list(room: &Room, viewer: &Viewer, filter: &Filter) -> Result<Vec<Summary>> {
    let (class, mut problems) = (room.ledger.class(), shown_problems(room, viewer));
    problems.retain(|(own, ..)| filter.problem.as_ref().is_none_or(|id| is_same_name(id, &own.listed.id)));
    let (account, skip, most) = match viewer {
        Viewer::Student(account) => (Some(account), 0, usize::MAX),
        Viewer::Teacher => (filter.student.as_ref(), filter.skip, PAGE),
    };
    let receipts: Vec<_> = match account {
        Some(account) => class.room.receipts_of(account).collect(),
        None => class.room.receipts.iter().collect(),
    };
    let shown = receipts.into_iter().rev().filter_map(|receipt| {
        let column = class.submissions.get(&receipt.submission)?.column;
        Some((receipt, problems.iter().find(|(_, own, _)| *own == column)?))
    });
    room.ledger.read(|| {
        let summary = |(receipt, (_, _, disclosure)): (_, &Shown)| {
            Ok(view(room, receipt, disclosure.as_ref(), false)?.summary)
        };
        shown.skip(skip).take(most).map(summary).collect()
    })
}

pub fn detail(room: &Room, viewer: &Viewer, number: u64) -> Result<Detail, Refusal> {
    let class = room.ledger.class();
    let receipt = class
        .room
        .receipt(number)
        .filter(|own| *viewer == Viewer::Teacher || own.account == viewer.account());
    let column = receipt.and_then(|receipt| class.submissions.get(&receipt.submission)).map(|own| own.column);
    match (receipt, shown_problems(room, viewer).iter().find(|(_, own, _)| Some(*own) == column)) {
        (Some(receipt), Some((_, _, disclosure))) => Ok(view(room, receipt, disclosure.as_ref(), true)?),
        _ => Err(Refusal::not_found()),
    }
}

/// A problem, its column, and what is told of results on it. The teacher is told everything.
type Shown<'a> = (&'a RoomProblem, usize, Option<Disclosure>);

fn shown_problems<'a>(room: &'a Room, viewer: &Viewer) -> Vec<Shown<'a>> {
    let disclosure = |problem| (*viewer != Viewer::Teacher).then(|| room.disclosure(problem));
    room.problems_for(viewer)
        .into_iter()
        .map(|(problem, column)| (problem, column, disclosure(problem)))
        .collect()
}

fn view(
    room: &Room,
    receipt: &Receipt,
    disclosure: Option<&Disclosure>,
    with_source: bool,
) -> Result<Detail> {
    let (class, id) = (room.ledger.class(), receipt.submission);
    let stored = &class.submissions[&id];
    let column = Column::new(&class.columns[stored.column]);
    let mut cell = Cell::without_file(&room.ledger, &Mark::of_submission(class, id), &column, None)?;
    cell.file = with_source.then(|| room.ledger.file(id)).transpose()?;
    let mut is_sample: Vec<_> = {
        let samples: Vec<_> = column.problem.tests.iter().filter(|test| test.sample).collect();
        cell.evaluation.tests.iter().map(|test| samples.iter().any(|own| own.name == test.name)).collect()
    };
    if let Some(disclosure) = disclosure {
        let view = StudentView::limited(
            &cell.evaluation,
            &column.problem,
            cell.is_out_of_date,
            &cell.source_text(),
            disclosure,
        );
        (cell.score, cell.evaluation, is_sample) =
            (view.evaluation.score, view.evaluation.into(), view.is_sample);
    }

    let tells_marks = disclosure.is_none_or(Disclosure::tells_marks);
    let is_done = stored.share().is_some();
    let running = room.backlog.running.get(&id).filter(|running| running.has_started);
    let tests = match running {
        _ if is_done => {
            let tests = cell.evaluation.tests.iter().zip(&is_sample);
            tests
                .map(|(test, &sample)| TestShown { name: test.name.into(), sample, verdict: test.verdict })
                .collect()
        }
        Some(running) => {
            let shown = running.tested.iter().filter_map(|(&index, &verdict)| {
                let test = &running.problem.tests[index];
                let (name, sample) = match disclosure {
                    Some(disclosure) => disclosure.name_of_test(&running.problem, index)?,
                    None => (test.name.to_string(), test.sample),
                };
                Some(TestShown { name, sample, verdict })
            });
            shown.collect()
        }
        None => Vec::new(),
    };
    let counts = match class.rounds[class.columns[stored.column].round].count {
        CountRule::Last => Some(
            class.live_submissions(stored.student, stored.column).last().is_some_and(|(last, _)| *last == id),
        ),
        _ => tells_marks
            .then(|| is_done && Mark::of(class, stored.student, stored.column).submission() == Some(id)),
    };
    let verdict = cell.evaluation.verdict;
    let summary = Summary {
        id: receipt.number,
        student: receipt.account.clone(),
        name: room.name_of(&receipt.account),
        problem: column.key.problem.clone(),
        file: name_of(Path::new(&stored.path)),
        received: receipt.received,
        state: if is_done {
            State::Done
        } else if running.is_some() {
            State::Running
        } else {
            State::Queued
        },
        delayed: !is_done && room.backlog.failed.contains_key(&id),
        verdict: (is_done && (tells_marks || verdict != Verdict::Ac)).then_some(verdict),
        score: cell.score,
        max_score: column.max_score,
        counts,
        tests,
        message: if verdict == Verdict::Ce { cell.evaluation.message.clone() } else { Message::default() },
    };
    Ok(Detail { summary, column, cell, is_sample })
}
