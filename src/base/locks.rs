//! Files and folders that several processes share, any of which may be killed.

use std::fs::{File, Permissions};
use std::io::{self, BufWriter};
use std::os::unix::fs::PermissionsExt;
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

/// Writes a file whole or not at all.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> Result<()> {
    let replace = || {
        // The usual mode, so that a web server or a colleague can read it as the umask allows.
        let mut builder = tempfile::Builder::new();
        let file =
            builder.permissions(Permissions::from_mode(0o666)).tempfile_in(path.parent().unwrap_or(path))?;
        let mut buffered = BufWriter::with_capacity(64 << 10, file.as_file());
        write(&mut buffered)?;
        buffered.into_inner()?;
        file.persist(path).map(drop).map_err(io::Error::from)
    };
    Ok(replace().map_err(|error| files::unwritable(path, error))?)
}
