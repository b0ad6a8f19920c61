//! Reads a class's folder or archive, and sorts what it holds by student.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::files::{Item, What};
use super::found::{HandIn, HandIns};
use super::names::{Origin, RECEIVED, logs_folder};
use super::wanted::Wanted;
use crate::base::archive::is_archive;
use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::message::msg;
use crate::base::paths::{child, has_extension, name_of};
use crate::course::ledger::Identity;

/// The problems that come with a class, as in a whole Themis contest.
pub fn problems_beside(class: &Path) -> Option<PathBuf> {
    if has_extension(class, &["contest"]) {
        Some(class.into())
    } else {
        child(class, "Contestants").and(child(class, "Tasks"))
    }
}

fn students_folder(class: &Path) -> PathBuf {
    child(class, "Contestants").filter(|folder| folder.is_dir()).unwrap_or(class.into())
}

/// The entries of a class's folder that may be students'. A drop folder's logs and the marks folder are none.
pub fn own_entries(class: &Path, marks: Option<&Path>) -> Result<Vec<PathBuf>> {
    let folder = students_folder(class);
    let (logs, mut entries) = (logs_folder(&folder), files::list(&folder)?);
    let is_marks = |entry: &Path| {
        marks.is_some_and(|marks| {
            name_of(marks) == name_of(entry) && entry.canonicalize().is_ok_and(|real| real == marks)
        })
    };
    entries.retain(|entry| *entry != logs && !is_marks(entry));
    Ok(entries)
}

/// The files that a drop folder has received.
pub fn received_uploads(class: &Path) -> Result<Vec<PathBuf>> {
    let received = logs_folder(&students_folder(class)).join(RECEIVED);
    Ok(if received.is_dir() { files::list(received)? } else { Vec::new() })
}

impl Wanted<'_> {
    /// Reads a whole class. `marks` is the marks folder, which may lie inside it.
    pub fn read(&self, class: &Path, marks: Option<&Path>) -> Result<HandIns> {
        if class.is_dir() {
            Ok(self.read_entries(&[own_entries(class, marks)?, received_uploads(class)?].concat()))
        } else if is_archive(class) {
            Ok(self.by_student(self.items_in_archive(class)?))
        } else {
            Err(fault!("not-a-class", class))
        }
    }

    /// Reads some entries of a class's folder.
    pub fn read_entries(&self, entries: &[PathBuf]) -> HandIns {
        self.by_student(entries.par_iter().flat_map_iter(|entry| self.items_at(entry)).collect())
    }

    fn by_student(&self, items: Vec<Item>) -> HandIns {
        let mut hand_ins = HandIns::default();
        let mut by_student: BTreeMap<Identity, Vec<Item>> = BTreeMap::new();
        for item in items {
            let owner = item.owner();
            let is_named_after_problem = self.problem_called(owner.name).is_some();
            match (owner.origin, &item.what) {
                (Origin::Loose, What::Source(file, _)) if self.graded > 1 || is_named_after_problem => {
                    hand_ins.warnings.push(msg!("loose-source", path = file.path));
                }
                (Origin::Loose, What::Other(path))
                    if is_named_after_problem || self.nearly_work(&item.parts[0], path).is_none() => {}
                (Origin::Dropped, What::Other(_)) => {}
                _ => by_student.entry(owner.identity(&item.top)).or_default().push(item),
            }
        }
        let choose = |(identity, mut items): (Identity, Vec<Item>)| {
            items.sort_by(|a, b| a.parts.cmp(&b.parts));
            let choice = self.choose(&items);
            let mut entries: Vec<_> = items.into_iter().map(|item| item.top).collect();
            entries.dedup();
            (
                HandIn { identity, found: choice.found, other_problems: choice.other_problems, entries },
                choice.warnings,
            )
        };
        let mut students: Vec<_> = by_student.into_par_iter().map(choose).collect();
        students.sort_by(|(a, _), (b, _)| alphanumeric_sort::compare_str(&a.identity.name, &b.identity.name));
        for (student, warnings) in students {
            hand_ins.students.push(student);
            hand_ins.warnings.extend(warnings);
        }
        hand_ins
    }
}
