//! Which files are new submissions, and which submissions have to be graded.

use std::path::Path;

use super::request::{Intake, Taken, ToGrade};
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::paths::{is_same_name, name_of};
use crate::course::hand_ins::Found;
use crate::course::ledger::{Attachment, Class, Entry, Origin, StudentId, SubmissionId, Transaction};
use crate::grading::SubmittedFile;
use crate::workspace::CountRule;

impl Intake<'_> {
    /// Stores a student's new files for one problem, and lists what has to be graded.
    pub(super) fn enter_work(
        &self,
        ledger: &mut Transaction,
        student: StudentId,
        column: usize,
        problem: usize,
        found: &Found,
        taken: &mut Taken,
    ) -> Result<()> {
        let (mut wanted, is_superseded) = (Vec::new(), self.is_superseded(ledger.class(), student, column));
        for file in found.files() {
            let id = &self.problems[problem].id;
            if is_superseded && self.known_submission(ledger.class(), student, id, file).is_none() {
                continue;
            }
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

    /// Whether this is a repeat, and the student has since handed the problem in through the room or a later upload.
    pub(super) fn is_superseded(&self, class: &Class, student: StudentId, column: usize) -> bool {
        let latest = class.work(student, column).and_then(|work| work.submissions.last());
        latest.filter(|_| self.is_repeat).map(|id| &class.submissions[id]).is_some_and(|latest| {
            let (path, own) = (Path::new(&latest.path), self.class.1);
            latest.origin == Origin::Uploaded
                || !path.starts_with(own) && alphanumeric_sort::compare_path(path, own).is_gt()
        })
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
    pub(super) fn known_submission(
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

    /// The marks folder and the class can be moved together, and this stays the same.
    pub(super) fn path_from_ledger(&self, path: &Path) -> String {
        let (as_named, from_ledger) = self.class;
        from_ledger.join(path.strip_prefix(as_named).unwrap_or(path)).to_string_lossy().into_owned()
    }
}

/// The hash of a source as `results.json` kept it.
pub fn text_digest(file: &SubmittedFile) -> Digest {
    Blob::new(file.text()).digest()
}
