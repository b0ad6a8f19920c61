//! Decides whether an output is right, with a built-in checker or the problem's own.

use std::fs::File;

use super::external_checker::ExternalChecker;
use super::outcome::CheckResult;
use super::reason::Cause;
use super::runner::Runner;
use super::task::{Comparison, Task, TaskKind, Test};
use crate::base::blob::{Blob, Digest, Opened};
use crate::base::fault::Result;
use crate::compare::{self, Rule, Text};
use crate::toolchain::Program;

/// A task's checker and interactor, with this machine's compilers.
pub struct Checker {
    kind: Kind,
    pub(super) interactor: Option<ExternalChecker>,
    /// Changes whenever a result could.
    pub key: Digest,
}

enum Kind {
    Builtin(Rule),
    Program(Box<ExternalChecker>),
}

/// What a program wrote.
pub enum Output<'a> {
    /// One for each of the test's answers.
    Files(&'a [File]),
    /// In place of the first answer; any others are taken to be right.
    Blob(&'a Blob),
}

impl Checker {
    pub fn new(runner: &Runner, task: &Task) -> Result<Self> {
        let kind = match &task.comparison {
            Comparison::Builtin(rule) => Kind::Builtin(*rule),
            Comparison::Program(checker) => Kind::Program(ExternalChecker::new(runner, checker)?.into()),
        };
        let interactor = match &task.kind {
            TaskKind::Interactive(interactor) => Some(ExternalChecker::new(runner, interactor)?),
            TaskKind::Batch | TaskKind::OutputOnly => None,
        };
        let own_key = match &kind {
            Kind::Builtin(rule) => Digest::of(rule),
            Kind::Program(checker) => checker.key,
        };
        let key = Digest::of(&(own_key, interactor.as_ref().map(|interactor| interactor.key)));
        Ok(Self { key, kind, interactor })
    }

    /// The checker and the interactor, as far as they are programs.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.program().into_iter().chain(self.interactor.iter().map(|interactor| &interactor.program))
    }

    pub fn program(&self) -> Option<&Program> {
        match &self.kind {
            Kind::Builtin(_) => None,
            Kind::Program(checker) => Some(&checker.program),
        }
    }

    /// A checker program that crashes, hangs or breaks its protocol is a fault, and never a rejection.
    pub fn check(&self, runner: &Runner, test: &Test, output: Output) -> Result<CheckResult> {
        let checker = match &self.kind {
            Kind::Builtin(rule) => {
                return compare_all(test.checking.rule.as_ref().unwrap_or(rule), test, output);
            }
            Kind::Program(checker) => checker,
        };
        let outputs = match output {
            Output::Files(files) => {
                files.iter().map(|file| Blob::from_file(file.try_clone()?)).collect::<Result<_, _>>()?
            }
            Output::Blob(blob) => [blob].into_iter().chain(more_answers(test)).cloned().collect(),
        };
        let mut outcome = runner.sandbox.run(&checker.request(runner, test, Some(outputs))?)?;
        checker.read(runner, test, &mut outcome)
    }
}

fn more_answers(test: &Test) -> impl Iterator<Item = &Blob> {
    test.more.answers.iter().map(|(_, answer)| answer)
}

/// The first output that differs from its answer decides.
fn compare_all(rule: &Rule, test: &Test, output: Output) -> Result<CheckResult> {
    let files = match output {
        Output::Blob(blob) => return compare_one(rule, text(&blob.open()?), &test.answer),
        Output::Files(files) => files,
    };
    for (file, answer) in files.iter().zip([&test.answer].into_iter().chain(more_answers(test))) {
        let checked = compare_one(rule, Text::File(file), answer)?;
        if checked.cause.is_some() {
            return Ok(checked);
        }
    }
    Ok(CheckResult::ACCEPTED)
}

fn compare_one(rule: &Rule, output: Text, answer: &Blob) -> Result<CheckResult> {
    let answer = answer.open()?;
    let Some(mismatch) = compare::check(rule, output, text(&answer))? else {
        return Ok(CheckResult::ACCEPTED);
    };
    let diff = compare::diff(rule, output, text(&answer), &mismatch)?;
    Ok(CheckResult { diff, ..CheckResult::rejected(Cause::Mismatch(mismatch)) })
}

fn text(opened: &Opened) -> Text<'_> {
    match opened {
        Opened::Memory(bytes) => Text::Bytes(bytes),
        Opened::File(file) => Text::File(file),
    }
}
