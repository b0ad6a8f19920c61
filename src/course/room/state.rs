//! All that a running contest knows.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::accounts::TEACHER;
use super::backlog::Backlog;
use super::clock::{Clock, Phase};
use super::problems::{Problems, RoomProblem};
use crate::base::fault::{Fault, Result};
use crate::base::message::Message;
use crate::course::identity;
use crate::course::intake::{Intake, Selection};
use crate::course::ledger::{Entry, Ledger, RoomEntry, RoundRecords, StudentId, SubmissionId};
use crate::course::student_view::Disclosure;

/// Somebody who is signed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Viewer {
    Student(String),
    Teacher,
}

pub struct Room {
    pub(super) ledger: Ledger,
    pub(super) round: String,
    pub(super) problems: Arc<Problems>,
    /// For each problem, its column in the ledger.
    pub(super) columns: Vec<Option<usize>>,
    /// The name and the gradebook's row of each account. A student gets a row with their first upload, and is absent
    /// until then.
    pub(super) members: HashMap<String, Member>,
    pub(super) backlog: Backlog,
    /// Asks for the problems to be read again.
    pub(super) reload: Sender<()>,
    /// Why the workspace's files are not in force as they are now.
    pub(super) settings_fault: Option<Fault>,
    /// Why the last attempt to store something failed.
    pub(super) storage_fault: Option<Fault>,
}

#[derive(Default)]
pub struct Member {
    pub name: Option<String>,
    pub student: Option<StudentId>,
}

/// Milliseconds since the Unix epoch.
pub fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

impl Viewer {
    pub fn of(account: &str) -> Self {
        if account == TEACHER { Self::Teacher } else { Self::Student(account.into()) }
    }

    pub fn account(&self) -> &str {
        match self {
            Self::Student(account) => account,
            Self::Teacher => TEACHER,
        }
    }
}

impl Room {
    /// Enters the problems into the round, as a run of `grade` would, and queues what that leaves out of date.
    pub(super) fn enter_problems(&mut self, round: Option<&str>, regrades_all: bool) -> Result<Vec<Message>> {
        let Problems { workspace, list, are_named, .. } = &*self.problems;
        let listed: Vec<_> = list.iter().map(|problem| problem.listed.clone()).collect();
        let is_whole_round = !are_named && !workspace.listed_problems().is_empty();
        let intake = Intake {
            problems: &listed,
            selection: if is_whole_round { Selection::Contest } else { Selection::Named },
            hand_ins: &[],
            selected: &[],
            class: (Path::new(""), Path::new("")),
            round,
            weight: None,
            count: workspace.count_rule(),
            confirm_names: false,
            is_repeat: false,
        };
        let stored = self.ledger.write(|ledger| intake.store(ledger));
        let class = self.ledger.class();
        let index = round.map_or(class.latest_round(), |name| class.round_called(name));
        if let Some(index) = index {
            self.round = class.rounds[index].name.clone();
        }
        self.columns = listed.iter().map(|problem| class.column_of(index?, &problem.id)).collect();
        self.backlog.add_outdated(&self.ledger, &self.problems, &self.columns, regrades_all);
        Ok(stored?.warnings)
    }

    /// Matches the accounts with the gradebook's rows.
    pub(super) fn find_members(&mut self) {
        let class = self.ledger.class();
        let mut listed: HashMap<_, _> =
            class.class_list.iter().map(|listed| (&listed.id, (listed, None))).collect();
        listed.extend(
            identity::rows(class).into_iter().filter_map(|(own, student)| Some((&own?.id, (own?, student)))),
        );
        let member = |id: &String| {
            let uploader = class
                .room
                .receipts_of(id)
                .rev()
                .find_map(|receipt| class.submissions.get(&receipt.submission));
            let (listed, matched) = listed.get(id).copied().unzip();
            let student = uploader
                .map(|own| own.student)
                .or(matched.flatten())
                .or(class.students_by_label.get(id).copied());
            let name = listed.and_then(|listed| listed.name.clone());
            (id.clone(), Member { name, student: student.map(|student| class.row_of(student)) })
        };
        self.members = class.room.accounts.keys().filter(|id| *id != TEACHER).map(member).collect();
    }

    /// The students' accounts, in natural order.
    pub(super) fn members_in_order(&self) -> Vec<(&String, &Member)> {
        let mut members: Vec<_> = self.members.iter().collect();
        members.sort_by(|a, b| alphanumeric_sort::compare_str(a.0, b.0));
        members
    }

    pub(super) fn name_of(&self, account: &str) -> Option<String> {
        self.members.get(account)?.name.clone()
    }

    /// A student whom `judge marks` has dropped is disabled too.
    pub(super) fn is_disabled(&self, account: &str) -> bool {
        let class = self.ledger.class();
        let student = self.members.get(account).and_then(|member| class.students.get(&member.student?));
        class.room.accounts.get(account).is_none_or(|own| own.is_disabled)
            || student.is_some_and(|own| own.is_dropped)
    }

    pub(super) fn store(&mut self, entry: RoomEntry) -> Result<()> {
        self.ledger.write(|ledger| ledger.add(Entry::Room(entry)).map(drop))
    }

    pub(super) fn records(&self) -> Option<&RoundRecords> {
        self.ledger.class().room.rounds.get(&self.round)
    }

    pub(super) fn clock(&self) -> Clock {
        Clock::at(now(), &self.problems.rules, self.records())
    }

    pub(super) fn extra_time(&self, account: &str) -> i64 {
        self.records().and_then(|records| records.extra_time.get(account).copied()).unwrap_or(0)
    }

    /// The problems that somebody may know of, each with its column.
    pub(super) fn problems_for(&self, viewer: &Viewer) -> Vec<(&RoomProblem, usize)> {
        if *viewer != Viewer::Teacher && self.clock().phase(0) == Phase::Waiting {
            return Vec::new();
        }
        self.problems
            .list
            .iter()
            .zip(&self.columns)
            .filter_map(|(problem, column)| Some((problem, (*column)?)))
            .collect()
    }

    /// The contest's problem that a submission is for.
    pub(super) fn problem_of(&self, submission: SubmissionId) -> Option<&RoomProblem> {
        let column = self.ledger.class().submissions.get(&submission)?.column;
        self.problems.list.get(self.columns.iter().position(|own| *own == Some(column))?)
    }

    /// What students are told of their results on a problem now.
    pub(super) fn disclosure(&self, problem: &RoomProblem) -> Disclosure {
        Disclosure::new(
            self.problems.rules.feedback,
            self.clock().is_released(),
            problem.shown.as_ref().map(|shown| &*shown.prepared),
        )
    }
}
