//! Decides whether an output is right, with a built-in checker or the problem's own.

use std::fs::File;

use super::Grader;
use super::attempt::Test;
use super::protocols::CheckerProgram;
use super::reason::Cause;
use crate::blob::{Blob, Digest, Opened};
use crate::compare::{self, DiffLine, Rule, Text};
use crate::fault::Result;
use crate::problem::{Checker, Problem};
use crate::sandbox::Limits;
use crate::toolchain::{Program, Use};
use crate::units::{Bytes, Millis};

const LIMITS: Limits = Limits { time: Millis::seconds(30), memory: Bytes::mib(2048), output: Bytes::mib(64) };

pub struct Referee {
    kind: Kind,
    /// Changes whenever a ruling could.
    pub key: Digest,
}

enum Kind {
    Builtin(Rule),
    Program(Box<CheckerProgram>),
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
        Ok(match &problem.checker {
            Checker::Builtin(rule) => Self { key: Digest::of(rule), kind: Kind::Builtin(*rule) },
            Checker::Program { path, protocol, arguments, time } => {
                let source = grader.toolchains.read(path)?;
                let program = grader.toolchains.program(source, Use { online_judge: false, runs })?;
                let limits = Limits { time: time.unwrap_or(LIMITS.time), ..LIMITS };
                let key = Digest::of(&(program.key, protocol, arguments, limits));
                let checker = CheckerProgram {
                    program,
                    protocol: protocol.clone(),
                    arguments: arguments.clone(),
                    limits,
                };
                Self { key, kind: Kind::Program(checker.into()) }
            }
        })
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
                return compare_with(rule, text(&blob.open()?), &test.answer);
            }
            (Kind::Builtin(rule), Output::Files(files)) => {
                let mut rulings = files
                    .iter()
                    .zip([&test.answer].into_iter().chain(more_answers))
                    .map(|(file, answer)| compare_with(rule, Text::File(file), answer));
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
        let (credit, message) = checker.ask(grader, test, outputs)?;
        let message = if message.is_empty() { "the checker gave no reason".into() } else { message };
        Ok(Ruling { credit, cause: (credit < 1.0).then_some(Cause::Checker(message)), diff: Vec::new() })
    }
}

impl Ruling {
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
