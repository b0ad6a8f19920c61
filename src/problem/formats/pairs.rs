//! Tests written by hand: inputs, and the answers that lie beside them.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::message::{Message, msg};
use crate::base::paths::{has_extension, is_hidden};
use crate::problem::plan::{Origin, TestPlan};

/// Tests may be sorted into folders this deep.
const TESTS_DEPTH: usize = 8;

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
    tests.extend(paired(&inner, &files_in(&inner, TESTS_DEPTH)?)?);
    tests.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    Ok(tests)
}

/// The inputs of those tests.
pub fn inputs(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(places(folder)?.into_iter().flat_map(|(_, files)| files).filter(|file| is_input(file)).collect())
}

/// A warning for each answer that has no input. It may be scratch, or what is left of a test.
pub fn lone_answers(folder: &Path) -> Result<Vec<Message>> {
    let mut warnings = Vec::new();
    for (root, files) in places(folder)? {
        let inputs = input_keys(&root, &files);
        // `a.out` is what a compiler leaves behind.
        let lone = files.iter().filter(|file| {
            is_answer(file) && !file.ends_with("a.out") && !inputs.contains(&key(&root, file))
        });
        warnings.extend(lone.map(|path| msg!("problem-answer-without-input", path)));
    }
    Ok(warnings)
}

/// Each folder that tests are named from, with its files.
fn places(folder: &Path) -> Result<[(PathBuf, Vec<PathBuf>); 2]> {
    let inner = folder.join("tests");
    let files = files_in(&inner, TESTS_DEPTH)?;
    Ok([(folder.into(), files_in(folder, 0)?), (inner, files)])
}

fn is_answer(path: &Path) -> bool {
    has_extension(path, &["ans", "out"])
}

fn test_name(root: &Path, file: &Path) -> String {
    file.strip_prefix(root).unwrap_or(file).with_extension("").to_string_lossy().replace('/', "-")
}

/// What an input and its answer have in common.
fn key(root: &Path, file: &Path) -> String {
    test_name(root, file).to_lowercase()
}

fn input_keys(root: &Path, files: &[PathBuf]) -> HashSet<String> {
    files.iter().filter(|file| is_input(file)).map(|file| key(root, file)).collect()
}

fn paired(root: &Path, files: &[PathBuf]) -> Result<Vec<TestPlan>> {
    let (inputs, mut answers) = (input_keys(root, files), BTreeMap::new());
    for file in files.iter().filter(|file| is_answer(file) && inputs.contains(&key(root, file))) {
        if let Some(other) = answers.insert(key(root, file), file)
            && files::read(other)? != files::read(file)?
        {
            return Err(fault!("problem-two-answers", one = other, other = file));
        }
    }
    let plan = |file: &PathBuf| TestPlan {
        answer: answers.remove(&key(root, file)).cloned(),
        ..TestPlan::new(test_name(root, file), Origin::File(file.clone()))
    };
    Ok(files.iter().filter(|file| is_input(file)).map(plan).collect())
}
