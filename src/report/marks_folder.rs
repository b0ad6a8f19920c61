//! Writes the reports of a marks folder from its ledger.
//!
//! The students' own pages and the files of the whole class have a lock and a manifest each, so that a page need not
//! wait for a large gradebook.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::written_files::WrittenFiles;
use super::{gradebook, json, pages};
use crate::base::blob::Digest;
use crate::base::fault::Result;
use crate::base::files;
use crate::base::lang::Lang;
use crate::base::locks::lock_folder;
use crate::base::message::Message;
use crate::base::paths::{has_extension, name_of, sorted_children};
use crate::course::ledger::{Class, Ledger, StudentId};
use crate::course::{MarkSheet, RESULTS_FILE, copying};

const FEEDBACK: &str = "feedback";

/// Writes every file that is out of date, in the folder's language or else in `lang`. Returns the marks, and a warning
/// for each edited file that was kept.
pub fn write_all(ledger: &mut Ledger, lang: Lang) -> Result<(MarkSheet, Vec<Message>)> {
    let folder = folder_of(ledger);
    // The ledger is read under the locks, so that an older state is never written over a newer one.
    let (_class_lock, pages_lock) = (lock_folder(&folder)?, open_feedback_folder(&folder)?);
    pages_lock.lock()?;
    ledger.refresh()?;
    let (sheet, class) = (MarkSheet::new(ledger, None)?, ledger.class());
    let lang = class.settings.lang.unwrap_or(lang);

    let pages = open_pages(&folder)?;
    let mut reports = WrittenFiles::open(&folder, "reports")?;
    reports.disown(is_students_page);
    if let Some(digest) = class.migrated_from {
        reports.claim(RESULTS_FILE, digest);
    }
    let rows: Vec<_> = sheet.rows.iter().map(|row| row.digest()).collect();
    let made_from = Some(Digest::quick(&(layout(&sheet, lang)?, rows, ledger.entries().len())));
    let names = feedback_names(class);
    let (mut pages_written, mut others_written) = (Ok(Vec::new()), Ok(()));
    let results_written = rayon::in_place_scope(|scope| {
        scope.spawn(|_| others_written = write_workbook(&reports, &sheet, lang, made_from));
        scope.spawn(|_| {
            pages_written =
                write_pages_of(&pages, &sheet, &names, lang).and_then(|()| pages.close_and_prune());
            drop(pages_lock);
        });
        write_class_files(&reports, ledger, &sheet, lang, made_from)
    });
    let mut warnings = results_written.and(others_written).and(pages_written)?;
    warnings.extend(reports.close_and_prune()?);
    Ok((sheet, warnings))
}

/// Writes these students' own pages. `None` means that another writer has the folder, and nothing was written.
pub fn write_pages(
    ledger: &mut Ledger,
    students: &HashSet<StudentId>,
    lang: Lang,
) -> Result<Option<Vec<Message>>> {
    let folder = folder_of(ledger);
    let lock = open_feedback_folder(&folder)?;
    if lock.try_lock().is_err() {
        return Ok(None);
    }
    ledger.refresh()?;
    let (sheet, class, pages) =
        (MarkSheet::new(ledger, Some(students))?, ledger.class(), open_pages(&folder)?);
    write_pages_of(&pages, &sheet, &feedback_names(class), class.settings.lang.unwrap_or(lang))?;
    Ok(Some(pages.close()))
}

/// Every student's page, for a teacher who downloads them.
pub fn feedback_zip(folder: &Path) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for page in sorted_children(&folder.join(FEEDBACK)).iter().filter(|path| has_extension(path, &["html"])) {
        zip.start_file(name_of(page), zip::write::SimpleFileOptions::default()).map_err(io::Error::from)?;
        zip.write_all(&files::read(page)?)?;
    }
    Ok(zip.finish().map_err(io::Error::from)?.into_inner())
}

fn folder_of(ledger: &Ledger) -> PathBuf {
    ledger.folder().expect("reports are written only for a marks folder").into()
}

fn open_feedback_folder(folder: &Path) -> Result<File> {
    files::create_dir_all(folder.join(FEEDBACK))?;
    Ok(files::open(folder.join(FEEDBACK))?)
}

fn open_pages(folder: &Path) -> Result<WrittenFiles> {
    let mut pages = WrittenFiles::open(folder, "pages")?;
    // A folder from before the ledger lists its pages with the other reports.
    pages.take_over("reports", is_students_page);
    Ok(pages)
}

fn is_students_page(name: &str) -> bool {
    ["feedback/", "report/student-", "report/tests-"].iter().any(|start| name.starts_with(start))
}

/// The hash of what every file follows from, apart from the rows.
fn layout(sheet: &MarkSheet, lang: Lang) -> Result<Digest> {
    let columns: Vec<_> =
        sheet.columns.iter().map(|column| (&column.heading, &column.problem, column.max_score)).collect();
    Ok(Digest::quick(&(files::own_executable()?, lang, columns, sheet.round_headings(), sheet.scale)))
}

fn write_pages_of(
    written: &WrittenFiles,
    sheet: &MarkSheet,
    names: &HashMap<StudentId, String>,
    lang: Lang,
) -> Result<()> {
    let layout = layout(sheet, lang)?;
    for (number, column) in (1..).zip(&sheet.columns) {
        written.write_text(&pages::tests_path(number), Some(layout), || {
            pages::tests_script(number, &column.problem, lang)
        })?;
    }
    sheet.rows.par_iter().try_for_each(|row| {
        let Some((student, _)) = row.student else { return Ok(()) };
        let made_from = Some(Digest::quick(&(layout, row.digest())));
        written.write_text(&format!("{FEEDBACK}/{}.html", names[&student]), made_from, || {
            pages::feedback(sheet, row, lang)
        })?;
        written
            .write_text(&pages::teachers_path(row), made_from, || pages::teachers_page(sheet, row, lang))
            .map(drop)
    })
}

fn write_workbook(
    written: &WrittenFiles,
    sheet: &MarkSheet,
    lang: Lang,
    made_from: Option<Digest>,
) -> Result<()> {
    let write = |file: &File| gradebook::workbook(&gradebook::sheets(sheet, lang), file);
    written.write("gradebook.xlsx", made_from, write).map(drop)
}

fn write_class_files(
    written: &WrittenFiles,
    ledger: &Ledger,
    sheet: &MarkSheet,
    lang: Lang,
    made_from: Option<Digest>,
) -> Result<()> {
    for table in gradebook::sheets(sheet, lang) {
        written.write(table.file_name, made_from, |file| table.csv(file))?;
    }
    let audits: Vec<_> = ledger.class().audits.values().collect();
    pages::class_report(sheet, &copying::in_sheet(sheet), &audits, lang, &|name, make| {
        written.write_text(name, made_from, make).map(drop)
    })?;
    let write_results = |file: &File| -> io::Result<()> {
        let mut file = BufWriter::with_capacity(64 << 10, file);
        serde_json::to_writer(&mut file, &json::results(ledger, sheet, lang))?;
        file.flush()
    };
    written.write(RESULTS_FILE, made_from, write_results).map(drop)
}

/// Names that every file system takes, and that stay different on one that is blind to case. They go by the order of
/// arrival, so that a newcomer never gets the name of another's page.
fn feedback_names(class: &Class) -> HashMap<StudentId, String> {
    let mut taken = HashSet::new();
    let mut name = |label: &str| {
        let plain = label[..label.floor_char_boundary(150)]
            .replace(|c: char| !c.is_alphanumeric() && !" -_()".contains(c), "_");
        let mut choices =
            [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain} ({number})")));
        choices.find(|choice| taken.insert(choice.to_lowercase())).unwrap_or_default()
    };
    class.students.iter().map(|(id, student)| (*id, name(&student.label))).collect()
}
