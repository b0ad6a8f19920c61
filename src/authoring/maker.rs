//! Makes single inputs and answers with a problem's own programs.

use std::collections::HashMap;
use std::path::Path;
use std::sync::OnceLock;

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Unfit;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::paths::shown;
use crate::base::units::{Bytes, Millis};
use crate::grading::{Cause, Grader, MoreFiles, Output, Reason, Referee, Submitted, Test};
use crate::problem::{Origin, Problem};
use crate::sandbox::Limits;
use crate::toolchain::{Program, Runnable, Source, Usage};

/// For generators and validators, and the least that a reference gets while it writes answers.
pub const LIMITS: Limits =
    Limits { time: Millis::seconds(30), memory: Bytes::mib(2048), output: Bytes::mib(2048) };

/// One of the problem's programs. Its compiler is looked for only if it has to run.
pub struct Helper {
    pub source: Source,
    /// Of the source alone.
    pub digest: Digest,
    usage: Usage,
    program: OnceLock<Result<Program>>,
}

pub struct Maker<'a> {
    pub grader: &'a Grader,
    pub problem: &'a Problem,
    pub referee: &'a Referee,
    pub reference: Option<Helper>,
    pub validators: Vec<Helper>,
    generators: HashMap<&'a Path, Helper>,
}

impl Helper {
    pub fn new(source: Source, usage: Usage) -> Self {
        Self { digest: source.digest(), source, usage, program: OnceLock::new() }
    }

    fn read(grader: &Grader, path: &Path, usage: Usage) -> Result<Self> {
        Ok(Self::new(grader.toolchains.read(path)?, usage))
    }

    pub fn program(&self, grader: &Grader) -> Result<&Program> {
        let program = self.program.get_or_init(|| grader.toolchains.program(self.source.clone(), self.usage));
        program.as_ref().map_err(Clone::clone)
    }

    pub fn runnable(&self, grader: &Grader) -> Result<&Runnable, Unfit> {
        let program = self.program(grader)?;
        grader.toolchains.build(program)?;
        grader.needed(program).map_err(Unfit::flaw)
    }
}

impl<'a> Maker<'a> {
    pub fn new(grader: &'a Grader, problem: &'a Problem, referee: &'a Referee, runs: usize) -> Result<Self> {
        let mut generators = HashMap::new();
        for test in &problem.tests {
            if let Origin::Program { path, .. } = &test.input
                && !generators.contains_key(path.as_path())
            {
                generators
                    .insert(path.as_path(), Helper::read(grader, path, Usage { online_judge: false, runs })?);
            }
        }
        let reference = problem.reference.as_ref().map(|path| {
            grader
                .source_of(problem, Submitted::BySetter(path))
                .map(|source| Helper::new(source, problem.usage(runs)))
        });
        let validators = problem
            .validators
            .iter()
            .map(|path| Helper::read(grader, path, Usage { online_judge: false, runs }));
        Ok(Self {
            grader,
            problem,
            referee,
            validators: validators.collect::<Result<_>>()?,
            reference: reference.transpose()?,
            generators,
        })
    }

    /// Compiles every helper at once, so that no core waits for one later. A failure shows when it is used.
    pub fn build_helpers(&self, also: Option<&Helper>) {
        let helpers = self.generators.values().chain(&self.reference).chain(&self.validators).chain(also);
        let programs =
            helpers.filter_map(|helper| helper.program(self.grader).ok()).chain(self.referee.programs());
        let programs: Vec<_> = programs.collect();
        for program in &programs {
            self.grader.toolchains.announce(program, 1);
        }
        programs
            .into_par_iter()
            .with_max_len(1)
            .for_each(|program| drop(self.grader.toolchains.build(program)));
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

    pub fn input(&self, origin: &Origin) -> Result<Blob, Unfit> {
        match origin {
            Origin::File(path) => Ok(self.grader.store.clean_file(path)?),
            Origin::Spec { spec, recipe } => Ok(Blob::new(spec.generate(*recipe).map_err(Unfit::flaw)?)),
            Origin::Program { path, arguments, seed } => {
                self.run_generator(path, arguments, *seed, LIMITS.time)?.map_err(Unfit::flaw)
            }
        }
    }

    pub fn generator(&self, path: &Path) -> Result<&Runnable, Unfit> {
        self.generators[path].runnable(self.grader)
    }

    /// What a generator prints, or in words how it failed.
    pub fn run_generator(
        &self,
        path: &Path,
        arguments: &[String],
        seed: u32,
        time: Millis,
    ) -> Result<Result<Blob, String>, Unfit> {
        let (generator, limits) = (self.generator(path)?, Limits { time, ..LIMITS });
        let arguments: Vec<_> =
            arguments.iter().map(|word| word.replace("{seed}", &seed.to_string())).collect();
        let mut request = generator.request(limits);
        request.arguments.extend(arguments.iter().cloned());
        let outcome = self.grader.sandbox.run(&request)?;
        Ok(match Cause::of_run(generator, &outcome)? {
            None => Ok(Blob::from_file(outcome.stdout)?),
            Some(cause) => Err(format!("`{} {}` {cause}", shown(path), arguments.join(" "))),
        })
    }

    /// The reference's output. It gets ample limits here; `verify` holds it to the problem's own.
    pub fn solve(&self, input: &Blob) -> Result<Blob, Unfit> {
        let path = self.problem.reference.as_deref().unwrap_or(&self.problem.folder);
        self.solve_within(input, 10.0)?
            .map_err(|reason| Unfit::flaw(format!("the reference {} {reason}", shown(path))))
    }

    /// The reference's output within so many time limits, or why there is none.
    pub fn solve_within(&self, input: &Blob, time_limits: f64) -> Result<Result<Blob, Box<Reason>>, Unfit> {
        let problem = self.problem;
        // An interactor needs no answer, unless one is given.
        if problem.interactor.is_some() {
            return Ok(Ok(Blob::new([])));
        }
        let reference =
            self.reference.as_ref().ok_or_else(|| Unfit::flaw("no reference solution writes the answer"))?;
        let limits = Limits {
            time: problem.time.times(time_limits),
            memory: LIMITS.memory.max(problem.memory),
            ..LIMITS
        };
        Ok(
            match self
                .grader
                .execute(&problem.io, reference.runnable(self.grader)?, input, &MoreFiles::default(), limits)?
                .into_output()
            {
                Ok(output) => Ok(Blob::from_file(output)?),
                Err(reason) => Err(reason),
            },
        )
    }

    /// Holds an answer written by hand against the reference, each as the other's output.
    pub fn cross_check(&self, test: &Test, answer_path: &Path) -> Result<(), Unfit> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let key = ("agrees", reference.digest, &self.problem.io, self.referee.key, &test.input, &test.answer);
        self.once(Digest::of(&key), || {
            let solved = Test { answer: self.solve(&test.input)?, ..test.clone() };
            if solved.answer.digest() == test.answer.digest() {
                return Ok(());
            }
            for (judged_by, output, author) in
                [(test, &solved.answer, "reference's output"), (&solved, &test.answer, "answer")]
            {
                if let Some(cause) = self
                    .referee
                    .rule(self.grader, judged_by, Output::Blob(output))
                    .map_err(Unfit::flaw)?
                    .cause
                {
                    let (answer, reference) = (shown(answer_path), shown(&reference.source.path));
                    return Err(Unfit::flaw(format!(
                        "{answer} and {reference} disagree; in the {author}, {cause}"
                    )));
                }
            }
            Ok(())
        })
    }

    /// Runs a check unless it has passed before.
    pub fn once<T: Serialize + DeserializeOwned>(
        &self,
        key: Digest,
        check: impl FnOnce() -> Result<T, Unfit>,
    ) -> Result<T, Unfit> {
        let key = Digest::of(&(self.grader.edition, key));
        if let Some(known) = self.grader.store.get(key).filter(|_| !self.grader.fresh) {
            return Ok(known);
        }
        let found = check()?;
        self.grader.store.put(key, &found)?;
        Ok(found)
    }
}
