//! Whether a solution does what its folder or its label promises.

use crate::base::message::{Message, msg};
use crate::base::verdict::Verdict;
use crate::grading::Evaluation;
use crate::problem::{Expected, Promise, Solution};

/// The finding, if it does not.
pub fn unexpected_result(solution: &Solution, evaluation: &Evaluation, score: f64) -> Option<Message> {
    let expected = match (&solution.expected, solution.score) {
        (Expected::Promises(promises), _)
            if let Some(broken) = promises.iter().find_map(|promise| unkept(promise, evaluation)) =>
        {
            broken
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
        _ => return None,
    };
    let finding =
        msg!("unexpected-result", name = solution.name, expected, verdict = evaluation.verdict, score);
    Some(if evaluation.message.is_empty() {
        finding
    } else {
        msg!("with-reason", finding, reason = evaluation.message)
    })
}

/// What the solution should do and does not. Tests that were skipped break no promise.
fn unkept(Promise { tests, permitted, required }: &Promise, evaluation: &Evaluation) -> Option<Message> {
    let all: Vec<_> = evaluation.tests.iter().collect();
    let results =
        || tests.iter().filter_map(|&test| all.get(test)).filter(|test| test.verdict != Verdict::Skipped);
    match results().find(|test| !permitted.is_empty() && !permitted.contains(&test.verdict)) {
        _ if evaluation.verdict == Verdict::Ce => Some(msg!("should-compile")),
        Some(test) => Some(msg!("should-not-get", verdict = test.verdict, test = test.name)),
        None if results().any(|test| required.contains(&test.verdict)) => None,
        None => required.first().map(|verdict| msg!("should-get", verdict)),
    }
}
