//! `judge grade --watch`: grades work as it arrives. Nothing that goes wrong meanwhile ends it.
//!
//! One upload costs the same however many are stored: only its own files are read, and only its own log and pages are
//! written. The files of the whole class are written in batches, on a thread of their own.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use super::batches::{Batch, write_batches};
use super::contest::Contest;
use super::drop_folder::receive;
use super::faults;
use super::grade::Grading;
use super::hand_ins::{Poller, Settling, Wanted, received_uploads};
use super::intake::ToGrade;
use super::ledger::{Ledger, StudentId};

use super::sheet::MarkSheet;
use crate::authoring::Purpose;
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, msg};
use crate::base::notice::Notice;
use crate::base::verdict::Verdict;
use crate::grading::{Evaluation, Priority};

/// The time between two looks at the folders.
const PAUSE: Duration = Duration::from_secs(1);
/// How long results are gathered before they are stored.
const BATCH: Duration = Duration::from_millis(100);
/// The least and the most time after which what met a fault is tried again.
const RETRY: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(300)];

/// Where a watcher's marks go.
pub trait Reports: Sync {
    /// Shows the rows of the students who have new results.
    fn show(&self, ledger: &Ledger, sheet: &MarkSheet) -> Result<()>;
    /// Writes these students' own pages. `false` means that another writer has the folder, and nothing was written.
    fn write_pages(&self, ledger: &mut Ledger, students: &HashSet<StudentId>) -> Result<bool>;
    /// Writes every file that is out of date, and says whose marks have changed.
    fn write_all(&self, ledger: &mut Ledger) -> Result<()>;
}

struct Watcher<'a> {
    grading: Grading<'a>,
    reports: &'a dyn Reports,
    batches: Sender<Batch>,
    contest: Contest,
    wanted: Wanted<'a>,
    problems: Settling,
    class: Poller,
    /// Uploads that have left the drop folder, and are not in the ledger yet.
    received: Vec<PathBuf>,
    /// Whether the problems have changed, so that all work has to be read and graded again.
    is_regrading: bool,
    /// What met a fault, which a compiler that is installed meanwhile may cure.
    failed: Vec<ToGrade>,
    next_retry: (Instant, Duration),
    unexplained: Vec<(ToGrade, Arc<Evaluation>)>,
    stale_pages: HashSet<StudentId>,
    /// How many of the ledger's entries have been looked at for decisions.
    entries_seen: usize,
}

/// Runs until the process is ended.
pub fn watch(grading: Grading, reports: &dyn Reports) -> Result<std::convert::Infallible> {
    let class = grading.request.class.clone();
    if !class.is_dir() {
        return Err(fault!("watch-needs-folder", class));
    }
    let (notify, folder) = (grading.notify, grading.ledger.folder().map(Path::to_owned));
    notify(Notice::Note(msg!("watching", class)));
    let (batches, due) = channel();
    let problems = Settling::new(&grading.graders.workspace.problems);
    let loaded = grading.load_problems();
    let mut watcher = Watcher {
        wanted: grading.wanted(&loaded),
        contest: grading.prepare(loaded, Purpose::Keep),
        class: Poller::new(&class, folder.as_deref()),
        entries_seen: grading.ledger.entries().len(),
        next_retry: (Instant::now() + RETRY[0], RETRY[0]),
        is_regrading: true,
        received: Vec::new(),
        failed: Vec::new(),
        unexplained: Vec::new(),
        stale_pages: HashSet::new(),
        problems,
        grading,
        reports,
        batches,
    };
    for warning in watcher.wanted.work_beside_students(&class, folder.as_deref()) {
        watcher.grading.warn(warning);
    }
    std::thread::scope(|scope| {
        if let Some(folder) = &folder {
            scope.spawn(move || write_batches(folder, |ledger| reports.write_all(ledger), due, notify));
        }
        loop {
            let next_look = Instant::now() + PAUSE;
            watcher.attempt(Watcher::look_at_problems);
            watcher.attempt(Watcher::look_at_class);
            watcher.attempt(Watcher::look_at_decisions);
            loop {
                watcher.grading.collect_until(next_look.min(Instant::now() + BATCH));
                watcher.attempt(Watcher::publish_results);
                if watcher.grading.running.is_empty() || Instant::now() >= next_look {
                    break;
                }
            }
            if watcher.grading.running.is_empty() {
                watcher.attempt(Watcher::use_idle_time);
            }
            std::thread::sleep(next_look.saturating_duration_since(Instant::now()));
        }
    })
}

impl Watcher<'_> {
    /// A step that fails leaves its work undone, and the next turn tries it again.
    fn attempt(&mut self, step: fn(&mut Self) -> Result<()>) {
        if let Err(fault) = step(self) {
            self.grading.warn(msg!("will-try-again", fault));
        }
    }

    fn look_at_problems(&mut self) -> Result<()> {
        if self.problems.has_settled_anew() {
            self.prepare_again();
        }
        Ok(())
    }

    /// Regrades all work if any problem comes out differently.
    fn prepare_again(&mut self) {
        let loaded = self.grading.load_problems();
        self.wanted = self.grading.wanted(&loaded);
        let old = std::mem::replace(&mut self.contest, self.grading.prepare(loaded, Purpose::Keep));
        if old.problems.iter().map(|problem| &problem.version).eq(self
            .contest
            .problems
            .iter()
            .map(|problem| &problem.version))
        {
            return;
        }
        // Results on the old tests must not be stored as if they were on the new ones.
        for (id, _) in self.grading.running.drain() {
            self.grading.graders.scheduler.cancel(id);
        }
        self.grading.finished.clear();
        self.unexplained.clear();
        self.failed.clear();
        self.class.forget_taken();
        self.is_regrading = true;
    }

    fn look_at_class(&mut self) -> Result<()> {
        let (uploads, mut own) = self.class.ready_entries()?;
        for upload in uploads {
            match receive(&upload) {
                Ok(received) => self.received.push(received),
                Err(fault) => {
                    self.grading.warn(msg!("upload-stays", fault));
                    own.push(upload);
                }
            }
        }
        if self.is_regrading && self.class.has_looked_twice() {
            // The earlier uploads come first in the order of arrival, and last in the queue.
            let mut all = received_uploads(&self.grading.request.class)?;
            all.retain(|path| !self.received.contains(path));
            all.append(&mut own);
            self.take(&all, Priority::Normal)?;
            self.is_regrading = false;
        }
        if !self.is_regrading {
            own.extend(self.received.iter().cloned());
            self.take(&own, Priority::First)?;
            self.received.clear();
        }
        Ok(())
    }

    /// Reads and stores these entries of the class's folder, and queues what has to be graded.
    fn take(&mut self, entries: &[PathBuf], priority: Priority) -> Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let mut found = self.wanted.read_entries(entries);
        // What changed while it was read is left for a later turn.
        found.students.retain(|student| student.entries.iter().all(|entry| self.class.is_unchanged(entry)));
        found.warnings.iter().for_each(|warning| self.grading.warn(warning));
        let selected = vec![true; found.students.len()];
        let mut taken = self.grading.take(&self.contest, &found, &selected)?;
        self.tell_faults(faults::of_unreadable(&found, &selected));
        for entry in entries.iter().filter(|entry| self.received.contains(entry)) {
            self.grading.logs.add(entry, None);
        }
        for (path, submission) in &taken.files {
            self.grading.logs.add(path, Some(*submission));
        }
        if priority == Priority::First {
            // A submission that waits in a regrade need not be graded twice.
            let new: HashSet<_> = taken.to_grade.iter().map(|one| one.submission).collect();
            for (&id, running) in
                self.grading.running.iter().filter(|(_, running)| new.contains(&running.submission))
            {
                self.grading.graders.scheduler.put_first(id);
                taken.to_grade.retain(|one| one.submission != running.submission);
            }
        }
        self.grading.submit(&self.contest, &taken.to_grade, priority)?;
        self.class.mark_taken(entries);
        let has_job: HashSet<_> = self.grading.running.values().map(|one| one.student).collect();
        self.stale_pages.extend(taken.students.into_iter().filter(|student| !has_job.contains(student)));
        Ok(())
    }

    /// Another command, such as `appeal`, may have changed marks that the logs show.
    fn look_at_decisions(&mut self) -> Result<()> {
        let ledger = &mut self.grading.ledger;
        ledger.refresh()?;
        if ledger.entries()[self.entries_seen..].iter().any(|recorded| recorded.entry.is_decision()) {
            self.grading.logs.all_changed();
        }
        self.entries_seen = ledger.entries().len();
        Ok(())
    }

    fn publish_results(&mut self) -> Result<()> {
        let stored = if self.grading.finished.is_empty() {
            Vec::new()
        } else {
            self.grading.store_finished(&self.contest)?
        };
        for fault in self.grading.logs.write(&self.grading.ledger) {
            self.grading.warn(msg!("will-try-again", fault));
        }
        if !stored.is_empty() {
            let students: HashSet<_> = stored.iter().map(|(one, _)| one.student).collect();
            self.tell_faults(faults::of_results(self.grading.ledger.class(), &stored));
            self.failed.extend(
                stored.iter().filter(|(_, result)| result.verdict == Verdict::Error).map(|(one, _)| *one),
            );
            if self.grading.request.explain.is_some() {
                self.unexplained.extend(stored);
            }
            self.stale_pages.extend(&students);
            self.reports
                .show(&self.grading.ledger, &MarkSheet::new(&self.grading.ledger, Some(&students))?)?;
        }
        if self.stale_pages.is_empty() {
            return Ok(());
        }
        // Without a marks folder nobody listens.
        let _ = self.batches.send((self.grading.warnings.take(), faults::of_problems(&self.contest)));
        if self.grading.ledger.folder().is_none()
            || self.reports.write_pages(&mut self.grading.ledger, &self.stale_pages)?
        {
            self.stale_pages.clear();
        }
        Ok(())
    }

    fn tell_faults(&self, struck: Vec<(Message, String)>) {
        for error in faults::summarise(faults::of_problems(&self.contest), struck) {
            self.grading.tell(Notice::Error(error));
        }
    }

    /// Explains wrong results, frees memory and cache, and tries again what met a fault.
    fn use_idle_time(&mut self) -> Result<()> {
        let unexplained = std::mem::take(&mut self.unexplained);
        if !unexplained.is_empty() {
            self.stale_pages.extend(unexplained.iter().map(|(one, _)| one.student));
            self.grading.explain(&self.contest, &unexplained)?;
        }
        self.grading.ledger.forget_attachments();
        let (due, pause) = self.next_retry;
        if Instant::now() < due {
            return Ok(());
        }
        let has_faults = !self.failed.is_empty() || self.contest.preparations.iter().any(Result::is_err);
        let pause = if has_faults { RETRY[1].min(pause * 2) } else { RETRY[0] };
        self.next_retry = (Instant::now() + pause, pause);
        // Trimming may remove the copies of the tests, which preparing makes again.
        if self.grading.graders.runner.store.trim()? || has_faults {
            self.prepare_again();
        }
        let mut failed = std::mem::take(&mut self.failed);
        failed.retain(|one| self.contest.prepared(one.problem).is_some());
        self.grading.submit(&self.contest, &failed, Priority::Normal)
    }
}
