//! Climbs toward the input on which a program takes longest. What it finds depends on timing.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::trial::{Failure, Trial};
use crate::authoring::error::ProblemError;
use crate::base::blob::Blob;
use crate::base::units::Millis;
use crate::base::verdict::Verdict;
use crate::input::{Constants, Mutation, Parsed, Random};

/// More than one input is kept, since a measured time may be high by chance.
const KEPT: usize = 3;

/// The inputs that took longest so far, slowest first.
#[derive(Default)]
pub struct Climb(Mutex<Vec<(Millis, Blob)>>);

impl Climb {
    pub fn note(&self, time: Millis, input: &Blob) {
        let mut slowest = self.0.lock().unwrap();
        if slowest.iter().all(|(_, kept)| kept.digest() != input.digest()) {
            slowest.push((time, input.clone()));
            slowest.sort_by_key(|(time, input)| Reverse((*time, input.size())));
            slowest.truncate(KEPT);
        }
    }

    /// A valid change to one of the slowest inputs, most often to the first.
    pub fn vary(
        &self,
        trial: &Trial,
        constants: &Constants,
        seed: u64,
    ) -> Result<Option<Blob>, ProblemError> {
        let (slowest, mut random) = (self.0.lock().unwrap().clone(), Random::new(seed));
        let parsed = |place: usize| match (&trial.group.spec, slowest.get(place)) {
            (Some(spec), Some((_, input))) => input.bytes().map(|text| Parsed::new(spec.clone(), text).ok()),
            _ => Ok(None),
        };
        let Some(parent) = parsed(random.below(KEPT).min(random.below(KEPT)))? else { return Ok(None) };
        let donor = if random.one_in(3) { parsed(random.below(KEPT))? } else { None };
        let mutation = Mutation { seed: random.word(), constants, donor: donor.as_ref(), sweeping: true };
        let Some(changed) = mutation.of(&parent) else { return Ok(None) };
        let input = Blob::shared(changed.text().clone());
        Ok((!trial.maker.is_rejected(&trial.group.validator_arguments, &input)?).then_some(input))
    }
}

/// Whether a climb has only found the worst case of the trusted program as well, which is no fault of the other.
pub fn is_slow_for_both(trial: &Trial, failure: &Failure) -> Result<bool, ProblemError> {
    Ok(failure.verdict() == Verdict::Tle && trial.maker.solve_within(&failure.test.input, 1.0)?.is_err())
}
