//! What to run, and what came of it.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use crate::base::blob::{Blob, Digest, read_range};
use crate::base::units::{Bytes, Millis};

/// Everything that decides the outcome of a run.
#[derive(Clone, Debug, Serialize)]
pub struct Request {
    pub executable: Executable,
    pub arguments: Vec<String>,
    /// `NAME=value` entries. Nothing is inherited from the grader.
    pub environment: Vec<String>,
    /// The files to place in the scratch folder, where the program starts. A name that ends in `/` is a folder.
    pub files: Vec<(String, Blob)>,
    pub stdin: Option<Blob>,
    /// Names in the scratch folder that the program may spell in any letter case.
    pub case_blind: Vec<String>,
    /// Patterns of the files to bring back. They ignore letter case.
    pub collect: Vec<String>,
    /// Folders beyond the system's that the program may read.
    pub readable: Vec<PathBuf>,
    pub limits: Limits,
    /// The size of the stack, if it is to end before the memory limit is reached.
    pub stack: Option<Bytes>,
    /// With this, the run may be a copy of an interpreter that has started already.
    pub fork_server: Option<ForkServer>,
}

/// What makes an interpreter a [template](super::template): a module that it loads at its start.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ForkServer {
    pub file_name: &'static str,
    pub text: &'static str,
    /// The variable with the search path, which gets the module's folder in front.
    pub path_variable: &'static str,
}

impl Request {
    /// Tells one program from another, whichever test it runs on.
    pub(super) fn program(&self) -> Digest {
        let own: Vec<_> = self.files.iter().filter(|(name, _)| !self.case_blind.contains(name)).collect();
        Digest::of(&(&self.executable, &self.arguments, own))
    }
}

/// The program to start.
#[derive(Clone, Debug, Serialize)]
pub enum Executable {
    /// A compiler or an interpreter.
    Installed(PathBuf),
    /// A compiled program that `load_executable` has loaded.
    Native(Blob),
}

/// What a run may use, all its processes together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time.
    pub time: Millis,
    /// Peak resident memory, stack included.
    pub memory: Bytes,
    /// The size of each stream, and of all written files together.
    pub output: Bytes,
}

impl Limits {
    /// Past this CPU time no noise explains the excess, and the program is killed.
    pub fn hopeless_time(&self) -> Millis {
        self.time.times(1.2)
    }

    /// The most CPU time that is put down to the sandbox, and not to the program.
    pub(super) fn most_overhead(&self) -> Millis {
        self.time.times(2.0)
    }

    /// How long the program may neither compute nor wait for a CPU.
    pub fn idle_time(&self) -> Millis {
        Millis(self.time.0 + 1000)
    }

    /// The time by the clock that ends a run however loaded the machine is.
    pub fn wall_time(&self) -> Millis {
        Millis(self.time.0 * 20 + 10_000)
    }
}

/// A limit that a run went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    Time,
    Idle,
    Wall,
    Memory,
    Output,
    Files,
    /// It kept starting processes or threads after they were refused.
    Tasks,
    /// It kept writing to its interactor without reading the replies.
    Unread,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// The supervisor saw it pass this limit. That is never guessed from a signal.
    Exceeded(Limit),
}

/// A name in its own folder that the program tried to open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenedName {
    pub name: String,
    pub writing: bool,
}

/// What a run did.
#[derive(Debug)]
pub struct Outcome {
    pub ending: Ending,
    pub limits: Limits,
    /// Whether a busy machine, and not the program, may be why it ran out of time.
    pub in_doubt: bool,
    pub time: Millis,
    pub memory: Bytes,
    pub stdout: File,
    pub stderr: File,
    /// What matched [`Request::collect`], by name; `None` for anything but an ordinary file.
    pub files: Vec<(String, Option<File>)>,
    /// The first few names that it opened, and any that [`Request::case_blind`] lists.
    pub opened: Vec<OpenedName>,
    /// The last system call that the sandbox refused, of those that an honest program may try.
    pub refused: Option<&'static str>,
    pub read_stdin: bool,
    pub(super) home: String,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }

    /// The last few kilobytes of standard error, with paths in the scratch folder made relative.
    pub fn stderr_tail(&self) -> io::Result<Vec<u8>> {
        let size = self.stderr.metadata()?.len();
        let count = size.min(4096);
        Ok(read_range(&self.stderr, size - count, count)?.replace(format!("{}/", self.home), ""))
    }

    /// Takes the collected file with this name, in any letter case.
    pub fn take_file(&mut self, name: &str) -> Option<Option<File>> {
        let index = self.files.iter().position(|(found, _)| same_name(found, name))?;
        Some(self.files.remove(index).1)
    }
}

/// Whether Windows would take the two for one name.
pub fn same_name(a: &str, b: &str) -> bool {
    normalized_name(a) == normalized_name(b)
}

/// A relative path in lower case, with single slashes and no `.` among its parts.
pub fn normalized_name(name: &str) -> String {
    name.to_lowercase()
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."))
        .collect::<Vec<_>>()
        .join("/")
}
