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
    // For each group, the most credit that those which depend on it can get.
    let mut caps: Vec<f64> = Vec::new();
    let mut left = problem.max_score();
    for group in &problem.groups {
        let tests = || group.tests.iter().map(|&test| (&problem.tests[test], credit(test)));
        let cap = group.depends.iter().map(|&earlier| caps[earlier]).fold(1.0, f64::min);
        let worst = tests().map(|(_, credit)| credit.share()).fold(cap, f64::min);
        let is_unlocked = group.depends.iter().all(|&earlier| results[earlier].passed);
        let earned: f64 = tests().map(|(test, credit)| test.weight * credit.share().min(cap)).sum();
        let whole: f64 = tests().map(|(test, _)| test.weight).sum();
        let own_weight = tests().find(|(test, _)| test.checking.earns_weight).map(|(test, _)| test.weight);
        let score = match (group.rule, own_weight) {
            _ if !is_unlocked => 0.0,
            (Scoring::All, _) => group.points * worst.floor(),
            (Scoring::Min, None) => group.points * worst,
            (Scoring::Min, Some(weight)) => (weight * worst).min(left),
            (Scoring::Sum, None) if whole > 0.0 => group.points * (earned / whole),
            (Scoring::Sum, None) => 0.0,
            (Scoring::Sum, Some(_)) => earned.min(left),
        };
        left = (left - score).max(0.0);
        let capping = tests().filter(|(test, _)| test.checking.caps_dependents);
        caps.push(capping.map(|(_, credit)| credit.share()).fold(cap, f64::min));
        let passes_in_part = group.passes_in_part && tests().all(|(_, credit)| credit != Credit::Rejected);
        let passes_by_one =
            tests().any(|(test, credit)| test.checking.passes_group && credit != Credit::Rejected);
        results.push(GroupResult {
            name: group.name.clone().unwrap_or_default(),
            score: tidy(score),
            max_score: group.points,
            passed: is_unlocked && (worst == 1.0 || passes_in_part || passes_by_one),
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
