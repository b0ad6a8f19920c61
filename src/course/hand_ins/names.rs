//! Whose work an entry of the class's folder is, going by the names that people and course systems give.

use std::path::{Path, PathBuf};

use crate::base::archive::is_archive;
use crate::base::paths::{child, composed, name_of};
use crate::course::ledger::Identity;

/// Where the files of a drop folder go once they have been taken.
pub const RECEIVED: &str = "Received";

#[derive(Debug, PartialEq, Eq)]
pub struct Owner<'a> {
    pub name: &'a str,
    /// The course system's number for the student, which tells namesakes apart.
    pub id: Option<&'a str>,
    /// What the student called the file, if its name is part of the entry's.
    pub file: Option<String>,
    /// Greater for a later upload.
    pub upload: u64,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A folder or an archive of the student's own.
    Own,
    Course,
    Dropped,
    /// A source with nothing round it.
    Loose,
}

/// The name of a file in Themis's drop folder: `anything[student][TASK].cpp`.
pub struct Upload<'a> {
    pub student: &'a str,
    pub task: &'a str,
    pub extension: &'a str,
}

impl<'a> Upload<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        let (rest, extension) = name.rsplit_once("].")?;
        let (rest, task) = rest.rsplit_once("][")?;
        let (_, student) = rest.rsplit_once('[')?;
        (!student.is_empty()).then_some(Self { student, task, extension })
    }

    /// For a file in `Received`, the microsecond at which it was taken and, if that was kept, the name that it had.
    pub fn as_received(path: &Path) -> Option<(u64, Option<String>)> {
        if !path.parent()?.ends_with(RECEIVED) {
            return None;
        }
        let name = name_of(path);
        let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((name[..name.len() - rest.len()].parse().unwrap_or(0), rest.strip_prefix('-').map(String::from)))
    }
}

impl Owner<'_> {
    /// `entry` is the path of the entry that this owner was read from.
    pub fn identity(&self, entry: &Path) -> Identity {
        let spelt = entry.file_name().unwrap_or_default().as_encoded_bytes().escape_ascii();
        let entry = (self.origin == Origin::Own).then(|| spelt.to_string());
        Identity { name: self.name.into(), course_id: self.id.map(String::from), entry }
    }
}

/// Where a drop folder's logs go.
pub fn logs_folder(drop_folder: &Path) -> PathBuf {
    child(drop_folder, "Logs").unwrap_or(drop_folder.join("Logs"))
}

/// The identity of the student who is shown as `label`, from the path of one of their sources.
pub fn identity_in_path(path: &Path, label: &str) -> Option<Identity> {
    let is_meant = |name: &str| {
        label.strip_prefix(name).is_some_and(|suffix| suffix.is_empty() || suffix.starts_with(" ("))
    };
    let mut found: Vec<_> = path
        .ancestors()
        .filter_map(|entry| {
            let name = composed(&name_of(entry));
            let owner = owner(&name, entry == path || is_archive(&name));
            (!name.is_empty() && is_meant(owner.name)).then(|| owner.identity(entry))
        })
        .collect();
    found.sort_by_key(|identity| identity.course_id.is_some());
    found.pop()
}

pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim()
}

pub fn owner(entry: &str, is_file: bool) -> Owner<'_> {
    let plain = || {
        let origin = if is_file && !is_archive(entry) { Origin::Loose } else { Origin::Own };
        Owner { name: if is_file { stem(entry) } else { entry }, id: None, file: None, upload: 0, origin }
    };
    let by_file = || dropped(entry).or_else(|| canvas(entry));
    moodle(entry).or_else(|| is_file.then(by_file).flatten()).unwrap_or_else(plain)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_12_assignsubmission_file_`, with the file's name after it in a flat download.
fn moodle(entry: &str) -> Option<Owner<'_>> {
    let (student, rest) = entry.split_once("_assignsubmission_")?;
    let (name, id) = student.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file = rest.split_once('_').map(|(_, file)| file.to_owned()).filter(|file| !file.is_empty());
    Some(Owner { name, id: Some(id), file, upload: 0, origin: Origin::Course })
}

/// `lastfirst_LATE_12_345_sum-1.cpp`
fn canvas(entry: &str) -> Option<Owner<'_>> {
    let (name, rest) = entry.split_once('_')?;
    let rest = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_")).unwrap_or(rest);
    let (id, rest) = rest.split_once('_').filter(|(id, _)| is_number(id))?;
    let (upload, file) = rest.split_once('_')?;
    Some(Owner {
        name,
        id: Some(id),
        file: Some(file.into()),
        upload: upload.parse().ok()?,
        origin: Origin::Course,
    })
}

fn dropped(entry: &str) -> Option<Owner<'_>> {
    let Upload { student: name, task, extension } = Upload::parse(entry)?;
    Some(Owner {
        name,
        id: None,
        file: Some(format!("{task}.{extension}")),
        upload: 0,
        origin: Origin::Dropped,
    })
}

/// A stem less the `-1` or ` (1)` that a second upload or download gets.
pub fn without_copy_number(stem: &str) -> Option<&str> {
    let (original, number) =
        stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).or(stem.rsplit_once('-'))?;
    is_number(number).then(|| original.trim_end())
}
