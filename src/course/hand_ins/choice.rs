//! Which of a student's sources is for which problem.

use std::cmp::Reverse;
use std::iter::successors;
use std::path::Path;

use super::files::{Arrival, Item, What};
use super::found::Found;
use super::names::{self, Origin, Upload, archive_stem, stem};
use super::notes::{Notes, any_of};
use super::wanted::Wanted;
use crate::base::message::{Message, ToMessage, msg};
use crate::grading::SubmittedFile;

/// What has been made of one student's files.
pub struct Choice {
    /// For each problem that is graded.
    pub found: Vec<Found>,
    pub notes: Vec<Message>,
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
    /// It opens the problem's input file.
    Opened,
}

impl Wanted<'_> {
    pub(super) fn choose(&self, items: &[Item]) -> Choice {
        let (mut found, mut notes) = (vec![Found::Missing(None); self.graded], Notes::new(self.graded));
        let (mut other_problems, mut unused) = (Vec::new(), Vec::new());
        let mut candidates: Vec<Vec<Candidate>> = (0..self.graded).map(|_| Vec::new()).collect();
        let all = items.iter().filter(|item| matches!(item.what, What::Source(..)));
        let mut sources: Vec<_> = all.clone().filter(|item| !self.is_out_of_the_way(&item.parts)).collect();
        if sources.is_empty() {
            sources = all.collect();
        }
        for item in items {
            let What::Source(file, arrival) = &item.what else {
                unused.push(item);
                continue;
            };
            if let Some((problem, folder)) = self.outputs_folder(&file.path) {
                if self.is_out_of_the_way(&item.parts) {
                    unused.push(item);
                } else {
                    add_output(&mut found[problem], folder, file);
                }
                continue;
            }
            match self.problem_of(item, file, &sources) {
                Some((problem, _)) if self.output_only.contains(&problem) => {
                    let note = msg!("source-for-output-only", path = file.path, problem = self.ids[problem]);
                    notes.add(&[problem], note);
                }
                Some((problem, naming)) if problem < self.graded => {
                    candidates[problem].push(Candidate { item, file, naming, arrival: *arrival });
                }
                Some((problem, _)) => other_problems.push(self.ids[problem].into()),
                None => unused.push(item),
            }
        }
        for (problem, candidates) in candidates.into_iter().enumerate() {
            if !candidates.is_empty() {
                found[problem] = Found::Files(self.pick(problem, candidates, sources.len(), &mut notes));
            }
        }
        unused.iter().for_each(|item| self.note_unused(item, &found, &mut notes));
        // What cannot be read may hold the work, so no problem counts as missing.
        let unreadable = unused.iter().rev().find_map(|item| match &item.what {
            What::Unreadable { fault, is_damaged } => {
                Some(Found::Unreadable { fault: fault.clone(), is_damaged: *is_damaged })
            }
            _ => None,
        });
        let joined = notes.joined();
        for (found, note) in found.iter_mut().zip(&joined).filter(|(found, _)| found.files().is_empty()) {
            *found = unreadable.clone().unwrap_or(Found::Missing((!note.is_empty()).then(|| note.clone())));
        }
        Choice { found, notes: joined, other_problems, warnings: notes.warnings }
    }

    /// The one source that counts or, from a drop folder, all of them in the order of arrival.
    fn pick(
        &self,
        problem: usize,
        mut candidates: Vec<Candidate>,
        sources: usize,
        notes: &mut Notes,
    ) -> Vec<SubmittedFile> {
        // A source that is out of the way counts only for want of another. Beside one, it is most likely a tool's copy.
        let is_in_view = |candidate: &Candidate| !self.is_out_of_the_way(&candidate.item.parts);
        if candidates.iter().any(|candidate| is_in_view(candidate) && candidate.naming != Naming::Opened) {
            candidates.retain(is_in_view);
        }
        if candidates[0].item.owner().origin == Origin::Dropped {
            // The move to `Received` puts the moment into the name, where copying the folder cannot change it.
            candidates.sort_by_key(|candidate| {
                let received =
                    Upload::as_received(&candidate.file.path).map_or(u64::MAX, |(moment, _)| moment);
                (received, candidate.arrival)
            });
            return candidates.into_iter().map(|candidate| candidate.file.clone()).collect();
        }
        // Of those that are named, the latest upload goes first, then the plainest name, the fewest folders, and the path.
        candidates.sort_by_key(|Candidate { item, naming, .. }| {
            (*naming == Naming::Opened, Reverse(item.owner().upload), *naming, item.parts.len(), &item.parts)
        });
        let (first, others) = (&candidates[0], &candidates[1..]);
        let (path, id) = (&first.file.path, self.ids[problem]);
        if first.naming == Naming::Opened {
            notes.add(&[problem], msg!("taken-by-its-input", path, problem = id));
        } else if !is_in_view(first) || first.naming == Naming::Implied && sources > 1 && others.is_empty() {
            notes.add(&[problem], msg!("taken-to-be-for", path, problem = id));
        }
        if let Some(others) = any_of(others.iter().map(|other| other.file.path.to_message())) {
            notes.add(&[problem], msg!("one-of-several-graded", path, others));
        }
        vec![first.file.clone()]
    }

    fn problem_of(&self, item: &Item, file: &SubmittedFile, sources: &[&Item]) -> Option<(usize, Naming)> {
        let (owner, name) = (item.owner(), item.own_name());
        let (origin, stem) = (owner.origin, stem(&name));
        let called = |name: &str| {
            successors(Some(name), |name| {
                names::without_copy_number(name).filter(|_| origin == Origin::Course)
            })
            .find_map(|name| self.problem_called(name))
        };
        if let Some(problem) = called(stem) {
            return Some((problem, Naming::File));
        }
        let (is_main, above) = (stem.eq_ignore_ascii_case("main"), &item.parts[..item.parts.len() - 1]);
        // The first folder is named after the student, but an uploaded archive's own name is part of that.
        let folder = above.iter().enumerate().rev().find_map(|(level, folder)| {
            let folder = if level == 0 { owner.file.as_ref()? } else { folder };
            Some((called(folder).or_else(|| called(archive_stem(folder)?))?, &above[..=level]))
        });
        let is_alone_in = |folder: &[String]| {
            let mut inside = sources.iter().filter(|source| source.parts.starts_with(folder));
            inside.all(|source| source.parts == item.parts)
        };
        if let Some((problem, folder)) = folder
            && (is_main || is_alone_in(folder))
        {
            return Some((problem, Naming::Folder));
        }
        // A `main.cpp` in a folder of another name is likely for another problem.
        let is_at_top = item.parts.len() == 2 || item.parts.len() == 3 && item.parts[1] == "src";
        let is_alone = is_alone_in(&[]);
        let is_only_choice = origin == Origin::Loose
            || origin == Origin::Course && is_alone
            || is_main && (is_at_top || is_alone);
        if self.graded == 1 && is_only_choice {
            return Some((0, Naming::Implied));
        }
        // An upload to a drop folder has said which problem it is for.
        if origin == Origin::Dropped {
            return None;
        }
        let opened = self.problem_opened_by(file)?;
        folder.is_none_or(|(problem, _)| problem == opened).then_some((opened, Naming::Opened))
    }
}

fn add_output(found: &mut Found, folder: &Path, output: &SubmittedFile) {
    match found {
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
