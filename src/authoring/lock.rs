//! The lock file: the hash of every test, and of what it was made from.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::blob::Digest;
use crate::base::fault::{Result, english_fault};
use crate::base::files;
use crate::base::paths::shown;
use crate::base::settings_file::SettingsFile;

pub const FILE_NAME: &str = "tests.lock";
const VERSION: u32 = 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    version: u32,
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

impl Lock {
    pub fn new(tests: BTreeMap<String, Locked>) -> Self {
        Self { version: VERSION, tests }
    }

    /// The lock in `folder`; an empty one if there is none.
    pub fn read(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(Self::new(BTreeMap::new()));
        }
        let file = SettingsFile::read(&path)?;
        let lock = file.parse::<Self>();
        if lock
            .as_ref()
            .map(|lock| lock.version)
            .or_else(|_| file.parse().map(|head: Head| head.version))
            .is_ok_and(|v| v > VERSION)
        {
            return Err(english_fault!("{} was written by a newer judge; update this one", shown(&path)));
        }
        let lock = lock.map_err(|fault| {
            english_fault!("{fault}\nrestore the lock file from version control, or delete it")
        })?;
        // Names become paths to delete.
        match lock.tests.keys().find(|name| name.contains('/')) {
            Some(name) => {
                Err(english_fault!("{}: `{name}` is not a test's name; remove that entry", shown(&path)))
            }
            None => Ok(lock),
        }
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let body = toml::to_string(self).map_err(|error| english_fault!("{error}"))?;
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
