//! Holds a problem that somebody uploaded to the files that came with it.

use std::path::{Path, PathBuf};

use super::checker::CheckerKind;
use super::model::Problem;
use super::plan::Origin;
use crate::base::fault::{Result, fault};
use crate::base::paths::stays_within;
use crate::toolchain::{Languages, included_paths};

/// Fails if the problem names or includes a file outside `upload`, a real path with no links below it.
///
/// It goes by spelling, so that the answer holds wherever the folder is moved, and whatever is later put beside it.
pub fn check_contained(problem: &Problem, upload: &Path, languages: &Languages) -> Result<()> {
    let is_inside = |path: &Path| {
        stays_within(path, upload) || stays_within(path, &problem.cases) || path == Path::new("/dev/null")
    };
    let check = |path: &Path, owner: &Path| match is_inside(path) {
        true => Ok(()),
        false => Err(fault!("upload-reaches-outside", owner, name = path.file_name().map(Path::new))),
    };
    data(problem).into_iter().try_for_each(|path| check(path, &problem.folder))?;
    for program in programs(problem) {
        check(program, &problem.folder)?;
        if let Some(index) = languages.index_for(program).filter(|_| program.is_file()) {
            included_paths(program, &languages.0[index], is_inside)?
                .iter()
                .try_for_each(|path| check(path, program))?;
        }
    }
    Ok(())
}

fn data(problem: &Problem) -> Vec<&PathBuf> {
    let mut paths: Vec<_> = problem.included.values().flatten().collect();
    for test in &problem.tests {
        if let Origin::File(path) = &test.input {
            paths.push(path);
        }
        paths.extend(&test.answer);
        paths.extend(test.more_inputs.iter().chain(&test.more_answers).map(|(_, path)| path));
    }
    paths
}

fn programs(problem: &Problem) -> Vec<&PathBuf> {
    let mut paths: Vec<_> = problem.validators.iter().chain(&problem.reference).collect();
    paths.extend(problem.solutions.iter().map(|solution| &solution.path));
    paths.extend(problem.interactor.iter().map(|interactor| &interactor.path));
    if let CheckerKind::Program(checker) = &problem.checker {
        paths.push(&checker.path);
    }
    for test in &problem.tests {
        if let Origin::Program { path, .. } = &test.input {
            paths.push(path);
        }
    }
    paths.sort();
    paths.dedup();
    paths
}
