//! Zip archives, read within a budget. Links in them are never followed.

use std::io::{self, Read, Seek};
use std::path::{Component, Path};

use zip::ZipArchive;

use super::fault::{Fault, Result, fault};
use super::files;
use super::paths::has_extension;
use super::paths::shown;
use super::units::Bytes;

pub const MOST_ENTRIES: usize = 500_000;

pub fn is_archive(name: impl AsRef<Path>) -> bool {
    has_extension(name, &["zip", "contest", "kpp"])
}

pub struct Archive<R> {
    zip: ZipArchive<R>,
    name: String,
    limit: Bytes,
    unpacked: u64,
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    index: usize,
    /// The parts of its path. None is empty, `.` or `..`, so they cannot lead out of a folder.
    pub parts: Vec<String>,
    pub kind: Kind,
    pub size: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
}

impl<R: Read + Seek> Archive<R> {
    /// `limit` bounds what is unpacked from it in all.
    pub fn open(reader: R, path: &Path, limit: Bytes) -> Result<Self> {
        let name = shown(path);
        let mut zip = ZipArchive::new(reader).map_err(|error| damaged(&name, &error))?;
        if zip.len() > MOST_ENTRIES {
            return Err(fault!("archive-too-many", name, most = MOST_ENTRIES));
        }
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(|error| damaged(&name, &error))?;
            // macOS writes UTF-8 names without marking them so.
            let spelt = std::str::from_utf8(file.name_raw())
                .map(String::from)
                .or_else(|_| file.name().map(String::from));
            let spelt = spelt.map_err(|error| damaged(&name, &error))?;
            let parts = parts_of(&spelt);
            let kind = if file.is_symlink() {
                Kind::Link
            } else if spelt.ends_with(['/', '\\']) {
                Kind::Folder
            } else {
                Kind::File
            };
            entries.extend((!parts.is_empty()).then_some(Entry { index, parts, kind, size: file.size() }));
        }
        Ok(Self { zip, name, limit, unpacked: 0, entries })
    }

    /// At most `most` bytes of an entry.
    pub fn read(&mut self, entry: &Entry, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.copy(entry, most, &mut bytes)?;
        Ok(bytes)
    }

    /// Writes the files that are `wanted` below `folder`, whose path has no links in it.
    pub fn unpack(&mut self, folder: &Path, wanted: impl Fn(&Entry) -> bool) -> Result<()> {
        let files: Vec<_> =
            self.entries.iter().filter(|entry| entry.kind == Kind::File && wanted(entry)).cloned().collect();
        if files.iter().fold(0u64, |sum, entry| sum.saturating_add(entry.size)) > self.limit.0 {
            return Err(self.too_large());
        }
        for entry in files {
            let path = folder.join(entry.parts.join("/"));
            files::create_dir_all(path.parent().unwrap_or(folder))?;
            self.copy(&entry, u64::MAX, &mut files::create(path)?)?;
        }
        // Packages link equal tests. No link is ever made, so none can lead out of the folder.
        let links: Vec<_> =
            self.entries.iter().filter(|entry| entry.kind == Kind::Link && wanted(entry)).cloned().collect();
        let mut pending = links
            .iter()
            .map(|link| Ok((folder.join(link.parts.join("/")), self.read(link, 4096)?)))
            .collect::<Result<Vec<_>>>()?;
        while let Some((stuck, _)) = pending.first().cloned() {
            let before = pending.len();
            pending.retain(|(path, target)| {
                let beside = path.parent().unwrap_or(folder);
                let target = files::create_dir_all(beside)
                    .and_then(|()| beside.join(&*String::from_utf8_lossy(target)).canonicalize());
                !target.is_ok_and(|target| {
                    target.starts_with(folder) && target.is_file() && std::fs::hard_link(target, path).is_ok()
                })
            });
            if pending.len() == before {
                let link = stuck.strip_prefix(folder).unwrap_or(&stuck);
                return Err(fault!("archive-broken-link", link, name = self.name));
            }
        }
        Ok(())
    }

    /// Counts what really comes out, since an entry's stated size may lie.
    fn copy(&mut self, entry: &Entry, most: u64, target: &mut impl io::Write) -> Result<()> {
        let room = self.limit.0.saturating_sub(self.unpacked);
        let file = self.zip.by_index(entry.index).map_err(|error| damaged(&self.name, &error))?;
        let copied =
            io::copy(&mut file.take(most.min(room + 1)), target).map_err(|error| match error.kind() {
                io::ErrorKind::StorageFull => error.into(),
                _ => damaged(&self.name, &error),
            })?;
        self.unpacked += copied;
        if self.unpacked > self.limit.0 { Err(self.too_large()) } else { Ok(()) }
    }

    fn too_large(&self) -> Fault {
        fault!("archive-too-large", name = self.name, limit = self.limit)
    }
}

/// The parts of an entry's path, as [`Entry::parts`] has them.
pub fn parts_of(spelt: &str) -> Vec<String> {
    let spelt = spelt.replace('\\', "/").replace('\0', "");
    let normal =
        |part| if let Component::Normal(part) = part { part.to_str().map(String::from) } else { None };
    Path::new(&spelt).components().filter_map(normal).collect()
}

pub fn damaged(name: &str, error: &dyn std::fmt::Display) -> Fault {
    fault!("archive-damaged", name, cause = error.to_string())
}
