//! Times and sizes, written with their units, and points.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::fault::{Fault, fault};
use super::message::same_in_every_language;

/// A length of time in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Millis(pub u64);

/// A size in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bytes(pub u64);

same_in_every_language!(Millis, Bytes);

impl Millis {
    /// So many seconds.
    pub const fn seconds(count: u64) -> Self {
        Self(count * 1000)
    }

    /// This time multiplied by `factor`.
    pub fn times(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor).round() as u64)
    }
}

impl Bytes {
    /// So many mebibytes.
    pub const fn mib(count: u64) -> Self {
        Self(count << 20)
    }
}

impl From<Duration> for Millis {
    fn from(duration: Duration) -> Self {
        Self(duration.as_millis() as u64)
    }
}

impl From<Millis> for Duration {
    fn from(time: Millis) -> Self {
        Duration::from_millis(time.0)
    }
}

/// Rounds away the noise of binary fractions, so that equal work gets an equal mark.
pub fn tidy(points: f64) -> f64 {
    // Adding zero turns the negative zero of an empty sum into a plain one.
    (points * 1e6).round() / 1e6 + 0.0
}

/// Points to two decimals at most; `?` where a fault left none.
pub fn points(score: impl Into<Option<f64>>) -> String {
    score.into().map_or("?".into(), |score| ((score * 100.0).round() / 100.0).to_string())
}

/// A number as a teacher types it. Vietnamese has a decimal comma.
pub fn decimal(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok()
}

/// What is written as a number and a unit.
pub trait Quantity {
    const KIND: &str;
    /// From the smallest up, each with its amount.
    const UNITS: &[(&str, u64)];

    fn amount(&self) -> u64;
}

impl Quantity for Millis {
    const KIND: &str = "Time";
    const UNITS: &[(&str, u64)] = &[("ms", 1), ("s", 1000), ("min", 60_000)];

    fn amount(&self) -> u64 {
        self.0
    }
}

impl Quantity for Bytes {
    const KIND: &str = "Size";
    // Contest statements write MB and mean MiB.
    const UNITS: &[(&str, u64)] = &[
        ("KiB", 1 << 10),
        ("KB", 1 << 10),
        ("MiB", 1 << 20),
        ("MB", 1 << 20),
        ("GiB", 1 << 30),
        ("GB", 1 << 30),
    ];

    fn amount(&self) -> u64 {
        self.0
    }
}

/// A positive number with one of `units` after it, in the unit whose factor is 1.
fn quantity(text: &str, units: &[(&str, u64)]) -> Option<u64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let (_, factor) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()))?;
    let value = (number.trim().parse::<f64>().ok()? * *factor as f64).round();
    (value >= 1.0).then_some(value as u64)
}

impl std::str::FromStr for Millis {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let time = quantity(text, Self::UNITS).map(Self);
        time.filter(|time| *time <= Self::seconds(86_400)).ok_or_else(|| fault!("not-a-time", text))
    }
}

impl std::str::FromStr for Bytes {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let size = quantity(text, Self::UNITS).map(Self);
        size.filter(|size| *size <= Self::mib(1 << 20)).ok_or_else(|| fault!("not-a-size", text))
    }
}

impl Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            ..1000 => write!(f, "{} ms", self.0),
            _ => write!(f, "{} s", (self.0 as f64 / 10.0).round() / 100.0),
        }
    }
}

impl Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scaled = |shift: u32| (self.0 as f64 * 10.0 / (1u64 << shift) as f64).round() / 10.0;
        match self.0.max(1).ilog2() {
            ..10 => write!(f, "{} B", self.0),
            10..20 => write!(f, "{} KiB", scaled(10)),
            20..30 => write!(f, "{} MiB", scaled(20)),
            _ => write!(f, "{} GiB", scaled(30)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_need_a_unit_and_a_positive_value() {
        assert_eq!("1.5 s".parse(), Ok(Millis(1500)));
        assert_eq!("250ms".parse(), Ok(Millis(250)));
        assert_eq!("256MB".parse(), Ok(Bytes::mib(256)));
        for bad in ["1", "0s", "-1s", "s", "1 week", "1e9s", "NaNs"] {
            assert!(bad.parse::<Millis>().is_err(), "{bad}");
        }
    }

    #[test]
    fn quantities_are_shown_in_their_natural_unit() {
        assert_eq!(Millis(1250).to_string(), "1.25 s");
        assert_eq!(Millis(80).to_string(), "80 ms");
        assert_eq!(Bytes::mib(256).to_string(), "256 MiB");
        assert_eq!(Bytes(1536).to_string(), "1.5 KiB");
    }
}
