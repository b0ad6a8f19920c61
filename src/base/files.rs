//! The functions of `std::fs`, with errors that name the file in the user's language.

use std::fs::{self, File, Metadata};
use std::io::{self, Result};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::fault::fault;

pub fn unreadable(path: &Path, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), fault!("cannot-read", path, cause))
}

pub fn unwritable(path: &Path, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), fault!("cannot-write", path, cause))
}

fn reading<T>(path: impl AsRef<Path>, read: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    read(path.as_ref()).map_err(|cause| unreadable(path.as_ref(), cause))
}

fn writing<T>(path: impl AsRef<Path>, write: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    write(path.as_ref()).map_err(|cause| unwritable(path.as_ref(), cause))
}

pub fn open(path: impl AsRef<Path>) -> Result<File> {
    reading(path, |path| File::open(path))
}

pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    reading(path, |path| fs::read(path))
}

pub fn metadata(path: impl AsRef<Path>) -> Result<Metadata> {
    reading(path, |path| path.metadata())
}

pub fn canonicalize(path: impl AsRef<Path>) -> Result<PathBuf> {
    reading(path, |path| path.canonicalize())
}

/// The paths of all that a folder holds.
pub fn list(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    reading(folder, |folder| folder.read_dir()?.map(|entry| Ok(entry?.path())).collect())
}

pub fn create(path: impl AsRef<Path>) -> Result<File> {
    writing(path, |path| File::create(path))
}

pub fn create_new(path: impl AsRef<Path>) -> Result<File> {
    writing(path, |path| File::create_new(path))
}

/// Opens a file for adding to its end, and makes it if there is none.
pub fn append(path: impl AsRef<Path>) -> Result<File> {
    writing(path, |path| File::options().create(true).append(true).open(path))
}

pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    writing(path, |path| fs::write(path, contents))
}

pub fn create_dir_all(path: impl AsRef<Path>) -> Result<()> {
    writing(path, |path| fs::create_dir_all(path))
}

pub fn remove_file(path: impl AsRef<Path>) -> Result<()> {
    writing(path, |path| fs::remove_file(path))
}

pub fn remove_dir_all(path: impl AsRef<Path>) -> Result<()> {
    writing(path, |path| fs::remove_dir_all(path))
}

pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
    writing(to, |to| fs::rename(from, to))
}

/// The size and the date of this program's own file, which tell one build from another.
pub fn own_executable() -> Result<(u64, Option<SystemTime>)> {
    metadata("/proc/self/exe").map(|file| (file.len(), file.modified().ok()))
}
