//! Chooses the reader for a problem's folder.

use std::path::{Path, PathBuf};

use super::formats::native::{self, Defaults};
use super::formats::{icpc, polygon, themis};
use super::model::Problem;
use crate::base::fault::Result;
use crate::toolchain::Languages;

/// Reads the problem in `folder`, whatever its format. Its generated tests will be kept in `cases`.
pub fn read(folder: &Path, cases: PathBuf, defaults: &Defaults, languages: &Languages) -> Result<Problem> {
    let has = |name: &str| folder.join(name).exists();
    // A Themis task may have a stray sample beside its tests, so only a settings file outranks its layout.
    if !has("problem.toml") {
        if has("problem.yaml") {
            return icpc::read(folder, cases, languages);
        }
        if has("problem.xml") {
            return polygon::read(folder, cases, languages);
        }
        if themis::is_task(folder) {
            return themis::read(folder, cases, languages);
        }
    }
    native::read(folder, cases, defaults, languages)
}
