//! Builds the audited programs, and runs them before a deadline.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::conventions::Conventions;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::units::Millis;
use crate::base::verdict::Verdict;
use crate::grading::{
    Cause, Checker, Output, PreparedProblem, Progress, Runner, Stage, Test, TestOutcome, execute, run_test,
};
use crate::problem::Io;
use crate::sandbox::Limits;
use crate::toolchain::{Program, Source, Usage};

/// A program that loops would cost a whole time limit on each input. So it is first stopped after three times its
/// slowest test, or after this long.
const LEAST_TIME: Millis = Millis(100);
/// A program is too slow only if it needs this many time limits, which noise does not explain.
const TIME_MARGIN: f64 = 1.25;

/// What a program printed, or how it failed.
pub type Run = Result<Blob, Verdict>;

/// A full-mark program, or the reference.
pub struct Solver {
    pub source: Source,
    io: Io,
    graded: Program,
    checking: OnceLock<Option<Program>>,
    /// It passes the tests only with the last newline that grading adds to them.
    needs_newline: bool,
    /// The milliseconds after which the search stops it.
    time: AtomicU64,
}

/// The programs of an audit, which are known by their indices.
pub struct Programs<'a> {
    pub runner: &'a Runner,
    pub problem: &'a PreparedProblem,
    pub conventions: Conventions,
    pub solvers: Vec<Solver>,
    pub deadline: Instant,
    checker: &'a Checker,
}

impl Solver {
    /// `slowest` is its time on the problem's tests.
    pub fn new(runner: &Runner, source: Source, io: &Io, slowest: Millis) -> Result<Self> {
        Ok(Self {
            graded: runner.toolchains.program(source.clone(), Usage { online_judge: io.online_judge })?,
            source,
            io: io.clone(),
            checking: OnceLock::new(),
            needs_newline: false,
            time: slowest.times(3.0).max(LEAST_TIME).0.into(),
        })
    }
}

impl<'a> Programs<'a> {
    /// Compiles the programs. The caller then sets the deadline.
    pub fn new(runner: &'a Runner, problem: &'a PreparedProblem, solvers: Vec<Solver>) -> Result<Self> {
        let (conventions, checker) = (Conventions::of(&problem.tests)?, problem.checker(runner)?);
        let mut programs = Self { runner, problem, conventions, solvers, deadline: Instant::now(), checker };
        programs.build(programs.solvers.iter().map(|solver| &solver.graded).collect())?;
        if programs.conventions.lacks_last_newline {
            let passes = programs.solvers.par_iter().map(|solver| programs.passes_tests(solver, false));
            let passes: Vec<_> = passes.collect::<Result<_>>()?;
            programs
                .solvers
                .iter_mut()
                .zip(passes)
                .for_each(|(solver, passes)| solver.needs_newline = !passes);
        }
        Ok(programs)
    }

    /// Makes the checking builds of these programs, where their languages have one. The deadline moves by as long.
    pub fn build_checking(&mut self, indices: &[usize]) -> Result<()> {
        let (started, mut new) = (Instant::now(), Vec::new());
        for solver in
            indices.iter().map(|&index| &self.solvers[index]).filter(|own| own.checking.get().is_none())
        {
            let usage = Usage { online_judge: solver.io.online_judge };
            let program = self.runner.toolchains.checking_program(solver.source.clone(), usage)?;
            new.extend(solver.checking.get_or_init(|| program));
        }
        if !new.is_empty() {
            self.build(new)?;
            (self.runner.progress)(Progress::Planned { stage: Stage::Auditing, steps: 0 });
        }
        self.deadline += started.elapsed();
        Ok(())
    }

    fn build(&self, programs: Vec<&Program>) -> Result<()> {
        let Runner { toolchains, progress, .. } = self.runner;
        progress(Progress::Planned { stage: Stage::Compiling, steps: programs.len() });
        for program in &programs {
            toolchains.announce(program, 1);
        }
        programs.into_par_iter().with_max_len(1).try_for_each(|program| {
            toolchains.build(program)?;
            progress(Progress::Done { steps: 1 });
            Ok(())
        })
    }

    /// Whether it passes the tests that were saved without a last newline, with that newline or without.
    fn passes_tests(&self, solver: &Solver, with_newline: bool) -> Result<bool> {
        let key = ("passes", solver.graded.key, &solver.io, self.problem.digest(), with_newline);
        self.runner.get_or_run(Digest::of(&key), || {
            for test in self.problem.tests.iter().filter(|test| !test.added_newlines.is_empty()) {
                let test = if with_newline { test.clone() } else { test.without_added_newlines()? };
                if self.grade(solver, &test, self.problem.task.limits(&test))?.0.verdict != Verdict::Ac {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    fn grade(&self, solver: &Solver, test: &Test, limits: Limits) -> Result<(TestOutcome, Option<Blob>)> {
        let program = self.runner.build_required(&solver.graded)?;
        let (outcome, output) = run_test(self.runner, &solver.io, self.checker, program, test, limits)?;
        Ok((outcome, output.map(Blob::from_file).transpose()?))
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    pub fn is_late(&self) -> bool {
        self.time_left().is_zero()
    }

    /// A test like the problem's own, as yet without an answer.
    pub fn test_of(&self, input: &Blob) -> Result<Test> {
        let (tests, input) = (&self.problem.tests, self.conventions.applied(input)?);
        let lacks_newline = self.conventions.lacks_last_newline && input.size() > 0;
        Ok(Test {
            added_newlines: if lacks_newline { vec![0] } else { Vec::new() },
            checking: tests.last().map(|test| test.checking.clone()).unwrap_or_default(),
            ..Test::new("audit", input, Blob::new([]))
        })
    }

    /// The most generous limits that any of the problem's tests has.
    fn limits(&self, test: &Test) -> Limits {
        let task = &self.problem.task;
        self.problem.tests.iter().map(|own| task.limits(own)).fold(task.limits(test), |a, b| Limits {
            time: a.time.max(b.time),
            memory: a.memory.max(b.memory),
            output: a.output.max(b.output),
        })
    }

    /// A run that the deadline cuts short looks like one that is too slow, so callers ask [`is_late`](Self::is_late).
    fn execute(&self, solver: &Solver, program: &Program, test: &Test, limits: Limits) -> Result<Run> {
        if self.is_late() {
            return Ok(Err(Verdict::Tle));
        }
        let limits =
            Limits { time: limits.time.min(Millis(self.time_left().as_millis() as u64 + 1)), ..limits };
        let (program, test) = (self.runner.build_required(program)?, in_form_for(solver, test)?);
        Ok(match execute(self.runner, &solver.io, program, &test.input, &test.more, limits)?.into_output() {
            Ok(output) => Ok(Blob::from_file(output)?),
            Err(reason) => Err(reason.cause.verdict()),
        })
    }

    pub fn run(&self, index: usize, test: &Test) -> Result<Run> {
        let (solver, limits) = (&self.solvers[index], self.limits(test));
        let time = limits.time.min(Millis(solver.time.load(Ordering::Relaxed)));
        self.execute(solver, &solver.graded, test, Limits { time, ..limits })
    }

    pub fn run_all(&self, indices: &[usize], test: &Test) -> Result<Vec<(usize, Run)>> {
        indices.par_iter().map(|&index| Ok((index, self.run(index, test)?))).collect()
    }

    /// Whether its checking build, if it has one, ends well and gives the same `output`. One that gives another has
    /// probably read a variable that it never set.
    pub fn is_sound(&self, index: usize, test: &Test, output: &Blob) -> Result<bool> {
        let (solver, limits) = (&self.solvers[index], self.limits(test));
        let Some(Some(program)) = solver.checking.get() else { return Ok(true) };
        if self.runner.toolchains.build(program)?.is_err() {
            return Ok(true);
        }
        let limits =
            program.installed.language.checking_limits(Limits { time: limits.time.times(5.0), ..limits });
        Ok(match self.execute(solver, program, test, limits)? {
            Ok(checked) => self.accepts(test, output, &checked) == Some(true),
            // The checks themselves may be what takes the time.
            Err(verdict) => verdict == Verdict::Tle,
        })
    }

    /// Whether the checker takes `output` for `answer`. It is `None` if the checker fails, as it may on an answer that is
    /// worse than the output.
    pub fn accepts(&self, test: &Test, answer: &Blob, output: &Blob) -> Option<bool> {
        if answer.digest() == output.digest() {
            return Some(true);
        }
        self.checks(test, answer, output)
    }

    /// The same, but the checker is asked even about the answer itself.
    pub fn checks(&self, test: &Test, answer: &Blob, output: &Blob) -> Option<bool> {
        let test = Test { answer: answer.clone(), ..test.clone() };
        Some(self.checker.check(self.runner, &test, Output::Blob(output)).ok()?.cause.is_none())
    }

    pub fn has_checker_program(&self) -> bool {
        self.checker.program().is_some()
    }

    /// How grading would fail the program on `test`, with its output. It is `None` if it would not, or if there is no
    /// time left to make sure.
    pub fn confirm(&self, index: usize, test: &Test) -> Result<Option<(TestOutcome, Option<Blob>)>> {
        let (solver, limits) = (&self.solvers[index], self.limits(test));
        let grade = |test: &Test| -> Result<_> {
            let (wanted, left) =
                (limits.time.times(TIME_MARGIN), Millis(self.time_left().as_millis() as u64));
            let (mut outcome, output) =
                self.grade(solver, test, Limits { time: wanted.min(left.max(LEAST_TIME)), ..limits })?;
            // The reason names the problem's own limit, without the margin.
            if let Some(Cause::Exceeded(_, named)) = outcome.reason.as_mut().map(|reason| &mut reason.cause) {
                named.time = named.time.times(1.0 / TIME_MARGIN);
            }
            let is_cut_short = outcome.verdict == Verdict::Tle && left < wanted;
            Ok((outcome.verdict != Verdict::Ac && !is_cut_short).then_some((outcome, output)))
        };
        let failure = grade(&in_form_for(solver, test)?)?;
        // Grading tries the tests with a last newline and without, and the better result counts.
        let has_second_try = !test.added_newlines.is_empty() && !solver.needs_newline;
        if failure.is_some() && has_second_try && self.passes_tests(solver, true)? && grade(test)?.is_none() {
            return Ok(None);
        }
        Ok(failure)
    }

    pub fn has_time_to_confirm(&self, test: &Test) -> bool {
        self.time_left() > Duration::from(self.limits(test).time.times(TIME_MARGIN))
    }

    /// From now on the search gives this program the whole time limit.
    pub fn wait_for(&self, index: usize) {
        self.solvers[index].time.store(u64::MAX, Ordering::Relaxed);
    }
}

fn in_form_for(solver: &Solver, test: &Test) -> Result<Test> {
    if solver.needs_newline { Ok(test.clone()) } else { test.without_added_newlines() }
}
