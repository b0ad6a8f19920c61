//! What everybody who is signed in sees of the contest: the clock and the problems.

use std::sync::Arc;

use super::clock::Phase;
use super::posts::{self, Shown};
use super::refusal::Refusal;
use super::state::{Room, Viewer};
use super::uploads::used_submissions;
use crate::authoring::Preparation;
use crate::base::message::{Message, ToMessage};
use crate::base::paths::is_same_name;
use crate::course::ledger::ProblemVersion;
use crate::course::mark::Mark;
use crate::course::sheet::Column;
use crate::workspace::{CountRule, Scoreboard};

/// What stands at the top of every page.
#[derive(serde::Serialize)]
pub struct Status {
    pub id: String,
    pub name: Option<String>,
    pub teacher: bool,
    pub round: String,
    pub phase: Phase,
    /// Milliseconds until the start or, after that, until the end.
    pub time_left: Option<i64>,
    pub elapsed: i64,
    pub count: CountRule,
    pub scoreboard: bool,
    pub released: bool,
    /// The newest first.
    pub announcements: Vec<Shown>,
    /// For the teacher, the questions that wait. For a student, those of their own that have an answer.
    pub questions: usize,
}

pub struct ProblemShown {
    pub id: String,
    pub title: Message,
    pub max_score: f64,
    /// The problem as the ledger has it. Only the teacher may see its tests.
    pub version: Option<Arc<ProblemVersion>>,
    /// How many submissions the student has made, and may make.
    pub submissions: (usize, usize),
    /// The student's mark, if there is one and marks are told.
    pub score: Option<f64>,
    /// The teacher's reason, if an appeal gave that mark.
    pub appeal: Option<String>,
    /// `None` while it has never been readable.
    pub preparation: Option<Arc<Preparation>>,
    pub allows_own_input: bool,
}

pub fn status(room: &Room, viewer: &Viewer) -> Status {
    let (clock, extra_time) = (room.clock(), room.extra_time(viewer.account()));
    let (phase, teacher) = (clock.phase(extra_time), *viewer == Viewer::Teacher);
    let (announcements, questions): (Vec<_>, Vec<_>) =
        posts::list(room, viewer).into_iter().partition(|post| post.student.is_none());
    Status {
        id: viewer.account().into(),
        name: room.name_of(viewer.account()),
        teacher,
        round: room.round.clone(),
        phase,
        time_left: clock.time_left(extra_time),
        elapsed: clock.elapsed(),
        count: room.problems.workspace.count_rule(),
        scoreboard: teacher || room.problems.rules.scoreboard == Scoreboard::Live && phase != Phase::Waiting,
        released: clock.is_released(),
        announcements,
        questions: questions.iter().filter(|question| question.answer.is_none() == teacher).count(),
    }
}

pub fn problems(room: &Room, viewer: &Viewer) -> Vec<ProblemShown> {
    let class = room.ledger.class();
    let student = room.members.get(viewer.account()).and_then(|member| member.student);
    let mut shown = Vec::new();
    for (problem, index) in room.problems_for(viewer) {
        let (column, disclosure) = (Column::new(&class.columns[index]), room.disclosure(problem));
        let has_work = |student: &_| class.work(*student, index).is_some();
        let mark = student
            .filter(has_work)
            .filter(|_| disclosure.tells_marks())
            .map(|student| Mark::of(class, student, index));
        shown.push(ProblemShown {
            id: problem.listed.id.clone(),
            title: column.problem.title.to_message(),
            max_score: column.max_score,
            version: (*viewer == Viewer::Teacher).then(|| column.problem.clone()),
            submissions: (used_submissions(class, viewer.account(), index), room.problems.rules.submissions),
            score: column.points(mark.as_ref().and_then(|mark| mark.share().or(mark.earlier))),
            appeal: mark.and_then(|mark| Some(mark.appeal?.0.reason.clone())),
            preparation: problem.shown.clone(),
            allows_own_input: problem
                .shown
                .as_ref()
                .is_some_and(|own| disclosure.allows_own_input(&own.prepared)),
        });
    }
    shown
}

pub fn problem(room: &Room, viewer: &Viewer, id: &str) -> Result<ProblemShown, Refusal> {
    problems(room, viewer)
        .into_iter()
        .find(|problem| is_same_name(&problem.id, id))
        .ok_or_else(Refusal::not_found)
}

/// The round that is served.
pub struct RoundShown {
    pub name: String,
    /// Counted from 1.
    pub number: usize,
    pub has_work: bool,
}

pub fn round(room: &Room) -> RoundShown {
    let class = room.ledger.class();
    RoundShown {
        name: room.round.clone(),
        number: class.round_called(&room.round).map_or(1, |index| index + 1),
        has_work: room.columns.iter().flatten().any(|&column| class.columns[column].has_work),
    }
}

/// The reading of the workspace that is in force.
pub fn workspace(room: &Room) -> Arc<super::problems::Problems> {
    room.problems.clone()
}
