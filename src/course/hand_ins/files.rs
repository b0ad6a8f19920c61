//! Lists what a class handed in, looking inside archives and passing over litter.

use std::io::{BufReader, Cursor, Read, Seek};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::archives::{Allowance, Member, Walk};
use super::found::Unread;
use super::litter::{has_hidden_part, is_by_product};
use super::names::{self, Owner, RECEIVED, is_archive, stem};
use super::wanted::Wanted;
use crate::base::archive::Kind;
use crate::base::fault::{Fault, Result, fault};
use crate::base::files;
use crate::base::message::{Message, msg};
use crate::base::paths::{composed, is_called};
use crate::base::units::Bytes;
use crate::grading::SubmittedFile;

/// How deep in a student's folder sources are looked for.
const DEEPEST: usize = 12;
const DEEPEST_ARCHIVE: usize = 3;
/// What the sources and inner archives of the whole class's archive may unpack to, and of one student's.
const CLASS_BUDGET: Bytes = Bytes::mib(2048);
const STUDENT_BUDGET: Bytes = Bytes::mib(64);
/// So many times as much may be unpacked and passed over.
const PASSED_OVER: u64 = 8;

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
            // A student who is called `logs` shares that folder with the drop folder's own files.
            let is_of_logs = entry.depth() == 1
                && is_called(top, "logs")
                && (entry.file_name() == RECEIVED || is_by_product(entry.path()));
            !is_of_logs
                && !self.is_litter(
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
                match entry.depth() {
                    0 => What::Folder,
                    DEEPEST => too_deep(path),
                    _ => continue,
                }
            } else if !self.is_work(path) && !is_archive(path) {
                What::Other(path.into())
            } else if !entry.file_type().is_file() {
                // A link could lead to a reference solution or to another student's work.
                refused(path)
            } else if is_archive(path) {
                match files::open(path)
                    .map(|file| self.items_in(BufReader::new(file), path, 1, &allowance(STUDENT_BUDGET)))
                {
                    Ok(Ok(inner)) => {
                        let archive = item(path, What::Folder);
                        items.extend(inner.into_iter().map(|inner| inner.below(&archive)));
                        What::Folder
                    }
                    Ok(Err(why)) => unread(why),
                    Err(error) => unopened(error.into()),
                }
            } else {
                SubmittedFile::read(path).map_or_else(unopened, |file| What::Source(file, Arrival::of(path)))
            };
            items.push(item(path, what));
        }
        items
    }

    /// Everything in the whole class's archive from the level at which the students are, and what lies beside them.
    pub(super) fn items_in_archive(&self, path: &Path) -> Result<(Vec<Item>, Vec<Item>)> {
        let items = self.items_in(BufReader::new(files::open(path)?), path, 0, &allowance(CLASS_BUDGET));
        let items = items.map_err(|unread| unread.fault)?;
        let contestants =
            |item: &Item| item.parts.iter().position(|part| part.eq_ignore_ascii_case("contestants"));
        let level = items.iter().filter_map(contestants).min();
        let levels = match level {
            Some(level) => level + 1,
            None => (0..DEEPEST).take_while(|&level| self.only_wraps(&items, level)).count(),
        };
        let (mut items, mut beside): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| {
            contestants(item) == level && item.parts.len() > levels && !has_hidden_part(&item.parts[..levels])
        });
        for item in &mut items {
            item.parts.drain(..levels);
            item.top = item.top.iter().take(levels + 1).collect();
        }
        for item in &mut beside {
            item.top = path.join(item.top.iter().take(levels).collect::<PathBuf>());
        }
        Ok((items, beside))
    }

    /// Whether all lies in one folder at this level, and that is not the only student's.
    fn only_wraps(&self, items: &[Item], level: usize) -> bool {
        let deeper = || {
            items.iter().filter(|item| !has_hidden_part(&item.parts)).filter(|item| {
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
        depth: usize,
        unpacked: &Allowance,
    ) -> Result<Vec<Item>, Unread> {
        let budget = if depth == 0 { CLASS_BUDGET } else { STUDENT_BUDGET };
        let (mut items, mut kept) = (Vec::new(), 0);
        let mut keep = |bytes: u64| {
            kept += bytes;
            if kept > budget.0 {
                Err(fault!("archive-too-large", name = path, limit = budget))
            } else {
                Ok(())
            }
        };
        let mut visit = |Member { parts, kind, read }: Member| {
            let is_litter = |(level, part): (usize, &String)| {
                // A class's archive may wrap its students' folders in one more.
                self.is_litter(part, level + 1 < parts.len(), if depth == 0 { level } else { level + 2 })
            };
            if parts.iter().enumerate().any(is_litter) {
                return Ok(());
            }
            let mut read = |most: u64| {
                read(most.min(budget.0 + 1)).and_then(|bytes| keep(bytes.len() as u64).map(|()| bytes))
            };
            let top: PathBuf = parts.iter().collect();
            let (place, before) = (path.join(&top), items.len());
            let mut item =
                Item { parts: parts.iter().map(|part| composed(part)).collect(), top, what: What::Folder };
            item.what = match kind {
                Kind::Folder => What::Folder,
                _ if !self.is_work(&place) && !is_archive(&place) => What::Other(place),
                _ if parts.len() > DEEPEST => too_deep(&place),
                Kind::Link => refused(&place),
                Kind::File if !is_archive(&place) => {
                    let bytes = read(SubmittedFile::most_bytes(&place))?;
                    What::Source(SubmittedFile::new(place, bytes), Arrival::default())
                }
                Kind::File if depth == DEEPEST_ARCHIVE => {
                    unread(fault!("too-many-archives", path = place).into())
                }
                Kind::File => {
                    // A student's inner archives share the outer one's limits, so nesting does not multiply them.
                    let own = allowance(STUDENT_BUDGET);
                    let shared = if depth == 0 { &own } else { unpacked };
                    let found = self
                        .items_in(Cursor::new(read(u64::MAX)?), &place, depth + 1, shared)
                        .map(|inner| items.extend(inner.into_iter().map(|inner| inner.below(&item))));
                    keep(items[before..].iter().map(Item::size).sum())?;
                    found.map_or_else(unread, |()| What::Folder)
                }
            };
            items.push(item);
            Ok(())
        };
        Walk { path, allowance: unpacked, sandbox: &self.sandbox }.through(reader, &mut visit)?;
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

fn too_deep(path: &Path) -> What {
    What::Refused(msg!("too-deep", path))
}

fn unread(Unread { fault, is_damaged }: Unread) -> What {
    What::Unreadable { fault, is_damaged }
}

fn allowance(budget: Bytes) -> Allowance {
    Allowance::new(Bytes(budget.0 * PASSED_OVER))
}
