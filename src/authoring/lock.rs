//! The lock file: the hash of every test, and of what it was made from.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::standard_set::StandardSet;
use crate::base::blob::Digest;
use crate::base::fault::{Fault, Result, fault};
use crate::base::files;
use crate::base::settings_file::SettingsFile;

pub const FILE_NAME: &str = "tests.lock";
/// Version 2 adds `standard_set`. A release that ignored it would replace the tests, so it must refuse the file.
const VERSION: u32 = 2;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    version: u32,
    #[serde(default = "StandardSet::first", skip_serializing_if = "StandardSet::is_first")]
    pub standard_set: StandardSet,
    #[serde(default)]
    pub tests: BTreeMap<String, Locked>,
}

/// Nothing here depends on the machine, so the file can be committed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Locked {
    pub input: Digest,
    /// The generator with its arguments and seed; for a file written by hand, the input itself.
    pub input_from: Digest,
    pub answer: Digest,
    /// The reference's source; for a file written by hand, the answer itself.
    pub answer_from: Digest,
}

impl Default for Lock {
    fn default() -> Self {
        Self::new(StandardSet::LATEST, BTreeMap::new())
    }
}

impl Lock {
    pub fn new(standard_set: StandardSet, tests: BTreeMap<String, Locked>) -> Self {
        Self { version: if standard_set.is_first() { 1 } else { VERSION }, standard_set, tests }
    }

    /// The lock in `folder`; an empty one if there is none.
    pub fn read(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(Self::default());
        }
        let file = SettingsFile::read(&path)?;
        let lock = file.parse::<Self>();
        let version =
            lock.as_ref().map(|lock| lock.version).or_else(|_| file.parse().map(|head: Head| head.version));
        if version.is_ok_and(|version| version > VERSION)
            || lock.as_ref().is_ok_and(|lock| lock.standard_set > StandardSet::LATEST)
        {
            return Err(fault!("newer-release", path));
        }
        let lock = lock.map_err(|fault| fault!("lock-damaged", fault))?;
        // Names become paths to delete.
        match lock.tests.keys().find(|name| name.contains('/')) {
            Some(name) => Err(fault!("lock-bad-name", path, name)),
            None => Ok(lock),
        }
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let body = toml::to_string(self).map_err(Fault::new)?;
        let head = "# Written by `judge gen`. Commit this file: it pins every test by its BLAKE3 hash.";
        Ok(files::write(folder.join(FILE_NAME), format!("{head}\n{body}"))?)
    }

    /// The name and hash of each file that the lock stands for.
    pub fn files(&self) -> impl Iterator<Item = (String, Digest)> {
        self.tests
            .iter()
            .flat_map(|(name, test)| [(input_file(name), test.input), (answer_file(name), test.answer)])
    }
}

pub fn input_file(test: &str) -> String {
    format!("{test}.in")
}

pub fn answer_file(test: &str) -> String {
    format!("{test}.ans")
}
