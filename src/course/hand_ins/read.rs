//! Reads a class's folder or archive, and sorts what it holds by student.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::files::{Item, What};
use super::found::{HandIn, HandIns};
use super::litter::is_by_product;
use super::names::{Origin, RECEIVED, is_archive, logs_folder, stem};
use super::wanted::Wanted;
use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::message::{Message, msg};
use crate::base::paths::{child, children, has_extension, is_called, is_hidden, name_of, sorted_children};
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
    // A student may be called `logs`.
    let holds_only_logs = || children(&logs).all(|file| file.ends_with(RECEIVED) || is_by_product(&file));
    entries.retain(|entry| !(*entry == logs && holds_only_logs() || is_marks(entry, marks)));
    Ok(entries)
}

fn is_marks(entry: &Path, marks: Option<&Path>) -> bool {
    marks.is_some_and(|marks| {
        name_of(marks) == name_of(entry) && entry.canonicalize().is_ok_and(|real| real == marks)
    })
}

/// The files that a drop folder has received.
pub fn received_uploads(class: &Path) -> Result<Vec<PathBuf>> {
    let received = logs_folder(&students_folder(class)).join(RECEIVED);
    Ok(if received.is_dir() { files::list(received)? } else { Vec::new() })
}

impl Wanted<'_> {
    /// Reads a whole class. `marks` is the marks folder, which may lie inside it.
    pub fn read(&self, class: &Path, marks: Option<&Path>) -> Result<HandIns> {
        let (mut hand_ins, warnings) = if class.is_dir() {
            let entries = [own_entries(class, marks)?, received_uploads(class)?].concat();
            (self.read_entries(&entries), self.work_beside_students(class, marks))
        } else if is_archive(class) {
            let (items, mut beside) = self.items_in_archive(class)?;
            beside.retain(|item| !is_called(&item.top, "Tasks"));
            (self.by_student(items), not_among_students(&beside))
        } else {
            return Err(fault!("not-a-class", class));
        };
        hand_ins.warnings.extend(warnings);
        Ok(hand_ins)
    }

    /// A warning for each entry with sources that lies beside `Contestants`, and so is not graded.
    pub fn work_beside_students(&self, class: &Path, marks: Option<&Path>) -> Vec<Message> {
        if students_folder(class) == class {
            return Vec::new();
        }
        let problems = self.workspace.problems.canonicalize().ok();
        let mut beside = sorted_children(class);
        beside.retain(|entry| {
            !(is_called(entry, "Contestants")
                || is_called(entry, "Tasks")
                || is_marks(entry, marks)
                || entry.canonicalize().ok() == problems)
        });
        not_among_students(&beside.iter().flat_map(|entry| self.items_at(entry)).collect::<Vec<_>>())
    }

    /// Reads some entries of a class's folder.
    pub fn read_entries(&self, entries: &[PathBuf]) -> HandIns {
        self.by_student(entries.par_iter().flat_map_iter(|entry| self.items_at(entry)).collect())
    }

    fn by_student(&self, items: Vec<Item>) -> HandIns {
        let mut hand_ins = HandIns::default();
        let mut by_student: BTreeMap<Identity, Vec<Item>> = BTreeMap::new();
        let mut hidden = Vec::new();
        for item in items {
            let owner = item.owner();
            let is_named_after_problem = self.problem_called(owner.name).is_some();
            if matches!(item.what, What::Source(..)) && self.problem_called(stem(&item.own_name())).is_none()
            {
                // Problems are read on all cores, which must not wait for one another below.
                self.input_files();
            }
            match (owner.origin, &item.what) {
                _ if item.parts[0].starts_with('.') => hidden.push(item),
                (Origin::Loose, What::Source(file, _)) if self.graded > 1 || is_named_after_problem => {
                    hand_ins.warnings.push(msg!("loose-source", path = file.path));
                }
                (Origin::Loose, What::Other(path)) => {
                    if self.is_work_in_another_form(path) {
                        hand_ins.warnings.push(msg!("unknown-language", path));
                    }
                }
                (Origin::Dropped, What::Other(path)) if is_by_product(path) => {}
                _ => by_student.entry(owner.identity(&item.top)).or_default().push(item),
            }
        }
        hand_ins.warnings.extend(entries_with_work(&hidden).map(|path| msg!("hidden-student", path)));
        let choose = |(identity, mut items): (Identity, Vec<Item>)| {
            items.sort_by(|a, b| a.parts.cmp(&b.parts));
            let choice = self.choose(&items);
            let mut entries: Vec<_> = items.into_iter().map(|item| item.top).collect();
            entries.dedup();
            (
                HandIn {
                    identity,
                    found: choice.found,
                    notes: choice.notes,
                    other_problems: choice.other_problems,
                    entries,
                },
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

/// Each entry in which these items show work.
fn entries_with_work(items: &[Item]) -> impl Iterator<Item = &Path> {
    let work = items.iter().filter(|item| matches!(item.what, What::Source(..) | What::Unreadable { .. }));
    work.map(|item| item.top.as_path()).collect::<BTreeSet<_>>().into_iter()
}

fn not_among_students(items: &[Item]) -> Vec<Message> {
    entries_with_work(items)
        .filter(|path| !is_hidden(path))
        .map(|path| msg!("beside-contestants", path))
        .collect()
}
