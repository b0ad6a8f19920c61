//! What an intake is given, and what it leaves to be done.

use std::path::{Path, PathBuf};

use crate::base::message::Message;
use crate::course::hand_ins::HandIn;
use crate::course::ledger::{ProblemVersion, StudentId, SubmissionId};
use crate::workspace::CountRule;

/// A problem that a run is for.
#[derive(Clone)]
pub struct RunProblem {
    pub id: String,
    /// `None` while it is broken.
    pub version: Option<ProblemVersion>,
    /// What `[contest]` makes it worth.
    pub points: Option<f64>,
}

/// Where a run's list of problems comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    /// `[contest] problems`, which is the whole of the current round.
    Contest,
    /// The command line, which names some of it.
    Named,
    /// Whatever problems there are.
    All,
}

pub struct Intake<'a> {
    pub problems: &'a [RunProblem],
    pub selection: Selection,
    /// Each has something found for each of the problems.
    pub hand_ins: &'a [HandIn],
    /// For each hand-in, whether it is to be graded.
    pub selected: &'a [bool],
    /// The class's folder or archive as the hand-ins' paths begin, and the way to it from the marks folder.
    pub class: (&'a Path, &'a Path),
    pub round: Option<&'a str>,
    pub weight: Option<f64>,
    pub count: CountRule,
    pub confirm_names: bool,
    /// Whether it is one of several numbered classes that are taken in again, and may be older than the stored work.
    pub is_repeat: bool,
}

/// What is left to do after an intake.
#[derive(Default)]
pub struct Taken {
    /// Those that were selected.
    pub students: Vec<StudentId>,
    pub to_grade: Vec<ToGrade>,
    /// The submission that each file is, as far as it belongs to a round that is being graded.
    pub files: Vec<(PathBuf, SubmissionId)>,
    pub warnings: Vec<Message>,
    pub notes: Vec<Message>,
}

#[derive(Clone, Copy)]
pub struct ToGrade {
    pub submission: SubmissionId,
    pub student: StudentId,
    /// An index into the run's problems.
    pub problem: usize,
}
