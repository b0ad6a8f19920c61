//! The one model of a problem, and how it is found and read.

mod discover;
mod generated;
mod groups;
mod icpc;
mod pairs;
mod polygon;
mod read;
mod reading;
mod settings;
mod themis;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::discover::{discover, id_of, is_problem};
pub use self::read::{Defaults, read};
use self::reading::{children, included, is_plain_name, shallow_xml, sorted_children, unsupported};
pub use self::settings::{IoMode, Points, builtin_checker};
use crate::compare::Rule;
use crate::input::{Recipe, Spec};

use crate::units::{Bytes, Millis};
use crate::verdict::Verdict;

/// A problem as its folder describes it. Nothing has been compiled or generated yet.
#[derive(Debug)]
pub struct Problem {
    /// The name of its folder.
    pub id: String,
    /// Its title, or the id.
    pub title: String,
    /// Its folder.
    pub folder: PathBuf,
    /// Where its generated tests are kept.
    pub cases: PathBuf,
    /// The limit on CPU time for each test.
    pub time: Millis,
    /// The limit on peak resident memory.
    pub memory: Bytes,
    /// `None` leaves it to the size of the answer.
    pub(crate) output: Option<Bytes>,
    pub(crate) io: Io,
    pub(crate) checker: Checker,
    /// The solution that writes the answers.
    pub(crate) reference: Option<PathBuf>,
    pub(crate) spec: Option<Arc<Spec>>,
    /// Programs that check inputs, beside the spec or in its place.
    pub(crate) validators: Vec<PathBuf>,
    /// Talks with the program, in place of an input and an output.
    pub(crate) interactor: Option<CheckerProgram>,
    /// Students hand in outputs instead of a program.
    pub(crate) output_only: bool,
    /// The files that are built together with every solution, by language id or `default`.
    pub(crate) included: BTreeMap<String, Vec<PathBuf>>,
    /// Present while `time` still has to be found by timing the solutions.
    pub(crate) derived_time: Option<Derivation>,
    /// Its tests were validated when it was made, so only `verify` does that again.
    pub(crate) is_package: bool,
    /// What `verify` has to leave out.
    pub(crate) notes: Vec<String>,
    pub(crate) tests: Vec<TestPlan>,
    /// Never empty, and each depends only on earlier ones.
    pub(crate) groups: Vec<Group>,
    pub(crate) solutions: Vec<Solution>,
    pub(crate) warnings: Vec<String>,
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
            ["solutions", "submissions"].iter().any(|own| path.starts_with(self.folder.join(own)))
        })
    }

    pub(crate) fn weights(&self) -> Vec<f64> {
        self.tests.iter().map(|test| test.weight).collect()
    }

    /// The files that are built together with a solution in this language.
    pub(crate) fn included_for(&self, language: &str) -> &[PathBuf] {
        let code = if ["python", "pypy"].contains(&language) { "python3" } else { language };
        [language, code, "default"]
            .iter()
            .find_map(|name| self.included.get(*name))
            .map_or(&[], Vec::as_slice)
    }

    /// Lets programs use the streams, the files or either. Files that have no name yet get Themis's.
    pub(crate) fn set_io(&mut self, mode: IoMode) {
        let name = |own: Option<String>, extension: &str| {
            (mode != IoMode::Stdio).then(|| own.unwrap_or(format!("{}.{extension}", self.id.to_uppercase())))
        };
        let Io { input, output, online_judge, .. } = std::mem::take(&mut self.io);
        let (either, online_judge) =
            (mode == IoMode::Either, mode == IoMode::Stdio || online_judge && mode == IoMode::Either);
        self.io = Io { input: name(input, "INP"), output: name(output, "OUT"), either, online_judge };
    }

    /// What a reader starts from.
    fn empty(folder: &Path, cases: PathBuf) -> Self {
        let (tests, groups, solutions, warnings) = Default::default();
        Self {
            id: id_of(folder),
            title: id_of(folder),
            folder: folder.into(),
            cases,
            time: Millis::seconds(1),
            memory: Bytes::mib(256),
            output: None,
            io: Io::default(),
            checker: Checker::Builtin(Rule::default()),
            reference: None,
            spec: None,
            validators: Vec::new(),
            interactor: None,
            output_only: false,
            included: BTreeMap::new(),
            derived_time: None,
            is_package: false,
            notes: Vec::new(),
            tests,
            groups,
            solutions,
            warnings,
        }
    }

    /// The groups that claim a test.
    pub(crate) fn groups_of(&self, test: usize) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(move |group| group.tests.binary_search(&test).is_ok())
    }

    /// Whether the author declared groups, as opposed to the one that stands in for none.
    pub(crate) fn has_groups(&self) -> bool {
        !self.groups[0].name.is_empty()
    }
}

/// Where a program reads and writes. A side without a name is the standard stream.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Io {
    pub input: Option<String>,
    pub output: Option<String>,
    /// The streams may stand in for the named files.
    pub either: bool,
    /// Whether `ONLINE_JUDGE` is defined. Programs hide their `freopen` behind it.
    pub online_judge: bool,
}

/// What decides whether an output is right.
#[derive(Clone, Debug)]
pub enum Checker {
    Builtin(Rule),
    Program(CheckerProgram),
}

/// A checker or an interactor.
#[derive(Clone, Debug)]
pub struct CheckerProgram {
    pub path: PathBuf,
    pub protocol: Protocol,
    pub arguments: Vec<String>,
    pub time: Option<Millis>,
}

/// How such a program is called.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Kattis,
    Testlib,
    Cms,
    /// With the names of the test's first input and answer.
    #[serde(skip_deserializing)]
    Themis {
        input: String,
        output: String,
    },
}

/// How one test is checked, beyond what the problem's checker says.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Checking {
    /// In place of the built-in checker's.
    pub rule: Option<Rule>,
    pub arguments: Vec<String>,
    /// What the points that a checker program gives are out of; 0 if they do not count.
    pub worth: Option<f64>,
}

/// How the time limit follows from the slowest solution that has to pass.
#[derive(Clone, Copy, Debug)]
pub struct Derivation {
    pub factor: f64,
    pub step: Millis,
    pub from_accepted_only: bool,
}

/// How to get one test.
#[derive(Clone, Debug)]
pub struct TestPlan {
    pub name: String,
    pub input: Origin,
    /// An answer written by hand.
    pub answer: Option<PathBuf>,
    /// Whether students may see it.
    pub sample: bool,
    /// Its share of a group that sums its tests.
    pub weight: f64,
    /// Limits of its own.
    pub time: Option<Millis>,
    pub memory: Option<Bytes>,
    pub checking: Checking,
    /// Further files, with the names that programs know them by.
    pub more_inputs: Vec<(String, PathBuf)>,
    pub more_answers: Vec<(String, PathBuf)>,
}

impl TestPlan {
    fn new(name: String, input: Origin) -> Self {
        let (more_inputs, more_answers) = Default::default();
        Self {
            name,
            input,
            answer: None,
            sample: false,
            weight: 1.0,
            time: None,
            memory: None,
            checking: Checking::default(),
            more_inputs,
            more_answers,
        }
    }
}

/// Where an input comes from.
#[derive(Clone, Debug)]
pub enum Origin {
    File(PathBuf),
    /// What a program prints. `{seed}` in its arguments stands for the seed.
    Program {
        path: PathBuf,
        arguments: Vec<String>,
        seed: u32,
    },
    Spec {
        spec: Arc<Spec>,
        recipe: Recipe,
    },
}

/// Tests that are scored together.
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub name: String,
    pub points: f64,
    pub rule: Scoring,
    /// Indices of the groups that must be passed in full first.
    pub depends: Vec<usize>,
    /// Indices into [`Problem::tests`].
    pub tests: Vec<usize>,
    /// The patterns of names that it lists.
    pub patterns: Vec<String>,
    /// The problem's spec under the group's constraints.
    pub spec: Option<Arc<Spec>>,
    pub validator_arguments: Vec<String>,
    /// The tests after its first failure are skipped.
    pub stops_at_failure: bool,
    /// Partial credit is enough for the groups that depend on this one.
    pub passes_in_part: bool,
}

/// How a group's tests make its score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// All or nothing.
    #[default]
    All,
    /// Each test has an equal share.
    Sum,
    /// The worst test decides.
    Min,
}

/// One of the problem's own solutions.
#[derive(Clone, Debug)]
pub struct Solution {
    pub path: PathBuf,
    /// Its path below `solutions/`.
    pub name: String,
    pub expected: Expected,
    /// The least and the greatest score that is declared for it.
    pub score: Option<(f64, f64)>,
    pub accepted: bool,
}

impl Solution {
    fn new(path: PathBuf, name: String, expected: Expected) -> Self {
        Self { accepted: expected == Expected::Verdict(&[Verdict::Ac]), path, name, expected, score: None }
    }

    /// Whether, with this verdict on this test, it has shown every verdict that it is required to.
    pub(crate) fn is_settled_by(&self, test: usize, verdict: Verdict) -> bool {
        let Expected::Promises(promises) = &self.expected else { return true };
        promises.iter().all(|Promise { tests, required, .. }| {
            required.is_empty() || required.contains(&verdict) && tests.contains(&test)
        })
    }

    /// Whether it is promised never to time out.
    pub fn must_be_fast(&self) -> bool {
        matches!(&self.expected, Expected::Promises(promises) if promises.first().is_some_and(|all| !all.permitted.is_empty() && !all.permitted.contains(&Verdict::Tle)))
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
