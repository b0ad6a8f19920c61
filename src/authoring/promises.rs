//! Whether a solution does what its folder or its label promises.

use crate::base::verdict::Verdict;
use crate::grading::Graded;
use crate::problem::{Expected, Promise, Solution};

/// The finding, if it does not.
pub fn broken_promise(solution: &Solution, graded: &Graded, score: f64) -> Option<String> {
    let promised = match (&solution.expected, solution.score) {
        (Expected::Promises(promises), _)
            if let Some(broken) = promises.iter().find_map(|promise| unkept(promise, graded)) =>
        {
            broken
        }
        (Expected::Verdict(verdicts), _) if !verdicts.contains(&graded.verdict) => {
            format!("get {}", verdicts[0])
        }
        (Expected::PartialScore, _) if score <= 0.0 || score >= graded.max_score => {
            "earn some points but not all".into()
        }
        // A declared score is written to two decimals.
        (_, Some((least, most))) if score < least - 0.005 || score > most + 0.005 => {
            if least == most {
                format!("score {least}")
            } else {
                format!("score from {least} to {most}")
            }
        }
        _ => return None,
    };
    let why = if graded.message.is_empty() { String::new() } else { format!(" ({})", graded.message) };
    Some(format!("{} should {promised}, but gets {} and scores {score}{why}", solution.name, graded.verdict))
}

/// What the solution should do and does not. Tests that were skipped break no promise.
fn unkept(Promise { tests, permitted, required }: &Promise, graded: &Graded) -> Option<String> {
    let all: Vec<_> = graded.tests.iter().collect();
    let results =
        || tests.iter().filter_map(|&test| all.get(test)).filter(|test| test.verdict != Verdict::Skipped);
    match results().find(|test| !permitted.is_empty() && !permitted.contains(&test.verdict)) {
        _ if graded.verdict == Verdict::Ce => Some("compile".into()),
        Some(test) => Some(format!("not get {} on test {}", test.verdict, test.name)),
        None => required
            .first()
            .filter(|_| !results().any(|test| required.contains(&test.verdict)))
            .map(|verdict| format!("get {verdict}")),
    }
}
