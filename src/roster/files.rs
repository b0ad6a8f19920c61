//! Lists what a class handed in, looking inside archives and passing over litter.

use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use std::time::SystemTime;

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::{Handed, Search};
use crate::base::archive::{Archive, Kind, is_archive};
use crate::base::fault::{Fault, Result};
use crate::base::paths::shown;

use crate::base::units::Bytes;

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
    Source(Handed, Option<SystemTime>),
    /// Neither a source nor litter that is passed over in silence.
    Other(PathBuf),
    Refused(String),
    Unreadable(Fault),
}

pub fn composed(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

impl Search<'_> {
    /// `depth` is 1 for a student's own folder, which may be called anything.
    fn is_litter(&self, name: &str, is_folder: bool, depth: usize) -> bool {
        let built =
            || BUILT.iter().any(|built| name.eq_ignore_ascii_case(built)) || name.starts_with("cmake-build-");
        name.starts_with('.')
            || name == "__MACOSX"
            || is_folder && depth > 1 && built() && self.problem_called(name).is_none()
    }

    fn is_work(&self, path: &Path) -> bool {
        self.languages.knows(path) || self.outputs_folder(path).is_some()
    }

    /// The output-only problem that a file is an output for, and the folder or archive named after that problem.
    pub(super) fn outputs_folder<'p>(&self, path: &'p Path) -> Option<(usize, &'p Path)> {
        let named = |folder: &'p Path| {
            Some((
                self.problem_called(&composed(&folder.file_stem()?.to_string_lossy()))
                    .filter(|problem| self.output_only.contains(problem))?,
                folder,
            ))
        };
        (!self.output_only.is_empty() && super::is_output(path))
            .then(|| path.ancestors().skip(1).find_map(named))?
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
                    items.push(item(top, What::Unreadable(error.into())));
                    continue;
                }
            };
            let (path, is_top) = (entry.path(), entry.depth() == 0);
            let what = match () {
                () if entry.file_type().is_dir() || is_top && path.is_dir() => {
                    is_top.then_some(Ok(What::Folder))
                }
                () if !self.is_work(path) && !is_archive(path) => Some(Ok(What::Other(path.into()))),
                // A link could lead to a reference solution or to another student's work.
                () if !entry.file_type().is_file() => Some(Ok(refused(path))),
                () if is_archive(path) => {
                    let opened = crate::base::files::open(path).map_err(Fault::from);
                    let inner =
                        opened.and_then(|file| self.items_in(BufReader::new(file), path, STUDENT_BUDGET, 1));
                    Some(
                        inner
                            .map(|inner| {
                                items.extend(
                                    inner.into_iter().map(|inner| inner.below(&item(path, What::Folder))),
                                )
                            })
                            .map(|()| What::Folder),
                    )
                }
                () => Some(read(path)),
            };
            items.extend(what.map(|what| item(path, what.unwrap_or_else(What::Unreadable))));
        }
        items
    }

    /// Everything in the whole class's archive, from the level at which the students are.
    pub(super) fn items_in_archive(&self, path: &Path) -> Result<Vec<Item>> {
        let mut items =
            self.items_in(BufReader::new(crate::base::files::open(path)?), path, CLASS_BUDGET, 0)?;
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
            self.problem_called(super::stem(name)).is_some() || super::stem(name).eq_ignore_ascii_case("main")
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
                    Handed::new(place.clone(), archive.read(&entry, super::most_bytes(&place))?),
                    None,
                ),
                Kind::File if depth == DEEPEST_ARCHIVE => {
                    What::Refused(format!("{} lies in too many archives, and is not read", shown(&place)))
                }
                Kind::File => {
                    let inner = Cursor::new(archive.read(&entry, u64::MAX)?);
                    // Inner archives share what is left of the budget, so nesting does not multiply it.
                    let before = items.len();
                    let found = self
                        .items_in(inner, &place, STUDENT_BUDGET, depth + 1)
                        .map(|inner| items.extend(inner.into_iter().map(|inner| inner.below(&item))));
                    archive.spend(items[before..].iter().map(Item::size).sum())?;
                    found.map_or_else(What::Unreadable, |()| What::Folder)
                }
            };
            items.push(item);
        }
        Ok(items)
    }
}

impl Item {
    fn below(self, archive: &Self) -> Self {
        Self {
            parts: [archive.parts.clone(), self.parts].concat(),
            top: archive.top.clone(),
            what: self.what,
        }
    }

    /// About how much memory it takes.
    fn size(&self) -> u64 {
        500 + if let What::Source(handed, _) = &self.what { handed.bytes.len() as u64 } else { 0 }
    }
}

fn refused(path: &Path) -> What {
    What::Refused(format!("{} is a link or a special file, and is not graded", shown(path)))
}

fn read(path: &Path) -> Result<What> {
    Ok(What::Source(Handed::read(path)?, crate::base::files::metadata(path)?.modified().ok()))
}
