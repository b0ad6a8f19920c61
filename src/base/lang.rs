//! The human languages that messages, reports and statements come in.

use std::borrow::Cow;
use std::fmt::{self, Display};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A human language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    /// English
    #[default]
    En,
    /// Tiếng Việt
    Vi,
}

impl Lang {
    pub(crate) const ALL: [Self; 2] = [Self::En, Self::Vi];

    /// Its ISO 639-1 code.
    pub fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Vi => "vi",
        }
    }

    /// The wording of a message that has no arguments, such as a heading.
    pub(crate) fn word(self, id: &'static str) -> Cow<'static, str> {
        super::catalogue::wording(self.code(), id, None)
    }

    /// The language of the user's locale. As in POSIX, the first of the three variables that is set decides.
    pub(crate) fn of_locale() -> Self {
        let values = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().flat_map(std::env::var);
        let locale = values.into_iter().find(|value| !value.is_empty()).unwrap_or_default();
        let code = locale.split(['_', '-', '.', '@']).next();
        Self::ALL.into_iter().find(|lang| Some(lang.code()) == code).unwrap_or_default()
    }
}

/// A text that its author may give in each language, such as a problem's title. It is displayed in English.
///
/// Settings files write it as plain text, or as `{ en = "...", vi = "..." }`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Translated {
    en: String,
    vi: String,
}

impl Translated {
    /// A language whose text is empty gets the other's.
    pub fn new(en: &str, vi: &str) -> Self {
        let or = |own: &str, other: &str| if own.is_empty() { other } else { own }.to_owned();
        Self { en: or(en, vi), vi: or(vi, en) }
    }

    /// The text in one language.
    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::En => &self.en,
            Lang::Vi => &self.vi,
        }
    }

    /// Whether there is no text in any language.
    pub fn is_empty(&self) -> bool {
        self.en.is_empty()
    }
}

impl From<&str> for Translated {
    fn from(text: &str) -> Self {
        Self::new(text, text)
    }
}

impl Display for Translated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.en)
    }
}

impl<'de> Deserialize<'de> for Translated {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct Table {
            en: String,
            vi: String,
        }
        // `serde(untagged)` would lose the place of a mistake inside the table.
        struct TextOrTable;
        impl<'de> Visitor<'de> for TextOrTable {
            type Value = Translated;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("text in quotes, or { en = \"...\", vi = \"...\" }")
            }
            fn visit_str<E: Error>(self, text: &str) -> Result<Translated, E> {
                Ok(text.into())
            }
            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Translated, A::Error> {
                let table = Table::deserialize(MapAccessDeserializer::new(map))?;
                Ok(Translated::new(&table.en, &table.vi))
            }
        }
        deserializer.deserialize_any(TextOrTable)
    }
}

impl JsonSchema for Translated {
    fn schema_name() -> Cow<'static, str> {
        "Text".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": ["string", "object"],
            "properties": { "en": { "type": "string" }, "vi": { "type": "string" } },
            "additionalProperties": false,
        })
    }
}
