//! What a ledger's entries add up to.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::entry::{
    Appeal, ColumnKey, Dropped, Entry, Identity, Origin, ProblemVersion, Recorded, Remark, RunSummary, Score,
    Settings,
};
use super::ids::{EntryId, StudentId, SubmissionId};
use super::room::RoomRecords;
use crate::authoring::audit::Findings;
use crate::base::blob::Digest;
use crate::base::paths::is_same_name;
use crate::course::class_list::{Listed, number_key};
use crate::workspace::CountRule;

#[derive(Default)]
pub struct Class {
    pub settings: Settings,
    pub class_list: Vec<Listed>,
    /// The name that each candidate number has on the latest list that gave it one.
    pub names_by_number: HashMap<String, String>,
    /// In the order in which they began.
    pub rounds: Vec<Round>,
    /// The problems of every round. A student's work goes by the index into these.
    pub columns: Vec<ProblemInRound>,
    pub students: BTreeMap<StudentId, Student>,
    pub students_by_name: HashMap<String, Vec<StudentId>>,
    pub students_by_course_id: HashMap<String, StudentId>,
    pub students_by_label: HashMap<String, StudentId>,
    pub submissions: HashMap<SubmissionId, Submission>,
    pub last_run: RunSummary,
    pub migrated_from: Option<Digest>,
    pub room: RoomRecords,
    /// The latest of each problem, by its id.
    pub audits: BTreeMap<String, Findings>,
}

#[derive(Clone, PartialEq)]
pub struct Round {
    pub name: String,
    pub weight: f64,
    pub count: CountRule,
    pub is_default: bool,
    pub is_dropped: bool,
}

pub struct ProblemInRound {
    pub key: ColumnKey,
    /// An index into the rounds.
    pub round: usize,
    /// Whether the teacher named it, as opposed to its merely being among the problems.
    pub is_named: bool,
    /// What `[contest]` makes it worth.
    pub points: Option<f64>,
    pub version: Option<Arc<ProblemVersion>>,
    /// The version that migrated marks are taken to have been earned on.
    migrated_version: Option<Digest>,
    pub has_work: bool,
    pub is_left_out: bool,
    pub is_dropped: bool,
}

pub struct Student {
    pub identity: Identity,
    pub label: String,
    /// Counts from 1 in the order of arrival, and names the teacher's page.
    pub number: usize,
    pub merged_into: Option<StudentId>,
    pub is_dropped: bool,
    /// By column. After a merge it is all with the student that the other was merged into.
    pub work: BTreeMap<usize, Work>,
    /// The latest submission from each path, with the hash of the file there.
    pub paths: HashMap<String, (SubmissionId, Digest)>,
}

/// One student's work for one problem of one round.
#[derive(Default)]
pub struct Work {
    /// In the order of arrival, without corrected files.
    pub submissions: Vec<SubmissionId>,
    /// The latest, which may be a withdrawal.
    pub appeal: Option<(EntryId, Box<Appeal>)>,
    pub remark: Option<Box<Remark>>,
}

pub struct Submission {
    pub student: StudentId,
    pub column: usize,
    pub path: String,
    pub digest: Digest,
    pub origin: Origin,
    pub is_dropped: bool,
    /// The latest evaluation that gave a mark or, if none did, the latest.
    pub evaluation: Option<(EntryId, Score)>,
}

impl ProblemInRound {
    /// What full marks are worth; `None` if the problem has never been readable.
    pub fn worth(&self) -> Option<f64> {
        self.points.or(self.version.as_ref().map(|version| version.max_score))
    }

    pub fn digest(&self) -> Option<Digest> {
        self.version.as_ref()?.digest
    }

    /// Whether a mark was earned on the problem as it is now.
    pub fn is_current(&self, score: &Score) -> bool {
        score.version.or(self.migrated_version) == self.digest()
    }
}

impl Submission {
    pub fn share(&self) -> Option<f64> {
        self.evaluation.as_ref()?.1.share
    }
}

impl Class {
    /// The class after all entries but those in `ignored`.
    pub fn of(entries: &[Recorded], ignored: &HashSet<EntryId>) -> Self {
        let mut class = Self::default();
        for recorded in entries.iter().filter(|recorded| !ignored.contains(&recorded.id)) {
            class.apply(recorded);
        }
        class
    }

    pub fn round_called(&self, name: &str) -> Option<usize> {
        self.rounds.iter().position(|round| is_same_name(&round.name, name))
    }

    /// The round that goes on when none is named.
    pub fn latest_round(&self) -> Option<usize> {
        self.rounds.iter().rposition(|round| !round.is_dropped)
    }

    pub fn column_of(&self, round: usize, problem: &str) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| column.round == round && is_same_name(&column.key.problem, problem))
    }

    pub fn column_at(&self, key: &ColumnKey) -> Option<usize> {
        self.columns.iter().position(|column| column.key == *key)
    }

    /// The columns that make up the total, round by round.
    pub fn counted_columns(&self) -> Vec<usize> {
        let mut counted: Vec<_> =
            (0..self.columns.len()).filter(|&column| self.counts(&self.columns[column])).collect();
        counted.sort_by_key(|&column| self.columns[column].round);
        counted
    }

    fn counts(&self, column: &ProblemInRound) -> bool {
        if column.is_dropped || column.is_left_out || self.rounds[column.round].is_dropped {
            return false;
        }
        // Without this, a problem that is still in the folder next week would give the whole class a zero there.
        let belongs_to = |other: &ProblemInRound| {
            other.has_work
                && is_same_name(&other.key.problem, &column.key.problem)
                && (other.round < column.round || !column.is_named)
        };
        let is_expected = column.is_named || self.rounds[column.round].is_default;
        column.has_work || is_expected && !self.columns.iter().any(belongs_to)
    }

    /// The student whose row holds this one's work.
    pub fn row_of(&self, mut student: StudentId) -> StudentId {
        while let Some(into) = self.students.get(&student).and_then(|own| own.merged_into) {
            student = into;
        }
        student
    }

    pub fn work(&self, student: StudentId, column: usize) -> Option<&Work> {
        self.students.get(&self.row_of(student))?.work.get(&column)
    }

    /// The submissions that have not been dropped, in the order of arrival.
    pub fn live_submissions(&self, student: StudentId, column: usize) -> Vec<(SubmissionId, &Submission)> {
        let all = self.work(student, column).into_iter().flat_map(|work| &work.submissions);
        all.map(|id| (*id, &self.submissions[id])).filter(|(_, submission)| !submission.is_dropped).collect()
    }

    /// The mark that an appeal gives; `None` if it is a withdrawal, or if its corrected file has been dropped.
    pub fn share_of(&self, appeal: &Appeal) -> Option<f64> {
        let Some((submission, penalty)) = appeal.correction else { return appeal.share };
        let corrected = self.submissions.get(&submission).filter(|corrected| !corrected.is_dropped)?;
        corrected.share().map(|share| share * (1.0 - penalty)).or(appeal.share)
    }

    /// An entry that refers to something that has been undone has no effect.
    pub(super) fn apply(&mut self, Recorded { id, entry, .. }: &Recorded) -> Option<()> {
        match entry {
            Entry::Settings(settings) => self.settings = *settings,
            Entry::ClassList(list) => {
                let named =
                    list.iter().filter_map(|listed| Some((number_key(&listed.id), listed.name.clone()?)));
                self.names_by_number.extend(named);
                self.class_list = list.clone();
            }
            Entry::Round { name, weight, count, is_default } => {
                let round = Round {
                    name: name.clone(),
                    weight: *weight,
                    count: *count,
                    is_default: *is_default,
                    is_dropped: false,
                };
                match self.round_called(name) {
                    Some(known) => {
                        self.rounds[known] = Round { is_dropped: self.rounds[known].is_dropped, ..round }
                    }
                    None => self.rounds.push(round),
                }
            }
            Entry::Problem { column, is_named, points, version } => {
                self.set_problem(column, *is_named, *points, version.as_deref())?;
            }
            Entry::LeftOut { column } => self.column_mut(column)?.is_left_out = true,
            Entry::Student { identity, label } => self.add_student(StudentId(*id), identity, label),
            Entry::Renamed { student, name, label } => {
                let renamed = self.students.get_mut(student)?;
                self.students_by_label.remove(&renamed.label);
                self.students_by_label.insert(label.clone(), *student);
                self.students_by_name.entry(name.clone()).or_default().push(*student);
                (renamed.identity.name, renamed.label) = (name.clone(), label.clone());
            }
            Entry::Submission { student, column, path, digest, origin } => {
                let (id, column) = (SubmissionId(*id), self.column_at(column)?);
                if *origin != Origin::Correction {
                    self.work_mut(*student, column)?.submissions.push(id);
                    self.students.get_mut(student)?.paths.insert(path.clone(), (id, *digest));
                    self.columns[column].has_work = true;
                }
                if *origin == Origin::Uploaded {
                    // What was noted of earlier files, such as a damaged archive, must not hide this one's mark.
                    self.work_mut(*student, column)?.remark = None;
                }
                let (student, path, digest, origin) = (*student, path.clone(), *digest, *origin);
                let submission =
                    Submission { student, column, path, digest, origin, is_dropped: false, evaluation: None };
                self.submissions.insert(id, submission);
            }
            Entry::Copy { student, submission, path, digest } => {
                // Once it has been found again, a migrated submission is known by its path like any other.
                self.submissions.get_mut(submission)?.origin = Origin::HandedIn;
                self.students.get_mut(student)?.paths.insert(path.clone(), (*submission, *digest));
            }
            Entry::Remark { student, column, remark } => {
                self.work_mut(*student, self.column_at(column)?)?.remark = remark.clone().map(Box::new);
            }
            Entry::Evaluation { submission, score } => {
                let submission = self.submissions.get_mut(submission)?;
                if score.share.is_some() || submission.share().is_none() {
                    submission.evaluation = Some((*id, score.clone()));
                }
            }
            Entry::Run(summary) => self.last_run = RunSummary::clone(summary),
            Entry::Migrated(digest) => self.migrated_from = Some(*digest),
            Entry::Appeal { student, column, appeal } => {
                self.work_mut(*student, self.column_at(column)?)?.appeal = Some((*id, appeal.clone()));
            }
            Entry::Merge { from, into } => self.merge(self.row_of(*from), self.row_of(*into))?,
            Entry::Drop(Dropped::Student(student)) => self.students.get_mut(student)?.is_dropped = true,
            Entry::Drop(Dropped::Problem(column)) => self.column_mut(column)?.is_dropped = true,
            Entry::Drop(Dropped::Round(name)) => {
                self.rounds.iter_mut().find(|round| round.name == *name)?.is_dropped = true
            }
            Entry::Drop(Dropped::Submission(submission)) => {
                self.submissions.get_mut(submission)?.is_dropped = true
            }
            Entry::Undo(_) => {}
            Entry::Audit(findings) => {
                drop(self.audits.insert(findings.problem.clone(), Findings::clone(findings)))
            }
            Entry::Room(entry) => self.room.apply(*id, entry)?,
        }
        Some(())
    }

    fn column_mut(&mut self, key: &ColumnKey) -> Option<&mut ProblemInRound> {
        self.columns.iter_mut().find(|column| column.key == *key)
    }

    fn work_mut(&mut self, student: StudentId, column: usize) -> Option<&mut Work> {
        let row = self.row_of(student);
        Some(self.students.get_mut(&row)?.work.entry(column).or_default())
    }

    fn set_problem(
        &mut self,
        key: &ColumnKey,
        is_named: bool,
        points: Option<f64>,
        version: Option<&ProblemVersion>,
    ) -> Option<()> {
        if self.column_at(key).is_none() {
            self.columns.push(ProblemInRound {
                key: key.clone(),
                round: self.round_called(&key.round)?,
                is_named,
                points,
                version: None,
                migrated_version: None,
                has_work: false,
                is_left_out: false,
                is_dropped: false,
            });
        }
        let column = self.column_mut(key)?;
        // All that `results.json` kept of a problem is the names of its tests and its time limit.
        if let (Some(old), Some(new)) = (&column.version, version)
            && old.digest.is_none()
            && old.time_ms == new.time_ms
            && old.tests.iter().map(|test| &test.name).eq(new.tests.iter().map(|test| &test.name))
        {
            column.migrated_version = new.digest;
        }
        (column.is_named, column.points, column.is_left_out) = (is_named, points, false);
        column.version = version.cloned().map(Arc::new);
        Some(())
    }

    fn add_student(&mut self, id: StudentId, identity: &Identity, label: &str) {
        self.students_by_name.entry(identity.name.clone()).or_default().push(id);
        self.students_by_course_id.extend(identity.course_id.clone().map(|course_id| (course_id, id)));
        self.students_by_label.insert(label.into(), id);
        let (identity, label, number) = (identity.clone(), label.into(), self.students.len() + 1);
        let (work, paths) = Default::default();
        self.students.insert(
            id,
            Student { identity, label, number, merged_into: None, is_dropped: false, work, paths },
        );
    }

    fn merge(&mut self, from: StudentId, into: StudentId) -> Option<()> {
        if from == into || !self.students.contains_key(&into) {
            return None;
        }
        let merged = self.students.get_mut(&from)?;
        merged.merged_into = Some(into);
        for (column, added) in std::mem::take(&mut merged.work) {
            let work = self.work_mut(into, column)?;
            work.submissions.extend(added.submissions);
            work.submissions.sort();
            work.appeal = work.appeal.take().into_iter().chain(added.appeal).max_by_key(|(id, _)| *id);
            work.remark = work.remark.take().or(added.remark);
        }
        Some(())
    }
}
