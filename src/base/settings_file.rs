//! Reads a TOML file, and points at the place of any mistake.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error, Visitor};
use serde::{Deserialize, Deserializer};

use super::fault::{Fault, Result};
use super::message::{Message, ToMessage, msg};
use super::spelling::nearest_or_all;
use super::text;
use super::units::{Bytes, Quantity};

/// The text of a settings file, kept for messages about its values.
pub struct SettingsFile {
    path: PathBuf,
    text: String,
}

impl SettingsFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(path, text::read_string(path, Bytes::mib(16), msg!("kind-settings"))?))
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
            let hint = odd.map(|odd| msg!("toml-odd-character", code = format!("U+{:04X}", u32::from(odd))));
            self.fault(span, Message::join("; ", [explained(error.message()), hint.to_message()]))
        })
    }

    pub fn fault(&self, span: Range<usize>, message: impl ToMessage) -> Fault {
        Fault::at(&self.path, &self.text, span, message)
    }

    /// Points at a part of a string value; at all of it if escapes hide where that part is.
    pub fn fault_inside(
        &self,
        value: &toml::Spanned<String>,
        part: Range<usize>,
        message: impl ToMessage,
    ) -> Fault {
        let start = self.text[value.span()].find(value.get_ref()).map(|offset| value.span().start + offset);
        self.fault(start.map_or(value.span(), |start| start + part.start..start + part.end), message)
    }
}

/// The message behind an error of serde or the TOML parser, which give only English text.
fn explained(error: &str) -> Message {
    if let Some(own) = Message::decoded(error) {
        return own;
    }
    let quoted: Vec<_> = error.split('`').skip(1).step_by(2).collect();
    let (kind, text) = (error.split(['`', ':']).next().unwrap_or_default().trim(), error.trim_end());
    match (kind, &quoted[..]) {
        ("unknown field", [name, valid @ ..]) => {
            msg!("toml-unknown-key", name, hint = nearest_or_all(name, valid))
        }
        ("unknown variant", [name, valid @ ..]) => {
            msg!("toml-unknown-value", name, hint = nearest_or_all(name, valid))
        }
        ("missing field", [name]) => msg!("toml-missing-key", name),
        ("duplicate key", _) => msg!("toml-duplicate-key"),
        ("invalid type" | "invalid value", _) => msg!("toml-wrong-type", text),
        _ => msg!("toml-syntax", text),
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

impl<'de, T: FromStr<Err = Fault>> Deserialize<'de> for WithUnit<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Text<T>(std::marker::PhantomData<T>);
        impl<T: FromStr<Err = Fault>> Visitor<'_> for Text<T> {
            type Value = T;
            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a number and its unit in quotes, like \"1s\" or \"256MiB\"")
            }
            fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
                text.parse().map_err(|fault: Fault| E::custom(fault.to_message().encoded()))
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
