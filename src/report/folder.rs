//! Writes every report into the results folder, and never over a file that somebody has edited.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;

use super::board::Board;
use super::{gradebook, pages};
use crate::base::blob::{Blob, Digest, hash};
use crate::base::fault::{Fault, Result};
use crate::base::files;
use crate::base::locks::replace_file;
use crate::base::paths::shown;

pub struct Folder<'a> {
    path: &'a Path,
    /// Holds the hash of each file as it was written.
    ledger: PathBuf,
    before: BTreeMap<String, Digest>,
    now: Mutex<BTreeMap<String, Digest>>,
    warnings: Mutex<Vec<String>>,
}

/// Returns a warning for each edited file that was kept.
pub fn publish(board: &Board, path: &Path) -> Result<Vec<String>> {
    let folder = Folder::open(path, ".reports.json");
    let workbook = || {
        folder.write_large("gradebook.xlsx", |file| {
            gradebook::workbook(&board.sheets(), file).map_err(Fault::new)
        })
    };
    let pages = || {
        for (name, sheet) in ["gradebook.csv", "gradebook-tests.csv"].into_iter().zip(board.sheets()) {
            folder.write_large(name, |file| sheet.csv(file).map_err(Fault::new))?;
        }
        pages::class_report(board, &board.likenesses(), &|name, page| {
            folder.write(name, &Blob::new(page)).map(drop)
        })?;
        let present: Vec<_> = board.rows.iter().filter(|row| !row.is_absent()).collect();
        let names = file_names(present.iter().map(|row| row.id));
        present.par_iter().zip(names).try_for_each(|(row, name)| {
            folder.write(&format!("feedback/{name}.html"), &Blob::new(pages::feedback(board, row))).map(drop)
        })
    };
    let (workbook, pages) = rayon::join(workbook, pages);
    let written = workbook.and(pages);
    let warnings = folder.close(written.is_ok());
    written.and(warnings)
}

/// Names that every file system takes, and that stay different on one that is blind to case.
fn file_names<'a>(ids: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |id: &str| {
        let plain = id[..id.floor_char_boundary(150)]
            .replace(|c: char| !c.is_alphanumeric() && !" -_()".contains(c), "_");
        let mut choices =
            [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain} ({number})")));
        choices.find(|choice| taken.insert(choice.to_lowercase())).unwrap_or_default()
    };
    ids.map(name).collect()
}

impl<'a> Folder<'a> {
    /// Without its ledger, every file in the folder counts as somebody else's.
    pub fn open(path: &'a Path, ledger: &str) -> Self {
        let ledger = path.join(ledger);
        let before = std::fs::read(&ledger).ok().and_then(|ledger| serde_json::from_slice(&ledger).ok());
        Self {
            path,
            ledger,
            before: before.unwrap_or_default(),
            now: Mutex::default(),
            warnings: Mutex::default(),
        }
    }

    fn digest_of(&self, name: &str) -> Result<Option<Digest>> {
        let path = self.path.join(name);
        path.exists().then(|| Ok(hash(&files::open(path)?)?)).transpose()
    }

    /// For contents that should not be held in memory.
    fn write_large(&self, name: &str, make: impl FnOnce(&File) -> Result<()>) -> Result<()> {
        let file = tempfile::tempfile_in(self.path)?;
        make(&file)?;
        self.write(name, &Blob::from_file(file)?).map(drop)
    }

    /// Writes `name` or, if that has been edited, a numbered file beside it.
    pub fn write(&self, name: &str, contents: &Blob) -> Result<PathBuf> {
        let (digest, (stem, extension)) = (contents.digest(), name.rsplit_once('.').unwrap_or((name, "")));
        let mut number = 0;
        loop {
            number += 1;
            let choice = if number == 1 { name.into() } else { format!("{stem}.{number}.{extension}") };
            let (path, found) = (self.path.join(&choice), self.digest_of(&choice)?);
            if found.is_some_and(|found| found != digest && Some(&found) != self.before.get(&choice)) {
                continue;
            }
            if found != Some(digest) {
                files::create_dir_all(path.parent().unwrap_or(self.path))?;
                replace_file(&path, |file| contents.copy_to(file.get_ref()))?;
            }
            if number > 1 {
                self.warnings.lock().unwrap().push(format!(
                    "{} has been edited, so it is kept; the current one is {}",
                    shown(&self.path.join(name)),
                    shown(&path)
                ));
            }
            self.now.lock().unwrap().insert(choice, digest);
            return Ok(path);
        }
    }

    /// Records what was written. With `prune`, removes the unedited files that were not written this time.
    pub fn close(self, prune: bool) -> Result<Vec<String>> {
        let mut now = std::mem::take(&mut *self.now.lock().unwrap());
        let is_inside = |name: &String| {
            PathBuf::from(name).components().all(|part| matches!(part, std::path::Component::Normal(_)))
        };
        let stale: Vec<_> =
            self.before.iter().filter(|(name, _)| !now.contains_key(*name) && is_inside(name)).collect();
        for (name, &digest) in stale {
            if !prune {
                now.insert(name.clone(), digest);
            } else if self.digest_of(name)? == Some(digest) {
                files::remove_file(self.path.join(name))?;
            }
        }
        replace_file(&self.ledger, |file| Ok(serde_json::to_writer(file, &now)?))?;
        Ok(self.warnings.into_inner().unwrap())
    }
}
