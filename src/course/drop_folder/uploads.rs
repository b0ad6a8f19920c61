//! Takes uploads out of the drop folder, and keeps their logs in step with the marks.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::log;
use crate::base::fault::{Fault, Result};
use crate::base::files;
use crate::base::locks::{lock_folder, replace_file};
use crate::base::paths::name_of;
use crate::course::hand_ins::{RECEIVED, Upload, logs_folder};
use crate::course::ledger::{Ledger, SubmissionId};
use crate::course::mark::Mark;
use crate::course::sheet::Column;
use crate::course::student_view::StudentView;

/// Moves an upload to `Logs/Received`, and returns its new path.
pub fn receive(path: &Path) -> Result<PathBuf> {
    let (logs, name) = (logs_folder(path.parent().unwrap_or(path)), name_of(path));
    files::create_dir_all(logs.join(RECEIVED))?;
    // Front ends reuse names. No upload may replace an earlier one, or be answered by an earlier one's log.
    let received = logs.join(RECEIVED).join(format!("{}-{name}", jiff::Timestamp::now().as_microsecond()));
    let _ = std::fs::remove_file(logs.join(format!("{name}.log")));
    files::rename(path, &received)?;
    Ok(received)
}

/// The logs that are due.
#[derive(Default)]
pub struct Logs {
    /// For each log's path, the latest upload of that name, and its submission if it has become one.
    uploads: HashMap<PathBuf, (u64, Option<SubmissionId>)>,
    by_submission: HashMap<SubmissionId, BTreeSet<PathBuf>>,
    stale: BTreeSet<PathBuf>,
}

impl Logs {
    /// Takes charge of the log of the file at `path`, if that is an upload. A file that is no submission gets its log
    /// at once, and any other when it has been graded.
    pub fn add(&mut self, path: &Path, submission: Option<SubmissionId>) {
        let (folder, name) = (path.parent().unwrap_or(path), name_of(path));
        let (logs, moment, name) = match Upload::as_received(path) {
            Some((moment, Some(name))) => (folder.with_file_name(""), moment, name),
            Some((_, None)) => return,
            None => (logs_folder(folder), u64::MAX, name),
        };
        let log = logs.join(format!("{name}.log"));
        if Upload::parse(&name).is_none()
            || self.uploads.get(&log).is_some_and(|(latest, _)| moment < *latest)
        {
            return;
        }
        self.uploads.insert(log.clone(), (moment, submission));
        match submission {
            Some(submission) => self.by_submission.entry(submission).or_default().insert(log),
            None => self.stale.insert(log),
        };
    }

    pub fn submission_changed(&mut self, submission: SubmissionId) {
        self.stale.extend(self.by_submission.get(&submission).into_iter().flatten().cloned());
    }

    /// After a decision of the teacher's, any mark may be another.
    pub fn all_changed(&mut self) {
        self.stale.extend(self.uploads.keys().cloned());
    }

    /// Writes the stale logs. Those that fail stay stale, and their faults are returned.
    pub fn write(&mut self, ledger: &Ledger) -> Vec<Fault> {
        let mut faults = Vec::new();
        self.stale.retain(|log| match write_log(ledger, log, self.uploads[log].1) {
            Ok(()) => false,
            Err(fault) => {
                faults.push(fault);
                true
            }
        });
        faults
    }
}

fn write_log(ledger: &Ledger, path: &Path, submission: Option<SubmissionId>) -> Result<()> {
    let name = name_of(&path.with_extension(""));
    let Some(upload) = Upload::parse(&name) else { return Ok(()) };
    let graded = submission.map(|submission| view_of(ledger, submission)).transpose()?.flatten();
    let text = log::text(&upload, graded.as_ref().map(|(view, score)| (view, *score)));
    if std::fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(path);
    let _turn = lock_folder(folder)?;
    replace_file(path, &folder.join(".writing"), text.as_bytes())
}

/// What the student may see of a submission, and its mark; `None` while it has none.
fn view_of(ledger: &Ledger, id: SubmissionId) -> Result<Option<(StudentView, f64)>> {
    let class = ledger.class();
    let Some(submission) = class.submissions.get(&id) else { return Ok(None) };
    let Some((entry, score)) = &submission.evaluation else { return Ok(None) };
    let (problem, mark) =
        (&class.columns[submission.column], Mark::of(class, submission.student, submission.column));
    let column = Column::new(problem);
    let share = match mark.appeal {
        Some((_, share)) if mark.submission() == Some(id) => Some(share),
        _ => score.share,
    };
    let evaluation = column.scaled(ledger.evaluation(*entry)?);
    let view =
        StudentView::new(&evaluation, &column.problem, !problem.is_current(score), &ledger.file(id)?.text());
    Ok(column.points(share).map(|points| (view, points)))
}
