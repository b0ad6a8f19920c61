//! Tells a mistake in a problem from a failure of the grader.

use crate::base::fault::Fault;
use crate::base::message::{Message, ToMessage, msg};
use crate::problem::TestPlan;

/// Why work on a problem could not be done.
#[derive(Debug)]
pub enum ProblemError {
    /// Mistakes in the problem, which `verify` lists.
    Findings(Vec<Message>),
    /// The grader or the machine failed.
    Fault(Fault),
}

impl<T: Into<Fault>> From<T> for ProblemError {
    fn from(fault: T) -> Self {
        Self::Fault(fault.into())
    }
}

impl ProblemError {
    pub fn finding(finding: impl ToMessage) -> Self {
        Self::Findings(vec![finding.to_message()])
    }

    /// For every command but `verify`, a mistake in the problem stops the job like any other fault.
    pub fn into_fault(self, problem: &str) -> Fault {
        const SHOWN: usize = 5;
        match self {
            Self::Fault(fault) => fault.about(problem),
            Self::Findings(mut findings) => {
                if findings.len() > SHOWN {
                    let count = findings.split_off(SHOWN).len();
                    findings.push(msg!("more-findings", count));
                }
                Message::join("\n", findings).about(problem).into()
            }
        }
    }
}

/// All of the tests, or every finding once, with the first test that showed it.
pub fn gathered<T>(
    plans: &[TestPlan],
    results: Vec<Result<T, ProblemError>>,
) -> Result<Vec<T>, ProblemError> {
    let (mut made, mut findings, mut seen) = (Vec::new(), Vec::new(), std::collections::HashSet::new());
    for (plan, result) in plans.iter().zip(results) {
        match result {
            Ok(one) => made.push(one),
            Err(ProblemError::Findings(found)) => {
                let new = found.into_iter().filter(|finding| seen.insert(finding.clone()));
                findings.extend(new.map(|finding| msg!("on-test", test = plan.name, reason = finding)));
            }
            Err(fault) => return Err(fault),
        }
    }
    if findings.is_empty() { Ok(made) } else { Err(ProblemError::Findings(findings)) }
}
