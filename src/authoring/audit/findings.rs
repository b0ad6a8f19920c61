//! What an audit of one problem found. Ledgers store these types by their names, so a new field needs a default.

use serde::{Deserialize, Serialize};

use crate::base::blob::Digest;
use crate::base::excerpt::Excerpt;
use crate::base::message::Message;
use crate::base::verdict::Verdict;
use crate::grading::SubmittedFile;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub problem: String,
    /// The digest of the problem that was audited.
    pub version: Digest,
    pub seed: u64,
    /// How many submissions have full marks.
    pub programs: usize,
    /// How many different inputs they ran on.
    pub cases: u64,
    /// `None` if the problem was not audited, and then a note says why.
    pub trusted: Option<Trusted>,
    pub spec: Option<SpecOrigin>,
    pub inferred_spec: Option<String>,
    pub tests: Vec<NewTest>,
    pub is_saved: bool,
    /// The share of the problem that each doubted source would earn with the new tests.
    pub shares: Vec<(Digest, f64)>,
    /// What full marks would be worth with the new tests.
    pub max_score: f64,
    pub disputes: Vec<Dispute>,
    pub notes: Vec<Message>,
}

/// Where the right answers came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trusted {
    Reference,
    Vote,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpecOrigin {
    Given,
    Inferred,
}

/// A test that is proposed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NewTest {
    pub name: String,
    /// As it is saved, which may be without a last newline.
    pub input: Excerpt,
    pub answer: Excerpt,
    /// Of the programs that no earlier new test catches.
    pub failures: Vec<SameFailure>,
}

/// Programs that fail a test with the same verdict and output.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SameFailure {
    pub verdict: Verdict,
    pub message: Message,
    /// `None` if they did not finish.
    pub output: Option<Excerpt>,
    /// By [`source_key`].
    pub sources: Vec<Digest>,
}

/// An input with two answers, for which nobody is blamed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dispute {
    pub reason: Message,
    pub doubts_reference: bool,
    pub input: Excerpt,
    /// Each with whose it is.
    pub answers: [(Message, Excerpt); 2],
}

/// Tells one program from another, whoever handed it in. The extension stands for the language.
pub fn source_key(file: &SubmittedFile) -> Digest {
    Digest::of(&(file.path.extension().map(|own| own.to_string_lossy().to_lowercase()), file.digest()))
}

impl Findings {
    /// Whether a mark or the reference is in doubt.
    pub fn has_doubts(&self) -> bool {
        !self.tests.is_empty() || self.disputes.iter().any(|dispute| dispute.doubts_reference)
    }

    /// The same with at most so many bytes of each file.
    pub fn clipped(&self, most: u64) -> Self {
        let mut clipped = self.clone();
        let clip =
            |file: &mut Excerpt| *file = Excerpt { size: file.size, ..Excerpt::of_bytes(&file.start, most) };
        for NewTest { input, answer, failures, .. } in &mut clipped.tests {
            let outputs = failures.iter_mut().filter_map(|failure| failure.output.as_mut());
            [input, answer].into_iter().chain(outputs).for_each(clip);
        }
        for Dispute { input, answers: [(_, first), (_, second)], .. } in &mut clipped.disputes {
            [input, first, second].into_iter().for_each(clip);
        }
        clipped
    }
}
