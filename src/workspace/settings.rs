//! `judge.toml` as it is written. The comments on its keys are also the descriptions in its JSON Schema.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::rules::{Feedback, Moment, Period, Scoreboard};
use crate::base::lang::Lang;
use crate::base::settings_file::{AnyCase, WithUnit};
use crate::base::units::{Bytes, Millis};
use crate::problem::Points;
use crate::toolchain::Language;

/// A workspace. Every key is optional.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "judge.toml")]
pub struct Settings {
    /// The language of messages and pages; by default that of the locale.
    #[allow(
        dead_code,
        reason = "parsed for the sake of located messages, and read before the rest of the file"
    )]
    lang: Option<AnyCase<Lang>>,
    pub paths: Paths,
    pub limits: Limits,
    pub contest: Contest,
    /// Changes to the default languages, key by key, and further languages.
    #[allow(dead_code, reason = "parsed for the sake of located messages, and merged from the plain table")]
    languages: BTreeMap<String, Language>,
}

/// Relative to the folder of judge.toml.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Paths {
    /// The folder of problems; `problems` by default.
    pub problems: Option<PathBuf>,
    /// Where generated tests go; `testdata/cases` by default.
    pub cases: Option<PathBuf>,
}

/// For problems that set none.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// CPU time for each test; 1 s by default.
    pub time: Option<WithUnit<Millis>>,
    /// Peak resident memory; 256 MiB by default.
    pub memory: Option<WithUnit<Bytes>>,
    /// The most that a program may write; by default 64 MiB, or twice the answer.
    pub output_limit: Option<WithUnit<Bytes>>,
}

/// What `judge grade` grades without -p, and the rules of `judge serve`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Contest {
    /// The ids of its problems; all by default.
    #[schemars(with = "Vec<String>")]
    pub problems: Vec<Spanned<String>>,
    /// What a problem's full score is scaled to, by id.
    #[schemars(with = "BTreeMap<String, Points>")]
    pub points: BTreeMap<Spanned<String>, Points>,
    /// Which of a student's submissions to a problem counts; "last" by default.
    pub count: AnyCase<CountRule>,
    /// When `judge serve` starts it, as in 2027-03-01T07:30:00+07:00; by default when the teacher presses Start.
    #[schemars(with = "Option<String>")]
    pub start: Option<Moment>,
    /// How long it lasts, as in "3h"; by default until the teacher presses Stop.
    #[schemars(with = "Option<String>")]
    pub duration: Option<Spanned<Period>>,
    /// What students see of their results until the teacher releases them; "samples" by default.
    pub feedback: AnyCase<Feedback>,
    /// Whether students see the scoreboard; "hidden" by default.
    pub scoreboard: AnyCase<Scoreboard>,
    /// How long before the planned end the students' scoreboard stops changing, as in "1h".
    #[schemars(with = "Option<String>")]
    pub freeze: Option<Spanned<Period>>,
    /// The most submissions of one student to one problem; 50 by default.
    pub submissions: Option<NonZeroU32>,
    /// The least time between one student's submissions; "10s" by default.
    #[schemars(with = "Option<String>")]
    pub interval: Option<Period>,
}

/// Which of a student's submissions to a problem makes the mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CountRule {
    /// The one that arrived last.
    #[default]
    Last,
    /// The one with the highest score.
    Best,
    /// For each group of tests, the one that scored highest on it.
    BestGroups,
    /// Full marks once one is accepted, and otherwise none. The scoreboard adds penalty time.
    Icpc,
}
