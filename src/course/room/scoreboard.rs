//! The standings: the true ones for the teacher, and for students those from before any freeze.

use serde::Serialize;

use super::clock::Phase;
use super::state::{Room, Viewer};
use crate::base::units::tidy;
use crate::base::verdict::Verdict;
use crate::course::ledger::{Class, EntryId, StudentId};
use crate::course::mark::Mark;
use crate::course::sheet::Column;
use crate::workspace::{CountRule, Scoreboard};

/// The minutes that each rejected submission adds under ICPC's rule.
const PENALTY: i64 = 20;

#[derive(PartialEq, Serialize)]
pub struct Board {
    pub problems: Vec<Heading>,
    pub frozen: bool,
    /// Whether totals are the numbers of problems solved.
    pub icpc: bool,
    pub rows: Vec<Row>,
}

#[derive(PartialEq, Serialize)]
pub struct Heading {
    pub id: String,
    pub max_score: f64,
}

#[derive(PartialEq, Serialize)]
pub struct Row {
    pub rank: usize,
    pub id: String,
    pub name: Option<String>,
    pub total: f64,
    /// In minutes, under ICPC's rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub penalty: Option<i64>,
    /// One for each problem; `None` where nothing has been graded.
    pub scores: Vec<Option<f64>>,
}

pub fn whole(room: &Room) -> Board {
    standings(room, None)
}

/// `None` while students may not see it.
pub fn for_students(room: &Room) -> Option<Board> {
    let clock = room.clock();
    let is_shown = room.problems.rules.scoreboard == Scoreboard::Live && clock.phase(0) != Phase::Waiting;
    is_shown.then(|| standings(room, clock.frozen_since()))
}

fn standings(room: &Room, frozen_since: Option<i64>) -> Board {
    let (class, icpc) = (room.ledger.class(), room.problems.workspace.count_rule() == CountRule::Icpc);
    let columns = room.problems_for(&Viewer::Teacher).into_iter().map(|(_, index)| index);
    let counted = columns.filter(|&index| !class.columns[index].is_dropped);
    let columns: Vec<_> = counted.map(|index| (index, Column::new(&class.columns[index]))).collect();
    // Entries are dated to the second, so the whole second in which the freeze began is frozen.
    let is_included = |id: EntryId| {
        frozen_since.is_none_or(|since| room.ledger.entries()[id.0 as usize - 1].unix_time < since / 1000)
    };

    let mut rows = Vec::new();
    for (id, member) in room.members_in_order().into_iter().filter(|(id, _)| !room.is_disabled(id)) {
        let (mut scores, mut solved, mut penalty) = (Vec::new(), 0, 0);
        for (index, column) in &columns {
            let mark = member.student.map(|student| Mark::from_entries(class, student, *index, is_included));
            let mark = mark.filter(|mark| mark.submission().is_some() || mark.appeal.is_some());
            let share = mark.and_then(|mark| mark.share().or(mark.earlier));
            if icpc
                && share >= Some(1.0)
                && let Some(student) = member.student
            {
                solved += 1;
                penalty += penalty_of(class, student, *index, is_included);
            }
            scores.push(column.points(share));
        }
        let total = if icpc { solved.into() } else { tidy(scores.iter().flatten().sum()) };
        rows.push(Row {
            rank: 1,
            id: id.clone(),
            name: member.name.clone(),
            total,
            penalty: icpc.then_some(penalty),
            scores,
        });
    }
    rows.sort_by(|a, b| b.total.total_cmp(&a.total).then(a.penalty.cmp(&b.penalty)));
    for place in 1..rows.len() {
        let (above, own) = (&rows[place - 1], &rows[place]);
        rows[place].rank =
            if (above.total, above.penalty) == (own.total, own.penalty) { above.rank } else { place + 1 };
    }
    let problems = columns
        .into_iter()
        .map(|(_, own)| Heading { id: own.key.problem, max_score: own.max_score })
        .collect();
    Board { problems, frozen: frozen_since.is_some(), icpc, rows }
}

/// The minute of the first accepted submission, plus a penalty for each earlier one that compiled. A problem that was
/// won by an appeal counts from its last submission.
fn penalty_of(
    class: &Class,
    student: StudentId,
    column: usize,
    is_included: impl Fn(EntryId) -> bool,
) -> i64 {
    let (mut rejected, mut penalty) = (0, 0);
    for (id, submission) in
        class.live_submissions(student, column).into_iter().filter(|(id, _)| is_included(id.0))
    {
        penalty =
            class.room.receipt_for(id).map_or(0, |receipt| receipt.elapsed / 60_000) + rejected * PENALTY;
        match submission.evaluation.as_ref().map(|(_, score)| score.verdict) {
            Some(Verdict::Ac) => break,
            None | Some(Verdict::Ce | Verdict::Error) => {}
            Some(_) => rejected += 1,
        }
    }
    penalty
}
