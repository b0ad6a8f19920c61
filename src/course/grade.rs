//! The steps of `judge grade`, which `--watch` repeats: prepare the problems, read the hand-ins, store them, have them
//! graded, and store each result as it comes.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::contest::{self, Contest, Graders};
use super::drop_folder::Logs;
use super::explanations::keep_explanation;
use super::faults;
use super::hand_ins::{Found, HandIns, Upload, Wanted};
use super::identity::{Namesakes, find_student};
use super::intake::{Intake, Selection, Taken, ToGrade};
use super::ledger::{Ledger, StudentId};
use super::runs::{end_run, store_evaluation};
use super::settings::SettingsChange;
use crate::authoring::Purpose;
use crate::authoring::explain::{Effort, WrongSubmission, explain};
use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::notice::{Notice, Notify};
use crate::base::paths::{composed, relative};
use crate::base::spelling::did_you_mean;
use crate::base::verdict::Verdict;
use crate::grading::{Evaluation, Job, JobId, Listener, Priority, Submitted, results_channel};
use crate::problem::Problem;
use crate::workspace::Entry;

/// Results are stored together for so long, because each commit waits for the disk.
const BATCH: Duration = Duration::from_millis(500);

pub struct GradeRequest {
    /// The students' work.
    pub class: PathBuf,
    /// With none named, the contest's.
    pub problems: Vec<String>,
    /// With none named, all.
    pub students: Vec<String>,
    pub round: Option<String>,
    pub weight: Option<f64>,
    /// Whether to explain the wrong submissions, and how thoroughly.
    pub explain: Option<Effort>,
    pub settings: SettingsChange,
    /// Whether the class is an earlier upload, whose work must not displace what came after it.
    pub is_repeat: bool,
}

/// What a run has done.
pub struct Graded {
    /// The students that were named, if any were.
    pub only: Option<HashSet<StudentId>>,
    /// The ids of its problems.
    pub problems: Vec<String>,
    /// Each fault once, with whom it left without a new mark.
    pub faults: Vec<Message>,
    pub(super) contest: Contest,
}

pub struct Grading<'a> {
    pub ledger: Ledger,
    pub(super) graders: Graders<'a>,
    pub(super) request: GradeRequest,
    pub(super) entries: Vec<&'a Entry>,
    selection: Selection,
    pub(super) notify: Notify,
    /// What has been said, so that nothing is said twice.
    said: RefCell<HashSet<Notice>>,
    /// The warnings of this run, in order.
    pub(super) warnings: RefCell<Vec<Message>>,
    listener: Listener,
    pub(super) results: Receiver<(JobId, Evaluation)>,
    pub(super) running: HashMap<JobId, ToGrade>,
    /// Results that have yet to be stored.
    pub(super) finished: Vec<(ToGrade, Arc<Evaluation>)>,
    pub(super) logs: Logs,
}

impl<'a> Grading<'a> {
    /// All that can be refused without any work is refused here.
    pub fn new(graders: Graders<'a>, ledger: Ledger, request: GradeRequest, notify: Notify) -> Result<Self> {
        request.settings.check(ledger.class())?;
        for secret in [&*request.class].into_iter().chain(ledger.folder()) {
            graders.runner.sandbox.keep_private(secret);
        }
        let vanished = contest::vanished(graders.workspace, &ledger, request.round.as_deref());
        vanished.iter().for_each(|warning| notify(Notice::Warning(warning.clone())));
        let (entries, selection) =
            contest::select(graders.workspace, &ledger, &request.problems, request.round.as_deref())?;
        let (listener, results) = results_channel(graders.runner);
        let (said, running, finished, logs) = Default::default();
        let warnings = vanished.into();
        Ok(Self {
            ledger,
            graders,
            request,
            entries,
            selection,
            notify,
            said,
            warnings,
            listener,
            results,
            running,
            finished,
            logs,
        })
    }

    /// Grades the class once.
    pub fn run(&mut self) -> Result<Graded> {
        let loaded = self.load_problems();
        let found = self.wanted(&loaded).read(&self.request.class, self.ledger.folder())?;
        found.warnings.iter().for_each(|warning| self.warn(warning));
        if found.students.is_empty() {
            return Err(fault!("no-work", class = self.request.class));
        }
        if found
            .students
            .iter()
            .flat_map(|student| &student.found)
            .all(|found| matches!(found, Found::Missing(_)))
        {
            self.warn(msg!("no-sources", class = self.request.class));
        }
        let selected = self.select_students(&found)?;
        let contest = self.prepare(loaded, Purpose::Use);
        let taken = self.take(&contest, &found, &selected)?;
        let mut struck = faults::of_unreadable(&found, &selected);
        if self.request.students.is_empty() {
            self.warn_of_absent(&taken.students);
        }
        drop(found);
        for (path, submission) in taken.files.iter().filter(|(path, _)| Upload::as_received(path).is_some()) {
            self.logs.add(path, Some(*submission));
        }

        self.submit(&contest, &taken.to_grade, Priority::Normal)?;
        let mut results = Vec::new();
        while !self.running.is_empty() || !self.finished.is_empty() {
            self.collect_until(Instant::now() + BATCH);
            results.extend(self.store_finished(&contest)?);
        }
        self.explain(&contest, &results)?;
        self.logs.write(&self.ledger).iter().for_each(|fault| self.warn(fault));

        let errors = faults::of_problems(&contest);
        end_run(&mut self.ledger, self.warnings.take(), errors.clone())?;
        struck.extend(faults::of_results(self.ledger.class(), &results));
        Ok(Graded {
            only: (!self.request.students.is_empty()).then(|| taken.students.into_iter().collect()),
            problems: contest.problems.iter().map(|problem| problem.id.clone()).collect(),
            faults: faults::summarise(errors, struck),
            contest,
        })
    }

    pub(super) fn tell(&self, notice: Notice) {
        if self.said.borrow_mut().insert(notice.clone()) {
            if let Notice::Warning(warning) = &notice {
                self.warnings.borrow_mut().push(warning.clone());
            }
            (self.notify)(notice);
        }
    }

    pub(super) fn warn(&self, warning: impl ToMessage) {
        self.tell(Notice::Warning(warning.to_message()));
    }

    pub(super) fn load_problems(&self) -> Vec<Result<Problem>> {
        let workspace = self.graders.workspace;
        self.entries.par_iter().map(|entry| workspace.load(entry)).collect()
    }

    pub(super) fn wanted(&self, loaded: &[Result<Problem>]) -> Wanted<'a> {
        let is_output_only = |&index: &usize| loaded[index].as_ref().is_ok_and(|problem| problem.output_only);
        Wanted::new(self.graders.workspace, &self.entries, (0..loaded.len()).filter(is_output_only).collect())
            .with_sandbox(self.graders.runner.sandbox.clone())
    }

    pub(super) fn prepare(&self, loaded: Vec<Result<Problem>>, purpose: Purpose) -> Contest {
        let contest = Contest::prepare(self.graders, &self.entries, loaded, purpose);
        contest
            .preparations
            .iter()
            .flatten()
            .flat_map(|preparation| preparation.notices())
            .for_each(|notice| self.tell(notice));
        contest
    }

    /// For each hand-in, whether `--student` asks for it.
    fn select_students(&self, found: &HandIns) -> Result<Vec<bool>> {
        let (class, namesakes) = (self.ledger.class(), Namesakes::among(&found.students));
        let mut selected = vec![self.request.students.is_empty(); found.students.len()];
        for name in &self.request.students {
            let name = composed(name.trim_end_matches('/'));
            let (stored, mut is_found) = (find_student(class, &name).ok(), false);
            for (hand_in, is_selected) in found.students.iter().zip(&mut selected) {
                let is_meant = match namesakes.recognise(class, &hand_in.identity) {
                    Some(student) => stored == Some(class.row_of(student)),
                    None => hand_in.identity.name == name || namesakes.label(class, hand_in) == name,
                };
                *is_selected |= is_meant;
                is_found |= is_meant;
            }
            if !is_found {
                let hint =
                    did_you_mean(&name, found.students.iter().map(|student| student.identity.name.as_str()));
                return Err(fault!("no-such-student", name, hint));
            }
        }
        Ok(selected)
    }

    /// Stores the hand-ins with the settings, all or nothing.
    pub(super) fn take(&mut self, contest: &Contest, found: &HandIns, selected: &[bool]) -> Result<Taken> {
        let GradeRequest { class, round, weight, settings, .. } = &self.request;
        let real = files::canonicalize(class)?;
        let from_ledger = self.ledger.folder().map_or(real.clone(), |folder| relative(folder, &real));
        let intake = Intake {
            problems: &contest.problems,
            selection: self.selection,
            hand_ins: &found.students,
            selected,
            class: (class, &from_ledger),
            round: round.as_deref(),
            weight: *weight,
            count: self.graders.workspace.count_rule(),
            confirm_names: settings.confirm_names,
            is_repeat: self.request.is_repeat,
        };
        let (about_list, taken) =
            self.ledger.write(|ledger| Ok((settings.store(ledger)?, intake.store(ledger)?)))?;
        // From now on the folder has these, and a later change by another command must not be overwritten.
        (self.request.settings, self.request.weight) = (SettingsChange::default(), None);
        about_list.iter().chain(&taken.warnings).for_each(|warning| self.warn(warning));
        taken.notes.iter().for_each(|note| self.tell(Notice::Note(note.clone())));
        Ok(taken)
    }

    /// A row without work in the class's folder may be a student whose folder has been renamed.
    fn warn_of_absent(&self, present: &[StudentId]) {
        let class = self.ledger.class();
        let present: HashSet<_> = present.iter().map(|&student| class.row_of(student)).collect();
        let mut owners = HashMap::new();
        for submission in
            class.submissions.values().filter(|own| present.contains(&class.row_of(own.student)))
        {
            let owner = owners.entry(submission.digest).or_insert(submission.student);
            *owner = submission.student.max(*owner);
        }
        for (id, student) in &class.students {
            if present.contains(id) || student.merged_into.is_some() || student.is_dropped {
                continue;
            }
            let newer = student
                .paths
                .values()
                .filter_map(|(_, digest)| owners.get(digest))
                // A namesake has had a warning of its own, which keeps the older row.
                .filter(|owner| *owner > id && class.students[owner].identity.name != student.identity.name)
                .max();
            let (student, folder) = (&student.label, self.ledger.folder());
            self.warn(match newer {
                Some(newer) => {
                    msg!("absent-maybe-renamed", student, other = class.students[newer].label, folder)
                }
                None => msg!("absent-keeps-marks", student),
            });
        }
    }

    /// Hands submissions to the scheduler. Those for a broken problem are finished at once, with its fault.
    pub(super) fn submit(
        &mut self,
        contest: &Contest,
        to_grade: &[ToGrade],
        priority: Priority,
    ) -> Result<()> {
        let (mut jobs, mut submitted) = (Vec::new(), Vec::new());
        for &one in to_grade {
            match &contest.preparations[one.problem] {
                Ok(preparation) => {
                    let file = Submitted::ByStudent(self.ledger.file(one.submission)?);
                    jobs.push(Job {
                        problem: preparation.prepared.clone(),
                        submitted: file,
                        student: one.student.0.0.into(),
                    });
                    submitted.push(one);
                }
                Err(fault) => {
                    let id = &contest.problems[one.problem].id;
                    self.finished.push((
                        one,
                        Evaluation::untested(id, 0.0, Verdict::Error, fault.to_message()).into(),
                    ));
                }
            }
        }
        let ids = self.graders.scheduler.submit(self.graders.runner, jobs, priority, &self.listener);
        self.running.extend(ids.into_iter().zip(submitted));
        Ok(())
    }

    /// Takes results from the scheduler until the deadline, or until no job is left.
    pub(super) fn collect_until(&mut self, deadline: Instant) {
        while !self.running.is_empty()
            && let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok((id, evaluation)) = self.results.recv_timeout(left)
        {
            self.finished.extend(self.running.remove(&id).map(|one| (one, evaluation.into())));
        }
    }

    /// Stores the finished results, and returns them. If that fails they are kept, for another try.
    pub(super) fn store_finished(&mut self, contest: &Contest) -> Result<Vec<(ToGrade, Arc<Evaluation>)>> {
        let finished = &mut self.finished;
        self.ledger.write(|ledger| {
            for (one, evaluation) in finished {
                keep_explanation(
                    ledger,
                    one.submission,
                    contest.prepared(one.problem).map(|own| &**own),
                    evaluation,
                )?;
                let version = contest.prepared(one.problem).map(|prepared| prepared.digest());
                store_evaluation(ledger, one.submission, version, evaluation.clone())?;
            }
            Ok(())
        })?;
        let mut stored = std::mem::take(&mut self.finished);
        stored.sort_by_key(|(one, _)| (one.student, one.submission));
        for (one, evaluation) in &stored {
            self.logs.submission_changed(one.submission);
            evaluation.warning.iter().for_each(|warning| self.warn(warning));
        }
        Ok(stored)
    }

    /// Under `--explain`, adds a smallest failing input and a diagnosis to each wrong result.
    pub(super) fn explain(
        &mut self,
        contest: &Contest,
        results: &[(ToGrade, Arc<Evaluation>)],
    ) -> Result<()> {
        let Some(effort) = self.request.explain else { return Ok(()) };
        let wrong: Vec<_> = results.iter().filter(|(_, evaluation)| evaluation.can_be_explained()).collect();
        let mut submissions = Vec::new();
        for (one, evaluation) in &wrong {
            let preparation = contest.preparations[one.problem].as_ref().expect("it has been graded");
            let submitted = Submitted::ByStudent(self.ledger.file(one.submission)?);
            submissions.push(WrongSubmission { preparation, submitted, evaluation });
        }
        let (explanations, warnings) = explain(self.graders.runner, &submissions, effort);
        warnings.iter().for_each(|warning| self.warn(warning));
        for ((one, evaluation), explanation) in wrong.into_iter().zip(explanations) {
            let mut explained = Evaluation::clone(evaluation);
            explanation.add_to(&mut explained);
            self.finished.push((*one, explained.into()));
        }
        self.store_finished(contest).map(drop)
    }
}
