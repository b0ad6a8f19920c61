//! A submission's results test by test, packed so that a million take some tens of megabytes.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::{ByteBuf, Bytes};

use super::outcome::TestOutcome;
use super::reason::Reason;
use crate::base::excerpt::Excerpt;
use crate::base::message::{Message, ToMessage};
use crate::base::units::tidy;
use crate::base::verdict::Verdict;

/// Ledgers store the fields by their position, so a change to them needs a new format version.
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
    /// Whether it came from the cache. That is no part of the mark, so it is packed apart.
    #[serde(skip)]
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
    pub fn new(name: &'a str, outcome: TestOutcome, score: f64) -> Self {
        let TestOutcome { verdict, credit, time, memory, reused, reason, .. } = outcome;
        let credit = tidy(credit);
        Self { name, verdict, credit, score, time_ms: time.0, memory_kib: memory.0 >> 10, reused, reason }
    }

    pub fn message(&self) -> Message {
        self.reason.as_deref().to_message()
    }
}

#[derive(Clone, Debug, Default)]
pub struct TestResults {
    packed: Arc<[u8]>,
    /// A byte for each test, which is 1 if it came from the cache.
    reused: Arc<[u8]>,
    /// The outputs that were kept, each after its test's index. Results that are collected anew have none, so none
    /// reaches a student by oversight.
    outputs: Arc<[u8]>,
}

impl TestResults {
    pub fn is_empty(&self) -> bool {
        self.reused.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = TestResult<'_>> {
        let mut rest = &self.packed[..];
        self.reused.iter().map(move |&reused| {
            let test;
            (test, rest) =
                postcard::take_from_bytes(rest).expect("it was packed here, or sealed by a ledger");
            TestResult { reused: reused == 1, ..test }
        })
    }

    /// The same results, as if all had come from the cache.
    pub fn as_reused(&self) -> Self {
        Self { reused: vec![1; self.reused.len()].into(), ..self.clone() }
    }

    /// The same results with these outputs, each with its test's index.
    pub fn with_outputs(self, outputs: impl IntoIterator<Item = (usize, Excerpt)>) -> Self {
        let pack = |packed, output| postcard::to_extend(&output, packed).expect("an output is plain data");
        let packed = outputs.into_iter().fold(Vec::new(), pack);
        Self { outputs: shared(packed), ..self }
    }

    pub fn outputs(&self) -> impl Iterator<Item = (usize, Excerpt)> {
        let mut rest = &self.outputs[..];
        std::iter::from_fn(move || {
            let output;
            (output, rest) = postcard::take_from_bytes(rest).ok()?;
            Some(output)
        })
    }

    /// `None` for a program that ran no test.
    pub fn slowest_ms(&self) -> Option<u64> {
        self.iter().map(|test| test.time_ms).max()
    }
}

impl<'a> FromIterator<TestResult<'a>> for TestResults {
    fn from_iter<I: IntoIterator<Item = TestResult<'a>>>(tests: I) -> Self {
        let (mut packed, mut reused) = (Vec::new(), Vec::new());
        for test in tests {
            packed = postcard::to_extend(&test, packed).expect("a result is plain data");
            reused.push(test.reused.into());
        }
        Self { packed: packed.into(), reused: reused.into(), outputs: Arc::default() }
    }
}

/// Most submissions have no outputs, and an empty default takes no memory of its own.
fn shared(bytes: Vec<u8>) -> Arc<[u8]> {
    if bytes.is_empty() { Arc::default() } else { bytes.into() }
}

/// The fields of [`TestResults`] in a ledger. An older one has no outputs.
#[derive(Deserialize)]
struct Stored(ByteBuf, ByteBuf, #[serde(default)] ByteBuf);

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
    message: Message,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Box<Reason>>,
}

impl Serialize for TestResults {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return (Bytes::new(&self.packed), Bytes::new(&self.reused), Bytes::new(&self.outputs))
                .serialize(serializer);
        }
        serializer.collect_seq(self.iter().map(|test| {
            let message = test.message();
            let TestResult { name, verdict, credit, score, time_ms, memory_kib, reused, reason } = test;
            Written { name, verdict, credit, score, time_ms, memory_kib, reused, message, reason }
        }))
    }
}

impl<'de> Deserialize<'de> for TestResults {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            let Stored(packed, reused, outputs) = Stored::deserialize(deserializer)?;
            let [packed, reused, outputs] = [packed, reused, outputs].map(|bytes| shared(bytes.into_vec()));
            return Ok(Self { packed, reused, outputs });
        }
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
