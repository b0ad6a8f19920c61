//! What tools leave among a student's files, and what is likely to be work in the wrong form.

use std::path::Path;

use super::wanted::Wanted;
use crate::base::paths::has_extension;

/// Folders that hold nothing of the student's own, and can be huge.
const FOREIGN: [&str; 4] = ["cmakefiles", "node_modules", "__pycache__", "venv"];
const SYSTEM: [&str; 14] = [
    "__macosx",
    "thumbs.db",
    "desktop.ini",
    ".git",
    ".hg",
    ".svn",
    ".venv",
    ".idea",
    ".vs",
    ".vscode",
    ".cache",
    ".history",
    ".ipynb_checkpoints",
    ".writing",
];
/// Folders that tools fill, but where a student may save a source too.
const BUILT: [&str; 5] = ["bin", "obj", "target", "debug", "release"];

impl Wanted<'_> {
    /// Whether it is not even looked at. `depth` is 1 for a student's own folder, which may be called anything.
    pub(super) fn is_litter(&self, name: &str, is_folder: bool, depth: usize) -> bool {
        name.starts_with("._")
            || is_among(name, &SYSTEM)
            || is_folder && depth > 1 && is_among(name, &FOREIGN) && self.problem_called(name).is_none()
    }

    /// Whether the file with this path from the class's folder is hidden, or lies among what was built.
    pub(super) fn is_out_of_the_way(&self, parts: &[String]) -> bool {
        let is_built = |name: &String| {
            (is_among(name, &BUILT) || name.starts_with("cmake-build-"))
                && self.problem_called(name).is_none()
        };
        has_hidden_part(parts) || parts[..parts.len() - 1].iter().skip(1).any(is_built)
    }

    /// Whether it is a document, or a source with one extension too many.
    pub(super) fn is_work_in_another_form(&self, path: &Path) -> bool {
        has_extension(path, &["doc", "docx", "odt", "rtf", "pdf", "ipynb"])
            || has_extension(path, &["txt"]) && self.is_work(&path.with_extension(""))
    }
}

pub fn has_hidden_part(parts: &[String]) -> bool {
    parts.iter().any(|part| part.starts_with('.'))
}

/// Whether it is what a student's own trial, or a drop folder, leaves behind.
pub fn is_by_product(path: &Path) -> bool {
    has_extension(path, &["inp", "in", "out", "ans", "log", "tmp", "part", "filepart", "crdownload"])
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|own| name.eq_ignore_ascii_case(own))
}
