//! Keeps the cache within its size, and empties it.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use walkdir::WalkDir;

use super::cache::Store;
use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::locks::lock_folder;
use crate::base::units::Bytes;

impl Store {
    pub fn size(&self) -> Bytes {
        Bytes(self.stored_files().iter().map(|(_, size, _)| size).sum::<u64>() + self.records.size())
    }

    /// Removes everything, and returns how much that was.
    pub fn clear(&self) -> Result<Bytes> {
        let cleared = self.exclusively(|| {
            let before = self.size();
            for (.., path) in self.stored_files() {
                files::remove_file(path)?;
            }
            self.records.keep_newest(0.0)?;
            Ok(before)
        })?;
        cleared.ok_or_else(|| fault!("cache-in-use", root = self.root()))
    }

    /// Brings the cache within its limit, unless another process is using it. Returns whether anything was removed.
    ///
    /// A blob that this process loaded earlier may have lost its file then. So call this between jobs, and after
    /// `true` load such blobs again.
    pub fn trim(&self) -> Result<bool> {
        if !self.grown.load(Ordering::Relaxed) && self.records.size() <= self.limit_of_records() {
            return Ok(false);
        }
        Ok(self.exclusively(|| self.remove_oldest())?.unwrap_or(false))
    }

    /// The records get at most a quarter of the limit.
    fn limit_of_records(&self) -> u64 {
        self.limit.0 / 4
    }

    /// Does `work` while no other process uses the cache, or returns `None` if one does.
    fn exclusively<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        // Converting a lock gives it up first, even when the conversion fails. Taking turns keeps another process
        // from removing our files before we have the shared lock back.
        let _turn = lock_folder(self.root())?;
        let result = self.in_use.try_lock().is_ok().then(work);
        self.in_use.lock_shared()?;
        result.transpose()
    }

    /// Removes what has gone longest without use, until the rest fits. Returns whether anything was removed.
    fn remove_oldest(&self) -> Result<bool> {
        self.grown.store(false, Ordering::Relaxed);
        let mut removed = false;
        if self.records.size() > self.limit_of_records() {
            removed = self
                .records
                .keep_newest(self.limit_of_records() as f64 / 2.0 / self.records.size() as f64)?;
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
            removed = true;
        }
        Ok(removed)
    }

    /// The last use, the size and the path of each file. Only what is named by a hash counts, since the folder may
    /// also hold the user's own files.
    fn stored_files(&self) -> Vec<(SystemTime, u64, PathBuf)> {
        let is_hash = |entry: &walkdir::DirEntry| {
            entry.depth() != 1 || blake3::Hash::from_hex(entry.file_name().as_encoded_bytes()).is_ok()
        };
        let entries = [self.root().join("files"), self.headers()]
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::blob::{Blob, Digest};
    use crate::base::fault::Fault;

    fn open(folder: &tempfile::TempDir) -> Store {
        let mut store = Store::open(folder.path()).unwrap();
        store.limit = Bytes::mib(1);
        store
    }

    fn overfill(store: &Store, byte: u8) -> Digest {
        let blob = Blob::new(vec![byte; 2 << 20]);
        store.save(&blob).unwrap();
        blob.digest()
    }

    #[test]
    fn a_live_process_trims_again_and_again() {
        let folder = tempfile::tempdir().unwrap();
        let store = open(&folder);
        for byte in 0..3 {
            let digest = overfill(&store, byte);
            assert!(store.trim().unwrap());
            assert!(store.load(digest).is_none());
            assert!(!store.trim().unwrap());
        }
        let lock = files::open(folder.path().join("in-use")).unwrap();
        assert!(lock.try_lock().is_err());
        assert!(lock.try_lock_shared().is_ok());
    }

    #[test]
    fn a_trim_that_must_wait_keeps_the_cache_in_use() {
        let folder = tempfile::tempdir().unwrap();
        let (store, other) = (open(&folder), open(&folder));
        let digest = overfill(&store, 0);
        assert!(!store.trim().unwrap());
        assert!(other.clear().is_err());
        assert!(!store.trim().unwrap());
        assert!(store.load(digest).is_some());
    }

    #[test]
    fn only_a_success_is_stored() {
        let folder = tempfile::tempdir().unwrap();
        let (store, key) = (open(&folder), Digest::of(&"key"));
        assert!(store.get_or_run::<u32, _>(key, || Err(Fault::new("no"))).is_err());
        assert_eq!(store.get_or_run::<u32, Fault>(key, || Ok(1)), Ok(1));
        assert_eq!(store.get_or_run::<u32, Fault>(key, || Ok(2)), Ok(1));
    }
}
