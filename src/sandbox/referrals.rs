//! Decides the system calls that the filter refers to the supervisor.

use std::io;

use bstr::ByteSlice;

use super::OpenedName;
use super::calls::{self, Intent};
use super::listener::{Answer, Call};
use super::request::same_name;
use super::watch::{MOST_FILES, Watch};
use super::worker::Worker;

/// Processes and threads at one time. `RLIMIT_NPROC` would not do: root ignores it, and it counts a user's others.
const MOST_TASKS: u64 = 128;
const MOST_NAMES: usize = 8;

impl Watch<'_> {
    pub fn decide(&mut self, worker: &Worker, call: &Call) -> io::Result<Answer> {
        let Some(intent) = calls::intent(call) else { return Ok(Answer::Fail(libc::ENOSYS)) };
        match intent {
            Intent::Open { path, flags } => {
                let writing = flags & (libc::O_CREAT | libc::O_ACCMODE) != libc::O_RDONLY;
                self.wrote_files |= writing;
                if let Some(path) = call.text(path.name)? {
                    self.notice_name(worker, &path, Some(writing))?;
                }
                if flags & libc::O_CREAT != 0 {
                    self.count_file(worker)?;
                }
            }
            Intent::Examine { path, .. } if !self.request.case_blind.is_empty() => {
                if let Some(path) = call.text(path.name)? {
                    self.notice_name(worker, &path, None)?;
                }
            }
            Intent::MakeFolder(_) => self.count_file(worker)?,
            Intent::StartTask { thread } => {
                if self.tasks >= MOST_TASKS && self.census(worker).tasks >= MOST_TASKS {
                    return Ok(Answer::Fail(libc::EAGAIN));
                }
                self.tasks += 1;
                self.processes += usize::from(!thread);
            }
            Intent::Signal { signal, .. } => self.sent_sigkill |= signal == libc::SIGKILL,
            Intent::Examine { .. } | Intent::Use(_) => {}
        }
        if self.killed.is_some() {
            Ok(Answer::Fail(libc::EPERM))
        } else {
            within_reach(worker, call, &intent)
        }
    }

    fn count_file(&mut self, worker: &Worker) -> io::Result<()> {
        self.wrote_files = true;
        if self.files >= MOST_FILES {
            let exceeded = self.space_exceeded(worker)?;
            self.kill_for(worker, exceeded)?;
        }
        self.files += 1;
        Ok(())
    }

    /// Makes a declared name blind to case, and remembers the names that the program opens.
    fn notice_name(&mut self, worker: &Worker, path: &[u8], writing: Option<bool>) -> io::Result<()> {
        let path = path.to_str_lossy();
        let inside = path.strip_prefix(&worker.ready.home).and_then(|rest| rest.strip_prefix('/'));
        let name = inside.unwrap_or(&path).trim_start_matches("./");
        let declared = self
            .request
            .case_blind
            .iter()
            .find(|declared| !name.starts_with('/') && same_name(declared, name));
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
}

/// Namespaces put other files and processes out of reach; without them, it is done here.
fn within_reach(worker: &Worker, call: &Call, intent: &Intent) -> io::Result<Answer> {
    let Some(view) = &worker.view else { return Ok(Answer::Proceed) };
    match *intent {
        Intent::Open { path, .. } | Intent::MakeFolder(path) => view.screen(call, path),
        Intent::Examine { path, flags, wants } => view.examine(&worker.listener, call, path, flags, wants),
        Intent::Use(paths) => {
            paths.into_iter().flatten().try_fold(Answer::Proceed, |so_far, path| match so_far {
                Answer::Proceed => view.screen(call, path),
                refusal => Ok(refusal),
            })
        }
        // 0 is the caller's own process group, and -1 is everybody.
        Intent::Signal { target, .. }
            if target != 0 && (target == -1 || !worker.is_member(target.saturating_abs())) =>
        {
            Ok(Answer::Fail(libc::ESRCH))
        }
        Intent::Signal { .. } | Intent::StartTask { .. } => Ok(Answer::Proceed),
    }
}
