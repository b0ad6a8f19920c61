//! Decides the system calls that the filter refers to the supervisor.

use std::io;

use bstr::ByteSlice;

use super::calls::{self, Intent};
use super::monitor::{MOST_FILES, Monitor};
use super::refused::{REFUSED, is_routine};
use super::request::{Limit, OpenedName, same_name};
use super::syscall::{Answer, Syscall};
use super::temporary;
use super::worker::Worker;

/// Processes and threads at one time. `RLIMIT_NPROC` would not do: root ignores it, and it counts a user's others.
const MOST_TASKS: u64 = 128;
/// A program that goes on after so many refusals is in a loop that uses hardly any CPU time of its own.
const MOST_REFUSED_TASKS: u32 = 200;
const MOST_NAMES: usize = 8;

/// Records what the call tells of the run, and says whether it may go ahead.
pub fn decide(monitor: &mut Monitor, worker: &Worker, call: &Syscall) -> io::Result<Answer> {
    if let Some(refused) = REFUSED.iter().find(|refused| refused.number == call.number) {
        if !is_routine(call) {
            monitor.refused = Some(refused.name);
        }
        return Ok(Answer::Fail(refused.error));
    }
    let Some(intent) = calls::intent(call) else { return Ok(Answer::Fail(libc::ENOSYS)) };
    match intent {
        Intent::Open { path, flags } => {
            let writing = flags & (libc::O_CREAT | libc::O_ACCMODE) != libc::O_RDONLY;
            monitor.wrote_files |= writing;
            if let Some(path) = call.text(path.name)? {
                record_name(monitor, worker, &path, Some(writing))?;
            }
            if flags & libc::O_CREAT != 0 {
                count_file(monitor, worker)?;
            }
        }
        Intent::Examine { path, .. } if !monitor.request.case_blind.is_empty() => {
            if let Some(path) = call.text(path.name)? {
                record_name(monitor, worker, &path, None)?;
            }
        }
        Intent::MakeFolder(_) => count_file(monitor, worker)?,
        Intent::StartTask { thread } => {
            if monitor.tasks >= MOST_TASKS && monitor.measure(worker).tasks >= MOST_TASKS {
                monitor.refused_tasks += 1;
                monitor
                    .kill_for(worker, (monitor.refused_tasks > MOST_REFUSED_TASKS).then_some(Limit::Tasks))?;
                return Ok(Answer::Fail(libc::EAGAIN));
            }
            monitor.tasks += 1;
            monitor.processes += usize::from(!thread);
        }
        Intent::Signal { signal, .. } => monitor.sent_sigkill |= signal == libc::SIGKILL,
        Intent::SetDumpable(true) => return Ok(Answer::Proceed),
        Intent::SetDumpable(false) => return Ok(Answer::Fail(libc::EINVAL)),
        Intent::ShareMemory(bytes) => monitor.share_memory(worker, bytes)?,
        Intent::Examine { .. } | Intent::Use(_) | Intent::Link(_) | Intent::Unlink(_) => {}
    }
    if monitor.killed.is_some() {
        return Ok(Answer::Fail(libc::EPERM));
    }
    match (temporary::answer(worker, call, &intent)?, &intent) {
        (Some(answer), _) => Ok(answer),
        (None, Intent::Link(_)) => Ok(Answer::Fail(libc::EPERM)),
        (None, _) => check_reach(worker, call, &intent),
    }
}

fn count_file(monitor: &mut Monitor, worker: &Worker) -> io::Result<()> {
    monitor.wrote_files = true;
    if monitor.files >= MOST_FILES {
        let exceeded = monitor.space_exceeded(worker)?;
        monitor.kill_for(worker, exceeded)?;
    }
    monitor.files += 1;
    Ok(())
}

/// Remembers a name that the program opens, and lets it find a declared file in any letter case.
fn record_name(monitor: &mut Monitor, worker: &Worker, path: &[u8], writing: Option<bool>) -> io::Result<()> {
    let path = path.to_str_lossy();
    let inside = path.strip_prefix(&worker.ready.home).and_then(|rest| rest.strip_prefix('/'));
    let name = inside.unwrap_or(&path).trim_start_matches("./");
    let declared = monitor
        .request
        .case_blind
        .iter()
        .find(|declared| !name.starts_with('/') && same_name(declared, name));
    let own_file = || name.starts_with('/') || monitor.request.files.iter().any(|(placed, _)| placed == name);
    if let Some(writing) = writing
        && (declared.is_some() || monitor.opened.len() < MOST_NAMES && !own_file())
    {
        let opened = OpenedName {
            name: declared.cloned().unwrap_or_else(|| name.chars().take(100).collect()),
            writing,
        };
        if !monitor.opened.contains(&opened) {
            monitor.opened.push(opened);
        }
    }
    if declared.is_some() { worker.scratch.alias(name) } else { Ok(()) }
}

/// Namespaces put other files and processes out of reach; without them, it is done here.
pub fn check_reach(worker: &Worker, call: &Syscall, intent: &Intent) -> io::Result<Answer> {
    if let Intent::Signal { target, .. } = *intent {
        // 0 is the caller's own process group, and -1 is everybody. In namespaces, 1 is the launcher.
        let is_outside = match worker.view {
            _ if target == 0 => false,
            Some(_) => target == -1 || !worker.is_member(target.saturating_abs()),
            None => target.saturating_abs() == 1 || worker.templates.has_number(target.saturating_abs()),
        };
        return Ok(if is_outside { Answer::Fail(libc::ESRCH) } else { Answer::Proceed });
    }
    let Some(view) = &worker.view else { return Ok(Answer::Proceed) };
    match *intent {
        Intent::Open { path, .. } | Intent::MakeFolder(path) | Intent::Link(path) | Intent::Unlink(path) => {
            view.screen(call, path)
        }
        Intent::Examine { path, flags, wants } => view.examine(&worker.listener, call, path, flags, wants),
        Intent::Use(paths) => {
            paths.into_iter().flatten().try_fold(Answer::Proceed, |so_far, path| match so_far {
                Answer::Proceed => view.screen(call, path),
                refusal => Ok(refusal),
            })
        }
        Intent::Signal { .. }
        | Intent::StartTask { .. }
        | Intent::ShareMemory(_)
        | Intent::SetDumpable(_) => Ok(Answer::Proceed),
    }
}
