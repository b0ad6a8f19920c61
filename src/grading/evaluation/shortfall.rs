//! Why a group earns less than its tests suggest.

use serde::{Deserialize, Serialize};

use crate::base::message::{Message, ToMessage, msg};
use crate::base::verdict::Verdict;
use crate::grading::outcome::TestOutcome;
use crate::grading::prepared::PreparedProblem;
use crate::grading::score::GroupResult;
use crate::problem::{Group, Scoring};

/// Ledgers store the fields and variants by their names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shortfall {
    /// Empty for a problem without groups.
    pub group: String,
    pub rule: Rule,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    AllOrNothing { passed: usize, tests: usize },
    WorstTest,
    DependsOn(String),
}

pub fn shortfalls(
    problem: &PreparedProblem,
    scored: &[GroupResult],
    outcomes: &[TestOutcome],
) -> Vec<Shortfall> {
    let shortfall = |(group, result): (&Group, &GroupResult)| {
        let tests = group.tests.len();
        let passed = group.tests.iter().filter(|&&test| outcomes[test].verdict == Verdict::Ac).count();
        let unmet = group.depends.iter().map(|&earlier| &scored[earlier]).find(|earlier| !earlier.passed);
        let has_credit = group.tests.iter().any(|&test| outcomes[test].credit > 0.0);
        let rule = match (unmet, group.rule) {
            _ if result.score >= result.max_score => return None,
            (Some(earlier), _) => Rule::DependsOn(earlier.name.clone()),
            (None, Scoring::All) if has_credit => Rule::AllOrNothing { passed, tests },
            (None, Scoring::Min) if has_credit && tests > 1 => Rule::WorstTest,
            _ => return None,
        };
        Some(Shortfall { group: result.name.clone(), rule })
    };
    problem.groups.iter().zip(scored).filter_map(shortfall).collect()
}

impl ToMessage for Shortfall {
    fn to_message(&self) -> Message {
        match &self.rule {
            Rule::AllOrNothing { passed, tests } => msg!("group-all-or-nothing", passed, tests),
            Rule::WorstTest => msg!("group-worst-test"),
            Rule::DependsOn(group) => msg!("group-depends-on", group),
        }
    }
}
