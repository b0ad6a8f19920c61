//! Lists what a class handed in, looking inside archives and passing over litter.

use std::io::{BufReader, Cursor, Read, Seek};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::names::{self, Owner, stem};
use super::wanted::Wanted;
use crate::base::archive::{Archive, Kind, is_archive};
use crate::base::fault::{Fault, Result};
use crate::base::files;
use crate::base::message::{Message, msg};
use crate::base::paths::composed;
use crate::base::units::Bytes;
use crate::grading::SubmittedFile;

/// How deep in a student's folder sources are looked for.
const DEEPEST: usize = 12;
const DEEPEST_ARCHIVE: usize = 3;
/// What the sources and inner archives of the whole class's archive may unpack to, and of one student's.
const CLASS_BUDGET: Bytes = Bytes::mib(2048);
const STUDENT_BUDGET: Bytes = Bytes::mib(64);
/// Folders that tools fill.
const BUILT: [&str; 9] =
    ["bin", "obj", "target", "debug", "release", "cmakefiles", "node_modules", "__pycache__", "venv"];

/// One thing below the class's folder.
pub struct Item {
    /// Its path from there, in composed Unicode. An archive stands in it as a folder, under its whole name.
    pub parts: Vec<String>,
    /// The first of those as it is spelt, which tells apart two names that only look the same.
    pub top: PathBuf,
    pub what: What,
}

pub enum What {
    Folder,
    Source(SubmittedFile, Arrival),
    /// Neither a source nor litter that is passed over in silence.
    Other(PathBuf),
    Refused(Message),
    Unreadable {
        fault: Fault,
        is_damaged: bool,
    },
}

/// When a file came into its folder, and then when it was written. A copy may keep the second, but never the first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Arrival([i64; 4]);

impl Arrival {
    pub fn of(path: &Path) -> Self {
        path.metadata()
            .map(|file| Self([file.ctime(), file.ctime_nsec(), file.mtime(), file.mtime_nsec()]))
            .unwrap_or_default()
    }
}

impl Wanted<'_> {
    /// `depth` is 1 for a student's own folder, which may be called anything.
    fn is_litter(&self, name: &str, is_folder: bool, depth: usize) -> bool {
        let built =
            || BUILT.iter().any(|built| name.eq_ignore_ascii_case(built)) || name.starts_with("cmake-build-");
        name.starts_with('.')
            || name == "__MACOSX"
            || is_folder && depth > 1 && built() && self.problem_called(name).is_none()
    }

    /// Everything at and below one entry of the class's folder. Only that entry may be a link.
    pub(super) fn items_at(&self, top: &Path) -> Vec<Item> {
        let (base, mut items) = (top.parent().unwrap_or(top), Vec::new());
        let item = |path: &Path, what| {
            let parts =
                path.strip_prefix(base).unwrap_or(path).iter().map(|part| composed(&part.to_string_lossy()));
            Item { parts: parts.collect(), top: top.into(), what }
        };
        let walk = WalkDir::new(top).max_depth(DEEPEST).into_iter();
        let wanted = |entry: &walkdir::DirEntry| {
            !self.is_litter(
                &entry.file_name().to_string_lossy(),
                entry.file_type().is_dir(),
                entry.depth() + 1,
            )
        };
        for entry in walk.filter_entry(wanted) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    items.push(item(top, unopened(error.into())));
                    continue;
                }
            };
            let path = entry.path();
            let what = if entry.file_type().is_dir() || entry.depth() == 0 && path.is_dir() {
                if entry.depth() > 0 {
                    continue;
                }
                What::Folder
            } else if !self.is_work(path) && !is_archive(path) {
                What::Other(path.into())
            } else if !entry.file_type().is_file() {
                // A link could lead to a reference solution or to another student's work.
                refused(path)
            } else if is_archive(path) {
                match files::open(path)
                    .map(|file| self.items_in(BufReader::new(file), path, STUDENT_BUDGET, 1))
                {
                    Ok(Ok(inner)) => {
                        let archive = item(path, What::Folder);
                        items.extend(inner.into_iter().map(|inner| inner.below(&archive)));
                        What::Folder
                    }
                    Ok(Err(fault)) => damaged(fault),
                    Err(error) => unopened(error.into()),
                }
            } else {
                SubmittedFile::read(path).map_or_else(unopened, |file| What::Source(file, Arrival::of(path)))
            };
            items.push(item(path, what));
        }
        items
    }

    /// Everything in the whole class's archive, from the level at which the students are.
    pub(super) fn items_in_archive(&self, path: &Path) -> Result<Vec<Item>> {
        let mut items = self.items_in(BufReader::new(files::open(path)?), path, CLASS_BUDGET, 0)?;
        let contestants =
            |item: &Item| item.parts.iter().position(|part| part.eq_ignore_ascii_case("contestants"));
        let levels = match items.iter().filter_map(contestants).min() {
            Some(level) => {
                items.retain(|item| contestants(item) == Some(level));
                level + 1
            }
            None => (0..DEEPEST).take_while(|&level| self.only_wraps(&items, level)).count(),
        };
        items.retain(|item| item.parts.len() > levels);
        for item in &mut items {
            item.parts.drain(..levels);
            item.top = item.top.iter().take(levels + 1).collect();
        }
        Ok(items)
    }

    /// Whether all lies in one folder at this level, and that is not the only student's.
    fn only_wraps(&self, items: &[Item], level: usize) -> bool {
        let deeper = || {
            items.iter().filter(|item| {
                item.parts.len() > level + 1
                    || item.parts.len() > level && !matches!(item.what, What::Other(_))
            })
        };
        let is_work = |name: &String| {
            self.problem_called(stem(name)).is_some() || stem(name).eq_ignore_ascii_case("main")
        };
        let Some(first) = deeper().find(|item| item.parts.len() > level + 1) else { return false };
        !first.parts[level].contains("_assignsubmission_")
            && deeper().all(|item| {
                item.parts[level] == first.parts[level] && !item.parts.get(level + 1).is_some_and(is_work)
            })
    }

    /// Here an item's `top` is its whole path in the archive.
    fn items_in(
        &self,
        reader: impl Read + Seek,
        path: &Path,
        budget: Bytes,
        depth: usize,
    ) -> Result<Vec<Item>> {
        let (mut archive, mut items) = (Archive::open(reader, path, budget)?, Vec::new());
        for entry in archive.entries.clone() {
            let is_litter = |(level, part): (usize, &String)| {
                // A class's archive may wrap its students' folders in one more.
                self.is_litter(
                    part,
                    level + 1 < entry.parts.len(),
                    if depth == 0 { level } else { level + 2 },
                )
            };
            if entry.parts.len() > DEEPEST || entry.parts.iter().enumerate().any(is_litter) {
                continue;
            }
            let top: PathBuf = entry.parts.iter().collect();
            let place = path.join(&top);
            let mut item = Item {
                parts: entry.parts.iter().map(|part| composed(part)).collect(),
                top,
                what: What::Folder,
            };
            item.what = match entry.kind {
                Kind::Folder => What::Folder,
                _ if !self.is_work(&place) && !is_archive(&place) => What::Other(place),
                Kind::Link => refused(&place),
                Kind::File if !is_archive(&place) => What::Source(
                    SubmittedFile::new(
                        place.clone(),
                        archive.read(&entry, SubmittedFile::most_bytes(&place))?,
                    ),
                    Arrival::default(),
                ),
                Kind::File if depth == DEEPEST_ARCHIVE => {
                    What::Refused(msg!("too-many-archives", path = place))
                }
                Kind::File => {
                    let inner = Cursor::new(archive.read(&entry, u64::MAX)?);
                    // Inner archives share what is left of the budget, so nesting does not multiply it.
                    let before = items.len();
                    let found = self
                        .items_in(inner, &place, STUDENT_BUDGET, depth + 1)
                        .map(|inner| items.extend(inner.into_iter().map(|inner| inner.below(&item))));
                    archive.spend(items[before..].iter().map(Item::size).sum())?;
                    found.map_or_else(damaged, |()| What::Folder)
                }
            };
            items.push(item);
        }
        Ok(items)
    }
}

impl Item {
    pub fn owner(&self) -> Owner<'_> {
        // The first part of its path is a file if that is the item itself, or an archive that it lies in.
        let is_file = self.parts.len() == 1 && !matches!(self.what, What::Folder | What::Unreadable { .. });
        names::owner(&self.parts[0], is_file || is_archive(&self.parts[0]))
    }

    /// What the student called it, before a course system added to the name.
    pub fn own_name(&self) -> String {
        match self.owner().file {
            Some(file) if self.parts.len() == 1 => file,
            _ => self.parts[self.parts.len() - 1].clone(),
        }
    }

    fn below(self, archive: &Self) -> Self {
        Self {
            parts: [archive.parts.clone(), self.parts].concat(),
            top: archive.top.clone(),
            what: self.what,
        }
    }

    /// About how much memory it takes.
    fn size(&self) -> u64 {
        500 + if let What::Source(file, _) = &self.what { file.bytes.len() as u64 } else { 0 }
    }
}

fn refused(path: &Path) -> What {
    What::Refused(msg!("link-not-graded", path))
}

fn unopened(fault: Fault) -> What {
    What::Unreadable { fault, is_damaged: false }
}

fn damaged(fault: Fault) -> What {
    What::Unreadable { fault, is_damaged: true }
}
