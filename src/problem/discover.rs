//! Finds the folders that are problems.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::formats::{pairs, themis, unread};
use crate::base::paths::{children, is_hidden, name_of};

/// Problems may be sorted into folders this deep.
pub const DEEPEST: usize = 6;

/// The problems at or below `root`, in natural order of id.
pub fn discover(root: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut walk = WalkDir::new(root).follow_links(true).max_depth(DEEPEST).into_iter();
    while let Some(entry) = walk.next() {
        match entry {
            Ok(entry) if !entry.file_type().is_dir() => {}
            Ok(entry) if entry.depth() > 0 && is_hidden(entry.path()) => walk.skip_current_dir(),
            Ok(entry) if is_problem(entry.path()) => {
                found.push(entry.into_path());
                walk.skip_current_dir();
            }
            Ok(_) => {}
            // A folder that cannot be read may be a problem, and reading it as one says what is wrong.
            Err(error) if error.loop_ancestor().is_none() => {
                found.extend(error.path().filter(|path| path.is_dir()).map(Path::to_owned));
            }
            Err(_) => {}
        }
    }
    found.sort_by(|a, b| alphanumeric_sort::compare_str(name_of(a), name_of(b)));
    found
}

pub fn is_problem(folder: &Path) -> bool {
    let has_inputs = |folder: &Path| children(folder).any(|file| pairs::is_input(&file));
    [
        "problem.toml",
        "problem.yaml",
        "domjudge-problem.ini",
        "problem.xml",
        "input.spec",
        "solutions/accepted",
    ]
    .iter()
    .any(|name| folder.join(name).exists())
        || has_inputs(folder)
        || has_inputs(&folder.join("tests"))
        || unread::settings_in(folder).is_some()
        || themis::is_task(folder)
}
