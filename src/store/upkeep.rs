//! Keeps the cache within its size, and empties it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use walkdir::WalkDir;

use super::Store;
use crate::base::fault::{Result, english_fault};
use crate::base::files;
use crate::base::paths::shown;
use crate::base::units::Bytes;

const DEFAULT_LIMIT: Bytes = Bytes::mib(4096);

/// `JUDGE_CACHE_LIMIT`, or the default.
pub fn limit() -> Result<Bytes> {
    let set = std::env::var("JUDGE_CACHE_LIMIT").ok().filter(|text| !text.is_empty());
    set.map_or(Ok(DEFAULT_LIMIT), |text| {
        text.parse().map_err(|error| english_fault!("JUDGE_CACHE_LIMIT: {error}"))
    })
}

/// Held shared by every grader, so that none loses a file that it is using.
pub fn use_lock(root: &Path) -> Result<File> {
    let file = files::append(root.join("in-use"))?;
    file.lock_shared()?;
    Ok(file)
}

impl Store {
    pub fn size(&self) -> Bytes {
        Bytes(self.stored_files().iter().map(|(_, size, _)| size).sum::<u64>() + self.records.size())
    }

    /// Removes everything, and returns how much that was.
    pub fn clear(&self) -> Result<Bytes> {
        if self.in_use.try_lock().is_err() {
            return Err(english_fault!(
                "another judge is using {}; clear it when that has finished",
                shown(&self.root)
            ));
        }
        let before = self.size();
        for (.., path) in self.stored_files() {
            files::remove_file(path)?;
        }
        self.records.keep_newest(0.0)?;
        Ok(before)
    }

    /// Removes what has gone longest without use. The results get at most a quarter of the limit.
    fn trim(&self) -> Result<()> {
        let share = self.limit.0 / 4;
        if !self.grown.load(Ordering::Relaxed) && self.records.size() <= share
            || self.in_use.try_lock().is_err()
        {
            return Ok(());
        }
        if self.records.size() > share {
            self.records.keep_newest(share as f64 / 2.0 / self.records.size() as f64)?;
        }
        let mut files = self.stored_files();
        files.sort();
        let mut size = files.iter().map(|(_, size, _)| size).sum::<u64>() + self.records.size();
        for (_, freed, path) in files {
            if size <= self.limit.0 {
                break;
            }
            files::remove_file(path)?;
            size -= freed;
        }
        Ok(())
    }

    /// Each with its last use and its size. Only what lies under a hash is ours: the folder may be the user's own.
    fn stored_files(&self) -> Vec<(SystemTime, u64, PathBuf)> {
        let is_hash = |entry: &walkdir::DirEntry| {
            entry.depth() != 1 || blake3::Hash::from_hex(entry.file_name().as_encoded_bytes()).is_ok()
        };
        let entries = [self.root.join("files"), self.headers()]
            .into_iter()
            .flat_map(|folder| WalkDir::new(folder).into_iter().filter_entry(is_hash));
        let described = |entry: walkdir::DirEntry| {
            let file = entry.metadata().ok().filter(|file| file.is_file() && entry.depth() > 0)?;
            Some((file.accessed().ok().max(file.modified().ok())?, file.len(), entry.into_path()))
        };
        entries.flatten().filter_map(described).collect()
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        // The job is done by now, and the next one tries again.
        let _ = self.trim();
    }
}
