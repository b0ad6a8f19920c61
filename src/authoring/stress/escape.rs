//! Looks for a simpler failure than one from which no single move leads down.

use std::sync::Arc;

use super::runs::{Failing, Runs};
use crate::input::{Constants, Mutation, Parsed, Random, Recipe, Spec};

/// A failure that needs more cells than this needs its size, and not a rare pattern.
const MOST_CELLS: usize = 200;
const STEPS_PER_CELL: usize = 100;
const MOST_STEPS: usize = 3000;

/// Returns the simplest failure, and whether every simpler input has been tried.
pub fn escape<F>(
    runs: &mut Runs<F>,
    spec: &Arc<Spec>,
    mut best: Failing<Parsed, F>,
) -> (Failing<Parsed, F>, bool) {
    let mut is_shortest = exhaust(runs, &mut best, Parsed::all_shorter);
    if !is_shortest && best.subject.size() <= MOST_CELLS {
        best = wander(runs, spec, best);
        is_shortest = exhaust(runs, &mut best, Parsed::all_shorter);
    }
    let is_lowest = exhaust(runs, &mut best, Parsed::all_lower);
    (best, is_shortest && is_lowest && runs.finding.is_none())
}

/// Tries the inputs that `listed` gives, simplest first. Returns whether none that is simpler than `best` is left.
fn exhaust<F>(
    runs: &mut Runs<F>,
    best: &mut Failing<Parsed, F>,
    listed: fn(&Parsed) -> Option<Vec<Parsed>>,
) -> bool {
    let Some(inputs) = listed(&best.subject) else { return false };
    for input in inputs {
        if runs.is_spent() {
            return false;
        }
        if let Some(simpler) = runs.attempt_parsed(input) {
            *best = simpler;
            break;
        }
    }
    true
}

/// Walks among the failing inputs of about the same size, and starts again from any fresh one that fails.
fn wander<F>(runs: &mut Runs<F>, spec: &Arc<Spec>, mut best: Failing<Parsed, F>) -> Failing<Parsed, F> {
    let (shapes, constants, mut random) = (spec.all_shapes(), Constants::default(), Random::new(0));
    let mut current = best.subject.clone();
    for step in 0..MOST_STEPS.min(STEPS_PER_CELL * best.subject.size()) {
        if runs.is_spent() {
            break;
        }
        let (size, is_fresh) = (best.subject.size(), step % 4 == 0);
        let candidate = if is_fresh {
            let (shape, scale) = (shapes[random.below(shapes.len())], 1 + random.below(size) as u64);
            let fresh = Parsed::generated(spec, Recipe::new(shape, random.word(), Some(scale)));
            fresh.ok().filter(|fresh| fresh.size() <= size)
        } else {
            // Now and then the walk may go up a little, to come down elsewhere.
            let most = if random.one_in(8) { size + 2 + size / 8 } else { current.size() };
            let mutation =
                Mutation { seed: random.word(), constants: &constants, donor: None, sweeping: false };
            mutation.of(&current).filter(|changed| changed.size() <= most)
        };
        let Some(mut failing) = candidate.and_then(|candidate| runs.attempt_parsed(candidate)) else {
            continue;
        };
        current = failing.subject.clone();
        if current.simplicity() < best.subject.simplicity() {
            failing = runs.descend_parsed(failing);
            (current, best) = (failing.subject.clone(), failing);
        }
    }
    best
}
