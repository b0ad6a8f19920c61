//! The rules of a contest that is served, and how `[contest]` writes them.

use jiff::{Span, SpanRelativeTo, Timestamp};
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::base::message::msg;

/// With the defaults filled in. Times are in milliseconds, and moments count from the Unix epoch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub start: Option<i64>,
    pub duration: Option<i64>,
    pub feedback: Feedback,
    pub scoreboard: Scoreboard,
    pub freeze: Option<i64>,
    pub submissions: usize,
    pub interval: i64,
}

/// What students see of their own results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Feedback {
    /// Whether it compiles, and how it does on the samples.
    #[default]
    Samples,
    /// Also the score, and a verdict for each test.
    Marks,
    /// Also a smallest failing input.
    Practice,
}

/// Whether students see each other's marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Scoreboard {
    /// Only the teacher sees it.
    #[default]
    Hidden,
    /// Everybody sees it.
    Live,
}

/// A date and time with its offset from UTC, in quotes or not.
#[derive(Clone, Copy)]
pub struct Moment(pub i64);

/// A length of time such as `"1h 30min"`, up to ten years.
#[derive(Clone, Copy)]
pub struct Period(pub i64);

impl<'de> Deserialize<'de> for Moment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = as_written(deserializer)?;
        match text.parse::<Timestamp>() {
            Ok(moment) => Ok(Self(moment.as_millisecond())),
            Err(_) => Err(D::Error::custom(msg!("not-a-moment", text).encoded())),
        }
    }
}

impl<'de> Deserialize<'de> for Period {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const LONGEST: i128 = 3660 * 86_400_000;
        let text = as_written(deserializer)?;
        let span = text.trim().to_lowercase().parse::<Span>();
        match span.and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours())) {
            Ok(length) if (0..=LONGEST).contains(&length.as_millis()) => Ok(Self(length.as_millis() as i64)),
            _ => Err(D::Error::custom(msg!("not-a-period", text).encoded())),
        }
    }
}

fn as_written<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    })
}
