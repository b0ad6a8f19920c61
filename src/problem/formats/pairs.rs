//! Tests written by hand: inputs, and the answers that lie beside them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::paths::{has_extension, is_hidden};
use crate::problem::plan::{Origin, TestPlan};

pub fn is_input(path: &Path) -> bool {
    has_extension(path, &["in", "inp"]) && !is_hidden(path)
}

/// The files in `folder` and down to `depth` levels below, in natural order. A missing folder has none.
pub fn files_in(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).max_depth(depth + 1).into_iter();
    for entry in walk.filter_entry(|entry| !is_hidden(entry.path())) {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            files.push(entry.into_path());
        }
    }

    files.sort_by(|a, b| alphanumeric_sort::compare_os_str(a, b));
    Ok(files)
}

/// The tests directly in a problem's folder and anywhere in its `tests/`.
pub fn hand_written(folder: &Path, top_level: &[PathBuf]) -> Result<Vec<TestPlan>> {
    let inner = folder.join("tests");
    let mut tests = paired(folder, top_level)?;
    tests.extend(paired(&inner, &files_in(&inner, 8)?)?);
    tests.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    Ok(tests)
}

fn paired(root: &Path, files: &[PathBuf]) -> Result<Vec<TestPlan>> {
    let name_of = |file: &Path| {
        file.strip_prefix(root).unwrap_or(file).with_extension("").to_string_lossy().replace('/', "-")
    };
    let mut answers = BTreeMap::new();
    for file in files.iter().filter(|file| has_extension(file, &["ans", "out"])) {
        if let Some(other) = answers.insert(name_of(file).to_lowercase(), file)
            && files::read(other)? != files::read(file)?
        {
            return Err(fault!("problem-two-answers", one = other, other = file));
        }
    }
    let plan = |file: &PathBuf| {
        let name = name_of(file);
        let answer = answers.remove(&name.to_lowercase()).cloned();
        TestPlan { answer, ..TestPlan::new(name, Origin::File(file.clone())) }
    };
    let tests = files.iter().filter(|file| is_input(file)).map(plan).collect();
    // `a.out` is what a compiler leaves behind.
    match answers.values().find(|answer| !answer.ends_with("a.out")) {
        Some(lone) => Err(fault!("problem-answer-without-input", path = lone)),
        None => Ok(tests),
    }
}
