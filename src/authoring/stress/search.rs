//! Tries case after case on all cores, until one fails or the budget ends.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::draw::{Call, Drawer};
use super::trial::{Failure, Trial, Tried};
use super::{DEFAULT_CASES, Stress, Stressed};
use crate::authoring::Unfit;
use crate::grading::Event;

const DEFAULT_TIME: Duration = Duration::from_secs(20);
const MOST_REMEMBERED: usize = 100_000;

/// The failing case with the lowest number, so that the number of jobs makes no difference.
pub fn search(
    trial: &Trial,
    stress: &Stress,
    stressed: &mut Stressed,
) -> Result<Option<(Failure, Option<Call>)>, Unfit> {
    let (drawer, observer) = (Drawer::new(trial, stressed.seed)?, &trial.maker.grader.observer);
    let (cases, time) = match (stress.cases, stress.time) {
        (None, None) => (DEFAULT_CASES, Some(DEFAULT_TIME)),
        (cases, time) => (cases.unwrap_or(u64::MAX), time),
    };
    observer(Event::Planned { job: "stressing", steps: if cases == u64::MAX { 0 } else { cases as usize } });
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
            let tried = drawer.draw(case).and_then(|drawn| match drawn {
                None => Ok((Tried::Invalid, None)),
                Some((input, _)) if known_to_pass.contains(&input.digest()) => {
                    Ok((Tried::Passed(input.digest()), None))
                }
                Some((input, _)) if input.size() >= ceiling => Ok((Tried::TooSlow(ceiling), None)),
                Some((input, call)) => Ok((trial.on(&input)?, call)),
            });
            if matches!(tried, Err(_) | Ok((Tried::Failed(_), _))) {
                first_failing.fetch_min(case, Ordering::Relaxed);
            }
            observer(Event::Done { steps: 1 });
            (case, tried)
        };
        let wanted = |case: &u64| *case < first_failing.load(Ordering::Relaxed) && !out_of_time();
        let mut results: Vec<_> = round.take_while(wanted).par_bridge().map(attempt).collect();
        results.sort_by_key(|(case, _)| *case);
        for (_, tried) in results {
            match tried? {
                (Tried::Passed(input), _) => {
                    passed += 1;
                    known_to_pass.extend((known_to_pass.len() < MOST_REMEMBERED).then_some(input));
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
    let passed_over =
        [(invalid, "were not valid inputs"), (too_slow, "were too large for the trusted program")];
    let notes = passed_over
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, why)| format!("{count} of the drawn cases {why}"));
    stressed.warnings.extend(notes);
    if passed == 0 && invalid + too_slow > 0 {
        return Err(Unfit::flaw(format!("no case could be judged: {}", stressed.warnings.join("; "))));
    }
    Ok(None)
}
