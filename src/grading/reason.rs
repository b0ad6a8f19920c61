//! Why a test was not accepted.

use std::fmt::{self, Display};
use std::fs::File;

use serde::{Deserialize, Serialize};

use crate::base::verdict::Verdict;
use crate::compare::{Mismatch, printable};
use crate::problem::Io;
use crate::sandbox::{Ending, Limit, Limits, OpenedName, Outcome};
use crate::toolchain::Runnable;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub cause: Cause,
    pub mix_up: Option<MixUp>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Mismatch(Mismatch),
    /// A checker program's message.
    Checker(String),
    Exceeded(Limit, Limits),
    /// `detail` comes from the program's error output.
    Signal {
        number: i32,
        detail: String,
    },
    Exit {
        status: i32,
        detail: String,
    },
    NoOutput {
        name: String,
        printed: bool,
    },
    NotAFile {
        name: String,
    },
    GroupFailed {
        group: String,
    },
    EarlierTestFailed,
    Fault(String),
}

/// A sign that the program looked for its input, or left its output, in the wrong place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MixUp {
    /// `wanted` is `None` for the standard stream.
    WrongFile {
        opened: OpenedName,
        wanted: Option<String>,
    },
    InputUnopened {
        wanted: String,
    },
    /// Pascal drops what a program has written to a file that it never closes.
    LeftEmpty {
        name: String,
    },
    /// In a conversation, both sides waited.
    Unflushed,
}

impl From<Cause> for Reason {
    fn from(cause: Cause) -> Self {
        Self { cause, mix_up: None }
    }
}

impl Cause {
    /// Why a run failed; `None` if it ended well.
    pub fn of_run(program: &Runnable, outcome: &Outcome) -> std::io::Result<Option<Self>> {
        let (status, signal) = match outcome.ending {
            Ending::Exited(0) => return Ok(None),
            Ending::Exceeded(limit) => return Ok(Some(Self::Exceeded(limit, outcome.limits))),
            Ending::Exited(status) => (status, None),
            Ending::Signalled(number) => (0, Some(number)),
        };
        let (language, stderr) = (program.language(), printable(&outcome.stderr_tail()?));
        let detail = language
            .exit_statuses
            .get(&status.to_string())
            .map(ToString::to_string)
            .unwrap_or_else(|| language.crash_summary(&stderr));
        Ok(Some(match signal {
            _ if language.ran_out_of_memory(&stderr) => Self::Exceeded(Limit::Memory, outcome.limits),
            Some(number) => Self::Signal { number, detail },
            None => Self::Exit { status, detail },
        }))
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Mismatch(_) | Self::Checker(_) => Verdict::Wa,
            Self::Exceeded(Limit::Time | Limit::Idle | Limit::Wall, _) => Verdict::Tle,
            Self::Exceeded(Limit::Memory, _) => Verdict::Mle,
            Self::Exceeded(Limit::Output | Limit::Files, _) => Verdict::Ole,
            Self::Signal { .. } | Self::Exit { .. } => Verdict::Re,
            Self::NoOutput { .. } | Self::NotAFile { .. } => Verdict::NoOutput,
            Self::GroupFailed { .. } | Self::EarlierTestFailed => Verdict::Skipped,
            Self::Fault(_) => Verdict::Error,
        }
    }
}

impl MixUp {
    /// `declared` names every file of the test.
    pub fn of_run(io: &Io, declared: &[String], outcome: &Outcome, output: Option<&File>) -> Option<Self> {
        let was_opened = |name: &String| outcome.opened.iter().any(|opened| opened.name == *name);
        let wrong_file = |writing: bool, wanted: &Option<String>| {
            // Runtimes probe for hidden files and for names such as `<string>`.
            let is_data = |name: &String| !name.starts_with(['.', '<']) && !declared.contains(name);
            let opened =
                outcome.opened.iter().find(|opened| opened.writing == writing && is_data(&opened.name))?;
            Some(Self::WrongFile { opened: opened.clone(), wanted: wanted.clone() })
        };
        let on_stdin = io.input.is_none() || io.either;
        if !(io.input.iter().any(was_opened) || on_stdin && outcome.read_stdin) {
            let unopened = || Some(Self::InputUnopened { wanted: io.input.clone().filter(|_| !on_stdin)? });
            if let Some(mix_up) = wrong_file(false, &io.input).or_else(unopened) {
                return Some(mix_up);
            }
        }
        match io.output.clone().filter(was_opened) {
            Some(name) => (output?.metadata().ok()?.len() == 0).then_some(Self::LeftEmpty { name }),
            None => wrong_file(true, &io.output),
        }
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.cause)?;
        match &self.mix_up {
            None => Ok(()),
            Some(MixUp::Unflushed) => {
                f.write_str("; flush the output after each line, so that the interactor gets it")
            }
            Some(MixUp::LeftEmpty { name }) => {
                write!(f, "; it left {name} empty, as happens when a file is not closed")
            }
            Some(MixUp::InputUnopened { wanted }) => write!(f, "; it never opened {wanted}"),
            Some(MixUp::WrongFile { opened, wanted }) => {
                let (verb, stream) = if opened.writing { ("wrote", "output") } else { ("opened", "input") };
                let wanted = wanted.clone().unwrap_or_else(|| format!("using standard {stream}"));
                write!(f, "; it {verb} {} instead of {wanted}", printable(opened.name.as_bytes()))
            }
        }
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let after_colon =
            |detail: &str| if detail.is_empty() { String::new() } else { format!(": {detail}") };
        match self {
            Self::Mismatch(mismatch) => mismatch.fmt(f),
            Self::Checker(message) | Self::Fault(message) => f.write_str(message),
            Self::Exceeded(limit, limits) => match limit {
                Limit::Time => write!(f, "used more than the time limit of {}", limits.time),
                Limit::Idle => write!(f, "was idle for {}, asleep or waiting for input", limits.idle_time()),
                Limit::Wall => write!(f, "was still running after {} by the clock", limits.wall_time()),
                Limit::Memory => write!(f, "used more than the memory limit of {}", limits.memory),
                Limit::Output => write!(f, "wrote more than the output limit of {}", limits.output),
                Limit::Files => write!(f, "created thousands of files"),
            },
            Self::Signal { number, detail } => {
                write!(f, "crashed: {}{}", signal_meaning(*number), after_colon(detail))
            }
            Self::Exit { status, detail } => write!(f, "exited with status {status}{}", after_colon(detail)),
            Self::NoOutput { name, printed: true } => {
                write!(f, "printed to the screen instead of writing {name}")
            }
            Self::NoOutput { name, printed: false } => write!(f, "did not write {name}"),
            Self::NotAFile { name } => write!(f, "made {name} a folder instead of a file"),
            Self::EarlierTestFailed => f.write_str("not run, because an earlier test of its group failed"),
            Self::GroupFailed { group } => write!(f, "not run, because the group `{group}` failed"),
        }
    }
}

fn signal_meaning(number: i32) -> String {
    let known = match number {
        libc::SIGSEGV => "bad memory access (SIGSEGV)",
        libc::SIGBUS => "bad memory access (SIGBUS)",
        libc::SIGFPE => "division by zero (SIGFPE)",
        libc::SIGABRT => "aborted (SIGABRT)",
        libc::SIGILL => "illegal instruction, often a function that lacks its `return` (SIGILL)",
        libc::SIGTRAP => "trap, often a function that lacks its `return` (SIGTRAP)",
        _ => return format!("signal {number}"),
    };
    known.into()
}
