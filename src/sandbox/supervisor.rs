//! The supervisor's side of one run: prepare it, watch it against its limits, and gather the outcome.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::MemfdFlags;
use rustix::process::Resource;

use super::calls::{self, Intent};
use super::census;
use super::listener::{Answer, Call};
use super::request::same_name;
use super::wire::{Finished, Order, Reply, Start};
use super::worker::Worker;
use super::{Ending, Executable, Limit, OpenedName, Outcome, Request};
use crate::blob::Opened;
use crate::fault::{Fault, Result, fault};
use crate::units::{Bytes, Millis};

/// How often a run is sampled. It bounds how far a program can overshoot a limit.
const TICK: Duration = Duration::from_millis(10);
/// Processes and threads at one time.
const MOST_TASKS: u64 = 128;
/// Files and folders at one time, beyond those that the request placed.
const MOST_FILES: u64 = 512;
const MOST_NAMES: usize = 8;

pub fn run(worker: &mut Worker, request: &Request) -> Result<Outcome> {
    let [mut stdin, stdout, stderr] = [stream("stdin")?, stream("stdout")?, stream("stderr")?];
    if let Some(input) = &request.stdin {
        input.copy_to(&stdin)?;
        stdin.rewind()?;
    }
    for (name, contents) in &request.files {
        worker.scratch.place(name, contents)?;
    }
    start(worker, request, [&stdin, &stdout, &stderr])?;

    let mut watch = Watch::new(request, [&stdout, &stderr]);
    let finished = watch.until_finished(worker)?;
    watch.time = watch.time.max(Millis(finished.cpu_micros / 1000));
    watch.memory = watch.memory.max(Bytes(finished.peak_kib * 1024));
    let ending = watch.ending(worker, ExitStatus::from_raw(finished.wait_status))?;
    let in_doubt = match ending {
        Ending::Exceeded(Limit::Time) => watch.time <= request.limits.hopeless_time(),
        Ending::Exceeded(Limit::Idle) => watch.stalled,
        ending => ending == Ending::Exceeded(Limit::Wall),
    };
    let Watch { time, memory, opened, wrote_files, .. } = watch;
    let untouched = request.files.is_empty() && !wrote_files;
    let files = if untouched { Vec::new() } else { worker.scratch.empty(&request.collect)? };
    Ok(Outcome {
        ending,
        in_doubt,
        time,
        memory,
        stdout,
        stderr,
        files,
        opened,
        read_stdin: stdin.stream_position()? > 0,
        home: worker.ready.home.clone(),
    })
}

/// Streams are private copies in memory, so that a program holds no descriptor of a real file.
fn stream(name: &str) -> io::Result<File> {
    Ok(rustix::fs::memfd_create(name, MemfdFlags::CLOEXEC)?.into())
}

fn start(worker: &Worker, request: &Request, streams: [&File; 3]) -> Result<()> {
    let (path, native) = match &request.executable {
        Executable::Installed(path) => (Some(path.clone()), None),
        Executable::Native(program) => match program.open()? {
            Opened::File(file) => (None, Some(file)),
            Opened::Memory(_) => return Err(fault!("the program was not loaded before it was run")),
        },
    };
    let name = path.as_ref().map_or("program".into(), |path| path.display().to_string());
    let home = &worker.ready.home;
    let mut environment = request.environment.clone();
    environment.extend([format!("HOME={home}"), format!("TMPDIR={home}"), "LANG=C.UTF-8".into()]);
    let arguments = [name].into_iter().chain(request.arguments.iter().cloned()).collect();
    let files: Vec<_> = streams.into_iter().chain(native.as_deref()).map(File::as_fd).collect();
    let order = Order::Start(Start { path, arguments, environment, limits: request.limits });
    Ok(worker.launcher.wire.send(&order, &files)?)
}

/// What the supervisor knows of a run so far.
struct Watch<'a> {
    request: &'a Request,
    streams: [&'a File; 2],
    started: Instant,
    sampled: Instant,
    time: Millis,
    memory: Bytes,
    idle: Duration,
    wall: Duration,
    stalled: bool,
    /// Why the order to kill was sent.
    killed: Option<Limit>,
    /// The run's processes; empty when they have to be looked up again.
    members: Vec<i32>,
    forked: bool,
    /// Upper bounds: each is the last count, plus the attempts since.
    tasks: u64,
    files: u64,
    wrote_files: bool,
    sent_sigkill: bool,
    opened: Vec<OpenedName>,
}

impl<'a> Watch<'a> {
    fn new(request: &'a Request, streams: [&'a File; 2]) -> Self {
        let now = Instant::now();
        Self {
            request,
            streams,
            started: now,
            sampled: now,
            time: Millis(0),
            memory: Bytes(0),
            idle: Duration::ZERO,
            wall: Duration::ZERO,
            stalled: false,
            killed: None,
            members: Vec::new(),
            forked: false,
            tasks: 1,
            files: 0,
            wrote_files: false,
            sent_sigkill: false,
            opened: Vec::new(),
        }
    }

    fn until_finished(&mut self, worker: &mut Worker) -> Result<Finished> {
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
                let answer = self.decide(worker, &call)?;
                worker.listener.answer(&call, answer)?;
            }
            if self.sampled.elapsed() >= TICK {
                let exceeded = self.sample(worker)?;
                self.kill_for(worker, exceeded)?;
            }
        }
    }

    fn kill_for(&mut self, worker: &Worker, exceeded: Option<Limit>) -> io::Result<()> {
        if self.killed.is_none() && exceeded.is_some() {
            self.killed = exceeded;
            worker.launcher.wire.send(&Order::Kill, &[])?;
        }
        Ok(())
    }

    fn sample(&mut self, worker: &Worker) -> io::Result<Option<Limit>> {
        // A long gap means that the grader itself was held up or suspended, which is not the program's time.
        let elapsed = self.sampled.elapsed().min(TICK * 5);
        self.sampled = Instant::now();
        let census = self.census(worker);
        self.time = self.time.max(census.time);
        self.memory = self.memory.max(census.memory);
        self.stalled |= census.stalled;
        self.wall += elapsed;
        if !census.runnable && census.tasks > 0 {
            self.idle += elapsed;
        }
        let limits = self.request.limits;
        Ok(self.space_exceeded(worker)?.or_else(|| {
            let times = [
                (self.time > limits.hopeless_time(), Limit::Time),
                (self.idle > limits.idle_time().into(), Limit::Idle),
                (self.wall > limits.wall_time().into(), Limit::Wall),
            ];
            times.into_iter().find(|(exceeded, _)| *exceeded).map(|(_, limit)| limit)
        }))
    }

    fn census(&mut self, worker: &Worker) -> census::Census {
        if self.forked || self.members.is_empty() {
            self.members = worker.members();
        }
        let census = census::take(&self.members, self.request.limits.memory);
        self.tasks = census.tasks;
        census
    }

    fn space_exceeded(&mut self, worker: &Worker) -> io::Result<Option<Limit>> {
        let limits = self.request.limits;
        if self.memory > limits.memory {
            return Ok(Some(Limit::Memory));
        }
        for stream in self.streams {
            if stream.metadata()?.len() > limits.output.0 {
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
            () if written > limits.output.0 => Some(Limit::Output),
            () if self.files >= MOST_FILES => Some(Limit::Files),
            () => None,
        })
    }

    fn decide(&mut self, worker: &Worker, call: &Call) -> io::Result<Answer> {
        let mut creating = false;
        match calls::intent(call) {
            None => return Ok(Answer::Fail(libc::ENOSYS)),
            Some(Intent::Open { path, flags }) => {
                creating = flags & libc::O_CREAT != 0;
                let writing = creating || flags & libc::O_ACCMODE != libc::O_RDONLY;
                self.wrote_files |= writing;
                if let Some(path) = call.text(path)? {
                    self.notice_name(worker, &path, Some(writing))?;
                }
            }
            Some(Intent::Examine { path }) => {
                if !self.request.case_blind.is_empty()
                    && let Some(path) = call.text(path)?
                {
                    self.notice_name(worker, &path, None)?;
                }
            }
            Some(Intent::MakeFolder) => (creating, self.wrote_files) = (true, true),
            Some(Intent::StartTask { thread }) => {
                if self.tasks >= MOST_TASKS && self.census(worker).tasks >= MOST_TASKS {
                    return Ok(Answer::Fail(libc::EAGAIN));
                }
                self.tasks += 1;
                self.forked |= !thread;
            }
            Some(Intent::Signal { signal }) => self.sent_sigkill |= signal == libc::SIGKILL,
        }
        if creating && self.files >= MOST_FILES {
            let exceeded = self.space_exceeded(worker)?;
            self.kill_for(worker, exceeded)?;
        }
        self.files += u64::from(creating);
        Ok(if self.killed.is_some() { Answer::Fail(libc::EPERM) } else { Answer::Proceed })
    }

    /// Makes a declared name blind to case, and remembers the names that the program opens.
    fn notice_name(&mut self, worker: &Worker, path: &[u8], writing: Option<bool>) -> io::Result<()> {
        let path = path.to_str_lossy();
        let inside = path.strip_prefix(&worker.ready.home).and_then(|rest| rest.strip_prefix('/'));
        let name = inside.unwrap_or(&path).trim_start_matches("./");
        let declared = self.request.case_blind.iter().find(|declared| same_name(declared, name));
        let own_file =
            || name.starts_with('/') || self.request.files.iter().any(|(placed, _)| placed == name);
        if let Some(writing) = writing
            && (declared.is_some() || self.opened.len() < MOST_NAMES && !own_file())
        {
            let opened = OpenedName {
                name: declared.cloned().unwrap_or_else(|| name.chars().take(100).collect()),
                writing,
            };
            if !self.opened.contains(&opened) {
                self.opened.push(opened);
            }
        }
        if declared.is_some() { worker.scratch.alias(name) } else { Ok(()) }
    }

    fn ending(&mut self, worker: &Worker, status: ExitStatus) -> Result<Ending> {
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
            Some(libc::SIGKILL) if !self.sent_sigkill => Err(fault!(
                "the program was killed from outside after {}; the machine may be short of memory, so try a lower -j",
                Millis::from(self.started.elapsed())
            )),
            Some(libc::SIGSEGV) if let Some(most) = stack() => Err(fault!(
                "the program crashed, but its stack was capped at {}; grade from a shell without `ulimit -s`",
                Bytes(most)
            )),
            Some(signal) => Ok(Ending::Signalled(signal)),
        }
    }
}
