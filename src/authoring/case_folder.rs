//! A problem's folder of tests, which changes all at once or not at all.
//!
//! New files gather in a staging folder beside it. Renaming that folder commits the change, after which its
//! files move in. If that is cut short, the next command finishes it before it reads a test.

use std::collections::HashMap;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::lock::{self, Lock};
use crate::base::blob::{Blob, Digest, Stamp};
use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::locks::{TempFolder, lock_folder};
use crate::store::Store;

pub struct CaseFolder<'a> {
    pub folder: PathBuf,
    pub lock: Lock,
    store: &'a Store,
    staging: OnceLock<Result<TempFolder>>,
}

impl<'a> CaseFolder<'a> {
    pub fn open(folder: &Path, store: &'a Store) -> Result<Self> {
        let mut cases =
            Self { folder: folder.into(), lock: Lock::default(), store, staging: OnceLock::new() };
        if folder.exists() {
            let _turn = lock_folder(folder)?;
            cases.finish_commit()?;
            cases.lock = Lock::read(folder)?;
        }
        Ok(cases)
    }

    /// The file called `name`, if it has this hash.
    pub fn intact(&self, name: &str, digest: Digest) -> Option<Blob> {
        self.store.intact(&self.folder.join(name), digest)
    }

    /// Whether a file called `name` exists with other contents than these.
    pub fn differs(&self, name: &str, digest: Digest) -> bool {
        self.folder.join(name).exists() && self.intact(name, digest).is_none()
    }

    /// Sets contents aside for the commit, unless they are in place already.
    pub fn stage(&self, name: &str, contents: &Blob) -> Result<Blob> {
        if let Some(in_place) = self.intact(name, contents.digest()) {
            return Ok(in_place);
        }
        let path = self.staging()?.join(name);
        let file = files::create(&path)?;
        let failed = |error| files::unwritable(&self.folder.join(name), error);
        contents.copy_to(&file).map_err(failed)?;
        Ok(Blob::on_disk(&path, Stamp::from(&file.metadata()?), contents.digest()))
    }

    /// Makes `lock` and the staged files the problem's tests. Returns whether anything had to change.
    pub fn commit(&self, lock: &Lock) -> Result<bool> {
        if *lock == self.lock && self.staging.get().is_none() {
            return Ok(false);
        }
        let staging = self.staging()?;
        files::create_dir_all(&self.folder)?;
        let _turn = lock_folder(&self.folder)?;
        self.finish_commit()?;
        let ours: HashMap<_, _> = Lock::read(&self.folder)?.files().collect();
        for (name, digest) in lock.files().filter(|(name, _)| staging.join(name).exists()) {
            if self.intact(&name, digest).is_some() {
                // Another grader got there first, and may be reading it.
                files::remove_file(staging.join(name))?;
            } else if !ours.contains_key(&name) && self.folder.join(&name).exists() {
                return Err(fault!("test-name-taken", path = self.folder.join(name)));
            }
        }
        lock.write(staging)?;
        files::rename(staging, self.sibling("committed"))?;
        self.finish_commit().map(|()| true)
    }

    fn finish_commit(&self) -> Result<()> {
        let committed = self.sibling("committed");
        if !committed.exists() {
            return Ok(());
        }
        // The lock moves last, so without it nothing is left to do.
        if committed.join(lock::FILE_NAME).exists() {
            let kept: HashMap<_, _> = Lock::read(&committed)?.files().collect();
            for (name, digest) in Lock::read(&self.folder)?.files() {
                // A file that somebody has edited is no longer ours to delete.
                if !kept.contains_key(&name) && self.intact(&name, digest).is_some() {
                    files::remove_file(self.folder.join(name))?;
                }
            }
            for name in kept.keys().map(String::as_str).chain([lock::FILE_NAME]) {
                if committed.join(name).exists() {
                    files::rename(committed.join(name), self.folder.join(name))?;
                }
            }
        }
        Ok(files::remove_dir_all(committed)?)
    }

    fn staging(&self) -> Result<&Path> {
        let claim = || TempFolder::new(self.folder.parent().unwrap_or(&self.folder), ".staging-");
        self.staging.get_or_init(claim).as_ref().map(TempFolder::path).map_err(Clone::clone)
    }

    fn sibling(&self, role: &str) -> PathBuf {
        self.folder
            .with_file_name(format!(".{role}-{}", self.folder.file_name().unwrap_or_default().display()))
    }
}
