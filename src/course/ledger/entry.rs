//! The entries of a ledger. They are stored as MessagePack by the names of their variants and fields, so a name never
//! changes, and a new field needs a default.

use serde::{Deserialize, Serialize};

use super::ids::{EntryId, StudentId, SubmissionId};
use super::room::RoomEntry;
use crate::authoring::audit::Findings;
use crate::base::blob::Digest;
use crate::base::excerpt::Excerpt;
use crate::base::lang::Lang;
use crate::base::message::Message;
use crate::base::verdict::Verdict;
use crate::course::class_list::Listed;
use crate::workspace::CountRule;

pub struct Recorded {
    pub id: EntryId,
    pub unix_time: i64,
    pub entry: Entry,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    Settings(Settings),
    ClassList(Vec<Listed>),
    /// Starts a round, or changes it. `is_default` marks the one that begins when none has been named.
    Round {
        name: String,
        weight: f64,
        count: CountRule,
        is_default: bool,
    },
    /// Adds a problem to a round, or changes it there. `version` is `None` if it has never been readable.
    Problem {
        column: ColumnKey,
        is_named: bool,
        points: Option<f64>,
        version: Option<Box<ProblemVersion>>,
    },
    /// `[contest] problems` no longer lists it.
    LeftOut {
        column: ColumnKey,
    },
    /// `label` is the gradebook's first column, and no two students share one.
    Student {
        identity: Identity,
        label: String,
    },
    /// A course system spells the student's name differently now.
    Renamed {
        student: StudentId,
        name: String,
        label: String,
    },
    /// The file is attached. `path` leads to it from the marks folder.
    Submission {
        student: StudentId,
        column: ColumnKey,
        path: String,
        digest: Digest,
        origin: Origin,
    },
    /// The same submission has been found at another path, as after its class was downloaded again.
    Copy {
        student: StudentId,
        submission: SubmissionId,
        path: String,
        digest: Digest,
    },
    /// Replaces the earlier remark on a student's work for a problem.
    Remark {
        student: StudentId,
        column: ColumnKey,
        remark: Option<Remark>,
    },
    /// The whole evaluation is attached.
    Evaluation {
        submission: SubmissionId,
        score: Score,
    },
    /// Ends a run of `grade`, or a batch of `--watch`.
    Run(Box<RunSummary>),
    /// The hash of the `results.json` that the ledger was made from.
    Migrated(Digest),
    Appeal {
        student: StudentId,
        column: ColumnKey,
        appeal: Box<Appeal>,
    },
    Merge {
        from: StudentId,
        into: StudentId,
    },
    Drop(Dropped),
    Undo(EntryId),
    Room(RoomEntry),
    /// Replaces the earlier findings on its problem. It changes no mark.
    Audit(Box<Findings>),
}

/// How the marks are reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub lang: Option<Lang>,
    /// What full marks are scaled to, such as 10.
    pub scale: Option<f64>,
}

/// A problem in a round, which is a column of the gradebook.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ColumnKey {
    pub round: String,
    pub problem: String,
}

/// What reports need to know of one version of a problem.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProblemVersion {
    /// `None` in a migrated folder, since `results.json` did not record it.
    #[serde(default)]
    pub digest: Option<Digest>,
    pub title: Message,
    pub max_score: f64,
    pub time_ms: u64,
    pub tests: Vec<TestSummary>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestSummary {
    pub name: String,
    /// Whether students may see it.
    pub sample: bool,
    /// Only the teacher's pages show these. A migrated folder lacks them.
    #[serde(default)]
    pub input: Option<Excerpt>,
    #[serde(default)]
    pub answer: Option<Excerpt>,
}

/// What tells one student's work from another's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    /// Moodle's or Canvas's number for the student.
    pub course_id: Option<String>,
    /// The exact name of the student's own folder or archive, which tells namesakes apart.
    pub entry: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    HandedIn,
    /// From a `results.json`, which kept the source's text but not its bytes.
    Migrated,
    /// A corrected file, which counts only through an appeal.
    Correction,
    /// Through `judge serve`. It has a receipt.
    Uploaded,
}

/// What was seen of a student's work for a problem, beside any submission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Remark {
    /// Nothing was handed in, but there is a file that may have been meant for it.
    Missing { note: Message, class: String },
    /// What may hold the work cannot be read. `class` is the path to where it lies, or empty if that is not known.
    Unreadable { fault: Message, class: String },
    /// There is a source, but the run was for other students or other problems.
    NotTaken,
    /// There is a submission, and this names the files that were not graded, or says why that one was.
    Aside { note: Message, class: String },
}

/// The part of an evaluation that marks are derived from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// The digest of the problem that it was earned on.
    pub version: Option<Digest>,
    pub verdict: Verdict,
    /// The share of the problem that was earned; `None` after a fault.
    pub share: Option<f64>,
    /// How much of that each group gave.
    pub groups: Vec<f64>,
    /// Whether it has a counterexample or a diagnosis.
    #[serde(rename = "has_counterexample")]
    pub is_explained: bool,
    /// Tells whether grading again has changed anything.
    pub fingerprint: Digest,
}

/// A mark that the teacher changed. Marks are shares of the problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Appeal {
    /// `None` withdraws the earlier appeals.
    pub share: Option<f64>,
    /// What the grader gave at the time.
    pub graded_share: Option<f64>,
    pub reason: String,
    /// A corrected file, and the share of its mark that is taken off. The appeal follows that mark.
    pub correction: Option<(SubmissionId, f64)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dropped {
    Student(StudentId),
    Problem(ColumnKey),
    Round(String),
    Submission(SubmissionId),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunSummary {
    pub warnings: Vec<Message>,
    /// Problems that could not be graded at all.
    pub errors: Vec<Message>,
    pub changes: Vec<Change>,
}

/// A mark that a run changed. `None` stands for not graded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub student: StudentId,
    pub column: ColumnKey,
    pub from: Option<f64>,
    pub to: Option<f64>,
    /// Whether the source is the same, so that other tests or options must be the cause.
    pub is_same_submission: bool,
}

impl Entry {
    /// Whether a run of `grade` made it from what it found, as opposed to the teacher by a command or an option.
    pub fn is_part_of_a_run(&self) -> bool {
        !matches!(
            self,
            Self::Settings(_)
                | Self::ClassList(_)
                | Self::Migrated(_)
                | Self::Room(_)
                | Self::Audit(_)
                | Self::Submission { origin: Origin::Correction | Origin::Uploaded, .. }
        ) && !self.is_decision()
    }

    pub fn is_decision(&self) -> bool {
        matches!(self, Self::Appeal { .. } | Self::Merge { .. } | Self::Drop(_) | Self::Undo(_))
    }
}
