//! One compilation in the sandbox: with the precompiled header where that is safe, and again with further flags
//! where the compiler's message calls for them.

use super::header::Headers;
use super::language::any_line_matches;
use super::program::Program;
use crate::base::blob::{Blob, read_range};
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, msg};
use crate::compare::printable;
use crate::sandbox::{Ending, Limit, Outcome, Request, Sandbox};
use crate::store::Store;

/// How much of a compiler's message is kept.
const MESSAGE_BYTES: u64 = 4096;
/// How a compiler reports that one of its own programs met the limit on a file's size.
const FILE_TOO_LARGE: [&str; 3] = ["File size limit exceeded", "File too large", "SIGXFSZ"];

/// How it reports that one of them was killed, which the sandbox never does to one alone.
const KILLED: [&str; 4] =
    ["Killed signal terminated", "terminated with signal 9", "(signal: 9, SIGKILL", ": signal: killed"];

/// The files that a compiler made, or its refusal.
pub type Products = Result<Vec<(String, Blob)>, Message>;

pub struct Compilation {
    pub products: Products,
    /// A warning that may explain why a program that works on Windows fails here.
    pub warning: Option<String>,
    /// What the compiler printed, if it refused the program by itself and not for passing a limit.
    errors: String,
}

pub fn compile(
    program: &Program,
    headers: &Headers,
    store: &Store,
    sandbox: &Sandbox,
) -> Result<Compilation> {
    let language = &program.installed.language;
    if language.compile.is_empty() {
        return Ok(Compilation { products: Ok(Vec::new()), warning: None, errors: String::new() });
    }
    let mut request = program.compile_request(&program.sources(), &program.flags);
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
    let mut result = compilation(program, &request, sandbox.run(&request)?)?;
    for retry in &language.retry {
        if any_line_matches(&result.errors, &retry.when).is_some() {
            request.arguments.extend(retry.flags.iter().cloned());
            result = compilation(program, &request, sandbox.run(&request)?)?;
        }
    }
    Ok(result)
}

fn compilation(program: &Program, request: &Request, outcome: Outcome) -> Result<Compilation> {
    let (language, limits) = (&program.installed.language, request.limits);
    let (printed, message) = compiler_output(&outcome)?;
    let warning = any_line_matches(&printed, &language.doubtful_warnings).map(String::from);
    let too_large = || Err(msg!("compile-output-limit", limit = limits.output));
    let mut errors = String::new();
    let products = match outcome.ending {
        Ending::Exceeded(Limit::Time | Limit::Idle | Limit::Wall) => {
            Err(msg!("compile-time-limit", limit = limits.time))
        }
        Ending::Exceeded(Limit::Memory) => Err(msg!("compile-memory-limit", limit = limits.memory)),
        Ending::Exceeded(Limit::Output | Limit::Files) => too_large(),
        Ending::Exited(0) if outcome.files.is_empty() && !request.collect.is_empty() => {
            Err(msg!("compile-no-program"))
        }
        Ending::Exited(0) => {
            let files = outcome.files.into_iter().filter_map(|(name, file)| Some((name, file?)));
            Ok(files.map(|(name, file)| Ok((name, Blob::from_file(file)?))).collect::<Result<_>>()?)
        }
        _ if KILLED.iter().any(|sign| printed.contains(sign)) => {
            return Err(fault!("compile-killed", message));
        }
        _ if FILE_TOO_LARGE.iter().any(|sign| printed.contains(sign)) => too_large(),
        Ending::Exited(_) | Ending::Signalled(_) => {
            errors = printed;
            Err(message)
        }
    };
    Ok(Compilation { products, warning, errors })
}

/// The start of what the compiler printed: as plain text to search, and as a message that says where it is cut.
fn compiler_output(outcome: &Outcome) -> Result<(String, Message)> {
    let (mut printed, mut parts) = (String::new(), Vec::new());
    let mut in_parts = 0;
    for stream in [&outcome.stdout, &outcome.stderr] {
        let size = stream.metadata()?.len();
        printed += &printable(&read_range(stream, 0, size.min(MESSAGE_BYTES))?);
        if size > MESSAGE_BYTES {
            printed.push('\n');
            parts.extend([Message::text(&printed[in_parts..]), msg!("compile-message-cut")]);
            // The next part starts with the same line break, which then ends the note's line.
            in_parts = printed.len() - 1;
        }
    }
    parts.push(Message::text(printed[in_parts..].trim_end()));
    Ok((printed, Message::join("", parts)))
}
