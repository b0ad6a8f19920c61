//! Feeds jobs to a fixed number of slots, each of which compiles one program or runs one test at a time.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::JoinHandle;

use rayon::prelude::*;

use super::evaluation::Evaluation;
use super::job::{Job, Started, Testable};
use super::queue::{JobId, Priority, Queue};
use super::runner::{Progress, Runner, Stage};
use super::test_order::TestOrder;
use crate::base::fault::{Result, fault};
use crate::base::units::Millis;
use crate::base::verdict::Verdict;
use crate::toolchain::Program;

/// After so much CPU time, a live job lets those that wait go first.
const LONG: Millis = Millis::seconds(1);

/// What happens to a job. Its last event is `Finished` or `Cancelled`.
pub enum Event {
    Queued {
        tests: usize,
    },
    Compiled,
    /// So many of its tests have run, or will not.
    TestsDone {
        count: usize,
    },
    /// The test with this index has run, and others are left. Only the evaluation is final.
    Tested {
        test: usize,
        verdict: Verdict,
    },
    Finished(Box<Evaluation>),
    Cancelled,
}

/// Hears a job's events, on the scheduler's threads.
pub type Listener = Arc<dyn Fn(JobId, Event) + Send + Sync>;

/// Other machines, which get each job that is not put first before this one does.
pub trait RemoteSlots: Send {
    /// Calls `finished` with the index of each job that it could grade. The others are then graded here.
    fn grade(&self, runner: &Runner, jobs: &[Job], finished: &(dyn Fn(usize, Evaluation) + Sync));
}

pub struct Scheduler {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
    has_remote_slots: bool,
}

struct Shared {
    state: Mutex<State>,
    /// Signals that there may be a step to take.
    changed: Condvar,
    next_id: AtomicU64,
}

struct State {
    waiting: Queue<Step>,
    /// The jobs that a slot is compiling or testing.
    active: BTreeMap<JobId, Active>,
    /// The jobs that wait for, or are with, the remote slots.
    remote: BTreeMap<JobId, Arc<Accepted>>,
    /// The job that is compiling while the precompiled header may be missing, and so builds it.
    header_builder: Option<JobId>,
    free_slots: usize,
    is_closing: bool,
}

/// A job with what it was submitted with.
struct Accepted {
    id: JobId,
    job: Job,
    priority: Priority,
    runner: Arc<Runner>,
    listener: Listener,
}

struct Waiting {
    accepted: Arc<Accepted>,
    program: Result<Program>,
}

struct Active {
    accepted: Arc<Accepted>,
    priority: Priority,
    /// `None` while it compiles.
    testing: Option<(Arc<Testable>, TestOrder)>,
    tests_done: usize,
    /// The CPU time of its tests so far.
    spent: Millis,
}

enum Step {
    Start(Box<Waiting>),
    Test(Arc<Accepted>, Arc<Testable>, usize),
    Other(Box<dyn FnOnce() + Send>),
}

/// A listener that moves the runner's progress bar, and sends each evaluation to the receiver.
pub fn results_channel(runner: &Arc<Runner>) -> (Listener, Receiver<(JobId, Evaluation)>) {
    let (runner, (sender, receiver)) = (runner.clone(), channel());
    let listener = move |id, event| match event {
        Event::Queued { tests } => {
            (runner.progress)(Progress::Planned { stage: Stage::Grading, steps: tests })
        }
        Event::TestsDone { count } => (runner.progress)(Progress::Done { steps: count }),
        // The receiver is gone only if its command has already failed.
        Event::Finished(evaluation) => drop(sender.send((id, *evaluation))),
        Event::Compiled | Event::Tested { .. } | Event::Cancelled => {}
    };
    (Arc::new(listener), receiver)
}

impl Scheduler {
    pub fn new(slots: usize, remote: Option<Box<dyn RemoteSlots>>) -> Result<Self> {
        let (active, remote_jobs) = Default::default();
        let state = State {
            waiting: Queue::new(),
            active,
            remote: remote_jobs,
            header_builder: None,
            free_slots: slots,
            is_closing: false,
        };
        let shared = Arc::new(Shared { state: state.into(), changed: Condvar::new(), next_id: 0.into() });
        let mut scheduler = Self { shared, threads: Vec::new(), has_remote_slots: remote.is_some() };
        for _ in 0..slots {
            scheduler.spawn(Shared::work_in_slot)?;
        }
        if let Some(remote) = remote {
            scheduler.spawn(move |shared| shared.feed_remote_slots(&*remote))?;
        }
        Ok(scheduler)
    }

    fn spawn(&mut self, work: impl FnOnce(&Shared) + Send + 'static) -> Result<()> {
        let shared = self.shared.clone();
        let thread = std::thread::Builder::new().spawn(move || {
            // After a bug in one slot its job would never finish, and whoever waits for it would hang.
            if catch_unwind(AssertUnwindSafe(|| work(&shared))).is_err() {
                std::process::abort();
            }
        });
        self.threads.push(thread.map_err(|cause| fault!("cannot-start-jobs", cause))?);
        Ok(())
    }

    /// Queues jobs, and returns their ids in the same order.
    pub fn submit(
        &self,
        runner: &Arc<Runner>,
        jobs: Vec<Job>,
        priority: Priority,
        listener: &Listener,
    ) -> Vec<JobId> {
        let accept = |job: Job| {
            let id = self.new_id();
            listener(id, Event::Queued { tests: job.problem.tests.len() });
            Arc::new(Accepted { id, job, priority, runner: runner.clone(), listener: listener.clone() })
        };
        let accepted: Vec<_> = jobs.into_iter().map(accept).collect();
        let ids = accepted.iter().map(|accepted| accepted.id).collect();
        if self.has_remote_slots && priority != Priority::First {
            self.shared.lock().remote.extend(accepted.into_iter().map(|accepted| (accepted.id, accepted)));
            self.shared.changed.notify_all();
        } else {
            let waiting = Waiting::all(accepted);
            self.shared.lock().enqueue(waiting);
            self.shared.changed.notify_all();
        }
        ids
    }

    /// Has a slot of this machine do work that is no grading, in this student's turn.
    pub fn run_in_slot(&self, student: u64, priority: Priority, work: impl FnOnce() + Send + 'static) {
        self.shared.lock().waiting.push(self.new_id(), priority, student, false, Step::Other(Box::new(work)));
        self.shared.changed.notify_all();
    }

    fn new_id(&self) -> JobId {
        JobId(self.shared.next_id.fetch_add(1, Ordering::Relaxed))
    }

    /// Grades jobs, and returns their evaluations in the same order.
    pub fn grade_all(&self, runner: &Arc<Runner>, jobs: Vec<Job>) -> Vec<Evaluation> {
        let (listener, results) = results_channel(runner);
        let count = self.submit(runner, jobs, Priority::Normal, &listener).len();
        results.iter().take(count).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// Gives a job the first priority, unless it has finished or is with the remote slots.
    pub fn put_first(&self, id: JobId) {
        let mut state = self.shared.lock();
        match state.active.get_mut(&id) {
            Some(active) => active.priority = active.priority.min(Priority::First),
            None => state.waiting.put_first(id),
        }
    }

    /// Ends a job that has not finished. A step of it that is under way runs to its end, and is then ignored.
    pub fn cancel(&self, id: JobId) {
        let mut state = self.shared.lock();
        let waiting = match state.waiting.remove(id) {
            Some(Step::Start(waiting)) => Some(waiting.accepted),
            _ => state.remote.remove(&id),
        };
        let active = state.active.remove(&id).map(|active| (active.accepted, active.tests_done));
        drop(state);
        if let Some((accepted, tests_done)) = active.or(waiting.map(|accepted| (accepted, 0))) {
            accepted.end(tests_done, Event::Cancelled);
        }
    }
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        self.shared.lock().is_closing = true;
        self.shared.changed.notify_all();
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

impl Accepted {
    fn tell(&self, event: Event) {
        (self.listener)(self.id, event);
    }

    fn end(&self, tests_done: usize, event: Event) {
        self.tell(Event::TestsDone { count: self.job.problem.tests.len() - tests_done });
        self.tell(event);
    }
}

impl Waiting {
    /// Reads the programs, each with whether it will use the precompiled header. All are announced before any
    /// compiles, because their number decides whether building the header pays.
    fn all(accepted: Vec<Arc<Accepted>>) -> Vec<(Self, bool)> {
        let read = |accepted: Arc<Accepted>| {
            let (program, toolchains) = (accepted.job.program(&accepted.runner), &accepted.runner.toolchains);
            let uses_header = program.as_ref().is_ok_and(|program| toolchains.announce(program, 1));
            (Self { accepted, program }, uses_header)
        };
        accepted.into_par_iter().map(read).collect()
    }
}

impl State {
    fn enqueue(&mut self, waiting: Vec<(Waiting, bool)>) {
        let builder =
            waiting.iter().find(|(_, uses_header)| *uses_header).map(|(first, _)| first.accepted.id);
        for (job, uses_header) in waiting {
            let Accepted { id, priority, job: Job { student, .. }, .. } = *job.accepted;
            self.waiting.push(id, priority, student, uses_header, Step::Start(job.into()));
        }
        // The sooner the header is built, the more programs gain from it.
        if let Some(builder) = builder {
            self.waiting.put_first(builder);
        }
    }

    /// Among jobs of one priority, a slot goes on with a job that has no other slot, else starts a new one, and only
    /// then helps with another slot's tests. Tests that run side by side may turn out to have been needless.
    fn next_step(&mut self) -> Option<Step> {
        let is_last_slot = self.free_slots == 1;
        let ready =
            self.active.values_mut().filter_map(|Active { accepted, priority, testing, spent, .. }| {
                let (testable, order) = testing.as_mut()?;
                order.peek()?;
                if *priority == Priority::Live && order.running() > 0 && is_last_slot {
                    return None;
                }
                let is_long = *priority == Priority::Live && *spent > LONG;
                Some(((*priority, is_long, order.running() > 0), accepted, testable, order))
            });
        let next_waiting = self.waiting.best_priority();
        if let Some((rank, accepted, testable, order)) = ready.min_by_key(|(rank, ..)| *rank)
            && next_waiting.is_none_or(|priority| rank <= (priority, false, false))
        {
            return Some(Step::Test(accepted.clone(), testable.clone(), order.take()?));
        }
        let (id, priority, uses_header, step) = self.waiting.pop(self.header_builder.is_some())?;
        if uses_header {
            self.header_builder.get_or_insert(id);
        }
        if let Step::Start(waiting) = &step {
            self.active.insert(
                id,
                Active {
                    accepted: waiting.accepted.clone(),
                    priority,
                    testing: None,
                    tests_done: 0,
                    spent: Millis(0),
                },
            );
        }
        Some(step)
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("a slot that panics ends the process")
    }

    /// Waits until `find` finds something. `None` means that the scheduler is closing.
    fn wait_for<T>(&self, find: impl Fn(&mut State) -> Option<T>) -> Option<T> {
        let mut state = self.lock();
        while !state.is_closing {
            if let Some(found) = find(&mut state) {
                return Some(found);
            }
            state = self.changed.wait(state).expect("a slot that panics ends the process");
        }
        None
    }

    fn work_in_slot(&self) {
        let take_step = |state: &mut State| {
            let step = state.next_step()?;
            state.free_slots -= 1;
            Some(step)
        };
        while let Some(step) = self.wait_for(take_step) {
            match step {
                Step::Start(waiting) => self.start(*waiting),
                Step::Test(accepted, testable, test) => self.run_test(&accepted, &testable, test),
                Step::Other(work) => work(),
            }
            self.lock().free_slots += 1;
        }
    }

    fn start(&self, Waiting { accepted, program }: Waiting) {
        let started = accepted.job.start(&accepted.runner, program);
        if matches!(started, Started::Testing(..)) {
            accepted.tell(Event::Compiled);
        }
        let mut state = self.lock();
        state.header_builder.take_if(|builder| *builder == accepted.id);
        let Some(active) = state.active.get_mut(&accepted.id) else { return };
        match started {
            Started::Testing(testable, order) => {
                active.testing = Some((testable.into(), order));
                self.changed.notify_all();
            }
            Started::Finished(evaluation) => {
                state.active.remove(&accepted.id);
                drop(state);
                accepted.end(0, Event::Finished(evaluation.into()));
            }
        }
    }

    fn run_test(&self, accepted: &Accepted, testable: &Testable, test: usize) {
        let outcome = accepted.job.run_test(&accepted.runner, testable, test);
        let mut state = self.lock();
        let Some(Active { testing: Some((_, order)), tests_done, spent, .. }) =
            state.active.get_mut(&accepted.id)
        else {
            return;
        };
        let had_no_test_ready = order.peek().is_none();
        let verdict = outcome.verdict;
        spent.0 += outcome.time.0;
        order.record(test, outcome);
        if !order.is_done() {
            *tests_done += 1;
            // Told under the lock, so that it cannot come after another slot has finished the job.
            accepted.tell(Event::TestsDone { count: 1 });
            accepted.tell(Event::Tested { test, verdict });
            if had_no_test_ready {
                self.changed.notify_all();
            }
        } else if let Some(Active { testing: Some((_, order)), tests_done, .. }) =
            state.active.remove(&accepted.id)
        {
            drop(state);
            let evaluation = accepted.job.finish(&accepted.runner, testable, order);
            accepted.end(tests_done, Event::Finished(evaluation.into()));
        }
    }

    fn feed_remote_slots(&self, remote: &dyn RemoteSlots) {
        let all_waiting = |state: &mut State| {
            let first = state.remote.values().map(|accepted| accepted.priority).min();
            let jobs: Vec<_> =
                state.remote.values().filter(|accepted| Some(accepted.priority) == first).cloned().collect();
            (!jobs.is_empty()).then_some(jobs)
        };
        while let Some(batch) = self.wait_for(all_waiting) {
            // A job that has been cancelled meanwhile is no longer there to be claimed.
            let claim = |accepted: &Accepted| self.lock().remote.remove(&accepted.id);
            let jobs: Vec<_> = batch.iter().map(|accepted| accepted.job.clone()).collect();
            remote.grade(&batch[0].runner, &jobs, &|index, evaluation| {
                if let Some(accepted) = claim(&batch[index]) {
                    accepted.end(0, Event::Finished(evaluation.into()));
                }
            });
            let left = Waiting::all(batch.iter().filter_map(|accepted| claim(accepted)).collect());
            self.lock().enqueue(left);
            self.changed.notify_all();
        }
    }
}
