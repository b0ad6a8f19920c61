//! Who handed in which file.

mod choice;
mod files;
mod names;

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

pub use self::files::composed;
use self::files::{Item, What};
use self::names::{Origin, stem};
pub use self::names::{RECEIVED, dropped};
use crate::base::archive::is_archive;
use crate::base::fault::{Fault, Result, english_fault};
use crate::base::paths::shown;
use crate::base::paths::{child, has_extension};
use crate::toolchain::{Languages, MOST_SOURCE_BYTES};
use crate::workspace::{Entry, Workspace};

#[derive(Default)]
pub struct Roster {
    pub students: Vec<Student>,
    pub warnings: Vec<String>,
}

pub struct Student {
    pub name: String,
    /// For each problem.
    pub work: Vec<Work>,
    /// The entries of the class's folder that are this student's.
    pub entries: Vec<PathBuf>,
}

#[derive(Clone)]
pub enum Work {
    Handed(Handed),
    /// With a note on a file that may have been meant for it.
    Missing(Option<String>),
    Unreadable(Fault),
}

/// A source as it was when it was found, so that what is graded is what reports show.
#[derive(Clone, Debug)]
pub struct Handed {
    /// For a file in an archive, the archive's path and then its own.
    pub path: PathBuf,
    /// Cut off one byte past the limit on sources.
    pub bytes: Arc<Vec<u8>>,
    /// For an output-only problem, `path` is a folder and these are its files.
    pub outputs: Vec<Self>,
}

impl Handed {
    pub fn new(path: PathBuf, bytes: Vec<u8>) -> Self {
        Self { path, bytes: bytes.into(), outputs: Vec::new() }
    }

    /// For people to read; grading goes by the bytes.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&crate::base::text::cleaned(&self.bytes)).into_owned()
    }

    /// A source, an output, or a folder of outputs.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        if path.is_dir() {
            let files = walkdir::WalkDir::new(path)
                .sort_by_file_name()
                .into_iter()
                .flatten()
                .filter(|file| file.file_type().is_file() && is_output(file.path()));
            return Ok(Self {
                outputs: files.map(|file| Self::read(file.path())).collect::<Result<_>>()?,
                ..Self::new(path.into(), bytes)
            });
        }
        crate::base::files::open(path)?.take(most_bytes(path)).read_to_end(&mut bytes)?;
        Ok(Self::new(path.into(), bytes))
    }
}

fn is_output(path: &Path) -> bool {
    has_extension(path, &["out", "ans", "txt"])
}

/// How much of a file is read.
fn most_bytes(path: &Path) -> u64 {
    if is_output(path) { 256 << 20 } else { MOST_SOURCE_BYTES.0 + 1 }
}

/// What to look for.
pub struct Search<'a> {
    /// The problems to grade, and after them the workspace's others.
    ids: Vec<&'a str>,
    lower_case_ids: Vec<String>,
    graded: usize,
    languages: &'a Languages,
    /// The indices of the problems for which a folder of outputs is handed in.
    pub output_only: Vec<usize>,
}

/// The entries that may be students'. A drop folder's logs are none, but the files that it has received are.
pub fn entries(class: &Path) -> Result<Vec<PathBuf>> {
    let class = child(class, "Contestants").filter(|folder| folder.is_dir()).unwrap_or(class.into());
    let mut entries = crate::base::files::list(&class)?;
    if let Some(logs) = child(&class, "Logs") {
        entries.retain(|entry| *entry != logs);
        if logs.join(RECEIVED).is_dir() {
            entries.extend(crate::base::files::list(&logs.join(RECEIVED))?);
        }
    }
    Ok(entries)
}

impl<'a> Search<'a> {
    pub fn new(workspace: &'a Workspace, graded: &[&'a Entry]) -> Self {
        let others = workspace.entries().iter().filter(|entry| graded.iter().all(|own| own.id != entry.id));
        let ids: Vec<_> = graded.iter().copied().chain(others).map(|entry| entry.id.as_str()).collect();
        let lower_case_ids = ids.iter().map(|id| composed(id).to_lowercase()).collect();
        Self {
            ids,
            lower_case_ids,
            graded: graded.len(),
            languages: &workspace.languages,
            output_only: Vec::new(),
        }
    }

    /// Reads a class's folder or archive.
    pub fn read(&self, class: &Path) -> Result<Roster> {
        let items = match class.is_dir() {
            true => entries(class)?.par_iter().flat_map_iter(|entry| self.items_at(entry)).collect(),
            false if is_archive(class) => self.items_in_archive(class)?,
            false => {
                return Err(english_fault!(
                    "{} is neither a folder nor a zip; name what holds the students' work",
                    shown(class)
                ));
            }
        };
        let mut roster = Roster::default();
        let mut by_student: BTreeMap<(String, String), Vec<Item>> = BTreeMap::new();
        for item in items {
            let owner = names::owner(&item.parts[0], item.is_file_at_top());
            let tell_apart = match (owner.origin, &item.what) {
                (Origin::Loose, What::Source(handed, _))
                    if self.graded > 1 || self.problem_called(owner.name).is_some() =>
                {
                    let remedy = "grade the folder that holds the students' folders, or name it after its student and grade one problem with -p";
                    roster.warnings.push(format!("{} is not graded; {remedy}", shown(&handed.path)));
                    continue;
                }
                (Origin::Loose, What::Other(_))
                    if self.nearly_work(&item.parts[0]).is_none()
                        || self.problem_called(owner.name).is_some() =>
                {
                    continue;
                }
                (Origin::Dropped, What::Other(_)) => continue,
                (Origin::Loose | Origin::Dropped, _) => String::new(),
                (Origin::Course, _) => owner.id.unwrap_or_default().into(),
                (Origin::Own, _) => format!("/{}", item.top.as_os_str().as_encoded_bytes().escape_ascii()),
            };
            by_student.entry((owner.name.into(), tell_apart)).or_default().push(item);
        }

        let choose = |((name, id), mut items): ((String, String), Vec<Item>)| {
            items.sort_by(|a, b| a.parts.cmp(&b.parts));
            let mut warnings = Vec::new();
            let work = self.choose(&items, &mut warnings);
            let mut entries: Vec<_> = items.into_iter().map(|item| item.top).collect();
            entries.dedup();
            (Student { name, work, entries }, id, warnings)
        };
        let mut found: Vec<_> = by_student.into_par_iter().map(choose).collect();
        found.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0.name, &b.0.name));
        let mut bearers: HashMap<String, usize> = HashMap::new();
        found.iter().for_each(|(student, ..)| *bearers.entry(student.name.clone()).or_default() += 1);
        for (mut student, id, warnings) in found {
            if bearers[&student.name] > 1 {
                let entry = student.entries[0].file_name().unwrap_or_default().to_string_lossy();
                let first_choice = format!(
                    "{} ({})",
                    student.name,
                    if id.starts_with('/') || id.is_empty() {
                        entry.rsplit_once('.').map_or("folder", |(_, kind)| kind)
                    } else {
                        &id
                    }
                );
                let numbered = (2..).map(|number| format!("{first_choice} {number}"));
                let name = [first_choice.clone()]
                    .into_iter()
                    .chain(numbered)
                    .find(|name| !bearers.contains_key(name))
                    .unwrap_or_default();
                roster.warnings.push(format!(
                    "several students are called {}; {} is graded as `{name}`",
                    student.name,
                    shown(&student.entries[0])
                ));
                bearers.insert(name.clone(), 1);
                student.name = name;
            }
            roster.warnings.extend(warnings);
            roster.students.push(student);
        }
        Ok(roster)
    }
}

impl Item {
    /// Whether the first part of its path is a file: itself, or an archive that it lies in.
    fn is_file_at_top(&self) -> bool {
        is_archive(&self.parts[0])
            || self.parts.len() == 1 && !matches!(self.what, What::Folder | What::Unreadable(_))
    }
}
