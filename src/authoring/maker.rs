//! Makes single inputs and answers with a problem's own programs.

use std::collections::HashMap;
use std::path::Path;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::error::ProblemError;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::message::{Message, msg};
use crate::base::units::{Bytes, Millis};
use crate::grading::{Cause, Checker, MoreFiles, Output, Reason, Runner, Task, TaskKind, Test, execute};
use crate::problem::{Checking, Format, Origin, Problem, Protocol};
use crate::sandbox::Limits;
use crate::toolchain::{Program, Runnable, Source, Usage};

/// For generators and validators, and the least that a reference gets while it writes answers.
pub const LIMITS: Limits =
    Limits { time: Millis::seconds(30), memory: Bytes::mib(2048), output: Bytes::mib(2048) };

/// One of the problem's programs. Its compiler is looked for only if it has to run.
pub struct SetterProgram {
    pub source: Source,
    /// Of the sources that decide what it makes, whatever the compilers.
    pub digest: Digest,
    usage: Usage,
    program: OnceLock<Result<Program>>,
    fallbacks: OnceLock<Result<Vec<Program>>>,
}

/// Runs a problem's generators, validators and reference.
pub struct TestMaker<'a> {
    pub runner: &'a Runner,
    pub problem: &'a Problem,
    /// How the program under test is run. The reference keeps to the problem's own way.
    pub task: &'a Task,
    pub checker: &'a Checker,
    pub reference: Option<SetterProgram>,
    pub validators: Vec<SetterProgram>,
    generators: HashMap<&'a Path, SetterProgram>,
    /// The tests that have arguments of their own for validators, by their input.
    pub(super) tests_by_input: OnceLock<HashMap<Digest, Vec<usize>>>,
}

impl SetterProgram {
    pub fn new(source: Source, usage: Usage) -> Self {
        Self { digest: source.digest(), source, usage, program: OnceLock::new(), fallbacks: OnceLock::new() }
    }

    fn read(runner: &Runner, path: &Path, usage: Usage) -> Result<Self> {
        Ok(Self::new(runner.toolchains.read(path)?, usage))
    }

    pub fn program(&self, runner: &Runner) -> Result<&Program> {
        let program = self.program.get_or_init(|| runner.toolchains.program(self.source.clone(), self.usage));
        program.as_ref().map_err(Clone::clone)
    }

    pub fn runnable(&self, runner: &Runner) -> Result<&Runnable, ProblemError> {
        let fallbacks = self.fallbacks.get_or_init(|| runner.fallbacks(&self.source, self.usage));
        let program =
            runner.form_that_builds(self.program(runner)?, fallbacks.as_ref().map_err(Clone::clone)?)?;
        runner.build_required(program).map_err(ProblemError::finding)
    }
}

impl<'a> TestMaker<'a> {
    pub fn new(
        runner: &'a Runner,
        problem: &'a Problem,
        task: &'a Task,
        checker: &'a Checker,
    ) -> Result<Self> {
        let mut generators = HashMap::new();
        for test in &problem.tests {
            if let Origin::Program { path, .. } = &test.input
                && !generators.contains_key(path.as_path())
            {
                generators.insert(path.as_path(), SetterProgram::read(runner, path, Usage::default())?);
            }
        }
        let reference = problem.reference.as_ref().map(|path| {
            task.setter_source(path, &runner.toolchains.languages).map(|source| {
                let mut reference =
                    SetterProgram::new(source, Usage { online_judge: problem.io.online_judge });
                if let TaskKind::Interactive(interactor) = &task.kind {
                    reference.digest = Digest::of(&(reference.digest, interactor.source.digest()));
                }
                reference
            })
        });
        let validators =
            problem.validators.iter().map(|path| SetterProgram::read(runner, path, Usage::default()));
        Ok(Self {
            runner,
            problem,
            task,
            checker,
            validators: validators.collect::<Result<_>>()?,
            reference: reference.transpose()?,
            generators,
            tests_by_input: OnceLock::new(),
        })
    }

    /// Compiles all of the programs at once, so that no core waits for one later. A failure shows when it is used.
    pub fn compile_all(&self, also: Option<&SetterProgram>) {
        let owns = self.generators.values().chain(&self.reference).chain(&self.validators).chain(also);
        let programs = owns.filter_map(|own| own.program(self.runner).ok()).chain(self.checker.programs());
        let programs: Vec<_> = programs.collect();
        for program in &programs {
            self.runner.toolchains.announce(program, 1);
        }
        programs
            .into_par_iter()
            .with_max_len(1)
            .for_each(|program| drop(self.runner.toolchains.build(program)));
    }

    /// What a generated input is made from; `None` for one written by hand.
    pub fn recipe(&self, origin: &Origin) -> Option<Digest> {
        match origin {
            Origin::File(_) => None,
            Origin::Spec { spec, recipe } => Some(Digest::of(&(spec.digest(), recipe))),
            Origin::Program { path, arguments, seed } => {
                Some(Digest::of(&(self.generators[path.as_path()].digest, arguments, seed)))
            }
        }
    }

    pub fn input(&self, origin: &Origin) -> Result<Blob, ProblemError> {
        match origin {
            Origin::File(path) => Ok(self.runner.store.clean_file(path)?),
            Origin::Spec { spec, recipe } => {
                Ok(Blob::new(spec.generate(*recipe).map_err(ProblemError::finding)?))
            }
            Origin::Program { path, arguments, seed } => {
                self.run_generator(path, arguments, *seed, LIMITS.time)?.map_err(ProblemError::finding)
            }
        }
    }

    pub fn generator(&self, path: &Path) -> Result<&Runnable, ProblemError> {
        self.generators[path].runnable(self.runner)
    }

    /// What a generator prints, or how it failed.
    pub fn run_generator(
        &self,
        path: &Path,
        arguments: &[String],
        seed: u32,
        time: Millis,
    ) -> Result<Result<Blob, Message>, ProblemError> {
        let (generator, limits) = (self.generator(path)?, Limits { time, ..LIMITS });
        let arguments: Vec<_> =
            arguments.iter().map(|word| word.replace("{seed}", &seed.to_string())).collect();
        let mut request = generator.request(limits);
        request.arguments.extend(arguments.iter().cloned());
        let outcome = self.runner.sandbox.run(&request)?;
        Ok(match Cause::of_run(generator, &outcome)? {
            None => Ok(Blob::from_file(outcome.stdout)?),
            Some(cause) => Err(msg!("generator-failed", path, arguments = arguments.join(" "), cause)),
        })
    }

    /// The reference's output. It gets ample limits here; `verify` holds it to the problem's own.
    pub fn solve(&self, input: &Blob) -> Result<Blob, ProblemError> {
        let path = self.problem.reference.as_deref().unwrap_or(&self.problem.folder);
        self.solve_within(input, 10.0)?
            .map_err(|reason| ProblemError::finding(msg!("reference-failed", path, reason = *reason)))
    }

    /// The reference's output within so many time limits, or why there is none.
    pub fn solve_within(
        &self,
        input: &Blob,
        time_limits: f64,
    ) -> Result<Result<Blob, Box<Reason>>, ProblemError> {
        let problem = self.problem;
        // Only in a Polygon package is the answer what the interactor writes. Others need none, unless one is given.
        if let Some(interactor) = &problem.interactor
            && !(problem.format == Format::Package
                && matches!(interactor.protocol, Protocol::Testlib)
                && self.reference.is_some())
        {
            return Ok(Ok(Blob::new([])));
        }
        let reference = self.reference.as_ref().ok_or_else(|| ProblemError::finding(msg!("no-reference")))?;
        let limits = Limits {
            time: problem.time.times(time_limits),
            memory: LIMITS.memory.max(problem.memory),
            ..LIMITS
        };
        if problem.interactor.is_some() {
            let checking = Checking { worth: Some(0.0), ..Checking::default() };
            let test = Test { checking, ..Test::new("", input.clone(), Blob::new([])) };
            let written = self.checker.interactor_output(
                self.runner,
                reference.runnable(self.runner)?,
                &test,
                limits,
            )?;
            return Ok(written.map_err(|cause| Box::new(cause.into())));
        }
        let run = execute(
            self.runner,
            &problem.io,
            reference.runnable(self.runner)?,
            input,
            &MoreFiles::default(),
            limits,
        )?;
        Ok(match run.into_output() {
            Ok(output) => Ok(Blob::from_file(output)?),
            Err(reason) => Err(reason),
        })
    }

    /// Holds an answer written by hand against the reference, each as the other's output. Like any program, the
    /// reference may be right only on an input that ends as it was saved.
    pub fn cross_check(&self, test: &Test, answer_path: &Path) -> Result<(), ProblemError> {
        match self.compare_with_reference(test, answer_path) {
            Err(ProblemError::Findings(_)) if !test.added_newlines.is_empty() => {
                self.compare_with_reference(&test.without_added_newlines()?, answer_path)
            }
            compared => compared,
        }
    }

    fn compare_with_reference(&self, test: &Test, answer_path: &Path) -> Result<(), ProblemError> {
        let (Some(reference), None) = (&self.reference, &self.problem.interactor) else { return Ok(()) };
        let key = ("agrees", reference.digest, &self.problem.io, self.checker.key, &test.input, &test.answer);
        self.runner.get_or_run(Digest::of(&key), || {
            let solved = Test { answer: self.solve(&test.input)?, ..test.clone() };
            if solved.answer.digest() == test.answer.digest() {
                return Ok(());
            }
            let objection = |test: &Test, output: &Blob| {
                self.checker
                    .check(self.runner, test, Output::Blob(output))
                    .map(|checked| checked.cause)
                    .map_err(ProblemError::finding)
            };
            let (answer, reference) = (answer_path, &reference.source.path);
            if let Some(cause) = objection(test, &solved.answer)? {
                return Err(ProblemError::finding(msg!("disagree-in-output", answer, reference, cause)));
            }
            match objection(&solved, &test.answer)? {
                Some(cause) => {
                    Err(ProblemError::finding(msg!("disagree-in-answer", answer, reference, cause)))
                }
                None => Ok(()),
            }
        })
    }
}
