//! Compiles a program in the sandbox: with the precompiled header where that is safe, again with further flags
//! where the compiler's message calls for them, and with other names where the C library has taken its own.

use bstr::ByteSlice;

use super::header::Headers;
use super::language::{Retry, any_line_matches};
use super::program::Program;
use super::taken_names::{Files, Taken, renamings};
use crate::base::blob::{Blob, read_range};
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, msg};
use crate::base::units::Bytes;
use crate::compare::printable;
use crate::sandbox::{Ending, Limit, Outcome, Request, Sandbox};
use crate::store::Store;

/// How much of a compiler's message is kept.
const MESSAGE_BYTES: u64 = 4096;
/// How much of it is searched. The error that matters may follow pages of warnings.
const SEARCHED_BYTES: u64 = 1 << 20;
/// How a compiler reports that one of its own programs met the limit on a file's size.
const FILE_TOO_LARGE: [&str; 3] = ["File size limit exceeded", "File too large", "SIGXFSZ"];

/// How it reports that one of them was killed, which the sandbox never does to one alone.
const KILLED: [&str; 4] =
    ["Killed signal terminated", "terminated with signal 9", "(signal: 9, SIGKILL", ": signal: killed"];
/// How it reports other failures of its own, or of the machine.
const BROKE_DOWN: [&str; 8] = [
    "signal terminated program",
    "terminated with signal",
    "internal compiler error",
    "No space left on device",
    "Disk quota exceeded",
    "Input/output error",
    "Cannot allocate memory",
    "Too many open files in system",
];

/// The files that a compiler made, or its refusal.
pub type Products = Result<Vec<(String, Blob)>, Message>;

pub struct Compilation {
    pub products: Products,
    /// A warning that may explain why a program that works on Windows fails here.
    pub warning: Option<String>,
    /// The limit that the compiler passed.
    pub exceeded: Option<Limit>,
    /// What the compiler printed, unless it passed a limit.
    pub printed: String,
}

impl Compilation {
    fn errors(&self) -> &str {
        if self.products.is_err() { &self.printed } else { "" }
    }
}

pub fn compile(
    program: &Program,
    headers: &Headers,
    store: &Store,
    sandbox: &Sandbox,
) -> Result<Compilation> {
    if program.installed.language.compile.is_empty() {
        return Ok(Compilation {
            products: Ok(Vec::new()),
            warning: None,
            exceeded: None,
            printed: String::new(),
        });
    }
    let compiler = Compiler { program, headers, store, sandbox };
    let (files, taken) = (&program.source.files, Taken::of(program, store, sandbox)?);
    // A variable may compile under a library function's name, and then crash the program.
    let renames_first = files.len() == 1;
    if renames_first && let Some(built) = compiler.first_success(renamings(files, &taken.variables)?)? {
        return Ok(built);
    }
    let as_written = compiler.with_retries(files)?;
    let is_untried = !renames_first || taken.all != taken.variables;
    if is_untried
        && taken.all.iter().any(|name| as_written.errors().contains(name))
        && let Some(built) = compiler.first_success(renamings(files, &taken.all)?)?
    {
        return Ok(built);
    }
    // A refusal quotes the source that the student wrote.
    Ok(as_written)
}

struct Compiler<'a> {
    program: &'a Program,
    headers: &'a Headers,
    store: &'a Store,
    sandbox: &'a Sandbox,
}

impl Compiler<'_> {
    fn first_success(&self, versions: Vec<Files>) -> Result<Option<Compilation>> {
        for files in versions {
            let result = self.with_retries(&files)?;
            if result.products.is_ok() {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    /// Compiles `files` in place of the program's own.
    fn with_retries(&self, files: &Files) -> Result<Compilation> {
        let Self { program, headers, store, sandbox } = *self;
        let mut request = program.compile_request(&program.sources(), &program.flags);
        request.files[..files.len()].clone_from_slice(files);
        if let Some(folder) = headers.folder_for(program, store, sandbox)? {
            let mut quick = request.clone();
            quick.arguments.push(format!("-I{}", folder.display()));
            quick.readable.push(store.headers());
            let outcome = sandbox.run(&quick)?;
            // Any other failure is repeated without the header, which therefore never causes one.
            if outcome.succeeded() || outcome.ending == Ending::Exceeded(Limit::Time) {
                return compilation(program, &quick, outcome);
            }
        }
        let main = files[0].1.bytes()?;
        let fits = |retry: &&Retry| {
            retry.source_has.is_empty() || retry.source_has.iter().any(|text| main.contains_str(text))
        };
        let mut unused: Vec<_> = program.installed.language.retry.iter().filter(fits).collect();
        loop {
            let result = self.with_room(&request)?;
            let is_called_for = |retry: &&Retry| any_line_matches(result.errors(), &retry.when).is_some();
            let Some(next) = unused.iter().position(is_called_for) else { return Ok(result) };
            request.arguments.extend(unused.remove(next).flags.iter().cloned());
        }
    }

    /// A large array with a first value is written out twice: in an object file, and in the program.
    fn with_room(&self, request: &Request) -> Result<Compilation> {
        let result = compilation(self.program, request, self.sandbox.run(request)?)?;
        if result.exceeded != Some(Limit::Output) {
            return Ok(result);
        }
        let mut roomy = request.clone();
        roomy.limits.output = Bytes(2 * request.limits.output.0);
        compilation(self.program, request, self.sandbox.run(&roomy)?)
    }
}

/// Only a compiler's refusal, and its own CPU time, memory and output, are the program's fault.
fn compilation(program: &Program, request: &Request, outcome: Outcome) -> Result<Compilation> {
    let (language, limits) = (&program.installed.language, request.limits);
    let (printed, message) = compiler_output(&outcome)?;
    let warning = any_line_matches(&printed, &language.doubtful_warnings).map(String::from);
    // GCC quotes the source after a bar, and a program may hold any words.
    let own_lines = || printed.lines().filter(|line| !line.contains(" | ") && !line.contains("#error"));
    let reports = |signs: &[&str]| own_lines().any(|line| signs.iter().any(|sign| line.contains(sign)));
    let exceeded = match outcome.ending {
        Ending::Exceeded(limit) => Some(limit),
        Ending::Exited(0) => None,
        _ if reports(&KILLED) => return Err(fault!("compile-killed", message)),
        _ if reports(&FILE_TOO_LARGE) => Some(Limit::Output),
        Ending::Exited(_) if !reports(&BROKE_DOWN) => None,
        _ => return Err(fault!("compile-broke-down", message)),
    };
    let products = match exceeded {
        Some(Limit::Idle | Limit::Wall | Limit::Tasks | Limit::Unread) => {
            return Err(fault!("compile-stalled"));
        }
        Some(Limit::Time) => Err(msg!("compile-time-limit", limit = limits.time)),
        Some(Limit::Memory) => Err(msg!("compile-memory-limit", limit = limits.memory)),
        Some(Limit::Output | Limit::Files) => Err(msg!("compile-output-limit", limit = limits.output)),
        None if !outcome.succeeded() => Err(message),
        None if outcome.files.is_empty() && !request.collect.is_empty() => Err(msg!("compile-no-program")),
        None => {
            let files = outcome.files.into_iter().filter_map(|(name, file)| Some((name, file?)));
            Ok(files.map(|(name, file)| Ok((name, Blob::from_file(file)?))).collect::<Result<_>>()?)
        }
    };
    Ok(Compilation {
        products,
        warning,
        exceeded,
        printed: if exceeded.is_none() { printed } else { String::new() },
    })
}

/// What the compiler printed: as plain text to search, and its start as a message that says where it is cut.
fn compiler_output(outcome: &Outcome) -> Result<(String, Message)> {
    let (mut printed, mut shown, mut parts) = (String::new(), String::new(), Vec::new());
    for stream in [&outcome.stdout, &outcome.stderr] {
        let bytes = read_range(stream, 0, stream.metadata()?.len().min(SEARCHED_BYTES))?;
        printed += &printable(&bytes);
        shown += &printable(&bytes[..bytes.len().min(MESSAGE_BYTES as usize)]);
        if bytes.len() as u64 > MESSAGE_BYTES {
            parts.extend([Message::text(&(shown + "\n")), msg!("compile-message-cut")]);
            // The next part starts with a line break, which ends the note's line.
            shown = "\n".into();
        }
    }
    parts.push(Message::text(shown.trim_end()));
    Ok((printed, Message::join("", parts)))
}
