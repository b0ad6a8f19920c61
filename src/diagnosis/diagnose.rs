//! Decides which experiments a failure calls for, and which of their findings to report.

use serde::{Deserialize, Serialize};

use super::code::Code;
use super::patterns::{fields, with_plain_quotes};
use super::slips::Slip;
use super::subject::{Run, Subject};
use super::{exceptions, exit_status, sanitizers, uninitialised};
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::message::{Message, msg};
use crate::base::units::{Bytes, Millis};
use crate::base::verdict::Verdict;
use crate::grading::{Diagnosis, DiagnosisKind, TaskKind, Test};
use crate::sandbox::Limits;
use crate::toolchain::{Dialect, Program};

/// The time for each run of a program that is known not to finish.
const TIME_IF_LATE: Millis = Millis(250);
/// Larger files are not searched for slips.
const MOST_COMPARED: Bytes = Bytes::mib(4);

#[derive(Default, Serialize, Deserialize)]
pub struct Diagnosed {
    pub diagnosis: Option<Diagnosis>,
    /// What to install for a better one.
    pub warning: Option<Message>,
}

/// One failing run, and all that is needed to repeat it in other builds.
struct Failure<'a> {
    subject: &'a Subject<'a>,
    code: Code,
    test: &'a Test,
    limits: Limits,
    graded: Run,
}

/// Why the program gets `verdict` on `test`. The `others` are further tests that it fails, to hold a slip against.
pub fn of_failure(subject: &Subject, test: &Test, verdict: Verdict, others: &[&Test]) -> Result<Diagnosed> {
    if !matches!(subject.task.kind, TaskKind::Batch) {
        return Ok(Diagnosed::default());
    }
    let (program, mut limits) = (subject.program()?, subject.limits(test));
    if verdict == Verdict::Tle {
        limits.time = limits.time.min(TIME_IF_LATE);
    }
    let files: Vec<_> =
        [&test].into_iter().chain(others).map(|own| (&own.input, &own.answer, &own.more)).collect();
    let key = Digest::of(&("diagnosis", program.key, subject.task.digest(), limits, files));
    if let Some(known) = subject.runner.recall(key) {
        return Ok(known);
    }
    let mut diagnosed = Diagnosed::default();
    if let Some(graded) = subject.run(&program, test, limits)? {
        let failure =
            Failure { subject, code: Code::of(&subject.source, subject.task)?, test, limits, graded };
        diagnosed = failure.diagnose(&program, others)?;
    }
    // The libraries may be installed by the next time.
    if diagnosed.warning.is_none() {
        subject.runner.remember(key, &diagnosed)?;
    }
    Ok(diagnosed)
}

impl Failure<'_> {
    fn diagnose(&self, program: &Program, others: &[&Test]) -> Result<Diagnosed> {
        let (Self { subject, code, graded, .. }, language) = (self, &program.installed.language);
        let slip = self.slip(program, others)?;
        // An output in the wrong order or cut short may be the work of a bad index, which is the better explanation.
        if let Some(slip) = slip.as_ref().filter(|slip| !slip.may_be_chance()) {
            return Ok(Diagnosed { diagnosis: Some(slip.diagnosis(code)), warning: None });
        }
        let has_crashed = graded.result.is_err();
        let found = match language.dialect {
            Some(Dialect::Gcc) => self.of_gcc(program)?,
            Some(Dialect::Pascal) => self.of_pascal()?,
            Some(Dialect::Rust) => self
                .checked(&[])?
                .and_then(|(_, run)| exceptions::of_rust(code, &run.errors).filter(|_| run.result.is_err())),
            Some(Dialect::Python) if has_crashed => exceptions::of_python(code, &graded.errors),
            Some(Dialect::Java) if has_crashed => {
                exceptions::of_java(code, &graded.errors, subject.source.files.len() == 1)
            }
            _ => None,
        };
        let lacks_libraries = language.dialect == Some(Dialect::Gcc)
            && subject.runner.toolchains.lacks_checks(subject.source.language)?;
        Ok(Diagnosed {
            diagnosis: found.or(slip.map(|slip| slip.diagnosis(code))),
            warning: lacks_libraries.then(|| msg!("diagnosis-no-sanitizers", language = language.name)),
        })
    }

    /// A slip counts only if it accounts for the other failures too.
    fn slip(&self, program: &Program, others: &[&Test]) -> Result<Option<Slip>> {
        let Some(slip) = slip_in(self.test, &self.graded)? else { return Ok(None) };
        for other in others {
            let Some(run) = self.subject.run(program, other, self.subject.limits(other))? else {
                return Ok(None);
            };
            if !slip_in(other, &run)?.is_some_and(|own| own.is_like(&slip)) {
                return Ok(None);
            }
        }
        let is_too_short =
            others.is_empty() && self.test.answer.size() <= 4 && !matches!(slip, Slip::FirstCaseOnly(_));
        Ok((!(slip.may_be_chance() && is_too_short)).then_some(slip))
    }

    /// The checking build and its run, if the language has one.
    fn checked(&self, flags: &[&str]) -> Result<Option<(Program, Run)>> {
        let Subject { runner, source, usage, .. } = self.subject;
        let Some(program) = runner.toolchains.checking_program(source.clone(), *usage)? else {
            return Ok(None);
        };
        let program = program.with_flags(flags);
        // Checks slow a program down, and it may have crashed long before its work was done.
        let time = match self.graded.result {
            Err(Verdict::Tle) => self.limits.time,
            _ => Millis(1000 + 20 * self.graded.time.0).min(self.limits.time.times(5.0)),
        };
        let limits = program.installed.language.checking_limits(Limits { time, ..self.limits });
        Ok(self.subject.run(&program, self.test, limits)?.map(|run| (program, run)))
    }

    /// The student's lines among those that the addresses belong to.
    fn lines(&self, program: &Program, addresses: &[u64]) -> Result<Vec<usize>> {
        let places = self.subject.runner.toolchains.places(program, addresses)?;
        Ok(places.iter().filter_map(|(file, line)| self.code.place(file, line)).collect())
    }

    fn of_pascal(&self) -> Result<Option<Diagnosis>> {
        let Some((program, run)) = self.checked(&[])? else { return Ok(None) };
        let Some(report) = exceptions::pascal_report(&run.errors).filter(|_| run.result.is_err()) else {
            return Ok(None);
        };
        let line = self.lines(&program, &exceptions::pascal_addresses(report))?.first().copied();
        Ok(exceptions::of_pascal(&self.code, report, line))
    }

    fn of_gcc(&self, program: &Program) -> Result<Option<Diagnosis>> {
        let Self { subject, code, test, limits, graded } = self;
        let (mut reported, mut is_alike) = (None, false);
        // GCC knows the flag from version 12 on.
        let checked = match self.checked(&[uninitialised::PATTERN])? {
            None => self.checked(&[])?,
            with_pattern => with_pattern,
        };
        if let Some((checking, run)) = checked {
            // With other leftovers in its variables and without optimisation it gives the same, so only its reasoning is wrong.
            if run.result.is_ok() && !run.differs_from(graded) {
                return Ok(None);
            }
            // Given more memory it is right, and further builds would show no more than that.
            if matches!(graded.result, Err(Verdict::Mle)) && subject.passes(test, &run)? {
                return Ok(None);
            }
            is_alike = !run.differs_from(graded);
            if run.result.is_err() {
                reported = sanitizers::of_report(
                    code,
                    &run.errors,
                    &self.lines(&checking, &sanitizers::addresses(&run.errors))?,
                );
            }
        }
        if let (None, Some(status)) = (&reported, graded.status) {
            return Ok(Some(exit_status::diagnosis(code, status)));
        }
        // A checking build needs more stack, so it may overflow where the graded one did not.
        let may_recurse_deeply = matches!(graded.result, Err(Verdict::Re | Verdict::Mle))
            || graded.result.is_err() && test.input.size() < 1000;
        reported = reported.filter(|own| own.kind != DiagnosisKind::DeepRecursion || may_recurse_deeply);
        // Any counter overflows in an endless loop, and a wider type would not end it.
        let is_late = matches!(graded.result, Err(Verdict::Tle | Verdict::Ole));
        reported = reported.filter(|own| own.kind != DiagnosisKind::Overflow || !is_late);
        // A bad index or an overflow may only follow from a variable that was never set.
        let found = match uninitialised::find(subject, code, test, *limits)? {
            Some(unset)
                if unset.line.is_some() || reported.as_ref().is_some_and(uninitialised::may_cause) =>
            {
                Some(unset)
            }
            unset => reported.or(unset),
        };
        if found.is_none() && is_alike
            || found.as_ref().is_some_and(|own| own.kind == DiagnosisKind::DeepRecursion)
        {
            return Ok(found);
        }

        let Some(plain) = subject.run(&subject.program()?.with_flags(&["-O0"]), test, *limits)? else {
            return Ok(found);
        };
        if plain.result.is_err() || !plain.differs_from(graded) {
            return Ok(found);
        }
        let passes = subject.passes(test, &plain)? && !subject.passes(test, graded)?;
        let found = match found {
            Some(found) => found,
            // A program that draws random numbers differs from itself.
            None if subject.run(program, test, *limits)?.is_none_or(|again| again.differs_from(graded)) => {
                return Ok(None);
            }
            None if passes && let Some(line) = self.missing_return()? => {
                code.diagnosis(Some(line), (DiagnosisKind::MissingReturn, msg!("return-missing")))
            }
            None => {
                return Ok(Some(
                    code.diagnosis(None, (DiagnosisKind::Optimisation, msg!("optimisation-differs"))),
                ));
            }
        };
        Ok(Some(if passes {
            Diagnosis { message: msg!("optimisation-passes", what = found.message), ..found }
        } else {
            found
        }))
    }

    /// The end of the only function that may lack its `return`. No sanitizer looks for that in C.
    fn missing_return(&self) -> Result<Option<usize>> {
        let warnings = self
            .subject
            .runner
            .toolchains
            .warnings(&self.subject.program()?.with_flags(&["-Wreturn-type"]))?;
        let warnings = with_plain_quotes(&warnings);
        let mut places =
            warnings.lines().filter_map(|line| fields(line, "{}:{}:{}: warning: control reaches end"));
        let only = places.next().filter(|_| places.next().is_none());
        Ok(only.and_then(|place| self.code.place(place[0], place[1])))
    }
}

fn slip_in(test: &Test, run: &Run) -> Result<Option<Slip>> {
    let Ok(output) = &run.result else { return Ok(None) };
    if [&test.input, &test.answer, output].iter().any(|file| file.size() > MOST_COMPARED.0) {
        return Ok(None);
    }
    let text = |file: &Blob| -> Result<String> { Ok(String::from_utf8_lossy(&file.bytes()?).into_owned()) };
    Ok(Slip::find(&text(&test.input)?, &text(&test.answer)?, &text(output)?))
}
