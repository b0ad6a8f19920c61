//! From the credit on each test to points.

use super::results::GroupResult;
use crate::problem::{Group, Scoring};

/// Scores each group. A group earns nothing unless all that it depends on, directly or not, is passed in full.
pub fn groups(groups: &[Group], credit: impl Fn(usize) -> f64) -> Vec<GroupResult> {
    let mut results: Vec<GroupResult> = Vec::new();
    for group in groups {
        let credits = || group.tests.iter().map(|&test| credit(test));
        let worst = credits().fold(1.0, f64::min);
        let unlocked = group.depends.iter().all(|&earlier| results[earlier].passed);
        let share = match group.rule {
            _ if !unlocked => 0.0,
            Scoring::All => worst.floor(),
            Scoring::Min => worst,
            Scoring::Sum => credits().sum::<f64>() / group.tests.len() as f64,
        };
        results.push(GroupResult {
            name: group.name.clone(),
            score: tidy(group.points * share),
            max_score: group.points,
            passed: unlocked && worst == 1.0,
        });
    }
    results
}

/// Rounds away the noise of binary fractions, so that equal work gets an equal mark.
pub fn tidy(points: f64) -> f64 {
    // Adding zero turns the negative zero of an empty sum into a plain one.
    (points * 1e6).round() / 1e6 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(shape: &[(Scoring, &[usize], &[usize])], credits: &[f64]) -> Vec<f64> {
        let group = |&(rule, tests, depends): &(Scoring, &[usize], &[usize])| Group {
            points: 30.0,
            rule,
            depends: depends.into(),
            tests: tests.into(),
            ..Group::default()
        };
        let shape: Vec<_> = shape.iter().map(group).collect();
        groups(&shape, |test| credits[test]).iter().map(|group| group.score).collect()
    }

    #[test]
    fn each_rule_scores_the_same_credits_its_own_way() {
        let all: &[usize] = &[0, 1, 2];
        let shape = [(Scoring::All, all, &[][..]), (Scoring::Min, all, &[]), (Scoring::Sum, all, &[])];
        assert_eq!(scores(&shape, &[1.0, 0.5, 0.6]), [0.0, 15.0, 21.0]);
        assert_eq!(scores(&shape, &[1.0, 1.0, 1.0]), [30.0, 30.0, 30.0]);
    }

    #[test]
    fn a_failed_group_locks_all_that_depend_on_it() {
        let shape =
            [(Scoring::Sum, &[0][..], &[][..]), (Scoring::All, &[1], &[0]), (Scoring::All, &[2], &[1])];
        assert_eq!(scores(&shape, &[0.5, 1.0, 1.0]), [15.0, 0.0, 0.0]);
        assert_eq!(scores(&shape, &[1.0, 1.0, 0.0]), [30.0, 30.0, 0.0]);
    }
}
