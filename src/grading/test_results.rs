//! A submission's results test by test, packed so that a million take some tens of megabytes.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::attempt::Attempt;
use super::reason::Reason;
use crate::base::units::tidy;
use crate::base::verdict::Verdict;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestResult<'a> {
    pub name: &'a str,
    pub verdict: Verdict,
    /// From 0 to 1.
    #[serde(with = "millionths")]
    pub credit: f64,
    /// Its share of the points that were earned.
    #[serde(with = "millionths")]
    pub score: f64,
    pub time_ms: u64,
    pub memory_kib: u64,
    pub reused: bool,
    pub reason: Option<Box<Reason>>,
}

/// Points are [`tidy`], so a whole number of millionths holds them exactly, and mostly in fewer bytes.
mod millionths {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(points: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64((points * 1e6).round() as i64)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        i64::deserialize(deserializer).map(|millionths| millionths as f64 / 1e6)
    }
}

impl<'a> TestResult<'a> {
    pub fn new(name: &'a str, attempt: Attempt, score: f64) -> Self {
        let Attempt { verdict, credit, time, memory, reused, reason, .. } = attempt;
        let credit = tidy(credit);
        Self { name, verdict, credit, score, time_ms: time.0, memory_kib: memory.0 >> 10, reused, reason }
    }

    pub fn message(&self) -> String {
        self.reason.as_ref().map(ToString::to_string).unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default)]
pub struct TestResults(Arc<[u8]>);

impl TestResults {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = TestResult<'_>> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            (!rest.is_empty()).then(|| {
                let test;
                (test, rest) = postcard::take_from_bytes(rest).expect("it was packed here");
                test
            })
        })
    }

    /// `None` for a program that ran no test.
    pub fn slowest_ms(&self) -> Option<u64> {
        self.iter().map(|test| test.time_ms).max()
    }
}

impl<'a> FromIterator<TestResult<'a>> for TestResults {
    fn from_iter<I: IntoIterator<Item = TestResult<'a>>>(tests: I) -> Self {
        let pack = |bytes, test| postcard::to_extend(&test, bytes).expect("a result is plain data");
        Self(tests.into_iter().fold(Vec::new(), pack).into())
    }
}

/// A result in JSON. Its reason stands twice: as `message` for people, and as `reason` to be worded in another language.
#[derive(Serialize, Deserialize)]
struct Written<Name> {
    name: Name,
    verdict: Verdict,
    credit: f64,
    score: f64,
    time_ms: u64,
    memory_kib: u64,
    reused: bool,
    #[serde(skip_deserializing)]
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Box<Reason>>,
}

impl Serialize for TestResults {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|test| {
            let message = test.message();
            let TestResult { name, verdict, credit, score, time_ms, memory_kib, reused, reason } = test;
            Written { name, verdict, credit, score, time_ms, memory_kib, reused, message, reason }
        }))
    }
}

impl<'de> Deserialize<'de> for TestResults {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut written = Vec::<Written<String>>::deserialize(deserializer)?;
        let tests = written.iter_mut().map(|test| {
            let Written { ref name, verdict, credit, score, time_ms, memory_kib, reused, .. } = *test;
            TestResult {
                name,
                verdict,
                credit,
                score,
                time_ms,
                memory_kib,
                reused,
                reason: test.reason.take(),
            }
        });
        Ok(tests.collect())
    }
}
