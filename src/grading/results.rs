//! The marks of one submission, as reports and `--json` show them.

use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, Test};
use super::score;
use super::test_results::{TestResult, TestResults};

use crate::base::units::tidy;
use crate::base::verdict::Verdict;
use crate::compare::DiffLine;
use crate::problem::Problem;
use crate::roster::Handed;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Graded {
    pub problem: String,
    pub source: Option<String>,
    /// What was graded, kept for reports.
    #[serde(skip)]
    pub handed: Option<Handed>,
    pub environment: Option<Environment>,
    /// That of the first test that is not accepted.
    pub verdict: Verdict,
    /// `None` when the verdict is `ERROR`.
    pub score: Option<f64>,
    pub max_score: f64,
    pub message: String,
    /// Why the teacher should look at this mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    /// Empty for a problem without groups.
    pub groups: Vec<GroupResult>,
    pub tests: TestResults,
    /// Of the first failure.
    pub diff: Vec<DiffLine>,
    /// Of the first failure of an interactive problem, from `judge run`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub transcript: Vec<String>,
    /// From `--explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Box<Counterexample>>,
}

/// What a mark was earned with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Environment {
    pub machine: String,
    /// The compiler or interpreter, by its own account.
    pub compiler: String,
    pub command: String,
}

/// An input on which a program fails.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counterexample {
    /// How it fails.
    pub verdict: Verdict,
    /// The checker's reason, or the cause of the crash.
    pub message: String,
    /// The whole input.
    pub input: String,
    /// The trusted program's output, up to 1 MiB.
    pub expected: String,
    /// The program's output, up to 1 MiB; empty if it did not finish.
    pub output: String,
    /// For an interactive problem, the lines that were exchanged: `>` from the program, `<` to it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub transcript: Vec<String>,
    /// The size of the input before it was shrunk.
    pub original_bytes: u64,
    /// Whether shrinking ended because nothing simpler failed, and not because its budget did.
    pub minimal: bool,
    /// Whether showing it to a student would give away a secret test, or much of one.
    pub secret: bool,
    #[serde(skip)]
    pub(crate) test: Option<Test>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupResult {
    pub name: String,
    pub score: f64,
    pub max_score: f64,
    pub passed: bool,
}

impl Graded {
    /// A submission that never reached the tests: missing, not compiling, or stopped by a fault.
    pub fn untested(problem: &str, max_score: f64, verdict: Verdict, message: String) -> Self {
        Self {
            problem: problem.into(),
            source: None,
            handed: None,
            environment: None,
            warning: None,
            verdict,
            score: (verdict != Verdict::Error).then_some(0.0),
            max_score,
            message,
            groups: Vec::new(),
            tests: TestResults::default(),
            diff: Vec::new(),
            transcript: Vec::new(),
            counterexample: None,
        }
    }

    /// `attempts` has one for each of the problem's tests.
    pub fn of_attempts(problem: &Problem, mut attempts: Vec<Attempt>) -> Self {
        let (weights, credit) = (problem.weights(), |test: usize| attempts[test].credit);
        let groups = score::groups(&problem.groups, &weights, credit);
        let points = score::by_test(&problem.groups, &groups, &weights, credit);
        let first = |wanted: fn(Verdict) -> bool| attempts.iter().position(|attempt| wanted(attempt.verdict));
        let decisive = first(|verdict| verdict == Verdict::Error)
            .or_else(|| first(|verdict| !matches!(verdict, Verdict::Ac | Verdict::Skipped)));
        let diff = decisive.map(|test| std::mem::take(&mut attempts[test].diff)).unwrap_or_default();
        let named = problem.tests.iter().zip(attempts).zip(points);
        let tests: Vec<_> =
            named.map(|((test, attempt), points)| TestResult::new(&test.name, attempt, points)).collect();

        let decisive = decisive.map(|test| &tests[test]);
        let verdict = decisive.map_or(Verdict::Ac, |test| test.verdict);
        let message =
            decisive.map(|test| format!("test {}: {}", test.name, test.message())).unwrap_or_default();
        let score = (verdict != Verdict::Error).then(|| tidy(groups.iter().map(|group| group.score).sum()));
        let groups = if problem.has_groups() && score.is_some() { groups } else { Vec::new() };
        Self {
            score,
            groups,
            tests: tests.into_iter().collect(),
            diff,
            ..Self::untested(&problem.id, problem.max_score(), verdict, message)
        }
    }

    /// The source as text; empty if there is none.
    pub fn source_text(&self) -> String {
        self.handed.as_ref().map(Handed::text).unwrap_or_default()
    }

    /// Scales every score so that full marks are `points`.
    pub fn rescale(&mut self, points: f64) {
        let factor = if self.max_score > 0.0 { points / self.max_score } else { 0.0 };
        let groups = self.groups.iter_mut().flat_map(|group| [&mut group.score, &mut group.max_score]);
        groups.chain(&mut self.score).for_each(|score| *score = tidy(*score * factor));
        self.tests =
            self.tests.iter().map(|test| TestResult { score: tidy(test.score * factor), ..test }).collect();
        self.max_score = points;
    }
}
