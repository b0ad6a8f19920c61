//! The thread that owns the room: it takes requests in batches, and says whose pages they have changed.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, RwLock};
use std::time::{Duration, Instant};

use super::backlog::{Backlog, Update};
use super::clock::Phase;
use super::overview;
use super::problems::{Loader, Problems, Sources};
use super::refusal::Refusal;
use super::scoreboard::{self, Board};
use super::state::Room;
use super::uploads::{self, Upload};
use crate::base::fault::{Fault, Result, fault};
use crate::base::message::Message;
use crate::base::notice::{Notice, Notify};
use crate::course::batches::{Batch, write_batches};
use crate::course::ledger::{Entry, Ledger, Receipt, RoomEntry, SubmissionId};
use crate::grading::{Event, Runner, Scheduler};
use crate::workspace::Feedback;

/// How often it looks at the clock, and at what other commands have added to the ledger.
const TICK: Duration = Duration::from_millis(250);
/// The least time between two changes of the students' scoreboard, each of which every open one loads.
const BOARD_PAUSE: Duration = Duration::from_secs(1);
/// How long it waits before it tries again to enter problems that could not be stored.
const ENTERING_PAUSE: Duration = Duration::from_secs(3);

/// Whose pages have changed. The teacher's always have.
#[derive(PartialEq, Eq, Hash)]
pub enum Audience {
    Teacher,
    Student(String),
    Scoreboard,
    Everyone,
}

pub struct Services {
    pub runner: Runner,
    pub scheduler: Arc<Scheduler>,
    /// Writes every report that is out of date.
    pub write_reports: fn(&mut Ledger) -> Result<()>,
    pub tell: Box<dyn Fn(Audience) + Send>,
    pub notify: Notify,
}

type Reply = Box<dyn FnOnce(Result<Receipt, Refusal>) + Send>;

enum Request {
    Upload(Upload, Reply),
    Update(Update),
    /// With whether the teacher asked for it.
    Loaded(Result<Arc<Problems>>, bool),
    Call(Box<dyn FnOnce(&mut Room) + Send>),
    Settle(Box<dyn FnOnce() + Send>),
}

/// What is asked for so often that it is kept where any thread can read it.
#[derive(Default)]
struct Published {
    /// The hash of the password of each account that is not disabled.
    hashes: RwLock<Arc<HashMap<String, String>>>,
    board: RwLock<Option<Arc<Board>>>,
}

#[derive(Clone)]
pub struct Handle {
    requests: Sender<Request>,
    published: Arc<Published>,
}

struct Service {
    room: Room,
    published: Arc<Published>,
    batches: Sender<Batch>,
    tell: Box<dyn Fn(Audience) + Send>,
    notify: Notify,
    /// Who has yet to be told.
    audiences: HashSet<Audience>,
    entries_seen: usize,
    last_tick: Instant,
    /// When the scoreboard was last worked out, and whether anything has changed since.
    board: (Instant, bool),
    /// The phases, the freeze and the release as they were last told.
    clock: Option<(Phase, Phase, bool, bool)>,
    notices: Vec<Message>,
    are_reports_stale: bool,
    /// When and why the problems in force could not be entered into the ledger.
    unentered: Option<(Instant, Fault)>,
}

/// Prepares the problems, and starts the room's threads. They run until the process ends.
pub fn start(ledger: Ledger, round: Option<&str>, sources: Sources, services: Services) -> Result<Handle> {
    let Services { runner, scheduler, write_reports, tell, notify } = services;
    let folder = ledger.folder().map(Path::to_owned).expect("a served ledger is on disk");
    runner.sandbox.keep_private(&folder);
    let loader = Loader::new(sources, &runner, scheduler.clone())?;
    let ((requests, incoming), (reload, asked), (batches, due)) = (channel(), channel(), channel());
    let handle = Handle { requests, published: Arc::default() };

    let reporter = handle.clone();
    let class = ledger.class();
    let round =
        round.map(String::from).or(class.latest_round().map(|latest| class.rounds[latest].name.clone()));
    let mut room = Room {
        ledger,
        round: String::new(),
        problems: loader.latest.clone(),
        columns: Vec::new(),
        members: HashMap::new(),
        backlog: Backlog::new(scheduler, Arc::new(move |update| reporter.send(Request::Update(update)))),
        reload,
        settings_fault: None,
        storage_fault: None,
    };
    room.enter_problems(round.as_deref(), false)?
        .into_iter()
        .for_each(|warning| notify(Notice::Warning(warning)));
    let mut service = Service {
        entries_seen: room.ledger.entries().len(),
        room,
        published: handle.published.clone(),
        batches,
        tell,
        notify,
        audiences: HashSet::new(),
        last_tick: Instant::now(),
        board: (Instant::now(), true),
        clock: None,
        notices: Vec::new(),
        are_reports_stale: true,
        unentered: None,
    };
    service.publish_accounts();
    service.follow_clock();

    let reporter = handle.clone();
    spawn(move || {
        loader.watch(&asked, |problems, is_asked| reporter.send(Request::Loaded(problems, is_asked)))
    })?;
    spawn(move || write_batches(&folder, write_reports, due, notify))?;
    spawn(move || service.run(&incoming))?;
    Ok(handle)
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<()> {
    let thread = std::thread::Builder::new().spawn(move || {
        // A server that has lost one of these threads would take uploads that it never grades.
        if catch_unwind(AssertUnwindSafe(work)).is_err() {
            std::process::abort();
        }
    });
    thread.map(drop).map_err(|cause| fault!("cannot-start-jobs", cause))
}

impl Handle {
    fn send(&self, request: Request) {
        self.requests.send(request).expect("the room's thread runs until the process ends");
    }

    /// Runs `call` on the room's thread, which must not be kept long.
    pub fn call(&self, call: impl FnOnce(&mut Room) + Send + 'static) {
        self.send(Request::Call(Box::new(call)));
    }

    /// `reply` gets a receipt only once the upload is on the disk.
    pub fn upload(&self, upload: Upload, reply: impl FnOnce(Result<Receipt, Refusal>) + Send + 'static) {
        self.send(Request::Upload(upload, Box::new(reply)));
    }

    /// The hash of the password of each account that may sign in.
    pub fn hashes(&self) -> Arc<HashMap<String, String>> {
        self.published.hashes.read().unwrap().clone()
    }

    /// The scoreboard, while students may see it.
    pub fn students_board(&self) -> Option<Arc<Board>> {
        self.published.board.read().unwrap().clone()
    }

    /// Calls `done` once all earlier requests, and all that other commands have stored, have taken effect.
    pub fn settle(&self, done: impl FnOnce() + Send + 'static) {
        self.send(Request::Settle(Box::new(done)));
    }
}

impl Service {
    fn run(mut self, incoming: &Receiver<Request>) {
        loop {
            let first = incoming.recv_timeout(TICK.saturating_sub(self.last_tick.elapsed())).ok();
            let (mut uploads, mut replies, mut calls, mut settled) =
                (Vec::new(), Vec::new(), Vec::new(), Vec::new());
            for request in first.into_iter().chain(incoming.try_iter()).collect::<Vec<_>>() {
                match request {
                    Request::Upload(upload, reply) => {
                        uploads.push(upload);
                        replies.push(reply);
                    }
                    Request::Update(update) => self.update(update),
                    Request::Loaded(problems, is_asked) => self.use_problems(problems, is_asked),
                    Request::Call(call) => calls.push(call),
                    Request::Settle(done) => settled.push(done),
                }
            }
            let is_tick = self.last_tick.elapsed() >= TICK;
            // After a failure, results wait for the next tick, so that a full disk is not tried at every request.
            if !uploads.is_empty()
                || self.room.backlog.has_results() && (is_tick || self.room.storage_fault.is_none())
            {
                self.store(&uploads, replies);
            }
            if (is_tick || !settled.is_empty())
                && let Err(fault) = self.room.ledger.refresh()
            {
                self.room.storage_fault = Some(fault);
            }
            self.follow_ledger();
            for call in calls {
                call(&mut self.room);
                self.follow_ledger();
            }
            self.room.backlog.dispatch(&self.room.ledger, &self.room.problems);
            self.follow_clock();
            if is_tick {
                self.tick();
            }
            settled.into_iter().for_each(|done| done());
            self.audiences.drain().for_each(&self.tell);
        }
    }

    fn update(&mut self, update: Update) {
        if let Update::Graded(submission, event) = &update {
            let (room, id) = (&self.room, *submission);
            // That a secret test has run is itself more than a student may know.
            let is_told = match (event, room.problem_of(id), room.backlog.running.get(&id)) {
                (Event::Tested { test, .. }, Some(problem), Some(running)) => {
                    room.disclosure(problem).name_of_test(&running.problem, *test).is_some()
                }
                (event, ..) => matches!(event, Event::Compiled),
            };
            self.audiences.insert(Audience::Teacher);
            if is_told && room.ledger.class().submissions.get(&id).is_some_and(|own| own.share().is_none()) {
                self.audiences.insert(self.owner_of(id));
            }
        }
        let explains = self.room.problems.rules.feedback == Feedback::Practice;
        self.room.backlog.update(&self.room.ledger, update, explains);
    }

    fn use_problems(&mut self, problems: Result<Arc<Problems>>, is_asked: bool) {
        self.room.settings_fault = problems.as_ref().err().cloned();
        if let Ok(problems) = problems {
            self.room.problems = problems;
            self.enter_problems(is_asked);
            // The rules may have changed, and with them who sees the scoreboard.
            self.clock = None;
        }
    }

    fn enter_problems(&mut self, regrades_all: bool) {
        let round = self.room.round.clone();
        let earlier = self.unentered.take().map(|(_, fault)| fault);
        self.room.settings_fault.take_if(|fault| Some(&*fault) == earlier.as_ref());
        match self.room.enter_problems(Some(&round), regrades_all) {
            Ok(warnings) => {
                warnings.into_iter().for_each(|warning| (self.notify)(Notice::Warning(warning)));
                (self.clock, self.are_reports_stale) = (None, true);
            }
            Err(fault) => {
                self.room.settings_fault.get_or_insert(fault.clone());
                self.unentered = Some((Instant::now(), fault));
            }
        }
    }

    fn store(&mut self, uploads: &[Upload], replies: Vec<Reply>) {
        let stored = uploads::store(&mut self.room, uploads);
        self.room.storage_fault = stored.as_ref().err().cloned();
        let answers = stored.unwrap_or_else(|fault| vec![Err(fault.into()); uploads.len()]);
        replies.into_iter().zip(answers).for_each(|(reply, answer)| reply(answer));
        self.room.ledger.forget_attachments();
    }

    fn owner_of(&self, submission: SubmissionId) -> Audience {
        let receipt = self.room.ledger.class().room.receipt_for(submission);
        receipt.map_or(Audience::Teacher, |receipt| Audience::Student(receipt.account.clone()))
    }

    /// Acts on the entries that are new, whether this process added them or another did.
    fn follow_ledger(&mut self) {
        let (entries, class) = (self.room.ledger.entries(), self.room.ledger.class());
        let (mut have_members_changed, mut is_undone) = (false, false);
        for recorded in &entries[self.entries_seen..] {
            let entry = &recorded.entry;
            let audience = match entry {
                Entry::Submission { .. } => self.owner_of(SubmissionId(recorded.id)),
                Entry::Evaluation { submission, .. } => self.owner_of(*submission),
                Entry::Appeal { student, .. } => {
                    let owner = self.room.members.iter().find(|(_, member)| member.student == Some(*student));
                    owner.map_or(Audience::Teacher, |(account, _)| Audience::Student(account.clone()))
                }
                Entry::Room(RoomEntry::Answer { question, .. }) => {
                    let asker =
                        self.room.records().and_then(|records| records.posts.get(question)?.account.clone());
                    asker.map_or(Audience::Teacher, Audience::Student)
                }
                Entry::Room(
                    RoomEntry::Password { account, .. }
                    | RoomEntry::Disabled { account, .. }
                    | RoomEntry::ExtraTime { account, .. }
                    | RoomEntry::Post { account: Some(account), .. },
                ) => Audience::Student(account.clone()),
                Entry::Room(RoomEntry::Clock { .. } | RoomEntry::Post { .. }) => Audience::Everyone,
                _ => Audience::Teacher,
            };
            self.audiences.insert(audience);
            have_members_changed |= match entry {
                // A row that an upload has made is known already.
                Entry::Student { label, .. } => self
                    .room
                    .members
                    .get(label)
                    .is_none_or(|member| member.student != class.students_by_label.get(label).copied()),
                Entry::Room(own) => matches!(own, RoomEntry::Password { .. } | RoomEntry::Disabled { .. }),
                Entry::ClassList(_)
                | Entry::Renamed { .. }
                | Entry::Merge { .. }
                | Entry::Drop(_)
                | Entry::Undo(_) => true,
                _ => false,
            };
            is_undone |= matches!(entry, Entry::Undo(_));
            self.are_reports_stale |=
                matches!(entry, Entry::Submission { .. } | Entry::Evaluation { .. } | Entry::Appeal { .. });
            self.board.1 = true;
        }
        self.entries_seen = entries.len();
        if is_undone {
            self.enter_problems(false);
        }
        if have_members_changed {
            self.publish_accounts();
        }
    }

    fn publish_accounts(&mut self) {
        self.room.find_members();
        let enabled =
            self.room.ledger.class().room.accounts.iter().filter(|(id, _)| !self.room.is_disabled(id));
        *self.published.hashes.write().unwrap() =
            Arc::new(enabled.map(|(id, own)| (id.clone(), own.hash.clone())).collect());
    }

    fn follow_clock(&mut self) {
        let clock = self.room.clock();
        let state =
            Some((clock.phase(0), clock.last_phase(), clock.frozen_since().is_some(), clock.is_released()));
        if std::mem::replace(&mut self.clock, state) != state {
            self.audiences.insert(Audience::Everyone);
            self.publish_board();
        }
    }

    /// Students hear of the scoreboard only when what they may see of it changes.
    fn publish_board(&mut self) {
        self.board = (Instant::now(), false);
        let board = scoreboard::for_students(&self.room).map(Arc::new);
        let mut published = self.published.board.write().unwrap();
        if *published != board {
            *published = board;
            self.audiences.insert(Audience::Scoreboard);
        }
    }

    fn tick(&mut self) {
        self.last_tick = Instant::now();
        if self.unentered.as_ref().is_some_and(|(tried, _)| tried.elapsed() >= ENTERING_PAUSE) {
            self.enter_problems(false);
        }
        if self.board.1 && self.board.0.elapsed() >= BOARD_PAUSE {
            self.publish_board();
        }
        let notices = overview::notices(&self.room);
        if notices != self.notices {
            notices
                .iter()
                .filter(|new| !self.notices.contains(new))
                .for_each(|new| (self.notify)(Notice::Warning(new.clone())));
            self.notices = notices;
            self.audiences.insert(Audience::Teacher);
        }
        // Writing reports would take a core from the students who wait.
        if self.room.backlog.is_idle() && std::mem::take(&mut self.are_reports_stale) {
            let _ = self.batches.send(Batch::default());
        }
    }
}
