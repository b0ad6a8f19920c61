//! What to look for in a class's folder.

use std::path::Path;

use crate::base::message::{Message, msg};
use crate::base::paths::composed;
use crate::base::spelling::nearest;
use crate::grading::SubmittedFile;
use crate::toolchain::Languages;
use crate::workspace::{Entry, Workspace};

pub struct Wanted<'a> {
    /// The problems to grade, and after them the workspace's others.
    pub(super) ids: Vec<&'a str>,
    lower_case_ids: Vec<String>,
    /// How many of them are graded.
    pub(super) graded: usize,
    languages: &'a Languages,
    /// The indices of the problems for which a folder of outputs is handed in.
    pub(super) output_only: Vec<usize>,
}

impl<'a> Wanted<'a> {
    pub fn new(workspace: &'a Workspace, graded: &[&'a Entry], output_only: Vec<usize>) -> Self {
        let others = workspace.entries().iter().filter(|entry| graded.iter().all(|own| own.id != entry.id));
        let ids: Vec<_> = graded.iter().copied().chain(others).map(|entry| entry.id.as_str()).collect();
        let lower_case_ids = ids.iter().map(|id| composed(id).to_lowercase()).collect();
        Self { ids, lower_case_ids, graded: graded.len(), languages: &workspace.languages, output_only }
    }

    /// The index among all of the workspace's problems of the one with this id.
    pub(super) fn problem_called(&self, name: &str) -> Option<usize> {
        let name = name.trim().to_lowercase();
        self.lower_case_ids.iter().position(|id| *id == name)
    }

    /// The graded problem that a misnamed file is most likely meant for.
    pub(super) fn likely_problem(&self, stem: &str) -> Option<usize> {
        let (stem, ids) = (stem.to_lowercase(), &self.lower_case_ids[..self.graded]);
        let contained = ids.iter().filter(|id| stem.contains(*id)).max_by_key(|id| id.len());
        self.problem_called(
            contained.map(String::as_str).or_else(|| nearest(&stem, ids.iter().map(String::as_str)))?,
        )
    }

    pub(super) fn is_work(&self, path: &Path) -> bool {
        self.languages.knows(path) || self.outputs_folder(path).is_some()
    }

    /// The output-only problem that a file is an output for, and the folder or archive named after that problem.
    pub(super) fn outputs_folder<'p>(&self, path: &'p Path) -> Option<(usize, &'p Path)> {
        if self.output_only.is_empty() || !SubmittedFile::is_output(path) {
            return None;
        }
        path.ancestors().skip(1).find_map(|folder| {
            let problem = self.problem_called(&composed(&folder.file_stem()?.to_string_lossy()))?;
            self.output_only.contains(&problem).then_some((problem, folder))
        })
    }

    /// A note on a file that is no source but may explain a missing one. `name` is what the student called it.
    pub(super) fn nearly_work(&self, name: &str, path: &Path) -> Option<Message> {
        let (first, extension) = (name.split('.').next()?, name.rsplit_once('.')?.1.to_lowercase());
        match extension.as_str() {
            "rar" | "7z" | "gz" | "tar" => Some(msg!("unread-archive", path)),
            "inp" | "in" | "out" | "ans" => None,
            _ => self.problem_called(first).map(|_| msg!("unknown-language", path)),
        }
    }
}
