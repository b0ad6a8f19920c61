//! Decides whether an output is right, with a built-in checker or the problem's own.

use std::fs::File;

use super::Grader;
use super::attempt::Test;
use super::reason::Cause;
use crate::blob::{Blob, Digest, Opened, read_range};
use crate::compare::{self, DiffLine, Rule, Text, printable};
use crate::fault::{Result, fault, shown};
use crate::problem::{Checker, Problem};
use crate::sandbox::{Ending, Limits, Outcome};
use crate::toolchain::{Author, Program, Use};
use crate::units::{Bytes, Millis};

const LIMITS: Limits = Limits { time: Millis::seconds(30), memory: Bytes::mib(2048), output: Bytes::mib(64) };
/// The exit statuses of the Kattis protocol.
const ACCEPTS: i32 = 42;
const REJECTS: i32 = 43;
const MESSAGE_BYTES: u64 = 1000;

pub struct Referee {
    kind: Kind,
    /// Changes whenever a ruling could.
    pub key: Digest,
}

enum Kind {
    Builtin(Rule),
    Program(Box<CheckerProgram>),
}

struct CheckerProgram {
    program: Program,
    arguments: Vec<String>,
    limits: Limits,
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
    File(&'a File),
    Blob(&'a Blob),
}

impl Referee {
    pub fn new(grader: &Grader, problem: &Problem, runs: usize) -> Result<Self> {
        Ok(match &problem.checker {
            Checker::Builtin(rule) => Self { key: Digest::of(rule), kind: Kind::Builtin(*rule) },
            Checker::Program { path, arguments, time } => {
                let source = grader.toolchains.read(path, Author::Setter)?;
                let program = grader.toolchains.program(source, Use { online_judge: false, runs })?;
                let limits = Limits { time: time.unwrap_or(LIMITS.time), ..LIMITS };
                let key = Digest::of(&(program.key, arguments, limits));
                Self {
                    key,
                    kind: Kind::Program(
                        CheckerProgram { program, arguments: arguments.clone(), limits }.into(),
                    ),
                }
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
        match (&self.kind, output) {
            (Kind::Builtin(rule), Output::File(file)) => compare_with(rule, Text::File(file), &test.answer),
            (Kind::Builtin(rule), Output::Blob(blob)) => {
                compare_with(rule, text(&blob.open()?), &test.answer)
            }
            (Kind::Program(checker), output) => {
                let output = match output {
                    Output::File(file) => Blob::from_file(file.try_clone()?)?,
                    Output::Blob(blob) => blob.clone(),
                };
                ask(grader, checker, test, output)
            }
        }
    }
}

fn text(opened: &Opened) -> Text<'_> {
    match opened {
        Opened::Memory(bytes) => Text::Bytes(bytes),
        Opened::File(file) => Text::File(file),
    }
}

fn compare_with(rule: &Rule, output: Text, answer: &Blob) -> Result<Ruling> {
    let answer = answer.open()?;
    Ok(match compare::check(rule, output, text(&answer))? {
        None => Ruling { credit: 1.0, cause: None, diff: Vec::new() },
        Some(mismatch) => {
            let diff = compare::diff(rule, output, text(&answer), &mismatch)?;
            Ruling { credit: 0.0, cause: Some(Cause::Mismatch(mismatch)), diff }
        }
    })
}

fn ask(grader: &Grader, checker: &CheckerProgram, test: &Test, output: Blob) -> Result<Ruling> {
    let CheckerProgram { program, arguments, limits } = checker;
    let checker = grader.needed(program)?;
    let mut request = checker.request(*limits);
    let files =
        [("test.in", test.input.clone()), ("test.ans", test.answer.clone()), ("feedback/", Blob::new([]))];
    request.arguments.extend(files.iter().map(|(name, _)| name.to_string()).chain(arguments.iter().cloned()));
    request.files.extend(files.map(|(name, contents)| (name.into(), contents)));
    request.stdin = Some(output);
    request.collect = vec!["feedback/*".into()];
    let mut outcome = grader.sandbox.run(&request)?;

    let broken =
        |what: String| fault!("the checker {} {what}; mend it and run again", shown(&program.source.path));
    let credit = match outcome.ending {
        Ending::Exited(REJECTS) => 0.0,
        Ending::Exited(ACCEPTS) => match feedback(&mut outcome, "score_multiplier.txt")? {
            None if feedback(&mut outcome, "score.txt")?.is_some() => {
                return Err(broken(
                    "wrote score.txt; partial credit is a number from 0 to 1 in score_multiplier.txt".into(),
                ));
            }
            None => 1.0,
            Some(written) => (written.parse().ok().filter(|credit| (0.0..=1.0).contains(credit)))
                .ok_or_else(|| {
                    broken(format!("gave the credit `{written}`, which is not a number from 0 to 1"))
                })?,
        },
        _ => {
            let how = Cause::of_run(checker, &outcome)?
                .map_or("exited with status 0".into(), |cause| cause.to_string());
            return Err(broken(format!(
                "{how} (a checker exits with {ACCEPTS} to accept and {REJECTS} to reject)"
            )));
        }
    };
    if credit == 1.0 {
        return Ok(Ruling { credit, cause: None, diff: Vec::new() });
    }
    let message = feedback(&mut outcome, "judgemessage.txt")?.or(feedback(&mut outcome, "teammessage.txt")?);
    let message =
        message.filter(|message| !message.is_empty()).unwrap_or_else(|| "the checker gave no reason".into());
    Ok(Ruling { credit, cause: Some(Cause::Checker(message)), diff: Vec::new() })
}

fn feedback(outcome: &mut Outcome, name: &str) -> Result<Option<String>> {
    let Some(file) = outcome.take_file(&format!("feedback/{name}")).flatten() else { return Ok(None) };
    let bytes = read_range(&file, 0, file.metadata()?.len().min(MESSAGE_BYTES))?;
    Ok(Some(printable(bytes.trim_ascii())))
}
