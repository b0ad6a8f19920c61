//! A problem's tests before they have any data, and the groups that score them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::checker::Checking;
use crate::base::units::{Bytes, Millis};
use crate::input::{Recipe, Spec};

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
    /// Its own limits, which replace the problem's.
    pub time: Option<Millis>,
    pub memory: Option<Bytes>,
    pub checking: Checking,
    /// Arguments in place of its group's, by the name of the validator. The empty name stands for any other.
    pub validator_arguments: Option<BTreeMap<String, Vec<String>>>,
    /// Further files, with the names that programs know them by.
    pub more_inputs: Vec<(String, PathBuf)>,
    pub more_answers: Vec<(String, PathBuf)>,
}

impl TestPlan {
    /// Whether it is a test that the third version of the standard set adds.
    pub fn is_since_third_set(&self) -> bool {
        matches!(&self.input, Origin::Spec { recipe, .. } if recipe.since_third_set)
    }

    pub fn new(name: String, input: Origin) -> Self {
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
            validator_arguments: None,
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
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Group {
    /// It is `None` for the one group that stands in for none.
    pub name: Option<String>,
    pub points: f64,
    pub rule: Scoring,
    /// Indices of the groups that must be passed in full first.
    pub depends: Vec<usize>,
    /// Indices into the problem's tests.
    pub tests: Vec<usize>,
    /// The patterns of names that it lists.
    pub patterns: Vec<String>,
    /// The problem's spec under the group's constraints.
    #[serde(skip)]
    pub spec: Option<Arc<Spec>>,
    pub validator_arguments: Vec<String>,
    /// The tests after its first failure are skipped.
    pub stops_at_failure: bool,
    /// Partial credit is enough for the groups that depend on this one.
    pub passes_in_part: bool,
}

impl Group {
    pub fn has(&self, test: usize) -> bool {
        self.tests.binary_search(&test).is_ok()
    }

    /// Whether a test of this name would belong to the group.
    pub fn claims(&self, test: &str) -> bool {
        self.name.as_ref().is_none_or(|name| group_claims(name, self.patterns.iter(), test))
    }
}

/// A group has the tests that are named after it, and those that it lists.
pub fn group_claims<'a>(group: &str, mut patterns: impl Iterator<Item = &'a String>, test: &str) -> bool {
    test.strip_prefix(group).is_some_and(|rest| rest.starts_with('-'))
        || patterns.any(|pattern| WildMatch::new_case_insensitive(pattern).matches(test))
}

/// How a group's tests make its score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
