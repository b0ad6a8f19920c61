//! Joins a program's files into one, for judges that take only one.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use super::language::{Dialect, Language};
use super::source::Source;

impl Source {
    /// It is `None` for several files in a language other than C, C++ and Rust, or ones that are compiled apart.
    pub fn as_one_file(&self, language: &Language) -> Option<String> {
        let compiled = self.files.iter().filter(|(name, _)| language.has_extension_of(name.as_ref()));
        match language.dialect {
            _ if self.files.len() == 1 => self.text_of(self.files[0].0.as_ref()),
            Some(Dialect::Gcc) if self.linked && compiled.count() > 1 => None,
            Some(Dialect::Gcc) => self.with_includes(self.files[0].0.as_ref(), &mut HashSet::new()),
            Some(Dialect::Rust) => self.with_modules(self.files[0].0.as_ref(), 0),
            _ => None,
        }
    }

    fn text_of(&self, path: &Path) -> Option<String> {
        let (_, file) = self.files.iter().find(|(name, _)| Path::new(name) == path)?;
        Some(String::from_utf8_lossy(&file.bytes().ok()?).into_owned())
    }

    /// Each header is written out once, where it is first included.
    fn with_includes(&self, path: &Path, seen: &mut HashSet<PathBuf>) -> Option<String> {
        let mut joined = String::new();
        for line in self.text_of(path)?.lines().filter(|line| line.trim() != "#pragma once") {
            let named = line.trim_start().strip_prefix("#include").and_then(|rest| rest.split('"').nth(1));
            match named.map(|name| beside(path, name)).filter(|header| self.text_of(header).is_some()) {
                Some(header) if seen.insert(header.clone()) => {
                    joined += &self.with_includes(&header, seen)?
                }
                Some(_) => {}
                None => joined += &format!("{line}\n"),
            }
        }
        Some(joined)
    }

    fn with_modules(&self, path: &Path, depth: usize) -> Option<String> {
        let (mut joined, mut named) = (String::new(), None);
        for line in self.text_of(path).filter(|_| depth < 8)?.lines() {
            let mut code = line.trim();
            if code.starts_with("#[path") {
                named = code.split('"').nth(1).map(String::from);
                code = code.split_once("\"]")?.1.trim_start();
                if code.is_empty() {
                    continue;
                }
            }
            let declared = code
                .strip_suffix(';')
                .and_then(|start| Some((start, start.trim_start_matches("pub ").strip_prefix("mod ")?)));
            match declared {
                Some((start, name)) => {
                    let file = beside(path, &named.take().unwrap_or(format!("{name}.rs")));
                    joined += &format!("{start} {{\n{}}}\n", self.with_modules(&file, depth + 1)?);
                }
                None => joined += &format!("{line}\n"),
            }
        }
        Some(joined)
    }
}

/// The path that `name` stands for in the file at `path`.
fn beside(path: &Path, name: &str) -> PathBuf {
    let mut joined = PathBuf::new();
    for part in path.with_file_name(name).components() {
        match part {
            Component::ParentDir => drop(joined.pop()),
            Component::CurDir => {}
            part => joined.push(part),
        }
    }
    joined
}
