//! Writes files into a folder: only those that have changed, and never over one that somebody has edited.
//!
//! A manifest says what has been written. Each file goes into it before it takes its place, so that after an
//! interruption at any moment both the old file and the new one are known to be ours.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};

use crate::base::blob::{Digest, hash};
use crate::base::fault::Result;
use crate::base::files;
use crate::base::locks::replace_file;
use crate::base::message::{Message, msg};

/// The caller holds a lock that keeps other writers from the same manifest.
pub struct WrittenFiles {
    folder: PathBuf,
    manifest: PathBuf,
    /// Files are made here, and then moved into place.
    staging: PathBuf,
    staged: AtomicUsize,
    journal: File,
    /// Every version of each file that the manifest knows.
    known: HashMap<String, Vec<Version>>,
    current: Mutex<BTreeMap<String, Version>>,
    warnings: Mutex<Vec<Message>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Version {
    /// `made_from` is the hash of all that the contents follow from. A file that still has the size and the time of
    /// `stamp` need not be read.
    Stamped {
        digest: Digest,
        made_from: Option<Digest>,
        stamp: (u64, i64, i64),
    },
    Plain(Digest),
}

impl Version {
    fn of(file: &File, made_from: Option<Digest>) -> Result<Self> {
        Ok(Self::Stamped { digest: hash(file)?, made_from, stamp: stamp(file)? })
    }

    fn digest(self) -> Digest {
        let (Self::Stamped { digest, .. } | Self::Plain(digest)) = self;
        digest
    }
}

fn stamp(file: &File) -> Result<(u64, i64, i64)> {
    let file = file.metadata()?;
    Ok((file.len(), file.mtime(), file.mtime_nsec()))
}

impl WrittenFiles {
    /// Without a manifest, every file in the folder counts as somebody else's.
    pub fn open(folder: &Path, name: &str) -> Result<Self> {
        let (manifest, staging) =
            (folder.join(format!(".{name}.json")), folder.join(format!(".{name}-staging")));
        let _ = std::fs::remove_dir_all(&staging);
        files::create_dir_all(&staging)?;
        let (staged, known, current, warnings) = Default::default();
        let mut written = Self {
            folder: folder.into(),
            journal: files::append(&manifest)?,
            manifest,
            staging,
            staged,
            known,
            current,
            warnings,
        };
        written.take_over(name, |_| true);
        Ok(written)
    }

    /// Counts some of the files of another manifest as this one's.
    pub fn take_over(&mut self, name: &str, is_wanted: impl Fn(&str) -> bool) {
        let text = std::fs::read_to_string(self.folder.join(format!(".{name}.json"))).unwrap_or_default();
        // A line that was cut short is of a file that never took its place.
        let records = text.lines().flat_map(serde_json::from_str::<BTreeMap<String, Version>>).flatten();
        for (name, version) in records.filter(|(name, _)| is_wanted(name)) {
            self.known.entry(name).or_default().push(version);
        }
    }

    /// Counts a file as ours if it has this hash.
    pub fn claim(&mut self, name: &str, digest: Digest) {
        self.known.entry(name.into()).or_default().push(Version::Plain(digest));
    }

    /// Forgets files, which are then neither replaced nor removed.
    pub fn disown(&mut self, is_unwanted: impl Fn(&str) -> bool) {
        self.known.retain(|name, _| !is_unwanted(name));
    }

    pub fn write_text(
        &self,
        name: &str,
        made_from: Option<Digest>,
        make: impl FnOnce() -> String,
    ) -> Result<PathBuf> {
        self.write(name, made_from, |mut file| file.write_all(make().as_bytes()))
    }

    /// Writes `name` or, if that has been edited, a numbered file beside it. `make` is not called if the file is
    /// already made from the same.
    pub fn write(
        &self,
        name: &str,
        made_from: Option<Digest>,
        make: impl FnOnce(&File) -> std::io::Result<()>,
    ) -> Result<PathBuf> {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let (mut make, mut staged) = (Some(make), None);
        for number in 1.. {
            let choice = if number == 1 { name.into() } else { format!("{stem}.{number}.{extension}") };
            let (path, found) = (self.folder.join(&choice), self.found(&choice)?);
            let version = match found {
                Some((version @ Version::Stamped { made_from: Some(old), .. }, true))
                    if Some(old) == made_from =>
                {
                    version
                }
                _ => {
                    if let Some(make) = make.take() {
                        staged = Some(self.stage(&path, made_from, make)?);
                    }
                    let (temporary, version) = staged.clone().expect("it has just been made");
                    match found {
                        Some((old, _)) if old.digest() == version.digest() => {
                            Version::of(&files::open(&path)?, made_from)?
                        }
                        Some((_, false)) => continue,
                        _ => self.put_in_place(&temporary, &choice, version)?,
                    }
                }
            };
            if number > 1 {
                self.warnings.lock().unwrap().push(msg!(
                    "edited-file-kept",
                    edited = self.folder.join(name),
                    path
                ));
            }
            self.current.lock().unwrap().insert(choice, version);
            return Ok(path);
        }
        unreachable!("some name is free")
    }

    /// The file with this name, and whether it is ours.
    fn found(&self, name: &str) -> Result<Option<(Version, bool)>> {
        let path = self.folder.join(name);
        if !path.exists() {
            return Ok(None);
        }
        let file = files::open(path)?;
        let (known, now) = (self.known.get(name).into_iter().flatten().rev(), stamp(&file)?);
        if let Some(&version) =
            known.clone().find(|version| matches!(version, Version::Stamped { stamp, .. } if *stamp == now))
        {
            return Ok(Some((version, true)));
        }
        let digest = hash(&file)?;
        // A power cut can leave a file empty, and nobody edits a report to that.
        let is_ours = now.0 == 0 || known.clone().any(|version| version.digest() == digest);
        Ok(Some((Version::Plain(digest), is_ours)))
    }

    fn stage(
        &self,
        path: &Path,
        made_from: Option<Digest>,
        make: impl FnOnce(&File) -> std::io::Result<()>,
    ) -> Result<(PathBuf, Version)> {
        let temporary = self.staging.join(self.staged.fetch_add(1, Ordering::Relaxed).to_string());
        let file = File::create_new(&temporary).and_then(|file| make(&file).map(|()| file));
        Ok((temporary, Version::of(&file.map_err(|cause| files::unwritable(path, cause))?, made_from)?))
    }

    fn put_in_place(&self, temporary: &Path, name: &str, version: Version) -> Result<Version> {
        let (path, record) = (self.folder.join(name), serde_json::json!({ name: version }));
        let recorded = (&self.journal).write_all(format!("\n{record}").as_bytes());
        recorded.map_err(|cause| files::unwritable(&self.manifest, cause))?;
        files::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        files::rename(temporary, path)?;
        Ok(version)
    }

    /// Returns a warning for each edited file that was kept.
    pub fn close(self) -> Vec<Message> {
        std::mem::take(&mut self.warnings.lock().unwrap())
    }

    /// The same after all files have been written. It removes the unedited ones that are no longer wanted.
    pub fn close_and_prune(self) -> Result<Vec<Message>> {
        let current = std::mem::take(&mut *self.current.lock().unwrap());
        let is_inside =
            |name: &&String| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        for name in self.known.keys().filter(|name| !current.contains_key(*name)).filter(is_inside) {
            if let Some((_, true)) = self.found(name)? {
                files::remove_file(self.folder.join(name))?;
            }
        }
        let manifest = serde_json::to_vec(&current).expect("a manifest is plain data");
        replace_file(&self.manifest, &self.staging.join("manifest"), &manifest[..])?;
        Ok(self.close())
    }
}

impl Drop for WrittenFiles {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.staging);
    }
}
