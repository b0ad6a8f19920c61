//! Has proptest shrink a failure: by the spec if there is one, else by the generator's arguments and then by lines.

use std::cell::RefCell;
use std::sync::atomic::Ordering;
use std::time::Instant;

use proptest::test_runner::{TestCaseError, TestRunner};

use super::cases::{Case, GeneratorCall, proptest_config};
use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::base::blob::{Blob, Digest};
use crate::base::message::Message;
use crate::input::{Lines, Lowering, Parsed, Shrinker, Subject};
use crate::problem::Group;

/// The work after which the best so far is final. Unlike a time, it is the same on every machine.
const MOST_RUNS: u64 = 20_000;
const MOST_BYTES: u64 = 150 << 20;
/// A generator's output is another with each argument, so each lower argument gets this many seeds.
const SEEDS: u32 = 6;

pub struct Shrunk<F> {
    pub input: Blob,
    /// What `fails` returned for that input.
    pub failure: F,
    /// Whether shrinking ran to its end, and was not stopped by its budget.
    pub finished: bool,
    /// The first time that the reference or the checker failed on a candidate.
    pub warning: Option<Message>,
}

/// The smallest failure so far, and the work that has been spent.
struct Shrinking<'a, F> {
    maker: &'a TestMaker<'a>,
    group: &'a Group,
    fails: &'a mut dyn FnMut(&Blob) -> Result<Option<F>, ProblemError>,
    best: Shrunk<F>,
    deadline: Instant,
    runs: u64,
    bytes: u64,
    fault: Option<ProblemError>,
}

/// Shrinks `start`, whose failure is `failure`. `fails` gets only valid inputs, and returns the failure of one that
/// still fails in the same way. Where it returns findings, the input is passed over with a warning.
pub fn shrink<F>(
    maker: &TestMaker,
    group: &Group,
    start: Case,
    failure: F,
    deadline: Instant,
    mut fails: impl FnMut(&Blob) -> Result<Option<F>, ProblemError>,
) -> Result<Shrunk<F>, ProblemError> {
    let text = start.input.bytes()?;
    let best = Shrunk { input: start.input, failure, finished: false, warning: None };
    let mut search =
        Shrinking { maker, group, fails: &mut fails, best, deadline, runs: 0, bytes: 0, fault: None };
    if let Some(spec) = &group.spec {
        let parsed = Parsed::new(spec.clone(), text).map_err(ProblemError::finding)?;
        search.run(parsed, |parsed, _| Ok(Some(Blob::shared(parsed.text().clone()))));
    } else {
        if let Some(call) = start.call {
            search.run(call, |call, best| Ok(call.run(maker, group)?.filter(|input| input.size() <= best)));
        }
        if !maker.validators.is_empty() {
            search.run(Lines(search.best.input.bytes()?), |lines, _| Ok(Some(Blob::shared(lines.0.clone()))));
        }
    }
    search.best.finished = !search.is_spent();
    search.fault.map_or(Ok(search.best), Err)
}

impl<F> Shrinking<'_, F> {
    /// `input_of` gets a candidate and the size of the best input so far.
    fn run<S: Subject>(
        &mut self,
        start: S,
        input_of: impl Fn(&S, u64) -> Result<Option<Blob>, ProblemError>,
    ) {
        let (known, shrinker) = (start.identity(), Shrinker::new(start));
        let (stop, search) = (shrinker.stop.clone(), RefCell::new(self));
        // The smallest failure is kept here, with its outputs, so proptest's own copy of it is not needed.
        let _ = TestRunner::new(proptest_config()).run_one(shrinker, |candidate| {
            let mut search = search.borrow_mut();
            let fails = candidate.identity() == known || {
                let input = input_of(&candidate, search.best.input.size());
                search.still_fails(input)
            };
            stop.store(search.is_spent(), Ordering::Relaxed);
            if fails { Err(TestCaseError::fail("it fails in the same way")) } else { Ok(()) }
        });
    }

    fn still_fails(&mut self, input: Result<Option<Blob>, ProblemError>) -> bool {
        self.runs += 1;
        let tried = input.and_then(|input| {
            let Some(input) = input else { return Ok(None) };
            self.bytes += input.size();
            if self.maker.is_rejected(&self.group.validator_arguments, &input)? {
                return Ok(None);
            }
            Ok((self.fails)(&input)?.map(|failure| (input, failure)))
        });
        match tried {
            Ok(Some(failed)) => {
                (self.best.input, self.best.failure) = failed;
                return true;
            }
            Ok(_) => {}
            Err(ProblemError::Findings(findings)) => {
                self.best.warning = self.best.warning.take().or(findings.into_iter().next())
            }
            Err(fault) => self.fault = Some(fault),
        }
        false
    }

    fn is_spent(&self) -> bool {
        self.fault.is_some()
            || self.runs > MOST_RUNS
            || self.bytes > MOST_BYTES
            || Instant::now() > self.deadline
    }
}

impl Subject for GeneratorCall {
    /// Which argument, how it is lowered, and what is added to the seed.
    type Move = (usize, Lowering, u32);

    fn moves(&self) -> Vec<Self::Move> {
        let numbers = self
            .arguments
            .iter()
            .enumerate()
            .filter_map(|(index, word)| Some((index, word.parse::<i64>().ok()?)));
        // Zero is where generators and validators are least prepared.
        let lowerings = numbers.flat_map(|(index, number)| {
            Lowering::all(number).filter(move |step| step.apply(number) != 0).map(move |step| (index, step))
        });
        lowerings.flat_map(|(index, step)| (0..SEEDS).map(move |turn| (index, step, turn))).collect()
    }

    fn apply(&self, &(index, lowering, turn): &Self::Move) -> Option<Self> {
        let mut lowered = Self { seed: (self.seed + turn) & 0x7fff_ffff, ..self.clone() };
        lowered.arguments[index] = lowering.apply(self.arguments[index].parse().ok()?).to_string();
        Some(lowered)
    }

    fn identity(&self) -> blake3::Hash {
        Digest::of(&(&self.arguments, self.seed)).0
    }
}
