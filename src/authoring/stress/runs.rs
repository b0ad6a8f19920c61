//! The runs that shrinking spends, and their budget.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::atomic::Ordering;
use std::time::Instant;

use proptest::test_runner::{Config, TestCaseError, TestRunner};

use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::base::blob::{Blob, Digest};
use crate::base::message::Message;
use crate::input::{Parsed, Shrinker, Subject};
use crate::problem::Group;

/// The work after which the best so far is final. Unlike a time, it is the same on every machine.
const MOST_RUNS: u64 = 20_000;
const MOST_BYTES: u64 = 150 << 20;

/// A failing input, what it was made from, and how it fails.
pub struct Failing<S, F> {
    pub subject: S,
    pub input: Blob,
    pub failure: F,
}

pub type Fails<'a, F> = &'a mut dyn FnMut(&Blob) -> Result<Option<F>, ProblemError>;

pub struct Runs<'a, F> {
    maker: &'a TestMaker<'a>,
    group: &'a Group,
    fails: Fails<'a, F>,
    pub deadline: Instant,
    count: u64,
    bytes: u64,
    passed: HashSet<Digest>,
    /// The first time that the reference or the checker failed on a candidate.
    pub finding: Option<Message>,
    pub fault: Option<ProblemError>,
}

impl<'a, F> Runs<'a, F> {
    pub fn new(maker: &'a TestMaker<'a>, group: &'a Group, deadline: Instant, fails: Fails<'a, F>) -> Self {
        let (count, bytes, passed, finding, fault) = Default::default();
        Self { maker, group, fails, deadline, count, bytes, passed, finding, fault }
    }

    pub fn is_spent(&self) -> bool {
        self.fault.is_some()
            || self.count > MOST_RUNS
            || self.bytes > MOST_BYTES
            || Instant::now() > self.deadline
    }

    /// Has proptest simplify `start` until no move helps. `input_of` gets a candidate and the size of the best input
    /// so far.
    pub fn descend<S: Subject>(
        &mut self,
        start: Failing<S, F>,
        input_of: impl Fn(&S, u64) -> Result<Option<Blob>, ProblemError>,
    ) -> Failing<S, F> {
        let (known, shrinker) = (start.subject.identity(), Shrinker::new(start.subject.clone()));
        let (stop, state) = (shrinker.stop.clone(), RefCell::new((self, start)));
        // The smallest failure is kept here, with its outputs, so proptest's own copy of it is not needed.
        let _ = TestRunner::new(proptest_config()).run_one(shrinker, |subject| {
            let (runs, best) = &mut *state.borrow_mut();
            let fails = subject.identity() == known || {
                let input = input_of(&subject, best.input.size());
                runs.attempt(subject, input).map(|simpler| *best = simpler).is_some()
            };
            stop.store(runs.is_spent(), Ordering::Relaxed);
            if fails { Err(TestCaseError::fail("it fails in the same way")) } else { Ok(()) }
        });
        state.into_inner().1
    }

    pub fn descend_parsed(&mut self, start: Failing<Parsed, F>) -> Failing<Parsed, F> {
        self.descend(start, |parsed, _| Ok(Some(Blob::shared(parsed.text().clone()))))
    }

    pub fn attempt_parsed(&mut self, parsed: Parsed) -> Option<Failing<Parsed, F>> {
        let input = Blob::shared(parsed.text().clone());
        self.attempt(parsed, Ok(Some(input)))
    }

    fn attempt<S>(&mut self, subject: S, input: Result<Option<Blob>, ProblemError>) -> Option<Failing<S, F>> {
        self.count += 1;
        let tried = input.and_then(|input| {
            let Some(input) = input.filter(|input| !self.passed.contains(&input.digest())) else {
                return Ok(None);
            };
            self.bytes += input.size();
            let is_valid = !self.maker.is_rejected(&self.group.validator_arguments, &input)?;
            let failure = if is_valid { (self.fails)(&input)? } else { None };
            self.passed.extend(failure.is_none().then(|| input.digest()));
            Ok(failure.map(|failure| Failing { subject, input, failure }))
        });
        match tried {
            Ok(failing) => return failing,
            Err(ProblemError::Findings(findings)) => {
                self.finding = self.finding.take().or(findings.into_iter().next())
            }
            Err(fault) => self.fault = Some(fault),
        }
        None
    }
}

/// Every setting that matters is given here, so that no `PROPTEST_*` variable changes a result.
fn proptest_config() -> Config {
    Config {
        failure_persistence: None,
        max_shrink_iters: u32::MAX - 1,
        max_shrink_time: 0,
        verbose: 0,
        ..Config::default()
    }
}
