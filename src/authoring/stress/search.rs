//! Tries case after case on all cores, until one fails or the budget ends.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::Serialize;

use super::calls::GeneratorCall;
use super::cases::{Case, CaseGenerator, own_inputs};
use super::climb::{Climb, is_slow_for_both};
use super::trial::{Failure, Trial, Tried};
use super::turns::{Turn, Turns};
use crate::authoring::error::ProblemError;
use crate::base::blob::{Blob, Digest};
use crate::base::message::{Message, msg};
use crate::base::units::Millis;
use crate::base::verdict::Verdict;
use crate::grading::{Counterexample, Progress, Stage};

pub const DEFAULT_CASES: u64 = 5000;
pub const DEFAULT_TIME: Duration = Duration::from_secs(20);
const MOST_REMEMBERED: usize = 100_000;

/// What to stress a program with. Without `cases` and `time`, the search ends after 5,000 cases or 20 seconds.
#[derive(Clone, Debug, Default)]
pub struct Stress {
    /// The same seed gives the same result with any number of jobs. By default it is random.
    pub seed: Option<u64>,
    /// The most cases to try.
    pub cases: Option<u64>,
    /// The longest time to search. Only a search that has one also climbs toward slow inputs.
    pub time: Option<Duration>,
    /// A program to trust instead of the reference. Inputs that it is too slow for are passed over.
    pub against: Option<PathBuf>,
    /// A group whose bounds the inputs keep to.
    pub group: Option<String>,
}

/// What stressing a program found.
#[derive(Debug, Serialize)]
pub struct Stressed {
    /// The seed that repeats this result.
    pub seed: u64,
    /// The number of the failing case, or else how many cases passed.
    pub cases: u64,
    /// Whether the failure came from the climb toward slow inputs, which the seed may not repeat.
    pub climbed: bool,
    /// The smallest failing input that was found, if any was.
    pub counterexample: Option<Counterexample>,
    /// What limited the search.
    pub warnings: Vec<Message>,
}

/// What a search has seen so far.
#[derive(Default)]
struct Tally {
    passed: u64,
    invalid: u64,
    too_slow: u64,
    /// The size of the least input that the trusted program was too slow for.
    ceiling: Option<u64>,
    /// A format with few inputs, such as one small number, is soon exhausted.
    known_to_pass: HashSet<Digest>,
    /// The lowest case that failed or met an error.
    first: Option<(u64, Result<Found, ProblemError>)>,
    climbed: Option<Found>,
}

type Found = (Failure, Option<GeneratorCall>);

struct Search<'a> {
    trial: &'a Trial<'a>,
    generator: &'a CaseGenerator<'a>,
    seed: u64,
    turns: Mutex<Turns<'a>>,
    tally: Mutex<Tally>,
    climb: Climb,
}

/// The failing case with the lowest number, so that the number of jobs makes no difference, or else what the climb
/// found.
pub fn search(
    trial: &Trial,
    stress: &Stress,
    stressed: &mut Stressed,
) -> Result<Option<Found>, ProblemError> {
    let (Trial { maker, group, subject, .. }, seed) = (trial, stressed.seed);
    let generator = CaseGenerator::new(maker, group, seed, own_inputs(maker, group)?, &[&subject.source])?;
    let (cases, time) = match (stress.cases, stress.time) {
        (None, None) => (DEFAULT_CASES, Some(DEFAULT_TIME)),
        (cases, time) => (cases.unwrap_or(u64::MAX), time),
    };
    let steps = if cases == u64::MAX { 0 } else { cases as usize };
    (maker.runner.progress)(Progress::Planned { stage: Stage::Stressing, steps });

    let turns = Turns::new(&generator, cases, time.is_some() && group.spec.is_some()).into();
    let (tally, climb) = Default::default();
    let (search, started) =
        (Search { trial, generator: &generator, seed, turns, tally, climb }, Instant::now());
    std::iter::from_fn(|| search.turns.lock().unwrap().take())
        .take_while(|_| time.is_none_or(|time| started.elapsed() <= time))
        .par_bridge()
        .for_each(|turn| search.play(turn));
    search.tally.into_inner().unwrap().conclude(stressed)
}

impl Search<'_> {
    fn play(&self, turn: Turn) {
        let started = Instant::now();
        match turn {
            Turn::Small(case) | Turn::Large(case) => {
                self.conclude_case(case, self.try_case(case));
                (self.trial.maker.runner.progress)(Progress::Done { steps: 1 });
            }
            Turn::Climb(step) => match self.climb_once(step) {
                // An input that the trusted program or the checker cannot handle is of no use to the climb.
                Ok(()) | Err(ProblemError::Findings(_)) => {}
                Err(fault) => self.conclude_case(0, Err(fault)),
            },
        }
        self.turns.lock().unwrap().charge(turn, started.elapsed());
    }

    fn try_case(&self, case: u64) -> Result<Option<Found>, ProblemError> {
        let Some(Case { input, call }) = self.generator.draw(case)? else {
            self.tally.lock().unwrap().invalid += 1;
            return Ok(None);
        };
        let tried = self.try_input(&input)?;
        let mut tally = self.tally.lock().unwrap();
        match tried {
            Tried::Failed(failure) => return Ok(Some((*failure, call))),
            Tried::Passed(_) => tally.passed += 1,
            Tried::TooSlow => {
                tally.too_slow += 1;
                tally.ceiling = Some(tally.ceiling.unwrap_or(u64::MAX).min(input.size()));
            }
        }
        Ok(None)
    }

    fn try_input(&self, input: &Blob) -> Result<Tried, ProblemError> {
        match &*self.tally.lock().unwrap() {
            tally if tally.known_to_pass.contains(&input.digest()) => {
                return Ok(Tried::Passed(Millis::default()));
            }
            tally if tally.ceiling.is_some_and(|size| input.size() >= size) => return Ok(Tried::TooSlow),
            _ => {}
        }
        let tried = self.trial.on(input)?;
        if let Tried::Passed(time) = tried {
            self.climb.note(time, input);
            let known = &mut self.tally.lock().unwrap().known_to_pass;
            known.extend((known.len() < MOST_REMEMBERED).then(|| input.digest()));
        }
        Ok(tried)
    }

    /// After a failure or an error, only the cases before it are still wanted.
    fn conclude_case(&self, case: u64, result: Result<Option<Found>, ProblemError>) {
        let Some(result) = result.transpose() else { return };
        let (mut turns, mut tally) = (self.turns.lock().unwrap(), self.tally.lock().unwrap());
        if tally.first.as_ref().is_none_or(|(first, _)| case < *first) {
            (turns.end, turns.climbs, tally.first) = (turns.end.min(case), false, Some((case, result)));
        }
    }

    fn climb_once(&self, step: u64) -> Result<(), ProblemError> {
        let seed = self.seed.rotate_left(32) ^ step;
        let Some(input) = self.climb.vary(self.trial, &self.generator.constants, seed)? else {
            return Ok(());
        };
        if let Tried::Failed(failure) = self.try_input(&input)?
            && !is_slow_for_both(self.trial, &failure)?
        {
            let mut turns = self.turns.lock().unwrap();
            turns.climbs = false;
            // Any other failure waits for a numbered case, which the seed would repeat.
            if failure.verdict() == Verdict::Tle {
                turns.end = 0;
            }
            self.tally.lock().unwrap().climbed = Some((*failure, None));
        }
        Ok(())
    }
}

impl Tally {
    fn conclude(self, stressed: &mut Stressed) -> Result<Option<Found>, ProblemError> {
        let Self { passed, invalid, too_slow, .. } = self;
        if let Some((case, found)) = self.first {
            stressed.cases = case + 1;
            return found.map(Some);
        }
        (stressed.cases, stressed.climbed) = (passed, self.climbed.is_some());
        if invalid > 0 {
            stressed.warnings.push(msg!("cases-invalid", count = invalid));
        }
        if too_slow > 0 {
            stressed.warnings.push(msg!("cases-too-large", count = too_slow));
        }
        if passed == 0 && invalid + too_slow > 0 {
            let reasons = Message::join("; ", &stressed.warnings);
            return Err(ProblemError::finding(msg!("no-case-judged", reasons)));
        }
        Ok(self.climbed)
    }
}
