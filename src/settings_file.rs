//! Reads a TOML file, and points at the place of any mistake.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error, Visitor};
use serde::{Deserialize, Deserializer};

use crate::fault::{Fault, Result, did_you_mean};
use crate::text;
use crate::units::{Bytes, Quantity};

/// The text of a settings file, kept for messages about its values.
pub struct SettingsFile {
    path: PathBuf,
    text: String,
}

impl SettingsFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(path, text::read_string(path, Bytes::mib(16), "a settings file")?))
    }

    pub fn new(path: &Path, text: String) -> Self {
        Self { path: path.into(), text }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            // What a word processor puts in looks right, so the message has to name it.
            let odd = self
                .text
                .get(span.start..)
                .and_then(|rest| rest.chars().next())
                .filter(|c| "\u{a0}\u{200b}\u{3000}“”‘’".contains(*c));
            let hint = odd.map(|odd| {
                format!("; replace the character U+{:04X} here with a plain space or quote", u32::from(odd))
            });
            self.fault(span, reworded(error.message()) + &hint.unwrap_or_default())
        })
    }

    pub fn fault(&self, span: Range<usize>, message: impl AsRef<str>) -> Fault {
        Fault::at(&self.path, &self.text, span, message.as_ref())
    }

    /// Points at a part of a string value; at all of it if escapes hide where that part is.
    pub fn fault_inside(&self, value: &toml::Spanned<String>, part: Range<usize>, message: &str) -> Fault {
        let start = self.text[value.span()].find(value.get_ref()).map(|offset| value.span().start + offset);
        self.fault(start.map_or(value.span(), |start| start + part.start..start + part.end), message)
    }
}

/// Adds the nearest valid name to serde's "unknown field `a`, expected one of `b`, `c`".
fn reworded(message: &str) -> String {
    let kinds = [("unknown field", "key"), ("unknown variant", "value")];
    let mut names = message.split('`').skip(1).step_by(2);
    match (kinds.iter().find(|(start, _)| message.starts_with(start)), names.next()) {
        (Some((_, kind)), Some(unknown)) => {
            let valid: Vec<_> = names.collect();
            match did_you_mean(unknown, valid.iter().copied()) {
                hint if hint.is_empty() => {
                    format!("unknown {kind} `{unknown}`; use one of: {}", valid.join(", "))
                }
                hint => format!("unknown {kind} `{unknown}`{hint}"),
            }
        }
        _ => message.trim_end().into(),
    }
}

/// A quantity that is written as text with its unit.
#[derive(Clone, Copy, Debug)]
pub struct WithUnit<T>(pub T);

impl<T: Quantity> serde::Serialize for WithUnit<T> {
    /// In the smallest unit, so that it reads back exactly.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (unit, factor) = T::UNITS[0];
        serializer.collect_str(&format_args!("{}{unit}", self.0.amount() as f64 / factor as f64))
    }
}

impl<'de, T: FromStr<Err = String>> Deserialize<'de> for WithUnit<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Text<T>(std::marker::PhantomData<T>);
        impl<T: FromStr<Err = String>> Visitor<'_> for Text<T> {
            type Value = T;
            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a number and its unit in quotes, like \"1s\" or \"256MiB\"")
            }
            fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
                text.parse().map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Text(std::marker::PhantomData)).map(Self)
    }
}

impl<T: Quantity> JsonSchema for WithUnit<T> {
    fn schema_name() -> Cow<'static, str> {
        T::KIND.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let any_case = |unit: &str| {
            unit.chars().map(|c| format!("[{}{}]", c.to_lowercase(), c.to_uppercase())).collect::<String>()
        };
        let units: Vec<_> = T::UNITS.iter().map(|(unit, _)| any_case(unit)).collect();
        json_schema!({ "type": "string", "pattern": format!(r"^\s*[0-9.]+\s*({})\s*$", units.join("|")) })
    }
}

/// One of a fixed set of words, in any letter case.
#[derive(Clone, Copy, Debug, Default, JsonSchema)]
#[schemars(transparent, inline, description = "")]
pub struct AnyCase<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for AnyCase<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(serde::de::IntoDeserializer::into_deserializer(
            String::deserialize(deserializer)?.to_lowercase(),
        ))
        .map(Self)
    }
}
