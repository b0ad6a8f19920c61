//! Decides whether an output is right, with a built-in checker or the problem's own.

use std::fs::File;
use std::path::Path;

use super::Grader;
use super::attempt::Test;
use super::protocols::Arbiter;
use super::reason::Cause;
use crate::base::blob::{Blob, Digest, Opened};
use crate::base::fault::Result;
use crate::compare::{self, DiffLine, Rule, Text};
use crate::problem::{CheckerKind, CheckerProgram, Problem};

use crate::toolchain::{Program, Source};

pub struct Referee {
    kind: Kind,
    pub(super) interactor: Option<Arbiter>,
    /// Changes whenever a ruling could.
    pub key: Digest,
}

enum Kind {
    Builtin(Rule),
    Program(Box<Arbiter>),
}

pub struct Ruling {
    /// From 0 to 1.
    pub credit: f64,
    /// Present unless the credit is full.
    pub cause: Option<Cause>,
    pub diff: Vec<DiffLine>,
}

/// What a program wrote.
pub enum Output<'a> {
    /// One for each of the test's answers.
    Files(&'a [File]),
    /// In place of the first answer; any others are taken to be right.
    Blob(&'a Blob),
}

impl Referee {
    pub fn new(grader: &Grader, problem: &Problem, runs: usize) -> Result<Self> {
        Self::with_sources(grader, problem, runs, &|path| grader.toolchains.read(path))
    }

    pub fn with_sources(
        grader: &Grader,
        problem: &Problem,
        runs: usize,
        source_at: &dyn Fn(&Path) -> Result<Source>,
    ) -> Result<Self> {
        let arbiter =
            |declared: &CheckerProgram| Arbiter::new(grader, declared, source_at(&declared.path)?, runs);
        let kind = match &problem.checker {
            CheckerKind::Builtin(rule) => Kind::Builtin(*rule),
            CheckerKind::Program(checker) => Kind::Program(arbiter(checker)?.into()),
        };
        let interactor = problem.interactor.as_ref().map(arbiter).transpose()?;
        let own_key = match &kind {
            Kind::Builtin(rule) => Digest::of(rule),
            Kind::Program(checker) => checker.key,
        };
        Ok(Self {
            key: Digest::of(&(own_key, interactor.as_ref().map(|interactor| interactor.key))),
            kind,
            interactor,
        })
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

    /// A checker program that crashes, hangs or breaks its protocol is a fault, and no ruling.
    pub fn rule(&self, grader: &Grader, test: &Test, output: Output) -> Result<Ruling> {
        let more_answers = test.more.answers.iter().map(|(_, answer)| answer);
        let checker = match (&self.kind, &output) {
            (Kind::Program(checker), _) => checker,
            (Kind::Builtin(rule), Output::Blob(blob)) => {
                return compare_with(
                    test.checking.rule.as_ref().unwrap_or(rule),
                    text(&blob.open()?),
                    &test.answer,
                );
            }
            (Kind::Builtin(rule), Output::Files(files)) => {
                let mut rulings =
                    files.iter().zip([&test.answer].into_iter().chain(more_answers)).map(|(file, answer)| {
                        compare_with(test.checking.rule.as_ref().unwrap_or(rule), Text::File(file), answer)
                    });
                return rulings
                    .find(|ruling| !matches!(ruling, Ok(Ruling { cause: None, .. })))
                    .unwrap_or(Ok(Ruling::ACCEPTED));
            }
        };
        let outputs = match output {
            Output::Files(files) => {
                files.iter().map(|file| Blob::from_file(file.try_clone()?)).collect::<Result<_, _>>()?
            }
            Output::Blob(blob) => [blob].into_iter().chain(more_answers).cloned().collect(),
        };
        let mut outcome = grader.sandbox.run(&checker.request(grader, test, Some(outputs))?)?;
        checker.read(grader, test, &mut outcome).map(Ruling::of_program)
    }
}

impl Ruling {
    pub fn failed(cause: Cause) -> Self {
        Self { credit: 0.0, cause: Some(cause), diff: Vec::new() }
    }

    pub(super) fn of_program((credit, message): (f64, String)) -> Self {
        let message = if message.is_empty() { "the checker gave no reason".into() } else { message };
        Self { credit, cause: (credit < 1.0).then_some(Cause::Checker(message)), diff: Vec::new() }
    }

    const ACCEPTED: Self = Self { credit: 1.0, cause: None, diff: Vec::new() };
}

fn text(opened: &Opened) -> Text<'_> {
    match opened {
        Opened::Memory(bytes) => Text::Bytes(bytes),
        Opened::File(file) => Text::File(file),
    }
}

fn compare_with(rule: &Rule, output: Text, answer: &Blob) -> Result<Ruling> {
    let answer = answer.open()?;
    let Some(mismatch) = compare::check(rule, output, text(&answer))? else { return Ok(Ruling::ACCEPTED) };
    let diff = compare::diff(rule, output, text(&answer), &mismatch)?;
    Ok(Ruling { credit: 0.0, cause: Some(Cause::Mismatch(mismatch)), diff })
}
