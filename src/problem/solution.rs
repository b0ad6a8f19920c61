//! A problem's own solutions, and what is promised of them.

use std::path::PathBuf;

use crate::base::verdict::Verdict;

/// One of the problem's own solutions.
#[derive(Clone, Debug)]
pub struct Solution {
    pub path: PathBuf,
    /// Its path below `solutions/`.
    pub name: String,
    pub expected: Expected,
    /// The least and the greatest score that is declared for it.
    pub score: Option<(f64, f64)>,
    /// The verdicts that it may get in some groups, by their names.
    pub in_groups: Vec<(String, Vec<Verdict>)>,
    pub accepted: bool,
    /// The tests that it must finish with a margin, where the time limit is derived.
    pub timed_tests: Vec<usize>,
}

impl Solution {
    pub(super) fn new(path: PathBuf, name: String, expected: Expected) -> Self {
        Self {
            accepted: expected == Expected::Verdict(&[Verdict::Ac]),
            path,
            name,
            expected,
            score: None,
            in_groups: Vec::new(),
            timed_tests: Vec::new(),
        }
    }

    /// Whether, with this verdict on this test, it has shown every verdict that it is required to.
    pub(crate) fn is_settled_by(&self, test: usize, verdict: Verdict) -> bool {
        let Expected::Promises(promises) = &self.expected else { return true };
        promises.iter().all(|Promise { tests, required, .. }| {
            required.is_empty() || required.contains(&verdict) && tests.contains(&test)
        })
    }
}

/// What is promised of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// One of these verdicts.
    Verdict(&'static [Verdict]),
    /// A score between nothing and full.
    PartialScore,
    Promises(Vec<Promise>),
}

/// The verdicts of some tests. An empty list promises nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Promise {
    pub tests: Vec<usize>,
    /// Each test gets one of these.
    pub permitted: Vec<Verdict>,
    /// Some test gets one of these.
    pub required: Vec<Verdict>,
}
