//! Measures one run against its limits, and says how it ended.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rustix::process::Resource;

use super::proc_stats::{self, Sample};
use super::request::{Ending, Limit, Limits, OpenedName, Request};
use super::side::Side;
use super::wire::Order;
use super::worker::Worker;
use crate::base::fault::{Result, fault};
use crate::base::units::{Bytes, Millis};

/// How often a run is sampled. It bounds how far a program can overshoot a limit.
const TICK: Duration = Duration::from_millis(10);
/// Files and folders at one time, beyond those that the request placed.
pub const MOST_FILES: u64 = 2000;

/// What the supervisor knows of a run so far.
pub struct Monitor<'a> {
    pub request: &'a Request,
    streams: [&'a File; 2],
    side: Option<Side<'a>>,
    /// The conversation's activity at the last sample.
    activity: u64,
    started: Instant,
    sampled: Instant,
    pub time: Millis,
    pub memory: Bytes,
    idle: Duration,
    wall: Duration,
    /// Whether some sample found it waiting for the disk.
    pub stalled: bool,
    /// Since the last sample the program has waited for the supervisor, so it was not idle.
    pub served: bool,
    /// Why the order to kill was sent.
    pub killed: Option<Limit>,
    /// The run's processes.
    members: Vec<i32>,
    /// Every process of the run that has been seen.
    seen: HashSet<i32>,
    /// How many processes it has tried to start, the first included.
    pub processes: usize,
    /// An upper bound on its threads and processes: the last count, plus the attempts since.
    pub tasks: u64,
    /// An upper bound on its files, kept in the same way.
    pub files: u64,
    pub wrote_files: bool,
    pub sent_sigkill: bool,
    pub opened: Vec<OpenedName>,
}

impl<'a> Monitor<'a> {
    pub fn new(request: &'a Request, streams: [&'a File; 2], side: Option<Side<'a>>) -> Self {
        let now = Instant::now();
        Self {
            request,
            streams,
            side,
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

    /// How long it is until the next sample is due.
    pub fn until_next_sample(&self) -> Duration {
        TICK.saturating_sub(self.sampled.elapsed())
    }

    /// Takes a sample if one is due, and kills the run if it is past a limit.
    pub fn enforce_limits(&mut self, worker: &Worker) -> io::Result<()> {
        if self.sampled.elapsed() < TICK {
            return Ok(());
        }
        let exceeded = self.sample(worker)?;
        // Measuring thousands of files takes a while, which must neither be repeated at once nor count as idleness.
        self.sampled = Instant::now();
        self.kill_for(worker, exceeded)
    }

    /// Whether the other side of an interactive run has made this one pointless.
    pub fn is_aborted(&self) -> bool {
        self.side.is_some_and(|side| side.aborted.load(Ordering::SeqCst))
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
        let sample = self.measure(worker);
        let computed = sample.time > self.time;
        self.time = self.time.max(sample.time);
        self.memory = self.memory.max(sample.memory);
        self.stalled |= sample.stalled;
        self.wall += elapsed;
        let busy = std::mem::take(&mut self.served) || sample.runnable || sample.tasks == 0;
        if !busy {
            self.idle += elapsed;
        }
        if let Some(side) = self.side {
            let at_work = busy || computed || side.is_interactor && proc_stats::is_asleep(&self.members);
            let activity = side.activity.fetch_add(at_work.into(), Ordering::Relaxed) + u64::from(at_work);
            // When both sides wait, only the program counts as idle.
            if std::mem::replace(&mut self.activity, activity) != activity || side.is_interactor {
                self.idle = Duration::ZERO;
            }
        }
        Ok(self.space_exceeded(worker)?.or_else(|| self.time_exceeded()))
    }

    fn time_exceeded(&self) -> Option<Limit> {
        let limits = self.request.limits;
        let partner_time = match self.side {
            Some(side) => side.partner_time.times(if side.is_interactor { 25.0 } else { 2.0 }),
            None => Millis(0),
        };
        if self.time > limits.hopeless_time() {
            Some(Limit::Time)
        } else if self.idle > Duration::from(limits.idle_time()) {
            Some(Limit::Idle)
        } else if self.wall > Duration::from_millis(limits.wall_time().0 + partner_time.0)
            || self.is_aborted()
        {
            Some(Limit::Wall)
        } else {
            None
        }
    }

    pub fn measure(&mut self, worker: &Worker) -> Sample {
        // Looking through all of the machine's processes is most of a sample's cost.
        if self.seen.len() < self.processes {
            self.members = worker.members();
            self.seen.extend(&self.members);
        } else {
            self.members.retain(|&pid| worker.is_member(pid));
        }
        let sample = proc_stats::sample(&self.members, self.request.limits.memory);
        self.tasks = sample.tasks;
        sample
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
        let deleted = proc_stats::deleted_bytes(&self.members, rustix::fs::fstat(&worker.scratch.0)?.st_dev);
        let written =
            (usage.bytes + deleted).saturating_sub(placed.iter().map(|(_, file)| file.size()).sum());
        if is_too_much(written, limits)? {
            return Ok(Some(Limit::Output));
        }
        Ok((self.files >= MOST_FILES).then_some(Limit::Files))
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
            Some(libc::SIGKILL) if !self.sent_sigkill => {
                Err(fault!("sandbox-killed-from-outside", time = Millis::from(self.started.elapsed())))
            }
            Some(libc::SIGSEGV) if let Some(most) = stack() => {
                Err(fault!("sandbox-stack-capped", cap = Bytes(most)))
            }
            Some(signal) => Ok(Ending::Signalled(signal)),
        }
    }
}

/// Output that met the shell's own cap on files was cut short through no fault of the program.
fn is_too_much(written: u64, limits: Limits) -> io::Result<bool> {
    static CAP: LazyLock<Option<u64>> = LazyLock::new(|| rustix::process::getrlimit(Resource::Fsize).maximum);
    match *CAP {
        Some(cap) if (cap..=limits.output.0).contains(&written) => {
            Err(fault!("sandbox-output-capped", cap = Bytes(cap)).into())
        }
        _ => Ok(written > limits.output.0),
    }
}
