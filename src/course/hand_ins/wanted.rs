//! What to look for in a class's folder.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::opened::Uncommented;
use crate::base::paths::composed;
use crate::base::spelling::nearest;
use crate::grading::SubmittedFile;
use crate::sandbox::Sandbox;
use crate::workspace::{Entry, Workspace};

pub struct Wanted<'a> {
    /// The problems to grade, and after them the workspace's others.
    pub(super) ids: Vec<&'a str>,
    lower_case_ids: Vec<String>,
    /// How many of them are graded.
    pub(super) graded: usize,
    pub(super) workspace: &'a Workspace,
    /// Where an installed unpacker runs.
    pub(super) sandbox: Arc<Sandbox>,
    /// For each problem, what its input file may be called, in lower case.
    input_files: OnceLock<Vec<Vec<String>>>,
    /// The indices of the problems for which a folder of outputs is handed in.
    pub(super) output_only: Vec<usize>,
}

impl<'a> Wanted<'a> {
    pub fn new(workspace: &'a Workspace, graded: &[&'a Entry], output_only: Vec<usize>) -> Self {
        let others = workspace.entries().iter().filter(|entry| graded.iter().all(|own| own.id != entry.id));
        let ids: Vec<_> = graded.iter().copied().chain(others).map(|entry| entry.id.as_str()).collect();
        let lower_case_ids = ids.iter().map(|id| composed(id).to_lowercase()).collect();
        let (sandbox, input_files) = (Sandbox::new(None, &std::env::temp_dir()).into(), OnceLock::new());
        Self { ids, lower_case_ids, graded: graded.len(), workspace, sandbox, input_files, output_only }
    }

    /// Unpacks in the sandbox that grades, with its mode and its private folders.
    pub fn with_sandbox(self, sandbox: Arc<Sandbox>) -> Self {
        Self { sandbox, ..self }
    }

    /// The first call reads every problem of the workspace, so that `-p` does not change what a source is for.
    pub(super) fn input_files(&self) -> &[Vec<String>] {
        let names = |id: &&str| {
            let problem = self.workspace.entry(id).and_then(|entry| self.workspace.load(entry));
            // `--io` gives this name to a problem that has none.
            let usual = format!("{id}.inp");
            let names = problem.iter().flat_map(|problem| problem.io.input_names()).chain([&*usual]);
            names.map(|name| composed(name).to_lowercase()).collect()
        };
        self.input_files.get_or_init(|| self.ids.iter().map(names).collect())
    }

    /// The problem whose input file a source opens, if there is just one.
    pub(super) fn problem_opened_by(&self, file: &SubmittedFile) -> Option<usize> {
        let (source, inputs) = (Uncommented::new(&file.path, &file.text()), self.input_files());
        let mut opened =
            (0..inputs.len()).filter(|&problem| inputs[problem].iter().any(|name| source.opens(name)));
        opened.next().filter(|_| opened.next().is_none())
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
        self.workspace.languages.knows(path) || self.outputs_folder(path).is_some()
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
}
