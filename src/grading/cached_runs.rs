//! One program's runs on one problem, each made once and then taken from the cache.

use std::sync::Arc;

use super::outcome::TestOutcome;
use super::prepared::PreparedProblem;
use super::run_test::{kept_output, run_test};
use super::runner::Runner;
use super::task::Test;
use crate::base::blob::Digest;
use crate::base::fault::Result;
use crate::base::message::Message;
use crate::sandbox::Limits;
use crate::store::RecordGroup;
use crate::toolchain::Program;

pub struct CachedRuns {
    problem: Arc<PreparedProblem>,
    pub program: Program,
    records: RecordGroup,
}

impl CachedRuns {
    pub fn new(runner: &Runner, problem: Arc<PreparedProblem>, program: Program) -> Result<Self> {
        let setting =
            (runner.build_id, &problem.task.id, &problem.task.io, problem.checker(runner)?.key, program.key);
        let records = RecordGroup::new(runner.store.clone(), Digest::of(&("runs", setting)));
        Ok(Self { problem, program, records })
    }

    /// The compiler's message, if the program does not compile.
    pub fn compile_error(&self, runner: &Runner) -> Result<Option<Message>> {
        // A cached run shows that it compiles, so an unchanged program is not even loaded.
        let first = &self.problem.tests[0];
        if self.recall(runner, first, self.problem.task.limits(first)).is_some() {
            return Ok(None);
        }
        Ok(runner.toolchains.build(&self.program)?.as_ref().err().cloned())
    }

    /// Runs, checks and caches. A fault is never cached.
    pub fn run(&self, runner: &Runner, test: &Test, limits: Limits) -> Result<TestOutcome> {
        if let Some(known) = self.recall(runner, test, limits) {
            return Ok(known);
        }
        let outcome = self.run_anew(runner, test, limits)?;
        self.remember(test, limits, &outcome)?;
        Ok(outcome)
    }

    /// The same for [`Test::without_added_newlines`], whose inputs are made only if it has to run.
    pub fn run_without_added_newlines(
        &self,
        runner: &Runner,
        test: &Test,
        limits: Limits,
    ) -> Result<TestOutcome> {
        let key = Digest::quick(&(key(test, limits), &test.added_newlines));
        if let Some(known) = self.recall_key(runner, key) {
            return Ok(known);
        }
        let outcome = self.run_anew(runner, &test.without_added_newlines()?, limits)?;
        self.records.put(key, &outcome)?;
        Ok(outcome)
    }

    fn run_anew(&self, runner: &Runner, test: &Test, limits: Limits) -> Result<TestOutcome> {
        let (checker, program) = (self.problem.checker(runner)?, runner.build_required(&self.program)?);
        Ok(run_test(runner, &self.problem.task.io, checker, program, test, limits)?.0)
    }

    pub fn remember(&self, test: &Test, limits: Limits, outcome: &TestOutcome) -> Result<()> {
        self.records.put(key(test, limits), outcome)
    }

    pub fn recall(&self, runner: &Runner, test: &Test, limits: Limits) -> Option<TestOutcome> {
        self.recall_key(runner, key(test, limits))
    }

    fn recall_key(&self, runner: &Runner, key: Digest) -> Option<TestOutcome> {
        if runner.fresh {
            return None;
        }
        Some(TestOutcome { reused: true, ..self.records.get(key)? })
    }
}

fn key(test: &Test, limits: Limits) -> Digest {
    Digest::quick(&(limits, &test.input, &test.answer, &test.more, &test.checking, kept_output(test)))
}
