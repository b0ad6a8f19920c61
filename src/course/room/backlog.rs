//! What waits to be graded. Each student has one piece of work in the scheduler at a time, so that nobody can fill it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::problems::Problems;
use crate::authoring::explain::{Effort, Explanation, WrongSubmission, explain};
use crate::base::blob::Digest;
use crate::base::fault::Result;
use crate::base::message::{Message, ToMessage};
use crate::base::verdict::Verdict;
use crate::course::ledger::{Ledger, Origin, SubmissionId, Transaction};
use crate::course::runs::store_evaluation;
use crate::grading::{Evaluation, Event, Job, Listener, PreparedProblem, Priority, Scheduler, Submitted};

/// So many submissions of a regrade are in memory at once.
const MOST_REGRADES: usize = 32;
/// The least and the most time after which what met a fault is tried again.
const RETRY: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(30)];

/// What the scheduler's threads tell the room.
pub enum Update {
    Graded(SubmissionId, Event),
    /// This account's run on an input of their own has ended.
    Ran(String),
    Explained(Box<(Finished, Explanation)>),
}

pub type Report = Arc<dyn Fn(Update) + Send + Sync>;

pub enum Work {
    Grade(SubmissionId),
    Run(Box<dyn FnOnce() -> Answer + Send>),
}

/// Tells a student of their run. It is called after the room has heard of the end, so the next run is not refused.
pub type Answer = Box<dyn FnOnce()>;

pub struct Running {
    pub problem: Arc<PreparedProblem>,
    pub has_started: bool,
    /// The tests that have run, by index.
    pub tested: BTreeMap<usize, Verdict>,
    /// Whose turn it takes, unless it is a regrade.
    account: Option<String>,
}

#[derive(Clone)]
pub struct Finished {
    submission: SubmissionId,
    version: Option<Digest>,
    evaluation: Arc<Evaluation>,
}

pub struct Backlog {
    scheduler: Arc<Scheduler>,
    report: Report,
    /// New work by account, in the order of arrival.
    waiting: VecDeque<(String, Work)>,
    /// The accounts that have work in the scheduler.
    busy: HashSet<String>,
    /// The accounts whose run on an input of their own has not ended.
    with_own_run: HashSet<String>,
    /// What has to be graded again. The newest goes first, as the likeliest to count.
    stale: BTreeSet<SubmissionId>,
    pub running: HashMap<SubmissionId, Running>,
    /// Results that have yet to be stored.
    finished: Vec<Finished>,
    /// What a fault has kept from being graded.
    pub failed: BTreeMap<SubmissionId, Message>,
    next_retry: (Instant, Duration),
    /// Wrong submissions that may be explained when there is nothing else to do.
    unexplained: Vec<SubmissionId>,
    is_explaining: bool,
}

impl Backlog {
    pub fn new(scheduler: Arc<Scheduler>, report: Report) -> Self {
        let (waiting, busy, with_own_run, stale, running, finished, failed, unexplained) = Default::default();
        let next_retry = (Instant::now(), RETRY[0]);
        Self {
            scheduler,
            report,
            waiting,
            busy,
            with_own_run,
            stale,
            running,
            finished,
            failed,
            next_retry,
            unexplained,
            is_explaining: false,
        }
    }

    /// Returns false, and adds nothing, for a second run on an own input.
    pub fn add(&mut self, account: &str, work: Work) -> bool {
        let is_added = matches!(work, Work::Grade(_)) || self.with_own_run.insert(account.into());
        self.waiting.extend(is_added.then(|| (account.into(), work)));
        is_added
    }

    /// How many new submissions wait or are being graded, and how many are to be graded again.
    pub fn lengths(&self) -> (usize, usize) {
        let waiting = self.waiting.iter().filter(|(_, work)| matches!(work, Work::Grade(_))).count();
        (waiting + self.running.len() - self.regrades(), self.stale.len() + self.regrades())
    }

    fn regrades(&self) -> usize {
        self.running.values().filter(|running| running.account.is_none()).count()
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.stale.is_empty() && self.running.is_empty()
    }

    pub fn has_results(&self) -> bool {
        !self.finished.is_empty()
    }

    /// Queues the uploads to these `columns` that have no mark on their problem as it is now, or else `all` of them.
    pub fn add_outdated(
        &mut self,
        ledger: &Ledger,
        problems: &Problems,
        columns: &[Option<usize>],
        all: bool,
    ) {
        let is_waiting =
            |(_, work): &(String, Work)| if let Work::Grade(id) = work { Some(*id) } else { None };
        let waiting: HashSet<_> = self.waiting.iter().filter_map(is_waiting).collect();
        let unstored = self.finished.iter().map(|own| (own.submission, own.version));
        let running = self.running.iter().map(|(id, own)| (*id, Some(own.problem.digest())));
        let coming: HashMap<_, _> = unstored.chain(running).collect();
        self.failed.clear();
        for (id, submission) in &ledger.class().submissions {
            let Some(index) = columns.iter().position(|column| *column == Some(submission.column)) else {
                continue;
            };
            let version = problems.list[index].prepared().map(|prepared| prepared.digest());
            let is_current = submission.evaluation.as_ref().is_some_and(|(_, score)| {
                score.share.is_some() && (version.is_none() || !all && score.version == version)
            });
            // A result on its way would replace the current mark, if the problem has been changed back meanwhile.
            let will_be_outdated = version.is_some() && coming.get(id).is_some_and(|own| *own != version);
            if submission.origin == Origin::Uploaded
                && !submission.is_dropped
                && (!is_current || will_be_outdated)
                && !waiting.contains(id)
            {
                self.stale.insert(*id);
            }
        }
    }

    /// Hands the scheduler whatever may start.
    pub fn dispatch(&mut self, ledger: &Ledger, problems: &Problems) {
        for (account, work) in std::mem::take(&mut self.waiting) {
            match work {
                _ if self.busy.contains(&account) => self.waiting.push_back((account, work)),
                Work::Grade(submission) => self.start(ledger, problems, submission, Some(account)),
                Work::Run(run) => {
                    self.busy.insert(account.clone());
                    let report = self.report.clone();
                    self.scheduler.run_in_slot(turn_of(&account), Priority::Live, move || {
                        let answer = run();
                        report(Update::Ran(account));
                        answer();
                    });
                }
            }
        }
        let (due, pause) = self.next_retry;
        if Instant::now() >= due {
            let pause = if self.failed.is_empty() { RETRY[0] } else { RETRY[1].min(pause * 2) };
            self.next_retry = (Instant::now() + pause, pause);
            self.stale.extend(self.failed.keys());
        }
        let room = MOST_REGRADES.saturating_sub(self.regrades());
        let free = self.stale.iter().rev().filter(|id| !self.running.contains_key(id));
        for submission in free.take(room).copied().collect::<Vec<_>>() {
            self.stale.remove(&submission);
            self.start(ledger, problems, submission, None);
        }
        if self.is_idle()
            && !self.is_explaining
            && let Some(submission) = self.unexplained.pop()
        {
            self.is_explaining = self.start_explaining(ledger, problems, submission).is_some();
        }
    }

    fn start(
        &mut self,
        ledger: &Ledger,
        problems: &Problems,
        submission: SubmissionId,
        account: Option<String>,
    ) {
        let class = ledger.class();
        let Some(stored) = class.submissions.get(&submission) else { return };
        let Some(problem) = problems.find(&class.columns[stored.column].key.problem) else { return };
        let (prepared, file) = match problem
            .preparation
            .clone()
            .and_then(|own| Ok((own.prepared.clone(), ledger.file(submission)?)))
        {
            Ok(found) => found,
            Err(fault) => {
                self.failed.insert(submission, fault.to_message());
                return;
            }
        };
        let report = self.report.clone();
        let listener: Listener = Arc::new(move |_, event| {
            if matches!(event, Event::Compiled | Event::Tested { .. } | Event::Finished(_)) {
                report(Update::Graded(submission, event));
            }
        });
        let (student, priority) =
            account.as_ref().map_or((0, Priority::Normal), |own| (turn_of(own), Priority::Live));
        let job = Job { problem: prepared.clone(), submitted: Submitted::ByStudent(file), student };
        self.scheduler.submit(&problems.runner, vec![job], priority, &listener);
        self.busy.extend(account.clone());
        self.running.insert(
            submission,
            Running { problem: prepared, has_started: false, tested: BTreeMap::new(), account },
        );
    }

    fn start_explaining(&self, ledger: &Ledger, problems: &Problems, submission: SubmissionId) -> Option<()> {
        let stored = ledger.class().submissions.get(&submission)?;
        let preparation =
            problems.find(&ledger.class().columns[stored.column].key.problem)?.preparation.clone().ok()?;
        let (entry, score) = stored.evaluation.as_ref()?;
        if score.version != Some(preparation.prepared.digest()) {
            return None;
        }
        let (file, evaluation) = (ledger.file(submission).ok()?, ledger.evaluation(*entry).ok()?);
        let (runner, report, version) = (problems.runner.clone(), self.report.clone(), score.version);
        self.scheduler.run_in_slot(0, Priority::Normal, move || {
            let wrong = WrongSubmission {
                preparation: &preparation,
                submitted: Submitted::ByStudent(file),
                evaluation: &evaluation,
            };
            let found = explain(&runner, &[wrong], Effort::Quick).0.remove(0);
            report(Update::Explained((Finished { submission, version, evaluation }, found).into()));
        });
        Some(())
    }

    /// With `explains`, wrong submissions are explained later on.
    pub fn update(&mut self, ledger: &Ledger, update: Update, explains: bool) {
        match update {
            Update::Graded(submission, Event::Finished(evaluation)) => {
                let Some(running) = self.running.remove(&submission) else { return };
                if let Some(account) = &running.account {
                    self.busy.remove(account);
                }
                match evaluation.score {
                    None => self.failed.insert(submission, evaluation.message.clone()),
                    Some(_) => self.failed.remove(&submission),
                };
                self.unexplained.extend((explains && evaluation.can_be_explained()).then_some(submission));
                let version = Some(running.problem.digest());
                self.finished.push(Finished { submission, version, evaluation: evaluation.into() });
            }
            Update::Graded(submission, event) => {
                let Some(running) = self.running.get_mut(&submission) else { return };
                running.has_started = true;
                if let Event::Tested { test, verdict } = event {
                    running.tested.insert(test, verdict);
                }
            }
            Update::Ran(account) => {
                self.busy.remove(&account);
                self.with_own_run.remove(&account);
            }
            Update::Explained(result) => {
                let (mut explained, found) = *result;
                self.is_explaining = false;
                let stored = ledger
                    .class()
                    .submissions
                    .get(&explained.submission)
                    .and_then(|own| own.evaluation.as_ref());
                // It may have been graded again meanwhile.
                let is_latest = stored
                    .is_some_and(|(_, score)| score.fingerprint == explained.evaluation.fingerprint())
                    && self.finished.iter().all(|other| other.submission != explained.submission);
                if is_latest {
                    found.add_to(Arc::make_mut(&mut explained.evaluation));
                    self.finished.push(explained);
                }
            }
        }
    }

    /// The results are kept until [`forget_results`](Self::forget_results), since the commit may fail.
    pub fn store_results(&self, ledger: &mut Transaction) -> Result<()> {
        self.finished
            .iter()
            .try_for_each(|own| store_evaluation(ledger, own.submission, own.version, own.evaluation.clone()))
    }

    pub fn forget_results(&mut self) {
        self.finished.clear();
    }
}

/// The number by which the scheduler takes students in turn.
fn turn_of(account: &str) -> u64 {
    u64::from_ne_bytes(*Digest::quick(&account).0.as_bytes().first_chunk().expect("a hash is longer"))
}
