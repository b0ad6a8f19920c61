//! Tries case after case on all cores, until one fails or the budget ends.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::Serialize;

use super::cases::{Case, CaseGenerator, GeneratorCall, own_inputs};
use super::trial::{Failure, Trial, Tried};
use crate::authoring::error::ProblemError;
use crate::base::message::{Message, msg};
use crate::grading::{Counterexample, Progress, Stage};

pub const DEFAULT_CASES: u64 = 5000;
const DEFAULT_TIME: Duration = Duration::from_secs(20);
const MOST_REMEMBERED: usize = 100_000;

/// What to stress a program with. Without `cases` and `time`, the search ends after 5,000 cases or 20 seconds.
#[derive(Clone, Debug, Default)]
pub struct Stress {
    /// The same seed gives the same result with any number of jobs. By default it is random.
    pub seed: Option<u64>,
    /// The most cases to try.
    pub cases: Option<u64>,
    /// The longest time to search.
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
    /// How many cases were tried, the failing one included.
    pub cases: u64,
    /// The smallest failing input that was found, if any was.
    pub counterexample: Option<Counterexample>,
    /// What limited the search.
    pub warnings: Vec<Message>,
}

/// The failing case with the lowest number, so that the number of jobs makes no difference.
pub fn search(
    trial: &Trial,
    stress: &Stress,
    stressed: &mut Stressed,
) -> Result<Option<(Failure, Option<GeneratorCall>)>, ProblemError> {
    let Trial { maker, group, subject, .. } = trial;
    let generator =
        CaseGenerator::new(maker, group, stressed.seed, own_inputs(maker, group)?, &[&subject.source])?;
    let progress = &maker.runner.progress;
    let (cases, time) = match (stress.cases, stress.time) {
        (None, None) => (DEFAULT_CASES, Some(DEFAULT_TIME)),
        (cases, time) => (cases.unwrap_or(u64::MAX), time),
    };
    progress(Progress::Planned {
        stage: Stage::Stressing,
        steps: if cases == u64::MAX { 0 } else { cases as usize },
    });
    let started = Instant::now();
    let out_of_time = || time.is_some_and(|time| started.elapsed() > time);
    let (mut next, mut passed, mut invalid, mut too_slow) = (0, 0, 0, 0);
    // The size of the least input that the trusted program was too slow for. It changes only between rounds.
    let mut ceiling = u64::MAX;
    // A format with few inputs, such as one small number, is soon exhausted.
    let mut known_to_pass = HashSet::new();

    while next < cases && !out_of_time() {
        let round = next..cases.min(next + (next / 4).clamp(8, 512));
        next = round.end;
        let first_failing = AtomicU64::new(u64::MAX);
        let attempt = |case: u64| {
            let tried = generator.draw(case).and_then(|drawn| match drawn {
                None => Ok((Tried::Invalid, None)),
                Some(Case { input, .. }) if known_to_pass.contains(&input.digest()) => {
                    Ok((Tried::Passed(input.digest()), None))
                }
                Some(Case { input, .. }) if input.size() >= ceiling => Ok((Tried::TooSlow(ceiling), None)),
                Some(Case { input, call }) => Ok((trial.on(&input)?, call)),
            });
            if matches!(tried, Err(_) | Ok((Tried::Failed(_), _))) {
                first_failing.fetch_min(case, Ordering::Relaxed);
            }
            progress(Progress::Done { steps: 1 });
            (case, tried)
        };
        let wanted = |case: &u64| *case < first_failing.load(Ordering::Relaxed) && !out_of_time();
        let mut results: Vec<_> = round.take_while(wanted).par_bridge().map(attempt).collect();
        results.sort_by_key(|(case, _)| *case);
        for (_, tried) in results {
            match tried? {
                (Tried::Passed(input), _) => {
                    passed += 1;
                    if known_to_pass.len() < MOST_REMEMBERED {
                        known_to_pass.insert(input);
                    }
                }
                (Tried::Invalid, _) => invalid += 1,
                (Tried::TooSlow(size), _) => (too_slow, ceiling) = (too_slow + 1, ceiling.min(size)),
                (Tried::Failed(failure), call) => {
                    stressed.cases = passed + 1;
                    return Ok(Some((*failure, call)));
                }
            }
        }
    }

    stressed.cases = passed;
    if invalid > 0 {
        stressed.warnings.push(msg!("cases-invalid", count = invalid));
    }
    if too_slow > 0 {
        stressed.warnings.push(msg!("cases-too-large", count = too_slow));
    }
    if passed == 0 && invalid + too_slow > 0 {
        return Err(ProblemError::finding(msg!(
            "no-case-judged",
            reasons = Message::join("; ", &stressed.warnings)
        )));
    }
    Ok(None)
}
