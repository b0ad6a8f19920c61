//! Puts a compiler's first error into plain words.

use super::code::Code;
use super::patterns::{apply, fields, last_fields, with_plain_quotes};
use super::{gcc_errors, other_errors};
use crate::base::fault::Result;
use crate::base::message::Message;
use crate::grading::{Diagnosis, Runner, Task};
use crate::toolchain::{Dialect, Source};

/// A message's file and line, where it names them, and its text.
type Error<'a> = (Option<(&'a str, &'a str)>, &'a str);

/// `refusal` is what the compiler printed.
pub fn of_compile_error(
    runner: &Runner,
    task: &Task,
    source: &Source,
    refusal: &Message,
) -> Result<Option<Diagnosis>> {
    let (code, printed) = (Code::of(source, task)?, with_plain_quotes(&refusal.to_string()));
    let (error, rules) = match runner.toolchains.languages.0[source.language].dialect {
        Some(Dialect::Gcc) => (first_of_gcc(&printed), gcc_errors::RULES),
        Some(Dialect::Java) => (first_of_gcc(&printed), other_errors::JAVA),
        Some(Dialect::Pascal) => (first_of_pascal(&printed), other_errors::PASCAL),
        Some(Dialect::Python) => (of_python(&printed), other_errors::PYTHON),
        Some(Dialect::Rust) | None => return Ok(None),
    };
    Ok(error.and_then(|(place, text)| {
        let line = match place {
            // Java's file is named after its class, and is the only one unless the problem adds others.
            Some((file, line)) if file.ends_with(".java") && source.files.len() == 1 => {
                Some(code.place(&code.name, line)?)
            }
            // An error in a library's header says little by itself.
            Some((file, line)) => Some(code.place(file, line)?),
            None => None,
        };
        Some(code.diagnosis(line, apply(rules, text)?))
    }))
}

/// javac writes its errors in the same way.
fn first_of_gcc(printed: &str) -> Option<Error<'_>> {
    // The source is quoted in indented lines.
    printed.lines().filter(|line| !line.starts_with(char::is_whitespace)).find_map(|line| {
        if let Some(at) = line.find("undefined reference to") {
            return Some((None, &line[at..]));
        }
        let (place, text) = line.split_once(": error: ").or_else(|| line.split_once(": fatal error: "))?;
        let mut parts = place.split(':');
        Some((parts.next().zip(parts.next()), text))
    })
}

fn first_of_pascal(printed: &str) -> Option<Error<'_>> {
    printed.lines().find_map(|line| {
        let (place, text) = line.split_once(" Error: ").or_else(|| line.split_once(" Fatal: "))?;
        let (file, position) = place.split_once('(')?;
        Some((Some((file, position.split([',', ')']).next()?)), text))
    })
}

fn of_python(printed: &str) -> Option<Error<'_>> {
    let place = last_fields(printed, "File \"{}\", line {}")?;
    let last = printed.lines().last()?;
    Some((Some((place[0], place[1])), &last[fields(last, "{}: ")?[0].len() + 2..]))
}
