//! Whose work an entry of the class's folder is, going by the names that people and course systems give.

use std::path::{Path, PathBuf};

use crate::base::paths::{child, composed, name_of};
use crate::course::ledger::Identity;

/// Where the files of a drop folder go once they have been taken.
pub const RECEIVED: &str = "Received";

/// Some of these cannot be read, which must not look as if nothing had been handed in.
const ARCHIVES: &str =
    "zip contest kpp 7z rar tar tgz tbz tbz2 txz tzst gz bz2 xz zst zipx lz lzma lz4 cab arj lzh ace 001";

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

/// An archive's name less its extensions; `None` for any other file.
pub fn archive_stem(name: &str) -> Option<&str> {
    fn strip(name: &str) -> Option<&str> {
        let (stem, extension) = name.rsplit_once('.')?;
        ARCHIVES.split(' ').any(|known| extension.eq_ignore_ascii_case(known)).then_some(stem)
    }
    strip(name).map(|stem| strip(stem).unwrap_or(stem).trim())
}

pub fn is_archive(path: impl AsRef<Path>) -> bool {
    archive_stem(&name_of(path.as_ref())).is_some()
}

pub fn owner(entry: &str, is_file: bool) -> Owner<'_> {
    let plain = || {
        let origin = if is_file && !is_archive(entry) { Origin::Loose } else { Origin::Own };
        let name = if is_file { archive_stem(entry).unwrap_or(stem(entry)) } else { entry };
        Owner { name, id: None, file: None, upload: 0, origin }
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

/// `lastfirst_LATE_12_345_sum-1.cpp`, or `LATE_anon_Xy3aB_345_sum.cpp` where students are anonymous.
fn canvas(entry: &str) -> Option<Owner<'_>> {
    let words: Vec<_> = entry.split('_').collect();
    let start = |word: usize| words[..word].iter().map(|word| word.len() + 1).sum::<usize>();
    let is_late = |word: &str| matches!(word, "LATE" | "late");
    // Text that was typed in, and a link, have no number of their own.
    let upload_at = |at: usize| match &words[at.min(words.len())..] {
        ["text.html" | "link.html"] => Some((0, &entry[start(at)..])),
        [number, _, ..] if is_number(number) => Some((number.parse().ok()?, &entry[start(at + 1)..])),
        _ => None,
    };
    let first = usize::from(is_late(words[0]));
    let (name, id, (upload, file)) = if let ["anon", code, ..] = words[first..]
        && code.len() == 5
    {
        let id = &entry[start(first)..start(first + 2) - 1];
        (id, id, upload_at(first + 2)?)
    } else {
        let mut at = (1..words.len()).find(|&at| is_number(words[at]) && upload_at(at + 1).is_some())?;
        // A name may end in a small number, as `team_1` does. A file's own number is no shorter than its student's.
        if let [small, id, upload, _, ..] = words[at..]
            && is_number(upload)
            && small.len() <= 2
            && (small.len()..=upload.len()).contains(&id.len())
        {
            at += 1;
        }
        let name_words = if at > 1 && is_late(words[at - 1]) { at - 1 } else { at };
        let (name, upload) = (&entry[..start(name_words) - 1], upload_at(at + 1)?);
        // Canvas writes names in lower case, and `Le_An_12_03_2008.zip` is a name with a date.
        if name_words > 1
            && (name.contains(char::is_uppercase) || is_number(stem(upload.1)) && is_archive(entry))
        {
            return None;
        }
        (name, words[at], upload)
    };
    Some(Owner { name, id: Some(id), file: Some(file.into()), upload, origin: Origin::Course })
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

/// A stem less the `-1` or ` (1)` that a second upload or download gets. From the eighth on, Canvas adds a UUID.
pub fn without_copy_number(stem: &str) -> Option<&str> {
    let is_uuid = |suffix: &str| {
        suffix.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12])
            && suffix.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
    };
    if let Some((original, suffix)) = stem.split_at_checked(stem.len().saturating_sub(37))
        && is_uuid(suffix)
    {
        return Some(original);
    }
    let (original, number) =
        stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).or(stem.rsplit_once('-'))?;
    is_number(number).then(|| original.trim_end())
}
