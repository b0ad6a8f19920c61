//! A program's source files, read into the layout that its compiler sees.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::language::{Language, Languages};
use crate::base::blob::{Blob, Digest};
use crate::base::fault::{Result, fault};
use crate::base::message::msg;
use crate::base::paths::is_hidden;
use crate::base::units::Bytes;
use crate::base::{files, text};

/// The largest source file.
pub const MOST_BYTES: Bytes = Bytes::mib(8);
const MOST_FILES: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    pub path: PathBuf,
    /// An index into [`Languages`].
    pub language: usize,
    /// Names in the sandbox, the main file first.
    pub files: Vec<(String, Blob)>,
    /// Whether its other sources are compiled too, and not only included.
    pub linked: bool,
}

impl Source {
    /// A student's source is the one file, without any that it includes.
    pub fn of_student(path: &Path, saved: &[u8], languages: &Languages) -> Result<Self> {
        let index = languages.required_for(path)?;
        if saved.len() as u64 > MOST_BYTES.0 {
            return Err(fault!("source-too-large", limit = MOST_BYTES));
        }
        Ok(Self::single(path, text::cleaned(saved), index, &languages.0[index]))
    }

    /// A problem setter's source comes with the files that it includes by relative path.
    pub fn of_setter(path: &Path, languages: &Languages) -> Result<Self> {
        if path.is_dir() {
            return Self::of_folder(path, languages);
        }
        let (index, main) = (languages.required_for(path)?, read_source(path)?);
        let language = &languages.0[index];
        let included = included_files(path, &main, language)?;
        if included.is_empty() {
            return Ok(Self::single(path, main, index, language));
        }
        let real = files::canonicalize(path)?;
        let shared = |folder: &&Path| included.keys().all(|file| file.starts_with(folder));
        let root = real.ancestors().skip(1).find(shared).unwrap_or(Path::new("/")).to_owned();
        let files = [(real, main)].into_iter().chain(included).map(|(file, bytes)| {
            (file.strip_prefix(&root).unwrap_or(&file).to_string_lossy().into_owned(), Blob::new(bytes))
        });
        Ok(Self { path: path.into(), language: index, files: files.collect(), linked: false })
    }

    fn of_folder(folder: &Path, languages: &Languages) -> Result<Self> {
        let walk = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let entries = walk
            .filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()))
            .take(MOST_FILES)
            .collect::<Result<Vec<_>, _>>()?;
        let files: Vec<_> =
            entries.iter().filter(|entry| entry.file_type().is_file()).map(|entry| entry.path()).collect();
        let language = files
            .iter()
            .find_map(|file| languages.index_for(file))
            .ok_or_else(|| fault!("source-none-in-folder", folder))?;
        let read = |file: &&Path| {
            Ok((
                file.strip_prefix(folder).unwrap_or(file).to_string_lossy().into_owned(),
                Blob::new(read_source(file)?),
            ))
        };
        let source = Self {
            path: folder.into(),
            language,
            files: files.iter().map(read).collect::<Result<_>>()?,
            linked: true,
        };
        Ok(source.main_file_first(languages))
    }

    /// Adds the setter's files, which replace any of the same name. A lone file is then called `stem`.
    pub fn with(mut self, included: &[(String, Blob)], stem: &str, languages: &Languages) -> Self {
        if included.is_empty() {
            return self;
        }
        if let [(name, _)] = &mut self.files[..] {
            *name = name.replacen("main", stem, 1);
        }
        self.files.retain(|(own, _)| included.iter().all(|(name, _)| name != own));
        self.files.extend_from_slice(included);
        Self { linked: true, ..self }.main_file_first(languages)
    }

    fn main_file_first(mut self, languages: &Languages) -> Self {
        let is_main = |name: &Path| {
            name.file_stem()
                .is_some_and(|stem| ["main", "__main__"].iter().any(|main| stem.eq_ignore_ascii_case(main)))
        };
        let language = self.language;
        self.files.sort_by_key(|(name, _)| {
            (!languages.0[language].has_extension_of(name.as_ref()), !is_main(name.as_ref()))
        });
        self
    }

    /// One file. Its name is fixed, so that no name can pass for a compiler's option or a standard module.
    pub fn single(path: &Path, text: Vec<u8>, index: usize, language: &Language) -> Self {
        let name = format!("main.{}", language.extensions.first().map_or("txt", String::as_str));
        Self { path: path.into(), language: index, files: vec![(name, Blob::new(text))], linked: false }
    }

    /// A hash of its files, which is the same on every machine, whatever its compilers.
    pub fn digest(&self) -> Digest {
        Digest::of(&self.files)
    }
}

/// One file of a program, in the form that compilers get.
pub fn read_source(path: &Path) -> Result<Vec<u8>> {
    text::read(path, MOST_BYTES, msg!("kind-source"))
}

/// Every path that a setter's program and its included files name, as they spell it, whether it exists or not.
/// Only those that `is_followed` are read.
pub fn included_paths(
    main: &Path,
    language: &Language,
    is_followed: impl Fn(&Path) -> bool,
) -> Result<Vec<PathBuf>> {
    follow_includes(main, &read_source(main)?, language, is_followed).map(|(_, named)| named)
}

fn included_files(main: &Path, text: &[u8], language: &Language) -> Result<Included> {
    follow_includes(main, text, language, |_| true).map(|(found, _)| found)
}

/// The text of each included file, by its real path.
type Included = BTreeMap<PathBuf, Vec<u8>>;

fn follow_includes(
    main: &Path,
    text: &[u8],
    language: &Language,
    is_followed: impl Fn(&Path) -> bool,
) -> Result<(Included, Vec<PathBuf>)> {
    let main = files::canonicalize(main)?;
    let (mut found, mut named) = (BTreeMap::new(), Vec::new());
    let mut pending = named_files(&main, text, language);
    while let Some(path) = pending.pop() {
        if is_followed(&path)
            && let Ok(file) = path.canonicalize()
            && file.is_file()
            && file != main
            && !found.contains_key(&file)
        {
            if found.len() == MOST_FILES {
                return Err(fault!("source-too-many-includes", path = main, most = MOST_FILES));
            }
            let text = read_source(&file)?;
            pending.extend(named_files(&file, &text, language));
            found.insert(file, text);
        }
        named.push(path);
    }
    Ok((found, named))
}

/// The paths that lines such as `#include "a.h"`, `mod a;` and `import a` name.
fn named_files(file: &Path, text: &[u8], language: &Language) -> Vec<PathBuf> {
    let named = |line: &[u8]| {
        let line = line.to_str().ok()?.trim_start();
        let rest = language.includes.iter().find_map(|marker| line.strip_prefix(marker))?;
        let name = match rest.split('"').nth(1) {
            Some(quoted) => PathBuf::from(quoted),
            None => {
                let word = rest.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
                Path::new(word).with_extension(file.extension()?)
            }
        };
        name.is_relative().then(|| file.with_file_name(name))
    };
    text.lines().filter_map(named).collect()
}
