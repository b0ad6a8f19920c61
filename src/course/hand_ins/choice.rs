//! Which of a student's sources is for which problem.

use std::cmp::Reverse;
use std::path::Path;

use super::files::{Arrival, Item, What};
use super::found::Found;
use super::names::{self, Origin, Upload, stem};
use super::wanted::Wanted;
use crate::base::message::{Message, msg};
use crate::base::paths::shown;
use crate::grading::SubmittedFile;

/// What has been made of one student's files.
pub struct Choice {
    /// For each problem that is graded.
    pub found: Vec<Found>,
    pub other_problems: Vec<String>,
    pub warnings: Vec<Message>,
}

/// A source that is for a certain problem.
struct Candidate<'a> {
    item: &'a Item,
    file: &'a SubmittedFile,
    naming: Naming,
    arrival: Arrival,
}

/// How a source shows its problem. The plainest way comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    File,
    Folder,
    /// Nothing names the problem, but there is no other that it could be.
    Implied,
}

impl Wanted<'_> {
    pub(super) fn choose(&self, items: &[Item]) -> Choice {
        let mut choice = Choice {
            found: vec![Found::Missing(None); self.graded],
            other_problems: Vec::new(),
            warnings: Vec::new(),
        };
        let mut candidates: Vec<Vec<Candidate>> = (0..self.graded).map(|_| Vec::new()).collect();
        let sources = items.iter().filter(|item| matches!(item.what, What::Source(..))).count();
        for item in items {
            let name = item.own_name();
            match &item.what {
                What::Folder => {}
                What::Refused(why) => choice.warnings.push(why.clone()),
                // What cannot be read may hold the work, so no problem counts as missing.
                What::Unreadable { fault, is_damaged } => {
                    choice.found.fill(Found::Unreadable { fault: fault.clone(), is_damaged: *is_damaged });
                }
                What::Other(path) => {
                    if let Some(note) = self.nearly_work(&name, path) {
                        choice.note(self.problem_called(name.split('.').next().unwrap_or_default()), &note);
                    }
                }
                What::Source(output, _)
                    if let Some((problem, folder)) = self.outputs_folder(&output.path) =>
                {
                    choice.add_output(problem, folder, output);
                }
                What::Source(file, arrival) => match self.problem_of(item, &name, sources) {
                    Some((problem, _)) if self.output_only.contains(&problem) => {
                        choice.warnings.push(msg!(
                            "source-for-output-only",
                            path = file.path,
                            problem = self.ids[problem]
                        ));
                    }
                    Some((problem, naming)) if problem < self.graded => {
                        candidates[problem].push(Candidate { item, file, naming, arrival: *arrival });
                    }
                    Some((problem, _)) => choice.other_problems.push(self.ids[problem].into()),
                    None => self.note_misnamed(&name, &file.path, &mut choice),
                },
            }
        }
        for (problem, candidates) in candidates.into_iter().enumerate() {
            if !candidates.is_empty() {
                choice.found[problem] =
                    Found::Files(self.pick(problem, candidates, sources, &mut choice.warnings));
            } else if let Found::Missing(Some(note)) = &choice.found[problem]
                && !choice.warnings.contains(note)
            {
                choice.warnings.push(note.clone());
            }
        }
        choice
    }

    /// The one source that counts or, from a drop folder, all of them in the order of arrival.
    fn pick(
        &self,
        problem: usize,
        mut candidates: Vec<Candidate>,
        sources: usize,
        warnings: &mut Vec<Message>,
    ) -> Vec<SubmittedFile> {
        if candidates[0].item.owner().origin == Origin::Dropped {
            // The move to `Received` puts the moment into the name, where copying the folder cannot change it.
            candidates.sort_by_key(|candidate| {
                let received =
                    Upload::as_received(&candidate.file.path).map_or(u64::MAX, |(moment, _)| moment);
                (received, candidate.arrival)
            });
            return candidates.into_iter().map(|candidate| candidate.file.clone()).collect();
        }
        // The latest upload goes first, then the plainest name, the fewest folders, and the path.
        candidates.sort_by_key(|Candidate { item, naming, .. }| {
            (Reverse(item.owner().upload), *naming, item.parts.len(), &item.parts)
        });
        let (first, others) = (&candidates[0], &candidates[1..]);
        if !others.is_empty() {
            let others = others.iter().map(|other| Message::text(shown(&other.file.path)));
            let others = others.reduce(|first, second| msg!("one-or-other", first, second));
            warnings.push(msg!("one-of-several-graded", path = first.file.path, others));
        } else if first.naming == Naming::Implied && sources > 1 {
            warnings.push(msg!("taken-to-be-for", path = first.file.path, problem = self.ids[problem]));
        }
        vec![first.file.clone()]
    }

    fn note_misnamed(&self, name: &str, path: &Path, choice: &mut Choice) {
        let likely = self.likely_problem(stem(name));
        let ids = likely.map_or(&self.ids[..self.graded], |problem| &self.ids[problem..=problem]);
        let problems = ids
            .iter()
            .map(|id| Message::text(format!("`{id}`")))
            .reduce(|first, second| msg!("one-or-other", first, second));
        let warning = msg!("misnamed-source", path, problems);
        if likely.is_some() {
            choice.note(likely, &warning);
        }
        choice.warnings.push(warning);
    }

    fn problem_of(&self, item: &Item, name: &str, sources: usize) -> Option<(usize, Naming)> {
        let (origin, stem) = (item.owner().origin, stem(name));
        let without_copy_number =
            if origin == Origin::Course { names::without_copy_number(stem) } else { None };
        if let Some(problem) =
            [Some(stem), without_copy_number].into_iter().flatten().find_map(|name| self.problem_called(name))
        {
            return Some((problem, Naming::File));
        }
        let is_main = stem.eq_ignore_ascii_case("main");
        let mut folders = item.parts[..item.parts.len() - 1].iter().skip(1).rev();
        let problem_in = |folder: &String| {
            self.problem_called(folder).or_else(|| self.problem_called(folder.strip_suffix(".zip")?))
        };
        if is_main && let Some(problem) = folders.find_map(problem_in) {
            return Some((problem, Naming::Folder));
        }
        // A `main.cpp` in a folder of another name is likely for another problem.
        let is_at_top = item.parts.len() == 2 || item.parts.len() == 3 && item.parts[1] == "src";
        let is_only_choice = origin == Origin::Loose
            || origin == Origin::Course && sources == 1
            || is_main && (is_at_top || sources == 1);
        (self.graded == 1 && is_only_choice).then_some((0, Naming::Implied))
    }
}

impl Choice {
    /// Gives a note to the problem that it is about, or else to all, as far as they are missing and have none.
    fn note(&mut self, about: Option<usize>, note: &Message) {
        for (problem, found) in self.found.iter_mut().enumerate() {
            if about.is_none_or(|about| about == problem) && matches!(found, Found::Missing(None)) {
                *found = Found::Missing(Some(note.clone()));
            }
        }
    }

    fn add_output(&mut self, problem: usize, folder: &Path, output: &SubmittedFile) {
        match &mut self.found[problem] {
            Found::Files(files) => files[0].outputs.push(output.clone()),
            missing => {
                let outputs = SubmittedFile {
                    outputs: vec![output.clone()],
                    ..SubmittedFile::new(folder.into(), Vec::new())
                };
                *missing = Found::Files(vec![outputs]);
            }
        }
    }
}
