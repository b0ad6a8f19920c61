//! Writes every report into the results folder, and never over a file that somebody has edited.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;

use super::board::Board;
use super::{gradebook, pages};
use crate::blob::{Digest, hash};
use crate::claim::replace_file;
use crate::fault::{Fault, Result, shown};

/// The hash of each file as it was written.
const LEDGER: &str = ".written.json";

pub struct Folder<'a> {
    path: &'a Path,
    before: BTreeMap<String, Digest>,
    now: Mutex<BTreeMap<String, Digest>>,
    warnings: Mutex<Vec<String>>,
}

/// Returns a warning for each edited file that was kept.
pub fn publish(board: &Board, path: &Path) -> Result<Vec<String>> {
    let folder = Folder::open(path);
    let gradebook = || {
        let sheets = board.sheets();
        folder.write("gradebook.xlsx", &gradebook::workbook(&sheets).map_err(Fault::new)?)?;
        ["gradebook.csv", "gradebook-tests.csv"]
            .iter()
            .zip(&sheets)
            .try_for_each(|(name, sheet)| folder.write(name, &sheet.csv().map_err(Fault::new)?))
    };
    let pages = || {
        pages::class_report(board, &board.likenesses(), &|name, contents| folder.write(name, contents))?;
        let present: Vec<_> = board.rows.iter().filter(|row| !row.is_absent()).collect();
        let names = file_names(present.iter().map(|row| row.id));
        present.par_iter().zip(names).try_for_each(|(row, name)| {
            folder.write(&format!("feedback/{name}.html"), pages::feedback(board, row).as_bytes())
        })
    };
    let (gradebook, pages) = rayon::join(gradebook, pages);
    folder.close(gradebook.and(pages))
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
    pub fn open(path: &'a Path) -> Self {
        let ledger =
            std::fs::read(path.join(LEDGER)).ok().and_then(|ledger| serde_json::from_slice(&ledger).ok());
        Self { path, before: ledger.unwrap_or_default(), now: Mutex::default(), warnings: Mutex::default() }
    }

    fn digest_of(&self, name: &str) -> Result<Option<Digest>> {
        let path = self.path.join(name);
        path.exists().then(|| Ok(hash(fs_err::File::open(path)?.file())?)).transpose()
    }

    /// Writes `name` or, if that has been edited, a numbered file beside it.
    pub fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        let (digest, (stem, extension)) =
            (Digest(blake3::hash(contents)), name.rsplit_once('.').unwrap_or((name, "")));
        for number in 1.. {
            let choice = if number == 1 { name.into() } else { format!("{stem}.{number}.{extension}") };
            let (path, found) = (self.path.join(&choice), self.digest_of(&choice)?);
            if found.is_some_and(|found| found != digest && Some(&found) != self.before.get(&choice)) {
                continue;
            }
            if found != Some(digest) {
                fs_err::create_dir_all(path.parent().unwrap_or(self.path))?;
                replace_file(&path, |file| file.write_all(contents))?;
            }
            if number > 1 {
                self.warnings.lock().unwrap().push(format!(
                    "{} has been edited, so it is kept; the current one is {}",
                    shown(&self.path.join(name)),
                    shown(&path)
                ));
            }
            self.now.lock().unwrap().insert(choice, digest);
            break;
        }
        Ok(())
    }

    /// Records what was written. If that was all, removes the unedited files that are no longer wanted.
    pub fn close(self, written: Result<()>) -> Result<Vec<String>> {
        let mut now = std::mem::take(&mut *self.now.lock().unwrap());
        let is_inside = |name: &String| {
            PathBuf::from(name).components().all(|part| matches!(part, std::path::Component::Normal(_)))
        };
        let stale: Vec<_> =
            self.before.iter().filter(|(name, _)| !now.contains_key(*name) && is_inside(name)).collect();
        for (name, &digest) in stale {
            if written.is_err() {
                now.insert(name.clone(), digest);
            } else if self.digest_of(name)? == Some(digest) {
                fs_err::remove_file(self.path.join(name))?;
            }
        }
        replace_file(&self.path.join(LEDGER), |file| Ok(serde_json::to_writer(file, &now)?))?;
        written.map(|()| self.warnings.into_inner().unwrap())
    }
}
