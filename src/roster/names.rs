//! Whose work an entry of the class's folder is, going by the names that people and course systems give.

use crate::base::archive::is_archive;

/// Where the files of a drop folder go once they have their log.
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

/// Themis's `anything[student][TASK].cpp`
pub fn dropped(entry: &str) -> Option<Owner<'_>> {
    let (rest, extension) = entry.rsplit_once("].")?;
    let (rest, task) = rest.rsplit_once("][")?;
    let (_, name) = rest.rsplit_once('[').filter(|(_, name)| !name.is_empty())?;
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
