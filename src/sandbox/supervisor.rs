//! The supervisor's side of one run: prepare it, monitor it against its limits, and gather the outcome.

use std::fs::File;
use std::io::Seek;
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use super::events::{Event, ask_launcher, next_event};
use super::forking::fork;
use super::inputs::stream;
use super::monitor::Monitor;
use super::overhead::{COST_OF_A_CALL, MANY_CALLS};
use super::request::{Ending, Executable, Limit, Outcome, Request};
use super::side::Side;
use super::syscall::Answer;
use super::syscall_policy;
use super::wire::{Finished, Order, Start};
use super::worker::Worker;
use crate::base::blob::Opened;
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
