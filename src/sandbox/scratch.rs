//! The one folder that a program can write, as the supervisor fills, measures and empties it.

use std::ffi::{CStr, CString};
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Component, Path};

use rustix::fs::{AtFlags, Dir, FileType, Mode, OFlags, Stat};
use rustix::io::Errno;
use wildmatch::WildMatch;

use super::request::{normalized_name, same_name};
use crate::base::blob::Blob;
use crate::base::fault::fault;

pub struct Scratch(pub OwnedFd);

/// What the folder holds.
#[derive(Default)]
pub struct Usage {
    pub entries: u64,
    pub bytes: u64,
}

impl Scratch {
    pub fn place(&self, name: &str, contents: &Blob) -> io::Result<()> {
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(fault!("sandbox-name-outside", name).into());
        }
        for (slash, _) in name.match_indices('/') {
            match rustix::fs::mkdirat(&self.0, &name[..slash], Mode::RWXU) {
                Ok(()) | Err(Errno::EXIST) => {}
                Err(error) => return Err(error.into()),
            }
        }
        if name.ends_with('/') {
            return Ok(());
        }
        let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
        contents.copy_to(&rustix::fs::openat(&self.0, name, flags, Mode::RUSR | Mode::WUSR)?.into())
    }

    /// Makes `spelling` another name of the file that Windows would take it for, if there is one.
    pub fn alias(&self, spelling: &str) -> io::Result<()> {
        if rustix::fs::statat(&self.0, spelling, AtFlags::SYMLINK_NOFOLLOW).is_err() {
            walk(self.0.as_fd(), "", &mut |entry| {
                if same_name(&entry.path, spelling) {
                    // A folder cannot be linked, and then the program's own call fails as it should.
                    let _ = rustix::fs::linkat(entry.folder, entry.name, &self.0, spelling, AtFlags::empty());
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    pub fn free_space(&self) -> io::Result<u64> {
        let disk = rustix::fs::fstatvfs(&self.0)?;
        Ok(disk.f_bavail.saturating_mul(disk.f_frsize))
    }

    pub fn usage(&self) -> io::Result<Usage> {
        let (mut usage, mut seen) = (Usage::default(), std::collections::HashSet::new());
        walk(self.0.as_fd(), "", &mut |entry| {
            usage.entries += 1;
            usage.bytes += if seen.insert(entry.stat.st_ino) { entry.stat.st_size as u64 } else { 0 };
            Ok(())
        })?;
        Ok(usage)
    }

    /// Removes everything, and returns what matches `patterns`, still open, in order of name.
    pub fn empty(&self, patterns: &[String]) -> io::Result<Vec<(String, Option<File>)>> {
        let patterns: Vec<_> =
            patterns.iter().map(|pattern| WildMatch::new_case_insensitive(pattern)).collect();
        let mut collected = Vec::new();
        walk(self.0.as_fd(), "", &mut |entry| {
            let kind = FileType::from_raw_mode(entry.stat.st_mode);
            if patterns.iter().any(|pattern| pattern.matches(&normalized_name(&entry.path))) {
                let file = kind.is_file().then(|| entry.open(OFlags::empty())).transpose()?;
                collected.push((entry.path.clone(), file.map(File::from)));
            }
            let flags = if kind.is_dir() { AtFlags::REMOVEDIR } else { AtFlags::empty() };
            rustix::fs::unlinkat(entry.folder, entry.name, flags)
        })?;
        collected.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(collected)
    }
}

struct Entry<'a> {
    folder: BorrowedFd<'a>,
    name: &'a CStr,
    path: String,
    stat: Stat,
}

impl Entry<'_> {
    fn open(&self, flags: OFlags) -> rustix::io::Result<OwnedFd> {
        // The program chose the mode, and cannot make links for this to follow.
        rustix::fs::chmodat(self.folder, self.name, Mode::RWXU, AtFlags::empty())?;
        rustix::fs::openat(self.folder, self.name, flags | OFlags::NOFOLLOW | OFlags::CLOEXEC, Mode::empty())
    }
}

/// Visits a folder's contents before the folder. It goes by descriptors, because a program can nest folders
/// past the longest path, and it passes over whatever a running program changes meanwhile.
fn walk(
    folder: BorrowedFd,
    prefix: &str,
    visit: &mut dyn FnMut(&Entry) -> rustix::io::Result<()>,
) -> rustix::io::Result<()> {
    for name in names(folder)? {
        let visited = rustix::fs::statat(folder, &name, AtFlags::SYMLINK_NOFOLLOW).and_then(|stat| {
            let entry =
                Entry { folder, name: &name, path: format!("{prefix}{}", name.to_string_lossy()), stat };
            if FileType::from_raw_mode(stat.st_mode).is_dir() {
                walk(entry.open(OFlags::DIRECTORY)?.as_fd(), &format!("{}/", entry.path), visit)?;
            }
            visit(&entry)
        });
        if !matches!(visited, Err(Errno::NOENT | Errno::NOTDIR)) {
            visited?;
        }
    }
    Ok(())
}

fn names(folder: BorrowedFd) -> rustix::io::Result<Vec<CString>> {
    let names = Dir::read_from(folder)?.map(|entry| Ok(entry?.file_name().to_owned()));
    names.filter(|name| !matches!(name, Ok(name) if [c".", c".."].contains(&name.as_c_str()))).collect()
}
