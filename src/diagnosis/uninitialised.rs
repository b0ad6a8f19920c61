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
pub const PATTERN: &str = "-ftrivial-auto-var-init=pattern";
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

/// Whether a sanitizer's finding may only be what the pattern led to. As an `int`, the pattern is -16843010.
pub fn may_cause(found: &Diagnosis) -> bool {
    matches!(found.kind, DiagnosisKind::Overflow | DiagnosisKind::BadPointer)
        || found.message.to_string().contains("-168430")
}

/// A warning names the use. A note after it names the declaration, which otherwise is looked for.
fn suspects(code: &Code, warnings: &str) -> Vec<Suspect> {
    let mut suspects = Vec::<Suspect>::new();
    let mut lines = warnings.lines().filter(|line| !line.starts_with(' ')).peekable();
    while let Some(line) = lines.next() {
        let Some(warning) = fields(line, "{}:{}:{}: warning: '{}' {} uninitialized") else { continue };
        let (used, name) =
            (code.place(warning[0], warning[1]), warning[3].split('[').next().unwrap_or_default());
        let note = lines.peek().and_then(|next| fields(next, "{}:{}:{}: note: '{}' {}here"));
        let declares =
            |&number: &usize| code.line(number).and_then(|line| end_of_declaration(line, name)).is_some();
        let declared = note
            .and_then(|note| code.place(note[0], note[1]))
            .or_else(|| (used?.saturating_sub(200)..=used?).rev().find(declares));
        if let Some(declared) = declared
            && suspects.iter().all(|known| (known.declared, &*known.name) != (declared, name))
        {
            suspects.push(Suspect { name: name.into(), used: used.unwrap_or(declared), declared });
        }
    }
    suspects
}

/// Where a first value could be written, if the line declares this name without one.
fn end_of_declaration(line: &str, name: &str) -> Option<usize> {
    line.match_indices(name).find_map(|(at, _)| {
        let (before, mut rest) = (&line[..at], line[at + name.len()..].trim_start());
        while rest.starts_with('[') {
            rest = rest.split_once(']')?.1.trim_start();
        }
        // A type, or a comma after one, stands before the name.
        let statement = before.rsplit([';', '{', '}', '(']).next()?.trim_matches([' ', '\t', '*']);
        let starts_with_type = statement.starts_with(is_in_name) && !statement.starts_with("return");
        let is_declared = starts_with_type && (statement.ends_with(',') || statement.ends_with(is_in_name));
        (is_declared && !before.ends_with(is_in_name) && rest.starts_with([',', ';']))
            .then_some(line.len() - rest.len())
    })
}

/// The source with `={0}` after the variable's declaration.
fn with_first_value(code: &Code, suspect: &Suspect) -> Option<String> {
    let end = end_of_declaration(code.line(suspect.declared)?, &suspect.name)?;
    let start: usize = code.text.split_inclusive('\n').take(suspect.declared - 1).map(str::len).sum();
    let (before, after) = code.text.split_at(start + end);
    Some(format!("{before}={{0}}{after}"))
}
