//! Watches one run against its limits, and says how it ended.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::Resource;

use super::census;
use super::conversation::Seat;
use super::wire::{Finished, Order, Reply};
use super::worker::Worker;
use super::{Ending, Limit, Limits, OpenedName, Request};
use crate::base::fault::{Fault, Result, english_fault};
use crate::base::units::{Bytes, Millis};

/// How often a run is sampled. It bounds how far a program can overshoot a limit.
const TICK: Duration = Duration::from_millis(10);
/// Files and folders at one time, beyond those that the request placed.
pub const MOST_FILES: u64 = 2000;

/// What the supervisor knows of a run so far.
pub struct Watch<'a> {
    pub request: &'a Request,
    streams: [&'a File; 2],
    seat: Option<Seat<'a>>,
    /// The conversation's activity at the last sample.
    activity: u64,
    started: Instant,
    sampled: Instant,
    pub time: Millis,
    pub memory: Bytes,
    idle: Duration,
    wall: Duration,
    pub stalled: bool,
    /// Since the last sample the program has waited for the supervisor, so it was not idle.
    served: bool,
    /// Why the order to kill was sent.
    pub killed: Option<Limit>,
    /// The run's processes.
    members: Vec<i32>,
    /// Every process that has been seen, and how many there can have been.
    seen: HashSet<i32>,
    pub processes: usize,
    /// Upper bounds: each is the last count, plus the attempts since.
    pub tasks: u64,
    pub files: u64,
    pub wrote_files: bool,
    pub sent_sigkill: bool,
    pub opened: Vec<OpenedName>,
}

impl<'a> Watch<'a> {
    pub fn new(request: &'a Request, streams: [&'a File; 2], seat: Option<Seat<'a>>) -> Self {
        let now = Instant::now();
        Self {
            request,
            streams,
            seat,
            activity: 0,
            started: now,
            sampled: now,
            time: Millis(0),
            memory: Bytes(0),
            idle: Duration::ZERO,
            wall: Duration::ZERO,
            stalled: false,
            served: false,
            killed: None,
            members: Vec::new(),
            seen: HashSet::new(),
            processes: 1,
            tasks: 1,
            files: 0,
            wrote_files: false,
            sent_sigkill: false,
            opened: Vec::new(),
        }
    }

    pub fn until_finished(&mut self, worker: &mut Worker) -> Result<Finished> {
        loop {
            let wait = Timespec::try_from(TICK.saturating_sub(self.sampled.elapsed())).unwrap_or_default();
            let mut watched = [
                PollFd::new(&worker.launcher.wire, PollFlags::IN),
                PollFd::new(&worker.listener, PollFlags::IN),
            ];
            rustix::io::retry_on_intr(|| rustix::event::poll(&mut watched, Some(&wait)))?;
            let [reported, called] = watched.map(|watched| watched.revents());
            if !reported.is_empty() {
                return worker.launcher.wire.receive::<Reply<Finished>>()?.0.map_err(Fault::new);
            }
            if called.contains(PollFlags::IN)
                && let Some(call) = worker.listener.receive()?
            {
                self.served = true;
                let answer = self.decide(worker, &call)?;
                worker.listener.answer(&call, answer)?;
            }
            if self.sampled.elapsed() >= TICK {
                let exceeded = self.sample(worker)?;
                // Measuring thousands of files takes a while, which must neither be repeated at once nor count as idleness.
                self.sampled = Instant::now();
                self.kill_for(worker, exceeded)?;
            }
        }
    }

    pub fn is_over(&self) -> bool {
        self.seat.is_some_and(|seat| seat.over.load(Ordering::SeqCst))
    }

    pub fn kill_for(&mut self, worker: &Worker, exceeded: Option<Limit>) -> io::Result<()> {
        if self.killed.is_none() && exceeded.is_some() {
            self.killed = exceeded;
            worker.launcher.wire.send(&Order::Kill, &[])?;
        }
        Ok(())
    }

    fn sample(&mut self, worker: &Worker) -> io::Result<Option<Limit>> {
        // A long gap means that the grader itself was held up or suspended, which is not the program's time.
        let elapsed = self.sampled.elapsed().min(TICK * 5);
        let census = self.census(worker);
        let computed = census.time > self.time;
        self.time = self.time.max(census.time);
        self.memory = self.memory.max(census.memory);
        self.stalled |= census.stalled;
        self.wall += elapsed;
        let busy = std::mem::take(&mut self.served) || census.runnable || census.tasks == 0;
        if !busy {
            self.idle += elapsed;
        }
        if let Some(seat) = self.seat {
            let at_work = busy || computed || seat.is_interactor && census::is_asleep(&self.members);
            let activity = seat.activity.fetch_add(at_work.into(), Ordering::Relaxed) + u64::from(at_work);
            // When both sides wait, it is the program that runs out of patience.
            if std::mem::replace(&mut self.activity, activity) != activity || seat.is_interactor {
                self.idle = Duration::ZERO;
            }
        }
        let partners_time = self
            .seat
            .map_or(Millis(0), |seat| seat.partners_time.times(if seat.is_interactor { 25.0 } else { 2.0 }));
        let limits = self.request.limits;
        Ok(self.space_exceeded(worker)?.or_else(|| {
            let times = [
                (self.time > limits.hopeless_time(), Limit::Time),
                (self.idle > Duration::from(limits.idle_time()), Limit::Idle),
                (
                    self.wall > Duration::from_millis(limits.wall_time().0 + partners_time.0)
                        || self.is_over(),
                    Limit::Wall,
                ),
            ];
            times.into_iter().find(|(exceeded, _)| *exceeded).map(|(_, limit)| limit)
        }))
    }

    pub fn census(&mut self, worker: &Worker) -> census::Census {
        // Looking through all of the machine's processes is most of a sample's cost.
        if self.seen.len() < self.processes {
            self.members = worker.members();
            self.seen.extend(&self.members);
        } else {
            self.members.retain(|&pid| worker.is_member(pid));
        }
        let census = census::take(&self.members, self.request.limits.memory);
        self.tasks = census.tasks;
        census
    }

    pub fn space_exceeded(&mut self, worker: &Worker) -> io::Result<Option<Limit>> {
        let limits = self.request.limits;
        if self.memory > limits.memory {
            return Ok(Some(Limit::Memory));
        }
        for stream in self.streams {
            if is_too_much(stream.metadata()?.len(), limits)? {
                return Ok(Some(Limit::Output));
            }
        }
        if !self.wrote_files {
            return Ok(None);
        }
        let placed = &self.request.files;
        let usage = worker.scratch.usage()?;
        self.files = usage.entries.saturating_sub(placed.len() as u64);
        let deleted = census::deleted_bytes(&self.members, rustix::fs::fstat(&worker.scratch.0)?.st_dev);
        let written =
            (usage.bytes + deleted).saturating_sub(placed.iter().map(|(_, file)| file.size()).sum());
        Ok(match () {
            () if is_too_much(written, limits)? => Some(Limit::Output),
            () if self.files >= MOST_FILES => Some(Limit::Files),
            () => None,
        })
    }

    pub fn ending(&mut self, worker: &Worker, status: ExitStatus) -> Result<Ending> {
        self.members.clear();
        let limits = self.request.limits;
        let late = (self.time > limits.time).then_some(Limit::Time);
        if let Some(limit) = self.killed.or(self.space_exceeded(worker)?).or(late) {
            return Ok(Ending::Exceeded(limit));
        }
        let stack =
            || rustix::process::getrlimit(Resource::Stack).maximum.filter(|&most| most < limits.memory.0);
        match status.signal() {
            None => Ok(Ending::Exited(status.code().unwrap_or_default())),
            Some(libc::SIGKILL) if !self.sent_sigkill => Err(english_fault!(
                "the program was killed from outside after {}; the machine may be short of memory, so try a lower -j",
                Millis::from(self.started.elapsed())
            )),
            Some(libc::SIGSEGV) if let Some(most) = stack() => Err(english_fault!(
                "the program crashed, but its stack was capped at {}; grade from a shell without `ulimit -s`",
                Bytes(most)
            )),
            Some(signal) => Ok(Ending::Signalled(signal)),
        }
    }
}

/// Output that met the shell's own cap on files was cut short through no fault of the program.
fn is_too_much(written: u64, limits: Limits) -> io::Result<bool> {
    static CAP: LazyLock<Option<u64>> = LazyLock::new(|| rustix::process::getrlimit(Resource::Fsize).maximum);
    match *CAP {
        Some(cap) if (cap..=limits.output.0).contains(&written) => Err(io::Error::other(format!(
            "the program's output was capped at {}; grade from a shell without `ulimit -f`",
            Bytes(cap)
        ))),
        _ => Ok(written > limits.output.0),
    }
}
