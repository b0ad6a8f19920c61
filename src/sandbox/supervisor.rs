//! The supervisor's side of one run: prepare it, monitor it against its limits, and gather the outcome.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::MemfdFlags;
use serde::de::DeserializeOwned;

use super::calls::{self, Intent};
use super::monitor::Monitor;
use super::overhead::{COST_OF_A_CALL, MANY_CALLS};
use super::request::{Ending, Executable, ForkServer, Limit, Outcome, Request};
use super::side::Side;
use super::syscall::{Answer, Syscall};
use super::syscall_policy;
use super::templates::{Choice, Numbers};
use super::wire::{Finished, Order, Start};
use super::worker::Worker;
use crate::base::blob::{Blob, Opened};
use crate::base::fault::{Result, fault};
use crate::base::message::msg;
use crate::base::units::{Bytes, Millis};

pub fn run(worker: &mut Worker, request: &Request, mut stdin: File, side: Option<Side>) -> Result<Outcome> {
    let [stdout, stderr] = [stream("stdout")?, stream("stderr")?];
    let (start, native) = command(worker, request)?;
    // This comes first, since a template must not find the run's files.
    let is_forked = match request.fork_server {
        // A copy's streams must be of the kind that the template had, and a conversation's are pipes.
        Some(server) if side.is_none() => fork(worker, &start, server)?,
        _ => false,
    };
    for (name, contents) in &request.files {
        worker.scratch.place(name, contents)?;
    }
    let streams = side.map_or([&stdin, &stdout, &stderr], |side| [side.stdin, side.stdout, &stderr]);
    let files: Vec<_> = streams.into_iter().chain(native.as_deref()).map(File::as_fd).collect();
    worker.launcher.wire.send(&if is_forked { Order::Release } else { Order::Start(start) }, &files)?;

    let mut monitor = Monitor::new(request, [&stdout, &stderr], side);
    let finished = supervise(&mut monitor, worker)?;
    if monitor.calls >= MANY_CALLS && COST_OF_A_CALL.get().is_none() {
        let cost = measure_overhead(worker)?;
        COST_OF_A_CALL.get_or_init(|| cost);
    }
    monitor.record_cpu_time(Millis(finished.cpu_micros / 1000));
    monitor.memory = monitor.memory.max(Bytes(finished.peak_kib * 1024));
    let ending = monitor.ending(worker, ExitStatus::from_raw(finished.wait_status))?;
    let in_doubt = match ending {
        Ending::Exceeded(Limit::Time) => monitor.time <= request.limits.hopeless_time(),
        Ending::Exceeded(Limit::Idle) => monitor.stalled,
        // On a busy machine the interactor may have been too slow for a long batch of questions.
        Ending::Exceeded(Limit::Unread) => true,
        ending => ending == Ending::Exceeded(Limit::Wall) && !monitor.is_aborted(),
    };
    let Monitor { time, memory, opened, refused, wrote_files, .. } = monitor;
    // A program that failed may have deleted the file that did not fit, as compilers do.
    let needed = if matches!(ending, Ending::Exited(0) | Ending::Exceeded(_)) {
        Bytes::mib(1)
    } else {
        request.limits.output
    };
    if wrote_files && worker.scratch.free_space()? < needed.0 {
        return Err(fault!("sandbox-no-room", folder = worker.ready.home, cause = msg!("os-disk-full")));
    }
    let untouched = request.files.is_empty() && !wrote_files;
    let files = if untouched { Vec::new() } else { worker.scratch.empty(&request.collect)? };
    Ok(Outcome {
        ending,
        limits: request.limits,
        in_doubt,
        time,
        memory,
        stdout,
        stderr,
        files,
        opened,
        refused,
        read_stdin: stdin.stream_position()? > 0,
        home: worker.ready.home.clone(),
    })
}

/// Answers the run's system calls and enforces its limits until the launcher reports its end.
fn supervise(monitor: &mut Monitor, worker: &mut Worker) -> Result<Finished> {
    loop {
        match next_event(worker, monitor.until_next_sample())? {
            Event::Reported => return Ok(worker.launcher.wire.receive_reply()?.0),
            Event::Called(call) => {
                monitor.served = true;
                monitor.calls += 1;
                let answer = syscall_policy::decide(monitor, worker, &call)?;
                worker.listener.answer(&call, answer)?;
            }
            Event::Nothing => {}
        }
        monitor.enforce_limits(worker)?;
    }
}

fn measure_overhead(worker: &mut Worker) -> Result<Duration> {
    ask_launcher(worker, &Order::MeasureOverhead, &[], |_, _| Ok(Answer::Proceed))?
}

/// Makes a copy for the run if that pays, and says whether one is waiting.
fn fork(worker: &mut Worker, start: &Start, server: ForkServer) -> Result<bool> {
    let slot = match worker.templates.choose(start) {
        Choice::Without => return Ok(false),
        Choice::Fork(slot) => slot,
        Choice::StartIn(slot) => {
            let numbers = start_template(worker, slot, start.clone(), server)?;
            worker.templates.set(slot, start, numbers);
            if numbers.is_none() {
                return Ok(false);
            }
            slot
        }
    };
    let forked: Result<()> = ask_launcher(worker, &Order::Fork(slot), &[], |_, _| Ok(Answer::Proceed))?;
    if forked.is_err() {
        worker.templates.set(slot, start, None);
    }
    Ok(forked.is_ok())
}

/// `None` if this interpreter cannot be one.
fn start_template(
    worker: &mut Worker,
    slot: usize,
    mut start: Start,
    server: ForkServer,
) -> Result<Option<Numbers>> {
    const FOLDER: &str = ".start";
    let variable = format!("{}=", server.path_variable);
    if !start.environment.iter().any(|entry| entry.starts_with(&variable)) {
        start.environment.push(variable.clone());
    }
    let path =
        start.environment.iter_mut().find(|entry| entry.starts_with(&variable)).expect("it is there by now");
    // An empty entry in the path would stand for the current folder.
    let separator = if *path == variable { "" } else { ":" };
    path.insert_str(variable.len(), &format!("{}/{FOLDER}{separator}", worker.ready.home));
    worker.scratch.place(&format!("{FOLDER}/{}", server.file_name), &Blob::new(server.text))?;
    let (streams, mut outside) = ([stream("stdin")?, stream("stdout")?, stream("stderr")?], None);
    let decide = |worker: &Worker, call: &Syscall| match calls::intent(call) {
        Some(Intent::SetDumpable(false)) => {
            outside = Some(call.thread);
            Ok(Answer::Proceed)
        }
        Some(intent @ (Intent::Open { .. } | Intent::Examine { .. } | Intent::Use(_))) => {
            syscall_policy::check_reach(worker, call, &intent)
        }
        // A library that starts a thread or shares memory at the start would not be the same in a copy.
        _ => Ok(Answer::Fail(libc::EPERM)),
    };
    let inside = ask_launcher(
        worker,
        &Order::StartTemplate(slot, start),
        &streams.each_ref().map(File::as_fd),
        decide,
    )?;
    worker.scratch.empty(&[])?;
    Ok(inside.ok().zip(outside).map(|(inside, outside)| Numbers { inside, outside }))
}

/// Gives an order while no program is running, and answers the calls that it leads to. The inner result is the
/// launcher's.
fn ask_launcher<T: DeserializeOwned>(
    worker: &mut Worker,
    order: &Order,
    files: &[BorrowedFd],
    mut decide: impl FnMut(&Worker, &Syscall) -> io::Result<Answer>,
) -> Result<Result<T>> {
    worker.launcher.wire.send(order, files)?;
    loop {
        match next_event(worker, Duration::from_millis(10))? {
            Event::Reported => return Ok(worker.launcher.wire.receive_reply().map(|(reply, _)| reply)),
            Event::Called(call) => worker.listener.answer(&call, decide(worker, &call)?)?,
            Event::Nothing => {}
        }
    }
}

enum Event {
    Reported,
    Called(Syscall),
    Nothing,
}

fn next_event(worker: &mut Worker, wait: Duration) -> io::Result<Event> {
    let wait = Timespec::try_from(wait).unwrap_or_default();
    let mut watched =
        [PollFd::new(&worker.launcher.wire, PollFlags::IN), PollFd::new(&worker.listener, PollFlags::IN)];
    rustix::io::retry_on_intr(|| rustix::event::poll(&mut watched, Some(&wait)))?;
    let [reported, called] = watched.map(|watched| watched.revents());
    if !reported.is_empty() {
        return Ok(Event::Reported);
    }
    let call = if called.contains(PollFlags::IN) { worker.listener.receive()? } else { None };
    Ok(call.map_or(Event::Nothing, Event::Called))
}

/// Streams lie in memory, so that a program holds no descriptor of a real file.
fn stream(name: &str) -> io::Result<File> {
    Ok(rustix::fs::memfd_create(name, MemfdFlags::CLOEXEC)?.into())
}

/// What the launcher is to start, and the executable of a compiled program.
fn command(worker: &Worker, request: &Request) -> Result<(Start, Option<Arc<File>>)> {
    let (path, native) = match &request.executable {
        Executable::Installed(path) => (Some(path.clone()), None),
        Executable::Native(program) => match program.open()? {
            Opened::File(file) => (None, Some(file)),
            Opened::Memory(_) => return Err(fault!("sandbox-not-loaded")),
        },
    };
    let name = path.as_ref().map_or("program".into(), |path| path.display().to_string());
    let home = &worker.ready.home;
    let mut environment = request.environment.clone();
    environment.extend([format!("HOME={home}"), format!("TMPDIR={home}"), "LANG=C.UTF-8".into()]);
    let arguments = [name].into_iter().chain(request.arguments.iter().cloned()).collect();
    Ok((Start { path, arguments, environment, limits: request.limits, stack: request.stack }, native))
}
