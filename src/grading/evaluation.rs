//! The result of one submission, as the ledger stores it and `--json` shows it.

mod shortfall;

use serde::{Deserialize, Serialize};

use self::shortfall::{Shortfall, shortfalls};
use super::diagnosis::Diagnosis;
use super::outcome::TestOutcome;
use super::prepared::PreparedProblem;
use super::score::{self, GroupResult};
use super::task::Test;
use super::test_results::{TestResult, TestResults};
use crate::base::blob::Digest;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::units::tidy;
use crate::base::verdict::Verdict;
use crate::compare::DiffLine;

/// The result of grading one submission on one version of a problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Evaluation {
    pub problem: String,
    /// The source's path, as messages show it.
    pub source: Option<String>,
    pub environment: Option<Environment>,
    /// That of the first test that is not accepted.
    pub verdict: Verdict,
    /// `None` when the verdict is `ERROR`.
    pub score: Option<f64>,
    pub max_score: f64,
    pub message: Message,
    /// Why the teacher should look at this mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<Message>,
    /// Empty for a problem without groups.
    pub groups: Vec<GroupResult>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shortfalls: Vec<Shortfall>,
    pub tests: TestResults,
    /// Of the first failure.
    pub diff: Vec<DiffLine>,
    /// Of the first failure of an interactive problem, from `judge run`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub transcript: Vec<String>,
    /// From `--explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Box<Counterexample>>,
    /// From `--explain` too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Box<Diagnosis>>,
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
#[serde(remote = "Self")]
pub struct Counterexample {
    /// How it fails.
    pub verdict: Verdict,
    /// The checker's reason, or the cause of the crash.
    pub message: Message,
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
    /// Whether shrinking ran to its end, and was not stopped by its budget.
    #[serde(default)]
    pub finished: bool,
    /// Whether every simpler valid input was tried, and none fails in the same way.
    pub minimal: bool,
    /// Whether showing it to a student would give away a secret test, or much of one.
    pub secret: bool,
    #[serde(skip)]
    pub(crate) test: Option<Test>,
}

impl Serialize for Counterexample {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Counterexample {
    /// Earlier releases stored only `minimal`, which then meant `finished`.
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Self::deserialize(deserializer)?;
        Ok(Self {
            finished: stored.finished || stored.minimal,
            minimal: stored.finished && stored.minimal,
            ..stored
        })
    }
}

impl Evaluation {
    /// A submission that never reached the tests: missing, not compiling, or stopped by a fault.
    pub fn untested(problem: &str, max_score: f64, verdict: Verdict, message: Message) -> Self {
        Self {
            problem: problem.into(),
            source: None,

            environment: None,
            warning: None,
            verdict,
            score: (verdict != Verdict::Error).then_some(0.0),
            max_score,
            message,
            groups: Vec::new(),
            shortfalls: Vec::new(),
            tests: TestResults::default(),
            diff: Vec::new(),
            transcript: Vec::new(),
            counterexample: None,
            diagnosis: None,
        }
    }

    /// `outcomes` has one for each of the problem's tests.
    pub fn of_outcomes(problem: &PreparedProblem, mut outcomes: Vec<TestOutcome>) -> Self {
        let credit = |test: usize| outcomes[test].earned();
        let mut groups = score::groups(problem, credit);
        let points = score::by_test(problem, &groups, credit);
        let first = |wanted: fn(Verdict) -> bool| outcomes.iter().position(|outcome| wanted(outcome.verdict));
        let decisive = first(|verdict| verdict == Verdict::Error)
            .or_else(|| first(|verdict| !matches!(verdict, Verdict::Ac | Verdict::Skipped)));
        let diff = decisive.map(|test| std::mem::take(&mut outcomes[test].diff)).unwrap_or_default();
        let mut shortfalls = shortfalls(problem, &groups, &outcomes);
        let outputs: Vec<_> = outcomes
            .iter_mut()
            .enumerate()
            .filter_map(|(test, own)| Some((test, own.output.take()?)))
            .collect();
        let named = problem.tests.iter().zip(outcomes).zip(points);
        let tests: Vec<_> =
            named.map(|((test, outcome), points)| TestResult::new(&test.name, outcome, points)).collect();

        let (verdict, message) = match decisive.map(|test| &tests[test]) {
            Some(test) => (test.verdict, msg!("on-test", test = test.name, reason = test.message())),
            None => (Verdict::Ac, Message::default()),
        };
        let score = (verdict != Verdict::Error).then(|| tidy(groups.iter().map(|group| group.score).sum()));
        shortfalls.retain(|_| score.is_some());
        if score.is_none() || problem.groups[0].name.is_none() {
            groups.clear();
        }
        Self {
            score,
            groups,
            shortfalls,
            tests: TestResults::from_iter(tests).with_outputs(outputs),
            diff,
            ..Self::untested(&problem.task.id, problem.max_score(), verdict, message)
        }
    }

    /// The score as a share of full marks, from 0 to 1.
    pub fn share(&self) -> Option<f64> {
        self.score.map(|score| if self.max_score > 0.0 { score / self.max_score } else { 0.0 })
    }

    /// Why it never reached the tests, unless it did or the verdict says it all.
    pub fn why_untested(&self) -> Option<&Message> {
        let is_plainly_missing =
            self.verdict == Verdict::Missing && self.message == Self::nothing_handed_in();
        (self.tests.is_empty() && !is_plainly_missing).then_some(&self.message)
    }

    /// The rule that cost this group points, or nothing. The empty name stands for a problem without groups.
    pub fn shortfall_of(&self, group: &str) -> Message {
        self.shortfalls.iter().find(|shortfall| shortfall.group == group).to_message()
    }

    pub fn nothing_handed_in() -> Message {
        msg!("nothing-handed-in")
    }

    /// Whether the program ran and failed a test, so that an input can show why.
    pub fn failed_a_test(&self) -> bool {
        self.environment.is_some()
            && !self.tests.is_empty()
            && !matches!(self.verdict, Verdict::Ac | Verdict::Error)
    }

    /// Whether `--explain` may have something to say of it.
    pub fn can_be_explained(&self) -> bool {
        self.failed_a_test() || self.verdict == Verdict::Ce && self.environment.is_some()
    }

    /// A hash of all that it says, apart from where the source lay and what came from the cache.
    pub fn fingerprint(&self) -> Digest {
        let Self {
            environment,
            verdict,
            score,
            max_score,
            message,
            warning,
            groups,
            diff,
            counterexample,
            shortfalls,
            ..
        } = self;
        let tests = self.tests.as_reused();
        let digest = Digest::quick(&(
            environment,
            verdict,
            score,
            max_score,
            message,
            warning,
            groups,
            diff,
            counterexample,
            tests,
            shortfalls,
        ));
        // An evaluation without a diagnosis keeps the fingerprint that a ledger may hold of it.
        self.diagnosis.as_ref().map_or(digest, |diagnosis| Digest::quick(&(digest, diagnosis)))
    }

    /// Scales every score so that full marks are `points`.
    pub fn rescale(&mut self, points: f64) {
        let factor = if self.max_score > 0.0 { points / self.max_score } else { 0.0 };
        let groups = self.groups.iter_mut().flat_map(|group| [&mut group.score, &mut group.max_score]);
        for score in groups.chain(&mut self.score) {
            *score = tidy(*score * factor);
        }
        let scaled = self.tests.iter().map(|test| TestResult { score: tidy(test.score * factor), ..test });
        self.tests = TestResults::from_iter(scaled).with_outputs(self.tests.outputs());
        self.max_score = points;
    }
}

#[test]
fn a_counterexample_of_an_earlier_release_is_finished_but_not_shown_to_be_minimal() {
    #[derive(Serialize)]
    struct Earlier {
        verdict: Verdict,
        message: Message,
        input: String,
        expected: String,
        output: String,
        original_bytes: u64,
        minimal: bool,
        secret: bool,
    }
    for minimal in [false, true] {
        let (message, input, expected, output, original_bytes, secret) = Default::default();
        let stored = Earlier {
            verdict: Verdict::Wa,
            message,
            input,
            expected,
            output,
            original_bytes,
            minimal,
            secret,
        };
        let opened: Counterexample =
            rmp_serde::from_slice(&rmp_serde::to_vec_named(&stored).unwrap()).unwrap();
        assert_eq!((opened.finished, opened.minimal), (minimal, false));
    }
}
