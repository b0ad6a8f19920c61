//! Whether a solution does what its folder or its label promises.

use crate::base::message::{Message, msg};
use crate::base::verdict::Verdict;
use crate::grading::Evaluation;
use crate::problem::{Expected, Promise, Solution};

/// The finding, if it does not.
pub fn unexpected_result(solution: &Solution, evaluation: &Evaluation, score: f64) -> Option<Message> {
    let name = &solution.name;
    let expected = match (&solution.expected, solution.score) {
        (Expected::Promises(promises), _) if evaluation.verdict == Verdict::Ce && !promises.is_empty() => {
            msg!("should-compile")
        }
        (Expected::Promises(promises), _)
            if let Some(broken) = promises.iter().find_map(|promise| unkept(name, promise, evaluation)) =>
        {
            return Some(broken);
        }
        (Expected::Verdict(verdicts), _) if !verdicts.contains(&evaluation.verdict) => {
            msg!("should-get", verdict = verdicts[0])
        }
        (Expected::PartialScore, _) if score <= 0.0 || score >= evaluation.max_score => {
            msg!("should-earn-part")
        }
        // A declared score is written to two decimals.
        (_, Some((least, most))) if score < least - 0.005 || score > most + 0.005 => {
            if least == most {
                msg!("should-score", score = least)
            } else {
                msg!("should-score-between", least, most)
            }
        }
        (expected, None) if must_fail(expected) && score > 0.0 && score >= evaluation.max_score => {
            return Some(msg!("fails-for-free", name, verdict = evaluation.verdict, score));
        }
        _ => return None,
    };
    let finding = msg!("unexpected-result", name, expected, verdict = evaluation.verdict, score);
    Some(with_reason(finding, evaluation))
}

fn with_reason(finding: Message, evaluation: &Evaluation) -> Message {
    if evaluation.message.is_empty() {
        finding
    } else {
        msg!("with-reason", finding, reason = evaluation.message)
    }
}

fn must_fail(expected: &Expected) -> bool {
    let are_failures = |verdicts: &[Verdict]| !verdicts.is_empty() && !verdicts.contains(&Verdict::Ac);
    match expected {
        Expected::Verdict(verdicts) => are_failures(verdicts),
        Expected::Promises(promises) => promises.iter().any(|promise| are_failures(&promise.required)),
        Expected::PartialScore => false,
    }
}

/// The finding, if the promise is broken. Tests that were skipped break none.
fn unkept(name: &str, promise: &Promise, evaluation: &Evaluation) -> Option<Message> {
    let Promise { tests, permitted, required } = promise;
    let all: Vec<_> = evaluation.tests.iter().collect();
    let results =
        || tests.iter().filter_map(|&test| all.get(test)).filter(|test| test.verdict != Verdict::Skipped);
    match results().find(|test| !permitted.is_empty() && !permitted.contains(&test.verdict)) {
        Some(test) => {
            let finding = msg!("gets-forbidden", name, verdict = test.verdict, test = test.name);
            // The evaluation's reason is that of its first failure.
            let first_failure = all.iter().find(|test| test.verdict != Verdict::Ac);
            let is_first = first_failure.is_some_and(|first| first.name == test.name);
            Some(if is_first { with_reason(finding, evaluation) } else { finding })
        }
        None if results().any(|test| required.contains(&test.verdict)) => None,
        None => required.first().map(|verdict| match tests.first().and_then(|&test| all.get(test)) {
            Some(first) if tests.len() < all.len() => {
                msg!("never-gets-in-part", name, verdict, test = first.name)
            }
            _ => msg!("never-gets", name, verdict),
        }),
    }
}
