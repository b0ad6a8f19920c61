//! One submission on one problem, and the steps from its source to its evaluation.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cached_runs::CachedRuns;
use super::evaluation::{Environment, Evaluation};
use super::last_newline::second_try;
use super::outcome::TestOutcome;
use super::output_only::check_output;
use super::prepared::PreparedProblem;
use super::reason::{Cause, MixUp};
use super::runner::Runner;
use super::submitted_file::SubmittedFile;
use super::task::{Task, TaskKind};
use super::test_order::{Author, TestOrder};
use crate::base::fault::{Fault, Result};
use crate::base::message::{Message, ToMessage, msg};
use crate::base::paths::shown;
use crate::base::verdict::Verdict;
use crate::problem::{Problem, Solution};
use crate::toolchain::{Languages, MOST_SOURCE_BYTES, Program, Source};

#[derive(Clone)]
pub struct Job {
    pub problem: Arc<PreparedProblem>,
    pub submitted: Submitted,
    /// Whose it is. The scheduler takes students in turn.
    pub student: u64,
}

#[derive(Clone)]
pub enum Submitted {
    ByStudent(SubmittedFile),
    /// It may include other files, and runs on every test even after a group has failed.
    BySetter {
        path: PathBuf,
        solution: Option<Solution>,
    },
}

/// A job whose tests are ready to be run.
pub enum Testable {
    Program(Box<CachedRuns>),
    Outputs(Vec<SubmittedFile>),
}

/// How a job's first step ended.
pub enum Started {
    Testing(Testable, TestOrder),
    Finished(Evaluation),
}

impl Submitted {
    /// Reads a file that the user named. It is the setter's if it lies among the problem's solutions.
    pub fn read(problem: &Problem, path: &Path) -> Result<Self> {
        if !problem.owns(path) {
            return SubmittedFile::read(path).map(Self::ByStudent);
        }
        let solution = problem.solutions.iter().find(|solution| solution.path == path).cloned();
        Ok(Self::BySetter { path: path.into(), solution })
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::ByStudent(file) => &file.path,
            Self::BySetter { path, .. } => path,
        }
    }

    pub fn source(&self, task: &Task, languages: &Languages) -> Result<Source> {
        match self {
            Self::ByStudent(file) => task.student_source(file, languages),
            Self::BySetter { path, .. } => task.setter_source(path, languages),
        }
    }
}

impl Job {
    pub fn of_solution(problem: &Arc<PreparedProblem>, solution: &Solution) -> Self {
        let submitted = Submitted::BySetter { path: solution.path.clone(), solution: Some(solution.clone()) };
        Self { problem: problem.clone(), submitted, student: 0 }
    }

    /// The program, not yet compiled. This fails if its compiler is not installed.
    pub fn program(&self, runner: &Runner) -> Result<Program> {
        let source = self.submitted.source(&self.problem.task, &runner.toolchains.languages)?;
        runner.toolchains.program(source, self.problem.task.usage())
    }

    /// The evaluation of a job that never reached its tests.
    pub fn untested(&self, verdict: Verdict, message: Message) -> Evaluation {
        let untested =
            Evaluation::untested(&self.problem.task.id, self.problem.max_score(), verdict, message);
        Evaluation { source: Some(shown(self.submitted.path())), ..untested }
    }

    /// Compiles `program`, which is from [`program`](Self::program), and takes what outcomes it can from the cache.
    pub(super) fn start(&self, runner: &Runner, program: Result<Program>) -> Started {
        let testable = match self.testable(runner, program) {
            Ok(testable) => testable,
            Err(fault) => {
                return Started::Finished(self.untested(self.verdict_for(runner), fault.to_message()));
            }
        };
        let mut order = TestOrder::new(self.problem.clone(), self.author());
        if let Testable::Program(runs) = &testable {
            let failure = match runs.compile_error(runner) {
                Ok(None) => None,
                Ok(Some(message)) => Some(self.untested(Verdict::Ce, message)),
                Err(fault) => Some(self.untested(Verdict::Error, fault.to_message())),
            };
            if let Some(evaluation) = failure {
                return Started::Finished(self.with_environment(runner, &runs.program, evaluation));
            }
            // Going through the scheduler would cost a cached test more than the test itself.
            while let Some(index) = order.peek()
                && let test = &self.problem.tests[index]
                && let Some(outcome) = runs.recall(runner, test, self.problem.task.limits(test))
            {
                order.take();
                order.record(index, outcome);
            }
        }
        if order.is_done() {
            return Started::Finished(self.finish(runner, &testable, order));
        }
        Started::Testing(testable, order)
    }

    pub(super) fn run_test(&self, runner: &Runner, testable: &Testable, index: usize) -> TestOutcome {
        let test = &self.problem.tests[index];
        let outcome = match testable {
            Testable::Program(runs) => runs.run(runner, test, self.problem.task.limits(test)),
            Testable::Outputs(outputs) => check_output(runner, &self.problem, outputs, test),
        };
        outcome.unwrap_or_else(|fault: Fault| TestOutcome::not_run(Cause::Fault(fault.to_message())))
    }

    pub(super) fn finish(&self, runner: &Runner, testable: &Testable, order: TestOrder) -> Evaluation {
        let outcomes = order.into_outcomes();
        let second = match testable {
            Testable::Program(runs) => second_try(runner, &self.problem, runs, self.author(), &outcomes),
            Testable::Outputs(_) => None,
        };
        let first = Evaluation::of_outcomes(&self.problem, outcomes);
        let second = second.map(|outcomes| Evaluation::of_outcomes(&self.problem, outcomes));
        // A fault in the second try may hide a better mark, so it counts too.
        let rank = |own: &Evaluation| (own.score.unwrap_or(f64::INFINITY), own.verdict == Verdict::Ac);
        let mut evaluation = second.filter(|second| rank(second) > rank(&first)).unwrap_or(first);
        evaluation.source = Some(shown(self.submitted.path()));
        match testable {
            Testable::Program(runs) => self.with_environment(runner, &runs.program, evaluation),
            Testable::Outputs(_) => evaluation,
        }
    }

    fn author(&self) -> Author {
        match &self.submitted {
            Submitted::ByStudent(_) => Author::Student,
            Submitted::BySetter { solution, .. } => Author::Setter(solution.clone()),
        }
    }

    fn is_outputs(&self, runner: &Runner) -> bool {
        matches!(self.problem.task.kind, TaskKind::OutputOnly)
            && !runner.toolchains.languages.knows(self.submitted.path())
    }

    fn testable(&self, runner: &Runner, program: Result<Program>) -> Result<Testable> {
        if !self.is_outputs(runner) {
            return Ok(Testable::Program(CachedRuns::new(runner, self.problem.clone(), program?)?.into()));
        }
        Ok(Testable::Outputs(match &self.submitted {
            Submitted::ByStudent(folder) => folder.outputs.clone(),
            Submitted::BySetter { path, .. } => SubmittedFile::read(path)?.outputs,
        }))
    }

    /// Of all that keeps a file from becoming a program, only its size is the student's fault.
    fn verdict_for(&self, runner: &Runner) -> Verdict {
        match &self.submitted {
            Submitted::ByStudent(file)
                if !self.is_outputs(runner) && file.bytes.len() as u64 > MOST_SOURCE_BYTES.0 =>
            {
                Verdict::Ce
            }
            _ => Verdict::Error,
        }
    }

    /// Adds what the mark was earned with, and any sign that the program would have earned more elsewhere.
    fn with_environment(&self, runner: &Runner, program: &Program, mut evaluation: Evaluation) -> Evaluation {
        if evaluation.verdict != Verdict::Ac {
            evaluation.warning = self.warning(runner, program, &evaluation);
        }
        let (machine, compiler) = (runner.machine.clone(), program.installed.tool.version.clone());
        evaluation.environment = Some(Environment { machine, compiler, command: program.command() });
        evaluation
    }

    fn warning(&self, runner: &Runner, program: &Program, evaluation: &Evaluation) -> Option<Message> {
        let path = self.submitted.path();
        for test in evaluation.tests.iter() {
            if let Some(MixUp::Refused { call }) = test.reason.and_then(|reason| reason.mix_up) {
                return Some(msg!("needs-refused-call", path, call));
            }
        }
        let hint = runner.toolchains.windows_hint(program, &evaluation.message.to_string())?;
        Some(msg!("may-work-on-windows", path, hint))
    }
}
