//! A package's YAML files, read key by key, with messages that name the file.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::base::fault::{Fault, Result, fault};
use crate::base::message::{Message, ToMessage, msg};
use crate::base::text;
use crate::base::units::Bytes;
use crate::problem::formats::shared::unsupported;

#[derive(Clone)]
pub struct Yaml {
    pub path: PathBuf,
    pub value: Value,
}

impl Yaml {
    /// A file that is absent or empty has no keys.
    pub fn read(path: &Path) -> Result<Self> {
        let text = if path.exists() {
            text::read_string(path, Bytes::mib(4), msg!("kind-yaml"))?
        } else {
            String::new()
        };
        let value = serde_saphyr::from_str::<Option<Value>>(&text).map_err(|error| {
            let line = error.location().map_or(1, |place| place.line());
            fault!("yaml-invalid", path, error = error.to_string(), line)
        })?;
        Ok(Self { path: path.into(), value: value.unwrap_or_default() })
    }

    /// These keys, and those of `parent` that are not among them.
    pub fn inheriting(mut self, parent: &Self) -> Self {
        for (key, value) in parent.value.as_object().into_iter().flatten() {
            if self.value.get(key).is_none()
                && !self.value.is_array()
                && (self.value.is_null() || self.value.is_object())
            {
                self.value[key] = value.clone();
            }
        }
        self
    }

    /// `key` may be a path, as in `limits/memory`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.value.pointer(&format!("/{key}")).filter(|value| !value.is_null())
    }

    /// The value at `key`, as a file of its own.
    pub fn section(&self, key: &str) -> Self {
        Self { path: self.path.clone(), value: self.get(key).cloned().unwrap_or_default() }
    }

    /// The same for each item of a list.
    pub fn items(&self, key: &str) -> impl Iterator<Item = Self> {
        let items = self.get(key).and_then(Value::as_array).into_iter().flatten();
        items.map(|value| Self { path: self.path.clone(), value: value.clone() })
    }

    /// A list's items, or a string's words.
    pub fn words(&self, key: &str) -> Result<Vec<String>> {
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        match self.get(key) {
            None => Ok(Vec::new()),
            Some(Value::Array(items)) => Ok(items.iter().map(word).collect()),
            Some(Value::Object(_)) => Err(self.unsupported(msg!("icpc-feature-map", key))),
            Some(single) => Ok(word(single).split_whitespace().map(String::from).collect()),
        }
    }

    pub fn has(&self, key: &str, word: &str) -> bool {
        self.words(key).is_ok_and(|words| words.iter().any(|own| own == word))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        let parsed = |value: &Value| {
            value
                .as_f64()
                .or_else(|| value.as_str()?.parse().ok())
                .filter(|number: &f64| (0.0..=1e9).contains(number))
        };
        self.get(key)
            .map(|value| {
                parsed(value)
                    .ok_or_else(|| self.mistake(msg!("icpc-bad-number", key, value = value.to_string())))
            })
            .transpose()
    }

    /// Fails if any of these keys has a value.
    pub fn refuse(&self, keys: &[&str]) -> Result<()> {
        let is_set = |key: &&&str| {
            self.get(key).is_some_and(|value| value.as_array().is_none_or(|items| !items.is_empty()))
        };
        keys.iter().find(is_set).map_or(Ok(()), |key| Err(self.unsupported(format!("`{key}`"))))
    }

    /// Fails if the map at `pointer` has a key that is not among the words of `known`.
    pub fn allow_only(&self, pointer: &str, known: &str) -> Result<()> {
        let keys = match self.value.pointer(pointer) {
            None | Some(Value::Null) => return Ok(()),
            Some(Value::Object(keys)) => keys,
            Some(other) => return Err(self.mistake(msg!("icpc-not-keys", value = other.to_string()))),
        };
        let unknown = keys.keys().find(|key| known.split_whitespace().all(|word| word != *key));
        unknown.map_or(Ok(()), |key| Err(self.mistake(msg!("icpc-unknown-key", key))))
    }

    /// Fails if `key` holds a word that is not in `known`.
    pub fn allow_words(&self, key: &str, known: &str) -> Result<()> {
        let unknown =
            self.words(key)?.into_iter().find(|own| known.split_whitespace().all(|word| word != own));
        unknown.map_or(Ok(()), |word| Err(self.unsupported(format!("`{key}: {word}`"))))
    }

    pub fn mistake(&self, what: Message) -> Fault {
        what.about(&self.path).into()
    }

    pub fn unsupported(&self, feature: impl ToMessage) -> Fault {
        unsupported(&self.path, feature)
    }
}
