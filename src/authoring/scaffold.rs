//! Writes the files that a user starts from: the bundled workspace, or a small problem.

use std::path::{Path, PathBuf};

use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::lang::Translated;
use crate::problem::Settings;
use crate::workspace::Workspace;

const BUNDLE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

/// Where each file goes, and its text.
const TEMPLATE: [(&str, &str); 8] = [
    ("problem.toml", include_str!("template/problem.toml")),
    ("input.spec", include_str!("template/input.spec")),
    ("statement.en.md", include_str!("template/statement.en.md")),
    ("statement.vi.md", include_str!("template/statement.vi.md")),
    ("tests/sample-1.in", "3\n5 -2 4\n"),
    ("tests/sample-1.ans", "7\n"),
    ("solutions/accepted/sum.cpp", include_str!("template/sum.cpp")),
    ("solutions/wrong_answer/overflow.cpp", include_str!("template/overflow.cpp")),
];

/// Writes the bundled problems and the example class, and returns the number of their files.
pub fn write_bundle(folder: &Path) -> Result<usize> {
    write_new(folder, BUNDLE.iter().copied()).map(|()| BUNDLE.len())
}

/// The id and the title of each bundled problem.
pub fn bundled_problems() -> Vec<(&'static str, Translated)> {
    let described = |&(path, text): &(&'static str, &[u8])| {
        let id = path.strip_prefix("problems/")?.strip_suffix("/problem.toml")?;
        Some((id, toml::from_slice::<Settings>(text).ok()?.title.unwrap_or(id.into())))
    };
    BUNDLE.iter().filter_map(described).collect()
}

/// Adds one of those to a workspace, with the code that they share and the lock file that pins its tests.
pub fn write_bundled_problem(workspace: &Workspace, id: &str) -> Result<()> {
    let below = |folder: &'static str| {
        let inside = BUNDLE.iter().filter_map(move |&(path, text)| Some((path.strip_prefix(folder)?, text)));
        inside.filter(|(path, _)| path.split_once('/').is_some_and(|(top, _)| top == id || top == "common"))
    };
    write_new(workspace.cases(), below("testdata/cases/"))?;
    write_new(&workspace.problems, below("problems/"))
}

/// Writes a problem that already verifies, and returns its folder.
pub fn write_problem(workspace: &Workspace, id: &str) -> Result<PathBuf> {
    if id.is_empty() || !id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
        return Err(fault!("bad-problem-id"));
    }
    let folder = workspace
        .entry(id)
        .map_or_else(|_| workspace.home_for_problems().join(id), |entry| entry.folder.clone());
    if folder.exists() {
        return Err(fault!("problem-exists", folder));
    }
    write_new(&folder, TEMPLATE.into_iter().map(|(name, text)| (name, text.as_bytes())))?;
    Ok(folder)
}

/// Writes files below `folder`, unless that would replace any with other contents.
fn write_new<'a>(folder: &Path, contents: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<()> {
    let mut missing = Vec::new();
    for (name, contents) in contents {
        let path = folder.join(name);
        if path.symlink_metadata().is_err() {
            missing.push((path, contents));
        } else if files::read(&path)? != contents {
            return Err(fault!("would-overwrite", path));
        }
    }
    for (path, contents) in missing {
        files::create_dir_all(path.parent().unwrap_or(folder))?;
        files::write(path, contents)?;
    }
    Ok(())
}
