//! Chooses few tests that catch every doubted program.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::search::Catch;

/// Takes the test that catches most of the remaining programs, again and again, and then drops any that the others make
/// needless. A test that could not be shrunk is taken only where no other will do.
pub fn cover(mut catches: Vec<Catch>) -> Vec<Catch> {
    let (mut chosen, mut caught) = (Vec::<Catch>::new(), HashSet::new());
    loop {
        let gain = |catch: &Catch| catch.failures.iter().filter(|own| !caught.contains(&own.program)).count();
        catches.retain(|catch| gain(catch) > 0);
        let rank = |&index: &usize| {
            let catch = &catches[index];
            (!catch.is_shrunk, Reverse(gain(catch)), catch.test.input.size())
        };
        let Some(best) = (0..catches.len()).min_by_key(rank) else { break };
        caught.extend(catches[best].failures.iter().map(|failure| failure.program));
        chosen.push(catches.remove(best));
    }
    for index in (0..chosen.len()).rev() {
        let catching = |program| {
            chosen.iter().filter(|own| own.failures.iter().any(|own| own.program == program)).count()
        };
        if chosen[index].failures.iter().all(|failure| catching(failure.program) > 1) {
            chosen.remove(index);
        }
    }
    chosen
}
