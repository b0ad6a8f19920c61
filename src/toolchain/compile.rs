//! One compilation in the sandbox: with the precompiled header where that is safe, and again with further flags
//! where the compiler's message calls for them.

use super::language::any_line_matches;
use super::{Program, Toolchains};
use crate::base::blob::{Blob, read_range};
use crate::base::fault::{Result, english_fault};
use crate::compare::printable;
use crate::sandbox::{Ending, Limit, Outcome, Request};

/// How much of a compiler's message is kept.
const MESSAGE_BYTES: u64 = 4096;
/// How a compiler reports that one of its own programs met the limit on a file's size.
const FILE_TOO_LARGE: [&str; 3] = ["File size limit exceeded", "File too large", "SIGXFSZ"];

/// How it reports that one of them was killed, which the sandbox never does to one alone.
const KILLED: [&str; 4] =
    ["Killed signal terminated", "terminated with signal 9", "(signal: 9, SIGKILL", ": signal: killed"];

/// The files that a compiler made, or its refusal.
pub type Products = Result<Vec<(String, Blob)>, String>;

pub struct Compilation {
    pub products: Products,
    /// A warning that may explain why a program that works on Windows fails here.
    pub doubt: Option<String>,
}

impl Toolchains {
    pub(super) fn compile(&self, program: &Program) -> Result<Compilation> {
        let language = &program.installed.language;
        if language.compile.is_empty() {
            return Ok(Compilation { products: Ok(Vec::new()), doubt: None });
        }
        let mut request = program.compile_request(&program.sources(), &program.flags);
        if let Some(folder) = self.header_folder(program)? {
            let mut quick = request.clone();
            quick.arguments.push(format!("-I{}", folder.display()));
            quick.readable.push(self.store.headers());
            let outcome = self.sandbox.run(&quick)?;
            // Any other failure is repeated without the header, which therefore never causes one.
            if outcome.succeeded() || outcome.ending == Ending::Exceeded(Limit::Time) {
                return compilation(program, &quick, outcome);
            }
        }
        let mut result = compilation(program, &request, self.sandbox.run(&request)?)?;
        for retry in &language.retry {
            if result.products.as_ref().is_err_and(|message| any_line_matches(message, &retry.when).is_some())
            {
                request.arguments.extend(retry.flags.iter().cloned());
                result = compilation(program, &request, self.sandbox.run(&request)?)?;
            }
        }
        Ok(result)
    }
}

fn compilation(program: &Program, request: &Request, outcome: Outcome) -> Result<Compilation> {
    let (language, limits, message) = (&program.installed.language, request.limits, message(&outcome)?);
    let doubt = any_line_matches(&message, &language.doubtful_warnings).map(String::from);
    let too_large = || Err(format!("compiling wrote more than its limit of {}", limits.output));
    let products = match outcome.ending {
        Ending::Exceeded(Limit::Time | Limit::Idle | Limit::Wall) => {
            Err(format!("compiling took longer than its limit of {}", limits.time))
        }
        Ending::Exceeded(Limit::Memory) => {
            Err(format!("compiling took more memory than its limit of {}", limits.memory))
        }
        Ending::Exceeded(Limit::Output | Limit::Files) => too_large(),
        Ending::Exited(0) if outcome.files.is_empty() && !request.collect.is_empty() => {
            Err("the compiler made no program from this source".into())
        }
        Ending::Exited(0) => {
            let files = outcome.files.into_iter().filter_map(|(name, file)| Some((name, file?)));
            Ok(files.map(|(name, file)| Ok((name, Blob::from_file(file)?))).collect::<Result<_>>()?)
        }
        _ if KILLED.iter().any(|sign| message.contains(sign)) => {
            return Err(english_fault!(
                "the compiler was killed from outside; the machine may be short of memory, so try a lower -j:\n{message}"
            ));
        }
        _ if FILE_TOO_LARGE.iter().any(|sign| message.contains(sign)) => too_large(),
        Ending::Exited(_) | Ending::Signalled(_) => Err(message),
    };
    Ok(Compilation { products, doubt })
}

fn message(outcome: &Outcome) -> Result<String> {
    let mut message = String::new();
    for stream in [&outcome.stdout, &outcome.stderr] {
        let size = stream.metadata()?.len();
        message += &printable(&read_range(stream, 0, size.min(MESSAGE_BYTES))?);
        if size > MESSAGE_BYTES {
            message += "\n(the rest of the message is cut)\n";
        }
    }
    Ok(message.trim_end().into())
}
