//! Enters what a run has found into the ledger, before anything is graded. What the run lacks removes nothing.

use std::path::{Path, PathBuf};

use super::hand_ins::{Found, HandIn};
use super::identity::Namesakes;
use super::ledger::{
    Attachment, Class, ColumnKey, Entry, Origin, ProblemInRound, ProblemVersion, Remark, Round, StudentId,
    Submission, SubmissionId, Transaction,
};
use crate::base::blob::{Blob, Digest};
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, ToMessage, msg};
use crate::base::paths::{is_same_name, name_of};
use crate::grading::SubmittedFile;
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

impl Intake<'_> {
    pub fn store(&self, ledger: &mut Transaction) -> Result<Taken> {
        let (mut taken, namesakes) = (Taken::default(), Namesakes::among(self.hand_ins));
        let round = self.enter_round(ledger)?;
        let mut selected = Vec::new();
        for (hand_in, _) in self.hand_ins.iter().zip(self.selected).filter(|(_, is_selected)| **is_selected) {
            let student = namesakes.enrol(ledger, hand_in, self.confirm_names, &mut taken.warnings)?;
            let row = &ledger.class().students[&ledger.class().row_of(student)];
            if row.is_dropped {
                taken.warnings.push(msg!("dropped-student", student = row.label, folder = ledger.folder()));
            }
            selected.push((student, hand_in));
        }
        for problem in 0..self.problems.len() {
            let Some(column) = self.enter_problem(ledger, problem, round, &selected, &mut taken)? else {
                continue;
            };
            let is_handed_in = selected.iter().any(|(_, hand_in)| !hand_in.found[problem].files().is_empty());
            for &(student, hand_in) in &selected {
                self.enter_work(ledger, student, column, problem, &hand_in.found[problem], &mut taken)?;
                self.enter_remark(ledger, student, column, &hand_in.found[problem], is_handed_in)?;
            }
        }
        if self.selection == Selection::Contest && ledger.class().latest_round() == Some(round) {
            self.leave_out_unlisted(ledger, round, &mut taken)?;
        }
        self.note_work_not_taken(ledger, round, &namesakes)?;
        taken.students = selected.into_iter().map(|(student, _)| student).collect();
        Ok(taken)
    }

    /// Starts or continues the run's round.
    fn enter_round(&self, ledger: &mut Transaction) -> Result<usize> {
        let class = ledger.class();
        let known = self.round.map_or(class.latest_round(), |name| class.round_called(name));
        let mut round = match known {
            Some(known) => class.rounds[known].clone(),
            None => {
                let mut numbers = (1..).map(|number: u32| number.to_string());
                let name = self
                    .round
                    .map(String::from)
                    .or_else(|| numbers.find(|name| class.round_called(name).is_none()));
                let is_default = self.round.is_none();
                Round {
                    name: name.unwrap_or_default(),
                    weight: 1.0,
                    count: self.count,
                    is_default,
                    is_dropped: false,
                }
            }
        };
        if round.is_dropped {
            return Err(fault!("dropped-round", round = round.name, folder = ledger.folder()));
        }
        round.weight = self.weight.unwrap_or(round.weight);
        // `judge.toml` describes the current round, and says nothing of an earlier one.
        if known == class.latest_round() {
            round.count = self.count;
        }
        let index = known.unwrap_or(class.rounds.len());
        if class.rounds.get(index) != Some(&round) {
            let Round { name, weight, count, is_default, .. } = round;
            ledger.add(Entry::Round { name, weight, count, is_default })?;
        }
        Ok(index)
    }

    /// The column that the problem's new work goes into; `None` if the problem has no part in the round.
    fn enter_problem(
        &self,
        ledger: &mut Transaction,
        index: usize,
        round: usize,
        selected: &[(StudentId, &HandIn)],
        taken: &mut Taken,
    ) -> Result<Option<usize>> {
        let (class, problem) = (ledger.class(), &self.problems[index]);
        let files = selected
            .iter()
            .flat_map(|(student, hand_in)| hand_in.found[index].files().iter().map(|file| (*student, file)));
        let has_new_work = files
            .clone()
            .any(|(student, file)| self.known_submission(class, student, &problem.id, file).is_none());
        let other_rounds =
            (0..class.rounds.len()).rev().filter(|&other| other != round && !class.rounds[other].is_dropped);
        let elsewhere = other_rounds
            .filter_map(|other| class.column_of(other, &problem.id))
            .find(|&column| class.columns[column].has_work);
        let digest = problem.version.as_ref().and_then(|version| version.digest);
        let has_changed =
            elsewhere.is_some_and(|column| digest.is_some() && class.columns[column].digest() != digest);

        let mut known = class.column_of(round, &problem.id);
        // Late work, or a mended test, for an earlier round's problem does not bring that problem into this round.
        let is_where_earlier_work_was = files.clone().any(|(student, file)| {
            let at_path = class.students[&student].paths.get(&self.path_from_ledger(&file.path));
            at_path.is_some_and(|(submission, _)| Some(class.submissions[submission].column) == elsewhere)
        });
        let is_late = known.is_none() && self.selection != Selection::Contest
            || is_where_earlier_work_was && !known.is_some_and(|column| class.columns[column].has_work);
        if is_late && self.round.is_none() {
            known = elsewhere;
        }
        let is_named = self.selection != Selection::All;
        if known.is_none() && !(has_new_work || is_named || has_changed || class.rounds[round].is_default) {
            if elsewhere.is_none() {
                taken.notes.push(msg!(
                    "not-in-round",
                    problem = problem.id,
                    round = class.rounds[round].name
                ));
            }
            return Ok(None);
        }
        let old = known.map(|column| &class.columns[column]);
        if let Some(other) =
            elsewhere.filter(|&other| known != Some(other) && !old.is_some_and(|old| old.has_work))
        {
            let (problem, other, round) =
                (&problem.id, &class.columns[other].key.round, &class.rounds[round].name);
            if has_new_work {
                taken.notes.push(msg!("in-two-rounds", problem, other, round, folder = ledger.folder()));
            } else if has_changed {
                taken.warnings.push(msg!("other-round-not-regraded", problem, other));
            }
        }
        if old.is_some_and(|old| old.is_dropped) {
            taken.warnings.push(msg!("dropped-problem", problem = problem.id, folder = ledger.folder()));
        }

        let points = match old {
            // `[contest]` says what the problem is worth in this round, and not in the one that late work goes to.
            Some(old) if old.round != round && self.selection == Selection::Contest => old.points,
            Some(old) if class.latest_round() != Some(old.round) => problem.points.or(old.points),
            _ => problem.points,
        };
        let is_named = is_named || old.is_some_and(|old| old.is_named);
        // A broken problem keeps its last version, and with that its worth.
        let version = problem.version.as_ref().or(old.and_then(|old| old.version.as_deref()));
        let is_unchanged = |old: &ProblemInRound| {
            !old.is_left_out
                && (old.is_named, old.points, old.version.as_deref()) == (is_named, points, version)
        };
        let index = known.unwrap_or(class.columns.len());
        if !old.is_some_and(is_unchanged) {
            let new_key =
                || ColumnKey { round: class.rounds[round].name.clone(), problem: problem.id.clone() };
            let (column, version) =
                (old.map_or_else(new_key, |old| old.key.clone()), version.cloned().map(Box::new));
            ledger.add(Entry::Problem { column, is_named, points, version })?;
        }
        Ok(Some(index))
    }

    /// Stores a student's new files for one problem, and lists what has to be graded.
    fn enter_work(
        &self,
        ledger: &mut Transaction,
        student: StudentId,
        column: usize,
        problem: usize,
        found: &Found,
        taken: &mut Taken,
    ) -> Result<()> {
        let mut wanted = Vec::new();
        for file in found.files() {
            let submission = self.enter_file(ledger, student, column, file)?;
            if ledger.class().submissions[&submission].column == column {
                taken.files.push((file.path.clone(), submission));
                wanted.push(submission);
            }
        }
        // The ledger has the bytes of uploads that have since been replaced, and those may be the ones that count.
        let class = ledger.class();
        let (own, live) = (&class.columns[column], class.live_submissions(student, column));
        let may_count = if class.rounds[own.round].count == CountRule::Last { 1 } else { live.len() };
        let appeal = class.work(student, column).and_then(|work| work.appeal.as_ref());
        let correction = appeal.and_then(|(_, appeal)| appeal.correction).map(|(submission, _)| submission);
        let is_present = !wanted.is_empty();
        for id in live.iter().rev().take(may_count).map(|(id, _)| *id).chain(correction) {
            let mark = class.submissions[&id].evaluation.as_ref().filter(|(_, score)| score.share.is_some());
            if mark.is_none_or(|(_, score)| is_present && !own.is_current(score)) {
                wanted.push(id);
            }
        }
        wanted.sort();
        wanted.dedup();
        taken.to_grade.extend(wanted.into_iter().map(|submission| ToGrade { submission, student, problem }));
        Ok(())
    }

    /// The submission that a file is, which is added if it is new.
    fn enter_file(
        &self,
        ledger: &mut Transaction,
        student: StudentId,
        column: usize,
        file: &SubmittedFile,
    ) -> Result<SubmissionId> {
        let (class, path, digest) = (ledger.class(), self.path_from_ledger(&file.path), file.digest());
        let key = &class.columns[column].key;
        let at_path = class.students[&student].paths.get(&path).copied();
        // The latest submission under another path is what a class that was moved or downloaded again looks like.
        let latest = class.work(student, column).and_then(|work| work.submissions.last().copied());
        let copy_of = latest.filter(|latest| {
            let latest = &class.submissions[latest];
            at_path.is_none()
                && latest.digest == digest
                && name_of(latest.path.as_ref()) == name_of(&file.path)
        });
        let Some(submission) = self.known_submission(class, student, &key.problem, file).or(copy_of) else {
            let entry =
                Entry::Submission { student, column: key.clone(), path, digest, origin: Origin::HandedIn };
            return ledger.add_with(entry, Attachment::File(file.clone())).map(SubmissionId);
        };
        if at_path != Some((submission, digest)) {
            ledger.add(Entry::Copy { student, submission, path, digest })?;
        }
        ledger.remember(submission.0, Attachment::File(file.clone()));
        Ok(submission)
    }

    /// Unchanged bytes at the same path are the same submission, in whichever round that is. Only once it has been
    /// dropped there can `--round` put the file into another.
    fn known_submission(
        &self,
        class: &Class,
        student: StudentId,
        problem: &str,
        file: &SubmittedFile,
    ) -> Option<SubmissionId> {
        let is_for_problem = |id: &SubmissionId| {
            let column = &class.columns[class.submissions[id].column];
            let is_moved = (column.is_dropped || class.rounds[column.round].is_dropped)
                && self.round.is_some_and(|round| !is_same_name(round, &column.key.round));
            is_same_name(&column.key.problem, problem) && !is_moved
        };
        if let Some((submission, digest)) =
            class.students[&student].paths.get(&self.path_from_ledger(&file.path))
        {
            return (*digest == file.digest() && is_for_problem(submission)).then_some(*submission);
        }
        // Of a migrated submission only the text is known, and a path from some unknown folder.
        let own =
            class.students[&class.row_of(student)].work.values().filter_map(|work| work.submissions.last());
        own.copied().find(|id| {
            let stored = &class.submissions[id];
            stored.origin == Origin::Migrated && is_for_problem(id) && stored.digest == text_digest(file)
        })
    }

    fn enter_remark(
        &self,
        ledger: &mut Transaction,
        student: StudentId,
        column: usize,
        found: &Found,
        is_handed_in: bool,
    ) -> Result<()> {
        let class = self.class.1.to_string_lossy().into_owned();
        let work = ledger.class().work(student, column);
        let old = work.and_then(|work| work.remark.as_deref());
        let latest = work.and_then(|work| work.submissions.last()).map(|id| &ledger.class().submissions[id]);
        let remark = match (found, old) {
            (Found::Files(_), _) => None,
            (Found::Unreadable { fault, is_damaged }, _) => {
                // A damaged archive is a new upload, but only for the problems that this class's folder is about.
                let may_replace = |latest: &Submission| {
                    *is_damaged && (is_handed_in || Path::new(&latest.path).starts_with(self.class.1))
                };
                if !latest.is_none_or(may_replace) {
                    return Ok(());
                }
                Some(Remark::Unreadable { fault: fault.to_message(), class })
            }
            // Another folder's lack of the work says nothing of what was seen in the first.
            (
                Found::Missing(_),
                Some(Remark::Missing { class: seen_in, .. } | Remark::Unreadable { class: seen_in, .. }),
            ) if !seen_in.is_empty() && *seen_in != class => return Ok(()),
            (Found::Missing(_), Some(Remark::NotTaken)) => return Ok(()),
            (Found::Missing(note), _) => note.clone().map(|note| Remark::Missing { note, class }),
        };
        if remark.as_ref() != old {
            let column = ledger.class().columns[column].key.clone();
            ledger.add(Entry::Remark { student, column, remark })?;
        }
        Ok(())
    }

    fn leave_out_unlisted(&self, ledger: &mut Transaction, round: usize, taken: &mut Taken) -> Result<()> {
        for column in ledger.class().counted_columns() {
            let own = &ledger.class().columns[column];
            if own.round == round
                && !self.problems.iter().any(|problem| is_same_name(&problem.id, &own.key.problem))
            {
                if own.has_work {
                    taken.warnings.push(msg!("left-out", problem = own.key.problem, round = own.key.round));
                }
                ledger.add(Entry::LeftOut { column: own.key.clone() })?;
            }
        }
        Ok(())
    }

    /// Work that `--student` or `-p` passes over is not graded yet, which must not look like a zero.
    fn note_work_not_taken(
        &self,
        ledger: &mut Transaction,
        round: usize,
        namesakes: &Namesakes,
    ) -> Result<()> {
        for (hand_in, is_selected) in self.hand_ins.iter().zip(self.selected) {
            let Some(student) = namesakes.recognise(ledger.class(), &hand_in.identity) else { continue };
            let found = self.problems.iter().zip(&hand_in.found);
            let passed_over = found.filter(|(_, found)| !is_selected && !matches!(found, Found::Missing(_)));
            for problem in passed_over.map(|(problem, _)| &problem.id).chain(&hand_in.other_problems) {
                let class = ledger.class();
                let Some(column) = class.column_of(round, problem) else { continue };
                let has_work_in = |round| {
                    class
                        .column_of(round, problem)
                        .is_some_and(|column| class.work(student, column).is_some())
                };
                if !(0..class.rounds.len()).any(has_work_in) {
                    let column = class.columns[column].key.clone();
                    ledger.add(Entry::Remark { student, column, remark: Some(Remark::NotTaken) })?;
                }
            }
        }
        Ok(())
    }

    /// The marks folder and the class can be moved together, and this stays the same.
    fn path_from_ledger(&self, path: &Path) -> String {
        let (as_named, from_ledger) = self.class;
        from_ledger.join(path.strip_prefix(as_named).unwrap_or(path)).to_string_lossy().into_owned()
    }
}

/// The hash of a source as `results.json` kept it.
pub fn text_digest(file: &SubmittedFile) -> Digest {
    Blob::new(file.text()).digest()
}
