//! Why a test was not accepted.
//!
//! Ledgers store these types by the position of each variant and field, so a new variant goes at the end.

use std::fs::File;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use crate::base::message::{Message, ToMessage, msg};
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
    Checker(Message),
    Exceeded(Limit, Limits),
    /// `detail` comes from the program's error output.
    Signal {
        number: i32,
        detail: Message,
    },
    Exit {
        status: i32,
        detail: Message,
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
    Fault(Message),
}

/// A sign that the program looked for its input or left its output in the wrong place, or needed what it cannot have.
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
    /// The sandbox refused this system call.
    Refused {
        call: String,
    },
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
            .map_or_else(|| language.crash_summary(&stderr), ToMessage::to_message);
        Ok(Some(match signal {
            _ if language.ran_out_of_memory(&stderr) => Self::Exceeded(Limit::Memory, outcome.limits),
            Some(number) => Self::Signal { number, detail },
            None => Self::Exit { status, detail },
        }))
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Mismatch(_) | Self::Checker(_) => Verdict::Wa,
            Self::Exceeded(Limit::Time | Limit::Idle | Limit::Wall | Limit::Unread, _) => Verdict::Tle,
            Self::Exceeded(Limit::Memory, _) => Verdict::Mle,
            Self::Exceeded(Limit::Output | Limit::Files, _) => Verdict::Ole,
            Self::Signal { .. } | Self::Exit { .. } | Self::Exceeded(Limit::Tasks, _) => Verdict::Re,
            Self::NoOutput { .. } | Self::NotAFile { .. } => Verdict::NoOutput,
            Self::GroupFailed { .. } | Self::EarlierTestFailed => Verdict::Skipped,
            Self::Fault(_) => Verdict::Error,
        }
    }
}

impl MixUp {
    /// Interpreters try such calls on their own as they start, so theirs count only if the program died of one.
    pub fn of_refusal(program: &Runnable, outcome: &Outcome) -> std::io::Result<Option<Self>> {
        let Some(call) = outcome.refused else { return Ok(None) };
        let stderr = outcome.stderr_tail()?;
        let died_of_it = ["not permitted", "not implemented"].iter().any(|error| stderr.contains_str(error));
        Ok((program.is_native() || died_of_it).then(|| Self::Refused { call: call.into() }))
    }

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
            if let Some(mix_up) = wrong_file(false, &io.input) {
                return Some(mix_up);
            }
            if !on_stdin && let Some(wanted) = io.input.clone() {
                return Some(Self::InputUnopened { wanted });
            }
        }

        match io.output.clone().filter(was_opened) {
            Some(name) => (output?.metadata().ok()?.len() == 0).then_some(Self::LeftEmpty { name }),
            None => wrong_file(true, &io.output),
        }
    }
}

impl ToMessage for Reason {
    fn to_message(&self) -> Message {
        match &self.mix_up {
            None => self.cause.to_message(),
            Some(mix_up) => Message::join("; ", [self.cause.to_message(), mix_up.to_message()]),
        }
    }
}

impl ToMessage for MixUp {
    fn to_message(&self) -> Message {
        match self {
            Self::Unflushed => msg!("hint-flush"),
            Self::Refused { call } => msg!("hint-refused", call),
            Self::LeftEmpty { name } => msg!("hint-left-empty", name),
            Self::InputUnopened { wanted } => msg!("hint-input-unopened", wanted),
            Self::WrongFile { opened, wanted } => {
                let name = printable(opened.name.as_bytes());
                match (opened.writing, wanted) {
                    (true, Some(wanted)) => msg!("hint-wrote-other-file", name, wanted),
                    (true, None) => msg!("hint-wrote-a-file", name),
                    (false, Some(wanted)) => msg!("hint-opened-other-file", name, wanted),
                    (false, None) => msg!("hint-opened-a-file", name),
                }
            }
        }
    }
}

impl ToMessage for Cause {
    fn to_message(&self) -> Message {
        match self {
            Self::Mismatch(mismatch) => mismatch.to_message(),
            Self::Checker(message) | Self::Fault(message) => message.clone(),
            Self::Exceeded(limit, limits) => match limit {
                Limit::Time => msg!("over-time", limit = limits.time),
                Limit::Idle => msg!("over-idle", limit = limits.idle_time()),
                Limit::Wall => msg!("over-wall", limit = limits.wall_time()),
                Limit::Memory => msg!("over-memory", limit = limits.memory),
                Limit::Output => msg!("over-output", limit = limits.output),
                Limit::Files => msg!("over-files"),
                Limit::Tasks => msg!("over-tasks"),
                Limit::Unread => msg!("over-unread", limit = limits.idle_time()),
            },
            Self::Signal { number, detail } => {
                detail.about(msg!("crashed", meaning = signal_meaning(*number)))
            }
            Self::Exit { status, detail } => detail.about(msg!("exited", status)),
            Self::NoOutput { name, printed: true } => msg!("printed-instead", name),
            Self::NoOutput { name, printed: false } => msg!("did-not-write", name),
            Self::NotAFile { name } => msg!("made-a-folder", name),
            Self::EarlierTestFailed => msg!("skipped-after-test"),
            Self::GroupFailed { group } => msg!("skipped-after-group", group),
        }
    }
}

fn signal_meaning(number: i32) -> Message {
    match number {
        libc::SIGSEGV => msg!("signal-memory", name = "SIGSEGV"),
        libc::SIGBUS => msg!("signal-memory", name = "SIGBUS"),
        libc::SIGFPE => msg!("signal-division"),
        libc::SIGABRT => msg!("signal-abort"),
        libc::SIGILL => msg!("signal-illegal"),
        libc::SIGTRAP => msg!("signal-trap"),
        _ => msg!("signal-other", number),
    }
}
