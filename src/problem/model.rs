//! A problem, whichever format it was read from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::checker::{CheckerKind, CheckerProgram};
use super::plan::{Group, TestPlan};
use super::solution::Solution;
use crate::base::lang::Translated;
use crate::base::message::Message;
use crate::base::paths::{name_of, sorted_children};
use crate::base::units::{Bytes, Millis};
use crate::compare::Rule;
use crate::input::Spec;

/// A problem as its folder describes it. Nothing has been compiled or generated yet.
#[derive(Debug)]
pub struct Problem {
    /// The name of its folder.
    pub id: String,
    /// Its title, or the id.
    pub title: Translated,
    /// Its folder.
    pub folder: PathBuf,
    /// Where its generated tests are kept.
    pub cases: PathBuf,
    /// The limit on CPU time for each test.
    pub time: Millis,
    /// The limit on peak resident memory.
    pub memory: Bytes,
    /// The limit on output. `None` leaves it to the size of the answer.
    pub(crate) output: Option<Bytes>,
    pub(crate) io: Io,
    pub(crate) checker: CheckerKind,
    /// The solution that writes the answers.
    pub(crate) reference: Option<PathBuf>,
    pub(crate) spec: Option<Arc<Spec>>,
    /// Programs that check inputs, beside the spec or in its place.
    pub(crate) validators: Vec<PathBuf>,
    /// The program that talks with a solution, in place of an input and an output.
    pub(crate) interactor: Option<CheckerProgram>,
    /// Students hand in outputs instead of a program.
    pub(crate) output_only: bool,
    /// The files that are built together with every solution, by language id or `default`.
    pub(crate) included: BTreeMap<String, Vec<PathBuf>>,
    /// How to find `time` by timing the solutions. It is `None` once `time` is known.
    pub(crate) derived_time: Option<Derivation>,
    pub(crate) format: Format,
    /// The points that a further test adds to the problem, in a format where each test has its own.
    pub(crate) new_test_points: Option<f64>,
    /// Whether its given tests were in use before any rule for them, so that only `verify` validates them.
    pub(crate) trusts_given_tests: bool,
    /// What `verify` has to leave out.
    pub(crate) notes: Vec<Message>,
    pub(crate) tests: Vec<TestPlan>,
    /// There is at least one group, and each depends only on earlier ones.
    pub(crate) groups: Vec<Group>,
    pub(crate) solutions: Vec<Solution>,
    pub(crate) warnings: Vec<Message>,
}

/// How a problem's folder is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Native,
    Themis,
    /// ICPC's, Polygon's, DMOJ's or CMS's. Its answer files may hold anything that its checker likes, and no test is saved to it.
    Package,
}

impl Problem {
    /// The points of all groups together.
    pub fn max_score(&self) -> f64 {
        self.groups.iter().map(|group| group.points).sum()
    }

    /// The reference or, where every answer is given, the first accepted solution.
    pub(crate) fn trusted(&self) -> Option<&Path> {
        let accepted = self.solutions.iter().find(|solution| solution.accepted);
        self.reference.as_deref().or(accepted.map(|solution| solution.path.as_path()))
    }

    /// Whether a program is one of the problem's own solutions. Only those may include other files.
    pub(crate) fn owns(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| {
            ["solutions", "submissions", "sol"].iter().any(|own| path.starts_with(self.folder.join(own)))
        })
    }

    /// Where programs read and write when they may use the streams, the files or either. Files that have no name yet get
    /// Themis's. Without a mode, it is the problem's own way.
    pub(crate) fn io_under(&self, mode: Option<IoMode>) -> Io {
        let Some(mode) = mode else { return self.io.clone() };
        let name = |own: &Option<String>, extension: &str| {
            (mode != IoMode::Stdio)
                .then(|| own.clone().unwrap_or(format!("{}.{extension}", self.id.to_uppercase())))
        };
        let either = mode == IoMode::Either;
        let online_judge = mode == IoMode::Stdio || (either && self.io.online_judge);
        Io { input: name(&self.io.input, "INP"), output: name(&self.io.output, "OUT"), either, online_judge }
    }

    /// A problem without tests and with the default settings, which a reader starts from.
    pub(crate) fn empty(folder: &Path, cases: PathBuf) -> Self {
        let (tests, groups, solutions, warnings) = Default::default();
        Self {
            id: name_of(folder),
            title: name_of(folder).as_str().into(),
            folder: folder.into(),
            cases,
            time: Millis::seconds(1),
            memory: Bytes::mib(256),
            output: None,
            io: Io::default(),
            checker: CheckerKind::Builtin(Rule::default()),
            reference: None,
            spec: None,
            validators: Vec::new(),
            interactor: None,
            output_only: false,
            included: BTreeMap::new(),
            derived_time: None,
            format: Format::Native,
            new_test_points: None,
            trusts_given_tests: false,
            notes: Vec::new(),
            tests,
            groups,
            solutions,
            warnings,
        }
    }

    /// Each Markdown statement with its language's code, English first.
    pub(crate) fn statements(&self) -> Vec<(String, PathBuf)> {
        let files =
            sorted_children(&self.folder).into_iter().chain(sorted_children(&self.folder.join("statement")));
        let coded = files.filter_map(|path| {
            let name = name_of(&path);
            let stem = if path.parent() == Some(&self.folder) { None } else { name.strip_prefix("problem.") };
            let code = stem.or(name.strip_prefix("statement."))?.strip_suffix(".md")?;
            code.chars()
                .all(|letter| letter.is_ascii_alphabetic() || letter == '-')
                .then(|| (code.to_owned(), path.clone()))
        });
        let mut statements: Vec<_> = coded.collect();
        statements.sort_by_key(|(code, _)| (code != "en", code.clone()));
        statements.dedup_by(|later, first| later.0 == first.0);
        statements
    }

    /// The groups that claim a test.
    pub(crate) fn groups_of(&self, test: usize) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(move |group| group.has(test))
    }
}

/// Where a program reads and writes. A side without a name is the standard stream.
///
/// A file that goes by several names has them all, as in `Bai1.INP/TONG.INP`. No plain name holds a slash.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Io {
    pub input: Option<String>,
    pub output: Option<String>,
    /// The streams may stand in for the named files.
    pub either: bool,
    /// Whether `ONLINE_JUDGE` is defined. Programs hide their `freopen` behind it.
    pub online_judge: bool,
}

impl Io {
    /// A side whose file goes by any of these names.
    pub fn any_of(names: &[String]) -> String {
        names.join("/")
    }

    pub fn input_names(&self) -> impl Iterator<Item = &str> {
        self.input.iter().flat_map(|names| names.split('/'))
    }

    pub fn output_names(&self) -> impl Iterator<Item = &str> {
        self.output.iter().flat_map(|names| names.split('/'))
    }

    pub fn has_files(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum IoMode {
    /// The standard streams
    Stdio,
    /// The named files
    Files,
    /// Both; the output file counts if it exists
    Either,
}

/// How the time limit follows from the slowest solution that has to pass.
#[derive(Clone, Copy, Debug)]
pub struct Derivation {
    pub factor: f64,
    pub step: Millis,
    pub from_accepted_only: bool,
}
