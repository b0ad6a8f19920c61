//! The marks of one submission, as reports and `--json` show them.

use serde::{Deserialize, Serialize};

use super::attempt::Test;
use super::test_results::{TestResult, TestResults};

use crate::compare::DiffLine;
use crate::roster::Handed;
use crate::units::tidy;
use crate::verdict::Verdict;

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

    /// The source as text; empty if there is none.
    pub fn source_text(&self) -> String {
        let (saved, mut text) = (self.handed.as_ref().map_or(&[][..], |handed| &handed.bytes), Vec::new());
        crate::text::clean(saved, saved.len() as u64, &mut text).expect("memory can be read and written");
        String::from_utf8_lossy(&text).into_owned()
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
