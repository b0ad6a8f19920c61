//! Notices which entries of a folder have changed, and waits until they have stopped changing.
//!
//! It polls, because change notices do not cross network shares or reach WSL from a Windows drive.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::files::Arrival;
use super::names::{Upload, owner};
use super::read::own_entries;
use crate::base::blob::{Digest, Stamp};
use crate::base::fault::Result;
use crate::base::paths::{composed, name_of};
use crate::sandbox::is_being_written;

fn files_at(path: &Path) -> impl Iterator<Item = walkdir::DirEntry> {
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.file_name() != ".git")
        .flatten()
        .filter(|entry| entry.file_type().is_file())
}

/// Changes whenever a file at or below `path` does.
fn state_of(path: &Path) -> Digest {
    let stamped = |file: walkdir::DirEntry| {
        Some((Stamp::from(&file.path().metadata().ok()?), file.into_path().into_os_string()))
    };
    Digest::quick(&files_at(path).filter_map(stamped).collect::<Vec<_>>())
}

/// Watches a folder as a whole.
pub struct Settling {
    folder: PathBuf,
    seen: Digest,
    taken: Digest,
}

impl Settling {
    pub fn new(folder: &Path) -> Self {
        let state = state_of(folder);
        Self { folder: folder.into(), seen: state, taken: state }
    }

    /// Whether it has changed since this last said so, but not since the last call.
    pub fn has_settled_anew(&mut self) -> bool {
        let before = std::mem::replace(&mut self.seen, state_of(&self.folder));
        before == self.seen && std::mem::replace(&mut self.taken, before) != before
    }
}

/// Watches each entry of a class's folder.
pub struct Poller {
    class: PathBuf,
    marks: Option<PathBuf>,
    looks: usize,
    /// The state of each entry at the last look.
    seen: HashMap<PathBuf, Digest>,
    /// The state in which each was last taken.
    taken: HashMap<PathBuf, Digest>,
}

impl Poller {
    pub fn new(class: &Path, marks: Option<&Path>) -> Self {
        Self {
            class: class.into(),
            marks: marks.map(Into::into),
            looks: 0,
            seen: HashMap::new(),
            taken: HashMap::new(),
        }
    }

    /// Before that, no entry can be known to have stopped changing.
    pub fn has_looked_twice(&self) -> bool {
        self.looks >= 2
    }

    /// The new uploads to a drop folder in the order of arrival, and all entries of each student whose other work has
    /// changed. None has changed since the last look, or is open for writing.
    pub fn ready_entries(&mut self) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        let entries = own_entries(&self.class, self.marks.as_deref())?;
        let now = entries
            .into_iter()
            .map(|entry| (state_of(&entry), entry))
            .map(|(state, entry)| (entry, state))
            .collect();
        let before = std::mem::replace(&mut self.seen, now);
        self.taken.retain(|entry, _| self.seen.contains_key(entry));
        self.looks += 1;

        let is_new = |entry: &PathBuf| self.seen.get(entry) != self.taken.get(entry);
        let is_settled = |entry: &PathBuf| {
            self.seen.get(entry) == before.get(entry)
                && !files_at(entry).any(|file| is_being_written(file.path()))
        };
        let is_upload = |entry: &&PathBuf| {
            Upload::parse(&name_of(entry)).is_some()
                && entry.symlink_metadata().is_ok_and(|file| file.is_file())
        };
        let (uploads, own): (Vec<_>, Vec<_>) = self.seen.keys().partition(is_upload);
        let mut uploads: Vec<_> =
            uploads.into_iter().filter(|entry| is_new(entry) && is_settled(entry)).cloned().collect();
        uploads.sort_by_cached_key(|upload| (Arrival::of(upload), upload.clone()));

        let student = |entry: &PathBuf| owner(&composed(&name_of(entry)), !entry.is_dir()).name.to_owned();
        let mut changed: HashSet<_> =
            own.iter().filter(|entry| is_new(entry)).map(|entry| student(entry)).collect();
        if changed.is_empty() {
            return Ok((uploads, Vec::new()));
        }
        let mut own: Vec<_> = own
            .into_iter()
            .map(|entry| (student(entry), entry))
            .filter(|(name, _)| changed.contains(name))
            .collect();
        for (name, _) in own.iter().filter(|(_, entry)| !is_settled(entry)) {
            changed.remove(name);
        }
        own.retain(|(name, _)| changed.contains(name));
        Ok((uploads, own.into_iter().map(|(_, entry)| entry.clone()).collect()))
    }

    /// Whether an entry is still as it was at the last look. A received upload never changes.
    pub fn is_unchanged(&self, entry: &Path) -> bool {
        self.seen.get(entry).is_none_or(|state| *state == state_of(entry))
    }

    pub fn mark_taken(&mut self, entries: &[PathBuf]) {
        self.taken.extend(entries.iter().filter_map(|entry| Some((entry.clone(), *self.seen.get(entry)?))));
    }

    /// Makes every entry count as new.
    pub fn forget_taken(&mut self) {
        self.taken.clear();
    }
}
