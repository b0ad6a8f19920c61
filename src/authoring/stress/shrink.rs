//! Has proptest shrink a failure: by the spec if there is one, else by the generator's arguments and then by lines.

use std::cell::RefCell;
use std::sync::atomic::Ordering;
use std::time::Instant;

use proptest::test_runner::{TestCaseError, TestRunner};

use super::cases::{GeneratorCall, proptest_config};
use super::trial::{Failure, Trial, Tried};
use crate::authoring::error::ProblemError;
use crate::base::blob::{Blob, Digest};
use crate::base::message::Message;
use crate::grading::{Counterexample, Progress, Stage};
use crate::input::{Lines, Lowering, Parsed, Shrinker, Subject};

/// The work after which the best so far is final. Unlike a time, it is the same on every machine.
const MOST_RUNS: u64 = 20_000;
const MOST_BYTES: u64 = 150 << 20;
/// A generator's output is another with each argument, so each lower argument gets this many seeds.
const SEEDS: u32 = 6;

pub struct Shrunk {
    pub counterexample: Counterexample,
    pub warning: Option<Message>,
}

/// The smallest failure so far, and the work that has been spent.
struct Shrinking<'a> {
    trial: &'a Trial<'a>,
    best: Failure,
    deadline: Instant,
    runs: u64,
    bytes: u64,
    /// The first time that the reference or the checker failed on a candidate.
    finding: Option<Message>,
    fault: Option<ProblemError>,
}

pub fn shrink(
    trial: &Trial,
    failure: Failure,
    call: Option<GeneratorCall>,
    deadline: Instant,
) -> Result<Shrunk, ProblemError> {
    (trial.maker.runner.progress)(Progress::Planned { stage: Stage::Shrinking, steps: 0 });
    let (original, text) = (failure.test.input.size(), failure.test.input.bytes()?);
    let mut search =
        Shrinking { trial, best: failure, deadline, runs: 0, bytes: 0, finding: None, fault: None };
    if let Some(spec) = &trial.group.spec {
        let parsed = Parsed::new(spec.clone(), text).map_err(ProblemError::finding)?;
        search.run(parsed, |parsed, _| Ok(Some(Blob::shared(parsed.text().clone()))));
    } else {
        if let Some(call) = call {
            search.run(call, |call, best| Ok(trial.generate(call)?.filter(|input| input.size() <= best)));
        }
        if !trial.maker.validators.is_empty() {
            search.run(Lines(search.best.test.input.bytes()?), |lines, _| {
                Ok(Some(Blob::shared(lines.0.clone())))
            });
        }
    }
    let minimal = !search.is_spent();
    match search.fault {
        Some(fault) => Err(fault),
        None => Ok(Shrunk {
            counterexample: search.best.into_counterexample(trial, original, minimal)?,
            warning: search.finding,
        }),
    }
}

impl Shrinking<'_> {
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
                let input = input_of(&candidate, search.best.test.input.size());
                search.still_fails(input)
            };
            stop.store(search.is_spent(), Ordering::Relaxed);
            if fails { Err(TestCaseError::fail("it fails in the same way")) } else { Ok(()) }
        });
    }

    fn still_fails(&mut self, input: Result<Option<Blob>, ProblemError>) -> bool {
        (self.trial.maker.runner.progress)(Progress::Done { steps: 1 });
        self.runs += 1;
        let tried = input.and_then(|input| {
            let Some(input) = input else { return Ok(None) };
            self.bytes += input.size();
            self.trial.on(&input).map(Some)
        });
        match tried {
            Ok(Some(Tried::Failed(failure))) if failure.is_like(&self.best) => {
                self.best = *failure;
                return true;
            }
            Ok(_) => {}
            Err(ProblemError::Findings(findings)) => {
                self.finding = self.finding.take().or(findings.into_iter().next())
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
