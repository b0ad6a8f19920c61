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

use super::overhead::COST_OF_A_CALL;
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
    /// The bytes from the interactor that it had not read at the last sample.
    unread: u64,
    /// For how long it has been held up in writing to the interactor while it read none of those.
    flooding: Duration,
    started: Instant,
    sampled: Instant,
    /// As the kernel counts it.
    cpu_time: Millis,
    /// The same without the sandbox's overhead.
    pub time: Millis,
    /// How many system calls the supervisor has answered.
    pub calls: u32,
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
    pub refused_tasks: u32,
    /// The shared anonymous memory that it has asked for since it last had none.
    shared_memory: u64,
    /// An upper bound on its files, kept in the same way.
    pub files: u64,
    pub wrote_files: bool,
    pub sent_sigkill: bool,
    pub opened: Vec<OpenedName>,
    pub refused: Option<&'static str>,
}

impl<'a> Monitor<'a> {
    pub fn new(request: &'a Request, streams: [&'a File; 2], side: Option<Side<'a>>) -> Self {
        let now = Instant::now();
        Self {
            request,
            streams,
            side,
            activity: 0,
            unread: 0,
            flooding: Duration::ZERO,
            started: now,
            sampled: now,
            cpu_time: Millis(0),
            time: Millis(0),
            calls: 0,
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
            refused_tasks: 0,
            shared_memory: 0,
            files: 0,
            wrote_files: false,
            sent_sigkill: false,
            opened: Vec::new(),
            refused: None,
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

    /// Such memory counts in full from the start, since no process need show the pages that have been touched.
    pub fn share_memory(&mut self, worker: &Worker, bytes: u64) -> io::Result<()> {
        if self.shared_memory > 0 && !proc_stats::maps_shared_memory(&worker.members()) {
            self.shared_memory = 0;
        }
        self.shared_memory = self.shared_memory.saturating_add(bytes);
        self.memory = self.memory.max(Bytes(self.shared_memory));
        self.kill_for(worker, (self.memory > self.request.limits.memory).then_some(Limit::Memory))
    }

    pub fn record_cpu_time(&mut self, total: Millis) {
        let overhead = Millis::from(COST_OF_A_CALL.get().map_or(Duration::ZERO, |&cost| cost * self.calls));
        self.cpu_time = self.cpu_time.max(total);
        self.time =
            Millis(self.cpu_time.0.saturating_sub(overhead.min(self.request.limits.most_overhead()).0));
    }

    fn sample(&mut self, worker: &Worker) -> io::Result<Option<Limit>> {
        // A long gap means that the grader itself was held up or suspended, which is not the program's time.
        let elapsed = self.sampled.elapsed().min(TICK * 5);
        let sample = self.measure(worker);
        let computed = sample.time > self.cpu_time;
        self.record_cpu_time(sample.time);
        let unseen = self.shared_memory.saturating_sub(sample.shared);
        self.memory = self.memory.max(Bytes(sample.memory.0.saturating_add(unseen)));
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
            if !side.is_interactor {
                let unread = rustix::io::ioctl_fionread(side.stdin)?;
                if unread == 0 || unread < self.unread {
                    self.flooding = Duration::ZERO;
                } else if side.is_output_full()? {
                    self.flooding += elapsed;
                }
                self.unread = unread;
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
        } else if self.flooding > Duration::from(limits.idle_time()) {
            Some(Limit::Unread)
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
