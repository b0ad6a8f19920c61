//! Temporary folders that outlive their process only until the next one comes by.

use std::fs::File;
use std::path::Path;

use tempfile::TempDir;

use crate::fault::Result;

/// A temporary folder, locked while its process lives.
pub struct ClaimedFolder {
    folder: TempDir,
    _lock: File,
}

impl ClaimedFolder {
    /// Makes a folder in `parent`, and removes those with the same prefix whose process was killed.
    pub fn new(parent: &Path, prefix: &str) -> Result<Self> {
        fs_err::create_dir_all(parent)?;
        // Without this, a folder could be swept between its making and its locking.
        let _turn = lock_folder(parent)?;
        for entry in fs_err::read_dir(parent)?.flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes())
                && File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok())
            {
                let _ = std::fs::remove_dir_all(entry.path());
            }
        }
        let folder = TempDir::with_prefix_in(prefix, parent)?;
        Ok(Self { _lock: lock_folder(folder.path())?, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Waits until no other process holds `folder`, and holds it until the result is dropped.
pub fn lock_folder(folder: &Path) -> Result<File> {
    let file = fs_err::File::open(folder)?;
    file.lock()?;
    Ok(file.into_file())
}
