//! The cache's folder, and how files and records go into it and come out.

use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use super::records::Records;
use crate::base::blob::{self, Blob, Digest, Stamp};
use crate::base::fault::{Fault, Result, fault};
use crate::base::files;
use crate::base::locks::TempFolder;
use crate::base::units::Bytes;

/// Files up to this size stay in memory once read.
pub const TINY: u64 = 1 << 10;
const DEFAULT_LIMIT: Bytes = Bytes::mib(4096);

pub struct Store {
    root: PathBuf,
    pub(super) records: Records,
    temporary: OnceLock<Result<TempFolder>>,
    /// The size that trimming brings the cache back to.
    pub limit: Bytes,
    /// Every process holds a shared lock on this file, so that no other removes a file that it is using.
    pub(super) in_use: std::fs::File,
    /// Whether this process has added a file since it last trimmed the cache.
    pub(super) grown: AtomicBool,
}

impl Store {
    /// `JUDGE_CACHE_DIR`, or `judge` in the user's cache folder.
    pub fn default_root() -> Result<PathBuf> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        variable("JUDGE_CACHE_DIR")
            .or_else(|| Some(variable("XDG_CACHE_HOME")?.join("judge")))
            .or_else(|| Some(std::env::home_dir()?.join(".cache/judge")))
            .ok_or_else(|| fault!("cache-no-home"))
    }

    pub fn open(root: &Path) -> Result<Self> {
        // The cache holds answers and students' programs.
        let made = std::fs::DirBuilder::new().recursive(true).mode(0o700).create(root.join("headers"));
        made.map_err(|cause| fault!("cache-unusable", root, cause))?;
        let root = files::canonicalize(root)?;
        let limit = configured_limit()?;
        let in_use = files::append(root.join("in-use"))?;
        in_use.lock_shared()?;
        Ok(Self {
            limit,
            in_use,
            grown: AtomicBool::new(false),
            records: Records::open(root.join("records.sqlite"))?,
            root,
            temporary: OnceLock::new(),
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The one part of the cache that compilers may read.
    pub fn headers(&self) -> PathBuf {
        self.root.join("headers")
    }

    pub fn get<T: DeserializeOwned>(&self, key: Digest) -> Option<T> {
        rmp_serde::from_slice(&self.records.between(key, key).pop()?.1).ok()
    }

    pub fn put(&self, key: Digest, value: &impl Serialize) -> Result<()> {
        self.records.put(key, &rmp_serde::to_vec_named(value).map_err(io::Error::other)?)
    }

    /// The value under `key`. If there is none, `run` makes it and it is stored. An error is never stored.
    pub fn get_or_run<T, E>(&self, key: Digest, run: impl FnOnce() -> Result<T, E>) -> Result<T, E>
    where
        T: Serialize + DeserializeOwned,
        E: From<Fault>,
    {
        if let Some(known) = self.get(key) {
            return Ok(known);
        }
        let value = run()?;
        self.put(key, &value)?;
        Ok(value)
    }

    /// Keeps contents for [`load`](Self::load).
    pub fn save(&self, contents: &Blob) -> Result<()> {
        self.save_as(contents, &self.path_of(contents.digest()))
    }

    /// Writes a file inside the cache, whole or not at all.
    pub fn save_as(&self, contents: &Blob, path: &Path) -> Result<()> {
        if self.intact(path, contents.digest()).is_none() {
            let file = self.temporary_file()?;
            contents.copy_to(file.as_file()).map_err(|error| self.unwritable(error))?;
            publish(file, path)?;
        }
        Ok(())
    }

    pub fn load(&self, digest: Digest) -> Option<Blob> {
        self.intact(&self.path_of(digest), digest)
    }

    /// The file at `path`, if it has this hash.
    pub fn intact(&self, path: &Path, digest: Digest) -> Option<Blob> {
        self.file(path).ok().filter(|file| file.digest() == digest)
    }

    /// A file's contents as they are. A large file is hashed again only when it has changed.
    pub fn file(&self, path: &Path) -> Result<Blob> {
        let (file, stamp) = open_stamped(path)?;
        if stamp.size <= TINY {
            return Ok(Blob::new(blob::read_range(&file, 0, stamp.size)?));
        }
        Ok(Blob::on_disk(path, stamp, self.file_fact("hash", stamp, || Ok(blob::hash(&file)?))?))
    }

    /// A fact about the file with this stamp. It is stored where that is both safe and worth while.
    pub(super) fn file_fact<T: Serialize + DeserializeOwned>(
        &self,
        fact: &str,
        stamp: Stamp,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        // Time stamps are coarse: a file written just now could be written again and keep its stamp.
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64;
        if stamp.size <= blob::SMALL || now - stamp.changed.0 < 3 {
            return compute();
        }
        self.get_or_run(Digest::of(&(fact, stamp)), compute)
    }

    pub(super) fn path_of(&self, digest: Digest) -> PathBuf {
        self.root.join("files").join(digest.to_string())
    }

    pub(super) fn temporary_file(&self) -> Result<NamedTempFile> {
        self.grown.store(true, Ordering::Relaxed);
        let folder = self.temporary.get_or_init(|| TempFolder::new(&self.root, "temporary-"));
        Ok(NamedTempFile::new_in(folder.as_ref().map_err(Clone::clone)?.path())?)
    }

    pub(super) fn unwritable(&self, cause: io::Error) -> Fault {
        fault!("cache-unwritable", root = self.root, cause)
    }
}

/// `JUDGE_CACHE_LIMIT`, or the default.
fn configured_limit() -> Result<Bytes> {
    match std::env::var("JUDGE_CACHE_LIMIT") {
        Ok(text) if !text.is_empty() => text.parse().map_err(|fault: Fault| fault.about("JUDGE_CACHE_LIMIT")),
        _ => Ok(DEFAULT_LIMIT),
    }
}

pub fn open_stamped(path: &Path) -> Result<(std::fs::File, Stamp)> {
    // Opening a FIFO would wait for ever.
    if !files::metadata(path)?.is_file() {
        return Err(fault!("not-a-file", path));
    }
    let file = files::open(path)?;
    let stamp = Stamp::from(&file.metadata()?);
    Ok((file, stamp))
}

/// Gives a finished temporary file its name.
pub fn publish(file: NamedTempFile, path: &Path) -> Result<()> {
    files::create_dir_all(path.parent().unwrap_or(path))?;
    // Another grader may be reading an equal file there, and would take a replacement for a change.
    if let Ok(existing) = std::fs::File::open(path)
        && blob::hash(&existing)? == blob::hash(file.as_file())?
    {
        return Ok(());
    }
    file.persist(path).map_err(io::Error::from)?;
    Ok(())
}
