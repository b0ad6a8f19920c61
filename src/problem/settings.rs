//! `problem.toml` as it is written.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::{Protocol, Scoring};
use crate::compare::{Layout, Rule};
use crate::fault::did_you_mean;
use crate::input::Shape;
use crate::settings_file::{AnyCase, WithUnit};
use crate::units::{Bytes, Millis};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    pub input: Option<Spanned<String>>,
    pub output: Option<Spanned<String>>,
    pub io: Option<Spanned<AnyCase<IoMode>>>,
    pub time: Option<WithUnit<Millis>>,
    pub memory: Option<WithUnit<Bytes>>,
    pub output_limit: Option<WithUnit<Bytes>>,
    pub checker: Option<Spanned<CheckerChoice>>,
    pub interactor: Option<Spanned<CheckerChoice>>,
    pub output_only: bool,
    pub reference: Option<Spanned<String>>,
    pub samples: Option<Vec<Spanned<String>>>,
    pub groups: Vec<GroupSettings>,
    pub generate: Option<Vec<GenerateSettings>>,
    pub validator: Option<Spanned<String>>,
    pub scores: BTreeMap<Spanned<String>, Points>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum IoMode {
    /// The standard streams
    Stdio,
    /// The named files
    Files,
    /// Both; the output file counts if it exists
    Either,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupSettings {
    pub name: Spanned<String>,
    pub points: Points,
    #[serde(default)]
    pub rule: AnyCase<Scoring>,
    #[serde(default)]
    pub depends: Vec<Spanned<String>>,
    #[serde(default)]
    pub tests: Vec<Spanned<String>>,
    pub constraints: Option<Spanned<String>>,
    #[serde(default)]
    pub validator_args: Vec<Argument>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GenerateSettings {
    pub name: Spanned<String>,
    pub count: Option<Spanned<u32>>,
    pub shape: Option<Spanned<AnyCase<Shape>>>,
    pub constraints: Option<Spanned<String>>,
    pub program: Option<Spanned<String>>,
    #[serde(default)]
    pub args: Vec<Argument>,
    #[serde(default)]
    pub seed: u64,
}

/// A program's argument; numbers need no quotes.
#[derive(Clone, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Argument(pub String);

impl TryFrom<toml::Value> for Argument {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::String(text) => Ok(Self(text)),
            toml::Value::Integer(_) | toml::Value::Float(_) => Ok(Self(value.to_string())),
            _ => Err("an argument is a number or text in quotes"),
        }
    }
}

pub fn words(arguments: &[Argument]) -> Vec<String> {
    arguments.iter().map(|argument| argument.0.clone()).collect()
}

/// A number of points.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(pub f64);

impl TryFrom<f64> for Points {
    type Error = &'static str;

    fn try_from(points: f64) -> Result<Self, Self::Error> {
        if (0.0..=1e9).contains(&points) { Ok(Self(points)) } else { Err("points lie between 0 and 10^9") }
    }
}

/// `checker = "name"`, or a table.
pub enum CheckerChoice {
    Named(String),
    Table(CheckerSettings),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CheckerSettings {
    pub kind: Option<String>,
    pub ignore_case: bool,
    pub exact_spacing: bool,
    pub tolerance: Option<f64>,
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
    pub program: Option<String>,
    pub protocol: Option<AnyCase<Protocol>>,
    pub time: Option<WithUnit<Millis>>,
    pub args: Vec<Argument>,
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

const CHECKERS: [(&str, Layout); 6] = [
    ("tokens", Layout::Tokens),
    ("floats", Layout::Tokens),
    ("lines", Layout::Lines),
    ("exact", Layout::Exact),
    ("unordered-lines", Layout::UnorderedLines),
    ("unordered-tokens", Layout::UnorderedTokens),
];

/// The built-in checker called `name`, with the case, spacing and tolerances of `options`.
pub fn builtin_checker(name: &str, options: Rule) -> Result<Rule, String> {
    let name = &name.to_lowercase();
    let Some(&(_, layout)) = CHECKERS.iter().find(|(known, _)| *known == name) else {
        let names = CHECKERS.map(|(name, _)| name);
        return Err(match did_you_mean(name, names) {
            hint if hint.is_empty() => format!("unknown checker `{name}`; use one of: {}", names.join(", ")),
            hint => format!("unknown checker `{name}`{hint}"),
        });
    };
    let mut rule = Rule { layout, ..options };
    if name == "floats" && rule.absolute.or(rule.relative).is_none() {
        (rule.absolute, rule.relative) = (Some(1e-6), Some(1e-6));
    }
    rule.validate().map(|()| rule)
}
