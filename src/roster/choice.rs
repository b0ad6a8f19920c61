//! Which of a student's sources is for which problem.

use std::cmp::Reverse;
use std::time::SystemTime;

use super::files::{Item, What};
use super::names::{self, Origin, stem};
use super::{Handed, Search, Work};
use crate::base::paths::shown;
use crate::base::spelling::nearest;

/// Less is better: the latest upload, the plainest name, the fewest folders, then the path.
type Rank<'a> = (Reverse<(u64, Option<SystemTime>)>, Naming, usize, &'a [String]);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    File,
    Folder,
    /// Nothing names the problem, but there is no other that it could be.
    Implied,
}

impl Search<'_> {
    /// The index among all of the workspace's problems of the one with this id.
    pub(super) fn problem_called(&self, name: &str) -> Option<usize> {
        let name = name.trim().to_lowercase();
        self.lower_case_ids.iter().position(|id| *id == name)
    }

    pub(super) fn choose(&self, items: &[Item], warnings: &mut Vec<String>) -> Vec<Work> {
        let mut candidates: Vec<Vec<(Rank, &Handed)>> = vec![Vec::new(); self.graded];
        let mut work = vec![Work::Missing(None); self.graded];
        let sources = items.iter().filter(|item| matches!(item.what, What::Source(..))).count();
        for item in items {
            let owner = names::owner(&item.parts[0], item.is_file_at_top());
            let name = match &owner.file {
                Some(file) if item.parts.len() == 1 => file,
                _ => item.parts.last().expect("an item has a name"),
            };
            match &item.what {
                What::Folder => {}
                What::Refused(why) => warnings.push(why.clone()),
                // What cannot be read may hold the work, so no problem counts as missing.
                What::Unreadable(fault) => work.fill(Work::Unreadable(fault.clone())),
                What::Other(path) => {
                    if let Some(why) = self.nearly_work(name) {
                        let note = format!("{} {why}", shown(path));
                        let about = self.problem_called(name.split('.').next().unwrap_or_default());
                        for (_, work) in work
                            .iter_mut()
                            .enumerate()
                            .filter(|(problem, _)| about.is_none_or(|about| about == *problem))
                        {
                            work.note(&note);
                        }
                    }
                }
                What::Source(output, _)
                    if let Some((problem, folder)) = self.outputs_folder(&output.path) =>
                {
                    match &mut work[problem] {
                        Work::Handed(handed) => handed.outputs.push(output.clone()),
                        missing => {
                            *missing = Work::Handed(Handed {
                                outputs: vec![output.clone()],
                                ..Handed::new(folder.into(), Vec::new())
                            })
                        }
                    }
                }
                What::Source(handed, modified) => match self.problem_of(item, name, owner.origin, sources) {
                    Some((problem, _)) if self.output_only.contains(&problem) => warnings.push(format!(
                        "{} is not graded: `{}` takes a folder of outputs",
                        shown(&handed.path),
                        self.ids[problem]
                    )),
                    Some((problem, naming)) if problem < self.graded => {
                        let upload = (owner.upload, modified.filter(|_| owner.origin == Origin::Dropped));
                        candidates[problem]
                            .push(((Reverse(upload), naming, item.parts.len(), &item.parts), handed));
                    }
                    Some(_) => {}
                    None => {
                        let likely = self.likely_problem(stem(name));
                        let meant_for = likely.map_or_else(
                            || self.ids[..self.graded].join("` or `"),
                            |problem| self.ids[problem].into(),
                        );
                        let warning = format!(
                            "{} is named after no problem, and is not graded; rename it if it is meant for `{meant_for}`",
                            shown(&handed.path)
                        );
                        likely.inspect(|&problem| work[problem].note(&warning));
                        warnings.push(warning);
                    }
                },
            }
        }
        for (problem, mut candidates) in candidates.into_iter().enumerate() {
            candidates.sort_by_key(|(rank, _)| *rank);
            let Some((((upload, naming, ..), first), others)) = candidates.split_first() else {
                if let Work::Missing(Some(note)) = &work[problem] {
                    warnings.extend((!warnings.contains(note)).then(|| note.clone()));
                }
                continue;
            };
            // In a drop folder it is normal that later files replace earlier ones.
            if !others.is_empty() && upload.0.1.is_none() {
                let others: Vec<_> = others.iter().map(|(_, other)| shown(&other.path)).collect();
                warnings.push(format!(
                    "{} is graded, and {} is not",
                    shown(&first.path),
                    others.join(" or ")
                ));
            } else if *naming == Naming::Implied && sources > 1 {
                warnings.push(format!("{} is taken to be for `{}`", shown(&first.path), self.ids[problem]));
            }
            work[problem] = Work::Handed((*first).clone());
        }
        work
    }

    fn problem_of(&self, item: &Item, name: &str, origin: Origin, sources: usize) -> Option<(usize, Naming)> {
        let is_main = stem(name).eq_ignore_ascii_case("main");
        let original = || names::without_copy_number(stem(name)).filter(|_| origin == Origin::Course);
        let by_file = || self.problem_called(stem(name)).or_else(|| self.problem_called(original()?));
        let folders = item.parts[..item.parts.len() - 1].iter().skip(1).rev();
        let by_folder = || {
            folders.filter(|_| is_main).find_map(|folder| {
                self.problem_called(folder).or_else(|| self.problem_called(folder.strip_suffix(".zip")?))
            })
        };
        // A `main.cpp` in a folder of another name is likely for another problem.
        let at_top = item.parts.len() == 2 || item.parts.len() == 3 && item.parts[1] == "src";
        let implied = self.graded == 1
            && (origin == Origin::Loose
                || origin == Origin::Course && sources == 1
                || is_main && (at_top || sources == 1));
        (by_file().map(|problem| (problem, Naming::File)))
            .or_else(|| by_folder().map(|problem| (problem, Naming::Folder)))
            .or(implied.then_some((0, Naming::Implied)))
    }

    fn likely_problem(&self, stem: &str) -> Option<usize> {
        let (stem, ids) = (stem.to_lowercase(), &self.lower_case_ids[..self.graded]);
        let contained = ids.iter().filter(|id| stem.contains(*id)).max_by_key(|id| id.len());
        self.problem_called(
            contained.map(String::as_str).or_else(|| nearest(&stem, ids.iter().map(String::as_str)))?,
        )
    }

    /// Why a file that is no source may explain a missing one.
    pub(super) fn nearly_work(&self, name: &str) -> Option<&'static str> {
        let (first, extension) = (name.split('.').next()?, name.rsplit_once('.')?.1.to_lowercase());
        match extension.as_str() {
            "rar" | "7z" | "gz" | "tar" => Some("is an archive of a kind that is not read; unpack it"),
            "inp" | "in" | "out" | "ans" => None,
            _ => self
                .problem_called(first)
                .map(|_| "is not a source in a known language; if it is one, mend its extension"),
        }
    }
}

impl Work {
    fn note(&mut self, note: &str) {
        if let Self::Missing(none @ None) = self {
            *none = Some(note.into());
        }
    }
}
