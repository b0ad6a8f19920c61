//! `problem.toml` as it is written. The comments on its keys are also the descriptions in its JSON Schema.

use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::base::lang::Translated;
use crate::base::message::msg;
use crate::base::settings_file::{AnyCase, WithUnit};
use crate::base::units::{Bytes, Millis};
use crate::compare::CHECKERS;
use crate::input::Shape;
use crate::problem::checker::Protocol;
use crate::problem::model::IoMode;
use crate::problem::plan::{Scoring, group_claims};

/// A problem. Every key is optional. In a Themis task or a package, a key replaces what that format says.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "problem.toml")]
pub struct Settings {
    /// By default the id. Write { en = "...", vi = "..." } to give it in both languages.
    pub title: Option<Translated>,
    /// The file that programs read, such as "SUM.INP"; by default the standard input.
    #[schemars(with = "Option<String>")]
    pub input: Option<Spanned<String>>,
    /// The file that programs write; by default the standard output.
    #[schemars(with = "Option<String>")]
    pub output: Option<Spanned<String>>,
    /// By default "files" if a file is named.
    #[schemars(with = "Option<AnyCase<IoMode>>")]
    pub io: Option<Spanned<AnyCase<IoMode>>>,
    /// CPU time for each test, such as "1s".
    pub time: Option<WithUnit<Millis>>,
    /// Peak resident memory, such as "256MiB". The stack may use all of it.
    pub memory: Option<WithUnit<Bytes>>,
    /// The most that a program may write; by default 64 MiB, or twice the answer.
    pub output_limit: Option<WithUnit<Bytes>>,
    /// By default checker.* if it exists, else "tokens".
    #[schemars(with = "Option<CheckerChoice>")]
    pub checker: Option<Spanned<CheckerChoice>>,
    /// The program that talks with solutions; by default interactor.* if it exists.
    #[schemars(with = "Option<CheckerChoice>")]
    pub interactor: Option<Spanned<CheckerChoice>>,
    /// Students hand in outputs instead of a program.
    pub output_only: Option<bool>,
    /// The solution that writes the answers; needed when several are accepted.
    #[schemars(with = "Option<String>")]
    pub reference: Option<Spanned<String>>,
    /// Patterns of the tests that students may see; by default those written by hand and called "sample*".
    #[schemars(with = "Option<Vec<String>>")]
    pub samples: Option<Vec<Spanned<String>>>,
    /// Subtasks. Without any, each test has an equal share of 100 points.
    pub groups: Vec<GroupSettings>,
    /// Tests to generate, in place of the standard set from input.spec.
    pub generate: Option<Vec<GenerateSettings>>,
    /// A program that checks inputs; by default validator.* if it exists.
    #[schemars(with = "Option<String>")]
    pub validator: Option<Spanned<String>>,
    /// The score that a solution must earn, by its path below solutions/.
    #[schemars(with = "BTreeMap<String, Points>")]
    pub scores: BTreeMap<Spanned<String>, Points>,
    /// The verdict that a solution must get in each group, as in { small = "AC", large = "TLE|MLE" }.
    #[schemars(with = "BTreeMap<String, BTreeMap<String, String>>")]
    pub verdicts: BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, Spanned<String>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupSettings {
    /// The group has the tests whose names start with this and a hyphen.
    #[schemars(with = "String")]
    pub name: Spanned<String>,
    /// What the group is worth.
    pub points: Points,
    /// By default "all".
    #[serde(default)]
    pub rule: AnyCase<Scoring>,
    /// Earlier groups that must be passed in full first.
    #[schemars(with = "Vec<String>")]
    #[serde(default)]
    pub depends: Vec<Spanned<String>>,
    /// Patterns of further tests.
    #[schemars(with = "Vec<String>")]
    #[serde(default)]
    pub tests: Vec<Spanned<String>>,
    /// Narrows input.spec, as in "n <= 100".
    #[schemars(with = "Option<String>")]
    pub constraints: Option<Spanned<String>>,
    /// Passed to the validator program.
    #[serde(default)]
    pub validator_args: Vec<Argument>,
}

impl GroupSettings {
    pub fn claims(&self, test: &str) -> bool {
        group_claims(self.name.get_ref(), self.tests.iter().map(Spanned::get_ref), test)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GenerateSettings {
    /// The test's name; with a count, the start of the names.
    #[schemars(with = "String")]
    pub name: Spanned<String>,
    /// How many tests.
    #[schemars(with = "Option<u32>")]
    pub count: Option<Spanned<u32>>,
    /// Which kind of input to draw from input.spec.
    #[schemars(with = "Option<AnyCase<Shape>>")]
    pub shape: Option<Spanned<AnyCase<Shape>>>,
    /// Narrows input.spec, on top of the test's groups.
    #[schemars(with = "Option<String>")]
    pub constraints: Option<Spanned<String>>,
    /// A generator that prints the input.
    #[schemars(with = "Option<String>")]
    pub program: Option<Spanned<String>>,
    /// The generator's arguments. The seed follows them, or stands where "{seed}" is.
    #[serde(default)]
    pub args: Vec<Argument>,
    /// Changes the seeds of this entry.
    #[serde(default)]
    pub seed: u64,
}

/// A program's argument; numbers need no quotes.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(!try_from, extend("type" = ["string", "number"]))]
pub struct Argument(pub String);

impl TryFrom<toml::Value> for Argument {
    /// An encoded message, which is all that serde can carry.
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::String(text) => Ok(Self(text)),
            toml::Value::Integer(_) | toml::Value::Float(_) => Ok(Self(value.to_string())),
            _ => Err(msg!("problem-bad-argument").encoded()),
        }
    }
}

pub fn words(arguments: &[Argument]) -> Vec<String> {
    arguments.iter().map(|argument| argument.0.clone()).collect()
}

/// A number of points.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(extend("minimum" = 0, "maximum" = 1_000_000_000))]
pub struct Points(pub f64);

impl TryFrom<f64> for Points {
    /// An encoded message, which is all that serde can carry.
    type Error = String;

    fn try_from(points: f64) -> Result<Self, Self::Error> {
        if (0.0..=1e9).contains(&points) {
            Ok(Self(points))
        } else {
            Err(msg!("problem-bad-points").encoded())
        }
    }
}

/// `checker = "name"`, or a table.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub enum CheckerChoice {
    Named(#[schemars(schema_with = "checker_name")] String),
    Table(CheckerSettings),
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CheckerSettings {
    /// A built-in checker; "tokens" by default.
    pub kind: Option<String>,
    /// A-Z and a-z are the same.
    pub ignore_case: bool,
    /// White space must match too, except for the kind of line end.
    pub exact_spacing: bool,
    /// Both the absolute and the relative error that a number may have.
    pub tolerance: Option<f64>,
    /// The absolute error that a number may have.
    pub absolute: Option<f64>,
    /// The relative error that a number may have.
    pub relative: Option<f64>,
    /// A source in the problem's folder, in place of a built-in checker.
    pub program: Option<String>,
    /// How the program is called; "kattis" by default.
    pub protocol: Option<AnyCase<ProtocolName>>,
    /// The program's time limit; 30 s by default.
    pub time: Option<WithUnit<Millis>>,
    /// Further arguments of the program.
    pub args: Vec<Argument>,
}

fn checker_name(_: &mut SchemaGenerator) -> Schema {
    let program = json_schema!({ "type": "string", "pattern": r"\." });
    json_schema!({ "anyOf": [{ "enum": CHECKERS.map(|(name, _)| name) }, program] })
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ProtocolName {
    #[default]
    Kattis,
    Testlib,
    Cms,
}

impl From<ProtocolName> for Protocol {
    fn from(name: ProtocolName) -> Self {
        match name {
            ProtocolName::Kattis => Self::Kattis,
            ProtocolName::Testlib => Self::Testlib,
            ProtocolName::Cms => Self::Cms,
        }
    }
}

impl<'de> Deserialize<'de> for CheckerChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // `serde(untagged)` would lose the place of a mistake inside the table.
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = CheckerChoice;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a checker's name in quotes, or a table")
            }
            fn visit_str<E: Error>(self, name: &str) -> Result<CheckerChoice, E> {
                Ok(CheckerChoice::Named(name.into()))
            }
            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<CheckerChoice, A::Error> {
                CheckerSettings::deserialize(MapAccessDeserializer::new(map)).map(CheckerChoice::Table)
            }
        }
        deserializer.deserialize_any(Either)
    }
}
