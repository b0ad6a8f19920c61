//! Files and folders that several processes share, any of which may be killed.

use std::fs::File;
use std::io::{self, Read};

use std::path::Path;

use tempfile::TempDir;

use super::fault::Result;
use super::files;
use super::paths::name_of;

/// A temporary folder, locked while its process lives.
pub struct TempFolder {
    folder: TempDir,
    _lock: File,
}

impl TempFolder {
    /// Makes a folder in `parent`, and removes those with the same prefix whose process was killed.
    pub fn new(parent: &Path, prefix: &str) -> Result<Self> {
        files::create_dir_all(parent)?;
        // Without this, a folder could be removed as abandoned between being made and being locked.
        let _turn = lock_folder(parent)?;
        for path in files::list(parent)? {
            if name_of(&path).starts_with(prefix)
                && File::open(&path).is_ok_and(|folder| folder.try_lock().is_ok())
            {
                let _ = std::fs::remove_dir_all(path);
            }
        }
        let folder =
            TempDir::with_prefix_in(prefix, parent).map_err(|error| files::unwritable(parent, error))?;
        Ok(Self { _lock: lock_folder(folder.path())?, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Waits until no other process holds `folder`, and holds it until the result is dropped.
pub fn lock_folder(folder: &Path) -> Result<File> {
    let file = files::open(folder)?;
    file.lock()?;
    Ok(file)
}

/// Writes a file whole or not at all. Nobody else may be using `temporary`, which lies on the same disk.
pub fn replace_file(path: &Path, temporary: &Path, mut contents: impl Read) -> Result<()> {
    let written = File::create(temporary).and_then(|mut file| io::copy(&mut contents, &mut file));
    let replaced = written.and_then(|_| std::fs::rename(temporary, path));
    if replaced.is_err() {
        let _ = std::fs::remove_file(temporary);
    }
    Ok(replaced.map_err(|error| files::unwritable(path, error))?)
}
