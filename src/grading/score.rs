//! From the credit on each test to points.

use super::results::GroupResult;
use crate::base::units::tidy;
use crate::problem::{Group, Scoring};

/// Scores each group. A group earns nothing unless all that it depends on, directly or not, is passed.
pub fn groups(groups: &[Group], weights: &[f64], credit: impl Fn(usize) -> f64) -> Vec<GroupResult> {
    let mut results: Vec<GroupResult> = Vec::new();
    for group in groups {
        let credits = || group.tests.iter().map(|&test| credit(test));
        let worst = credits().fold(1.0, f64::min);
        let unlocked = group.depends.iter().all(|&earlier| results[earlier].passed);
        let share = match group.rule {
            _ if !unlocked => 0.0,
            Scoring::All => worst.floor(),
            Scoring::Min => worst,
            Scoring::Sum => {
                let weights = || group.tests.iter().map(|&test| weights[test]);
                weights().zip(credits()).map(|(weight, credit)| weight * credit).sum::<f64>()
                    / weights().sum::<f64>().max(f64::MIN_POSITIVE)
            }
        };
        results.push(GroupResult {
            name: group.name.clone().unwrap_or_default(),
            score: tidy(group.points * share),
            max_score: group.points,
            passed: unlocked && (worst == 1.0 || group.passes_in_part && worst > 0.0),
        });
    }
    results
}

/// The points that each test earned, so that they add up to the score. Tests that are scored together share alike.
pub fn by_test(
    groups: &[Group],
    scored: &[GroupResult],
    weights: &[f64],
    credit: impl Fn(usize) -> f64,
) -> Vec<f64> {
    let mut points = vec![0.0; weights.len()];
    for (group, result) in groups.iter().zip(scored).filter(|(_, result)| result.score > 0.0) {
        let share = |test: usize| if group.rule == Scoring::Sum { weights[test] * credit(test) } else { 1.0 };
        let whole: f64 = group.tests.iter().map(|&test| share(test)).sum();
        group.tests.iter().for_each(|&test| points[test] += result.score * share(test) / whole);
    }
    points.into_iter().map(tidy).collect()
}
