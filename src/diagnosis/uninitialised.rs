//! Shows that a C or C++ program depends on a variable that it never set, and finds which one.
//!
//! The program is built twice: once with its local variables filled with zeros, and once with another pattern. Only a
//! program that reads one of them can tell the difference.

use super::code::{Code, is_in_name};
use super::patterns::{fields, with_plain_quotes};
use super::subject::{Run, Subject};
use crate::base::blob::Blob;
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::grading::{Diagnosis, DiagnosisKind, Test};
use crate::sandbox::Limits;
use crate::toolchain::Source;

const ZEROS: &str = "-ftrivial-auto-var-init=zero";
const PATTERN: &str = "-ftrivial-auto-var-init=pattern";
/// Each variable that is tried costs a compilation.
const MOST_TRIED: usize = 4;

/// A variable that the compiler has warned of.
struct Suspect {
    name: String,
    used: usize,
    declared: usize,
}

/// The diagnosis has a line only if giving one variable a value has been seen to change the result.
pub fn find(subject: &Subject, code: &Code, test: &Test, limits: Limits) -> Result<Option<Diagnosis>> {
    let toolchains = &subject.runner.toolchains;
    let run = |source: &Source, flag: &str| -> Result<Option<Run>> {
        subject.run(&toolchains.program(source.clone(), subject.usage)?.with_flags(&[flag]), test, limits)
    };
    let source = &subject.source;
    // GCC knows these flags from version 12 on.
    let (Some(zeros), Some(pattern)) = (run(source, ZEROS)?, run(source, PATTERN)?) else { return Ok(None) };
    // A program that draws random numbers differs from itself.
    if !zeros.differs_from(&pattern) || run(source, ZEROS)?.is_none_or(|again| again.differs_from(&zeros)) {
        return Ok(None);
    }
    let warnings =
        toolchains.warnings(&subject.program()?.with_flags(&["-Wuninitialized", "-Wmaybe-uninitialized"]))?;
    for suspect in suspects(code, &with_plain_quotes(&warnings)).iter().take(MOST_TRIED) {
        let Some(mended) = with_first_value(code, suspect) else { continue };
        let mut source = source.clone();
        source
            .files
            .iter_mut()
            .filter(|(name, _)| *name == code.name)
            .for_each(|(_, file)| *file = Blob::new(mended.clone()));
        if run(&source, PATTERN)?.is_some_and(|run| run.differs_from(&pattern)) {
            let what = msg!("uninitialised-named", name = suspect.name);
            return Ok(Some(code.diagnosis(Some(suspect.used), (DiagnosisKind::Uninitialised, what))));
        }
    }
    Ok(Some(code.diagnosis(None, (DiagnosisKind::Uninitialised, msg!("uninitialised-unnamed")))))
}

/// A warning names the use, and the note after it the declaration.
fn suspects(code: &Code, warnings: &str) -> Vec<Suspect> {
    let (mut suspects, mut warned) = (Vec::<Suspect>::new(), None);
    for line in warnings.lines() {
        if let Some(found) = fields(line, "{}:{}:{}: warning: '{}' {} uninitialized") {
            warned = Some(code.place(found[0], found[1]));
        } else if let Some(found) = fields(line, "{}:{}:{}: note: '{}' {}here")
            && let Some(declared) = code.place(found[0], found[1])
            && let Some(used) = warned.take()
            && suspects.iter().all(|known| (known.declared, &*known.name) != (declared, found[3]))
        {
            suspects.push(Suspect { name: found[3].into(), used: used.unwrap_or(declared), declared });
        }
    }
    suspects
}

/// The source with `={0}` after the variable's declaration.
fn with_first_value(code: &Code, suspect: &Suspect) -> Option<String> {
    let line = code.line(suspect.declared)?;
    let end = line.match_indices(&suspect.name).find_map(|(at, name)| {
        let mut rest = line[at + name.len()..].trim_start();
        while rest.starts_with('[') {
            rest = rest.split_once(']')?.1.trim_start();
        }
        (!line[..at].ends_with(is_in_name) && rest.starts_with([',', ';'])).then_some(line.len() - rest.len())
    })?;
    let start: usize = code.text.split_inclusive('\n').take(suspect.declared - 1).map(str::len).sum();
    let (before, after) = code.text.split_at(start + end);
    Some(format!("{before}={{0}}{after}"))
}
