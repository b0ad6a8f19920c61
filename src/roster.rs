//! Who handed in which file.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::fault::{Result, fault, nearest, shown};
use crate::toolchain::Languages;

/// How deep in a student's folder sources are looked for.
const DEEPEST: usize = 8;

pub struct Roster {
    pub students: Vec<Student>,
    pub warnings: Vec<String>,
}

pub struct Student {
    pub name: String,
    /// For each problem: the source, if there is one, or why the folder could not be read.
    pub sources: Vec<Result<Option<PathBuf>>>,
}

/// Reads a folder that has one folder a student, with one source a problem, named after it in any case.
pub fn read(
    class: &Path,
    problems: &[&str],
    other_problems: &[&str],
    languages: &Languages,
) -> Result<Roster> {
    if !class.is_dir() {
        return Err(fault!(
            "{} is not a folder; name the folder that holds one folder a student",
            shown(class)
        ));
    }
    let mut roster = Roster { students: Vec::new(), warnings: Vec::new() };
    let listing = WalkDir::new(class).min_depth(1).max_depth(1);
    for entry in listing.sort_by(|a, b| alphanumeric_sort::compare_os_str(a.file_name(), b.file_name())) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.path().is_dir() {
            let sources = match sources_in(entry.path(), languages, &mut roster.warnings) {
                Ok(found) => assign(found, problems, other_problems, &mut roster.warnings),
                Err(fault) => problems.iter().map(|_| Err(fault.clone())).collect(),
            };
            roster.students.push(Student { name, sources });
        } else if languages.knows(entry.path()) {
            roster
                .warnings
                .push(format!("{} is in no student's folder, and is not graded", shown(entry.path())));
        }
    }
    if roster.students.is_empty() {
        return Err(fault!(
            "{} holds no folders; put each student's files in a folder of their own",
            shown(class)
        ));
    }
    Ok(roster)
}

/// The sources in a folder: nearest to the top first, then in order of name.
fn sources_in(folder: &Path, languages: &Languages, warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).max_depth(DEEPEST).into_iter();
    for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let entry = entry?;
        if entry.file_type().is_dir() || !languages.knows(entry.path()) {
            continue;
        }
        if entry.file_type().is_file() {
            found.push((entry.depth(), entry.into_path()));
        } else {
            // A link could lead to a reference solution or to another student's work.
            warnings.push(format!("{} is a link or a special file, and is not graded", shown(entry.path())));
        }
    }
    found.sort();
    Ok(found.into_iter().map(|(_, path)| path).collect())
}

fn assign(
    found: Vec<PathBuf>,
    problems: &[&str],
    other_problems: &[&str],
    warnings: &mut Vec<String>,
) -> Vec<Result<Option<PathBuf>>> {
    let mut chosen: Vec<Option<PathBuf>> = vec![None; problems.len()];
    for path in found {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_for = |id: &&str| id.to_lowercase() == stem;
        match problems.iter().position(is_for).map(|problem| &mut chosen[problem]) {
            Some(Some(first)) => {
                warnings.push(format!("{} is graded, and {} is not", shown(first), shown(&path)))
            }
            Some(free) => *free = Some(path),
            None if other_problems.iter().any(is_for) => {}
            None => {
                let contained = problems.iter().copied().find(|id| stem.contains(&id.to_lowercase()));
                let likely = contained.or_else(|| nearest(&stem, problems.iter().copied()));
                let hint =
                    likely.map(|id| format!("; rename it if it is meant for `{id}`")).unwrap_or_default();
                warnings.push(format!("{} is named after no problem, and is not graded{hint}", shown(&path)));
            }
        }
    }
    chosen.into_iter().map(Ok).collect()
}
