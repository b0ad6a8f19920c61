//! The supervisor's side of a [template](super::template): starts one where that pays, and has it make a copy.

use std::fs::File;
use std::os::fd::AsFd;

use super::calls::{self, Intent};
use super::events::ask_launcher;
use super::inputs::stream;
use super::request::ForkServer;
use super::syscall::{Answer, Syscall};
use super::syscall_policy;
use super::templates::{Choice, Numbers};
use super::wire::{Order, Start};
use super::worker::Worker;
use crate::base::blob::Blob;
use crate::base::fault::Result;

/// Makes a copy for the run if that pays, and says whether one is waiting.
pub fn fork(worker: &mut Worker, start: &Start, server: ForkServer) -> Result<bool> {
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
