//! Names of files and folders, which people spell in any letter case.

use std::path::{Path, PathBuf};

/// The last part of a path, as text.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn is_called(path: &Path, name: &str) -> bool {
    name_of(path).to_lowercase() == name.to_lowercase()
}

pub fn has_extension(path: impl AsRef<Path>, wanted: &[impl AsRef<str>]) -> bool {
    let extension = path.as_ref().extension();
    extension.is_some_and(|own| wanted.iter().any(|wanted| own.eq_ignore_ascii_case(wanted.as_ref())))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// What is not hidden in a folder; nothing if there is no such folder.
pub fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| !is_hidden(path))
}

pub fn sorted_children(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = children(folder).collect();
    entries.sort();
    entries
}

pub fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    children(folder).filter(|path| is_called(path, name)).min()
}

/// A path as messages show it: relative to the current folder where it lies inside.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(&here).unwrap_or(path) {
        inside if inside.as_os_str().is_empty() => ".".into(),
        inside => inside.display().to_string(),
    }
}

/// The way from the folder `from` to `to`. Both are canonical.
pub fn relative(from: &Path, to: &Path) -> PathBuf {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| std::path::Component::ParentDir);
    up.chain(to.components().skip(shared)).collect()
}

/// Whether `path` starts with `folder` and never climbs out of it, going by its spelling alone.
pub fn stays_within(path: &Path, folder: &Path) -> bool {
    let step = |depth: usize, part| match part {
        std::path::Component::ParentDir => depth.checked_sub(1),
        _ => Some(depth + 1),
    };
    path.strip_prefix(folder).is_ok_and(|rest| rest.components().try_fold(0, step).is_some())
}

/// `name` in `folder` or, if that is taken, `name-2` and so on.
pub fn unused(folder: &Path, name: &str) -> PathBuf {
    let names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    names
        .map(|name| folder.join(name))
        .find(|path| path.symlink_metadata().is_err())
        .expect("the names never end")
}

/// A name in Unicode's composed form. macOS saves accents as separate characters, and Windows does not.
pub fn composed(name: &str) -> String {
    if name.is_ascii() {
        name.into()
    } else {
        unicode_normalization::UnicodeNormalization::nfc(name).collect()
    }
}

/// Whether two names differ only in letter case or Unicode form.
pub fn is_same_name(a: &str, b: &str) -> bool {
    a == b || composed(a).to_lowercase() == composed(b).to_lowercase()
}
