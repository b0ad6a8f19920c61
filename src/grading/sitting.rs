//! One program's attempts at one exam, each run once and then taken from the cache.

use super::attempt::{Attempt, Test};
use super::{Exam, Grader};
use crate::base::blob::Digest;
use crate::base::fault::Result;
use crate::sandbox::Limits;
use crate::store::RecordGroup;
use crate::toolchain::Program;

pub struct Sitting<'a> {
    grader: &'a Grader,
    exam: &'a Exam,
    program: &'a Program,
    earlier: RecordGroup<'a>,
}

impl<'a> Sitting<'a> {
    pub fn new(grader: &'a Grader, exam: &'a Exam, program: &'a Program) -> Self {
        let setting = (grader.edition, &exam.problem.id, &exam.problem.io, exam.referee.key, program.key);
        Self { grader, exam, program, earlier: grader.store.record_group(Digest::of(&("attempts", setting))) }
    }

    /// The compiler's message, if the program does not compile.
    pub fn refusal(&self) -> Result<Option<String>> {
        // A cached attempt shows that it compiles, so an unchanged program is not even loaded.
        let first = &self.exam.tests[0];
        if self.recall(key(first, self.exam.problem.limits(first))).is_some() {
            return Ok(None);
        }
        Ok(self.grader.toolchains.build(self.program)?.as_ref().err().map(ToString::to_string))
    }

    /// Runs, checks and caches. A fault is never cached.
    pub fn attempt(&self, test: &Test, limits: Limits) -> Result<Attempt> {
        let (Self { grader, exam, .. }, key) = (self, key(test, limits));
        if let Some(known) = self.recall(key) {
            return Ok(known);
        }
        let (attempt, _) =
            grader.try_on(&exam.problem.io, &exam.referee, grader.needed(self.program)?, test, limits)?;
        self.earlier.put(key, &attempt).map(|()| attempt)
    }

    pub fn remember(&self, test: &Test, limits: Limits, attempt: &Attempt) -> Result<()> {
        self.earlier.put(key(test, limits), attempt)
    }

    fn recall(&self, key: Digest) -> Option<Attempt> {
        (!self.grader.fresh).then(|| Some(Attempt { reused: true, ..self.earlier.get(key)? }))?
    }
}

fn key(test: &Test, limits: Limits) -> Digest {
    Digest::quick(&(limits, &test.input, &test.answer, &test.more, &test.checking))
}
