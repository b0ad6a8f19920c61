//! The supervisor's side of one run: prepare it, watch it against its limits, and gather the outcome.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::fs::MemfdFlags;

use super::conversation::Seat;
use super::watch::Watch;
use super::wire::{Order, Start};
use super::worker::Worker;
use super::{Ending, Executable, Limit, Outcome, Request};
use crate::base::blob::Opened;
use crate::base::fault::{Result, english_fault};
use crate::base::units::{Bytes, Millis};

pub fn run(worker: &mut Worker, request: &Request, mut stdin: File, seat: Option<Seat>) -> Result<Outcome> {
    let [stdout, stderr] = [stream("stdout")?, stream("stderr")?];
    for (name, contents) in &request.files {
        worker.scratch.place(name, contents)?;
    }
    start(
        worker,
        request,
        seat.map_or([&stdin, &stdout, &stderr], |seat| [seat.stdin, seat.stdout, &stderr]),
    )?;

    let mut watch = Watch::new(request, [&stdout, &stderr], seat);
    let finished = watch.until_finished(worker)?;
    watch.time = watch.time.max(Millis(finished.cpu_micros / 1000));
    watch.memory = watch.memory.max(Bytes(finished.peak_kib * 1024));
    let ending = watch.ending(worker, ExitStatus::from_raw(finished.wait_status))?;
    let in_doubt = match ending {
        Ending::Exceeded(Limit::Time) => watch.time <= request.limits.hopeless_time(),
        Ending::Exceeded(Limit::Idle) => watch.stalled,
        ending => ending == Ending::Exceeded(Limit::Wall) && !watch.is_over(),
    };
    let Watch { time, memory, opened, wrote_files, .. } = watch;
    // A program that failed may have deleted the file that did not fit, as compilers do.
    let needed = if matches!(ending, Ending::Exited(0) | Ending::Exceeded(_)) {
        Bytes::mib(1)
    } else {
        request.limits.output
    };
    if wrote_files && worker.scratch.free_space()? < needed.0 {
        let cause = format!("{} has too little room for a program's files", worker.ready.home);
        return Err(io::Error::new(io::ErrorKind::StorageFull, cause).into());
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
        read_stdin: stdin.stream_position()? > 0,
        home: worker.ready.home.clone(),
    })
}

/// Streams lie in memory, so that a program holds no descriptor of a real file.
fn stream(name: &str) -> io::Result<File> {
    Ok(rustix::fs::memfd_create(name, MemfdFlags::CLOEXEC)?.into())
}

fn start(worker: &Worker, request: &Request, streams: [&File; 3]) -> Result<()> {
    let (path, native) = match &request.executable {
        Executable::Installed(path) => (Some(path.clone()), None),
        Executable::Native(program) => match program.open()? {
            Opened::File(file) => (None, Some(file)),
            Opened::Memory(_) => return Err(english_fault!("the program was not loaded before it was run")),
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
