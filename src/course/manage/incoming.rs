//! A file or a folder that the teacher is uploading. It lies in a hidden folder of the workspace until it is used.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use crate::base::archive::{MOST_ENTRIES, parts_of};
use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::lang::Lang;
use crate::base::locks::TempFolder;
use crate::base::message::Message;
use crate::base::paths::{children, shown};
use crate::base::units::Bytes;

pub const MOST_BYTES: Bytes = Bytes::mib(8192);

pub struct Incoming {
    folder: TempFolder,
    bytes: AtomicU64,
    files: AtomicUsize,
}

/// Whether a file of an upload is kept. A `judge.toml` names programs that run outside the sandbox, and would count
/// for any command that is started beside it.
pub fn is_kept(parts: &[String]) -> bool {
    !parts.iter().any(|part| part.eq_ignore_ascii_case("judge.toml") || part == "__MACOSX")
}

impl Incoming {
    /// `root` is the workspace's, so that what arrives can be moved into place whole.
    pub fn new(root: &Path) -> Result<Self> {
        let (bytes, files) = Default::default();
        Ok(Self { folder: TempFolder::new(root, ".upload-")?, bytes, files })
    }

    /// Makes the file with this path in the upload; `None` if it is not kept.
    pub fn create(&self, name: &str) -> Result<Option<File>> {
        if self.files.fetch_add(1, Ordering::Relaxed) >= MOST_ENTRIES {
            return Err(fault!("archive-too-many", name, most = MOST_ENTRIES));
        }
        let parts = parts_of(name);
        if parts.is_empty() || !is_kept(&parts) {
            return Ok(None);
        }
        let path = self.folder.path().join(parts.join("/"));
        files::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(Some(files::create(path)?))
    }

    /// Counts bytes that have arrived.
    pub fn count(&self, bytes: usize) -> Result<()> {
        if self.bytes.fetch_add(bytes as u64, Ordering::Relaxed) + bytes as u64 > MOST_BYTES.0 {
            return Err(fault!("upload-too-large", most = MOST_BYTES));
        }
        Ok(())
    }

    /// The file or the folder that was chosen.
    pub fn top(&self) -> Result<PathBuf> {
        match &children(self.folder.path()).collect::<Vec<_>>()[..] {
            [only] => Ok(only.clone()),
            _ => Err(fault!("upload-not-one")),
        }
    }

    /// A message in which the upload's files are named as on the teacher's computer.
    pub fn worded(&self, message: &Message, lang: Lang) -> String {
        message.in_lang(lang).replace(&format!("{}/", shown(self.folder.path())), "")
    }
}
