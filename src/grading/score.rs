//! From the credit on each test to points.

use serde::{Deserialize, Serialize};

use super::outcome::Credit;
use super::prepared::PreparedProblem;
use crate::base::units::tidy;
use crate::problem::Scoring;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupResult {
    pub name: String,
    pub score: f64,
    pub max_score: f64,
    pub passed: bool,
}

/// Scores each group. A group earns nothing unless all that it depends on, directly or not, is passed.
pub fn groups(problem: &PreparedProblem, credit: impl Fn(usize) -> Credit) -> Vec<GroupResult> {
    let mut results: Vec<GroupResult> = Vec::new();
    for group in &problem.groups {
        let tests = || group.tests.iter().map(|&test| (problem.tests[test].weight, credit(test)));
        let worst = tests().map(|(_, credit)| credit.share()).fold(1.0, f64::min);
        let is_unlocked = group.depends.iter().all(|&earlier| results[earlier].passed);
        let share = match group.rule {
            _ if !is_unlocked => 0.0,
            Scoring::All => worst.floor(),
            Scoring::Min => worst,
            Scoring::Sum => {
                let earned: f64 = tests().map(|(weight, credit)| weight * credit.share()).sum();
                let whole: f64 = tests().map(|(weight, _)| weight).sum();
                if whole > 0.0 { earned / whole } else { 0.0 }
            }
        };
        let passes_in_part = group.passes_in_part && tests().all(|(_, credit)| credit != Credit::Rejected);
        results.push(GroupResult {
            name: group.name.clone().unwrap_or_default(),
            score: tidy(group.points * share),
            max_score: group.points,
            passed: is_unlocked && (worst == 1.0 || passes_in_part),
        });
    }
    results
}

/// The points that each test earned, so that they add up to the score. Tests that are scored together share alike.
pub fn by_test(
    problem: &PreparedProblem,
    scored: &[GroupResult],
    credit: impl Fn(usize) -> Credit,
) -> Vec<f64> {
    let mut points = vec![0.0; problem.tests.len()];
    for (group, result) in problem.groups.iter().zip(scored).filter(|(_, result)| result.score > 0.0) {
        let part = |test: usize| match group.rule {
            Scoring::Sum => problem.tests[test].weight * credit(test).share(),
            Scoring::All | Scoring::Min => 1.0,
        };
        let whole: f64 = group.tests.iter().map(|&test| part(test)).sum();
        for &test in &group.tests {
            points[test] += result.score * part(test) / whole;
        }
    }
    points.into_iter().map(tidy).collect()
}
