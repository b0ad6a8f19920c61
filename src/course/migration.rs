//! Opens a marks folder. One that has only a `results.json` gets a ledger with all that the file holds.

use std::collections::{BTreeMap, HashMap};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::class_list::Listed;
use super::hand_ins::identity_in_path;
use super::intake::text_digest;
use super::ledger::{
    self, Appeal, Attachment, ColumnKey, Entry, Identity, Ledger, Origin, ProblemVersion, Remark, RunSummary,
    Settings, StudentId, SubmissionId, Transaction,
};
use super::runs::store_evaluation;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::lang::Lang;
use crate::base::locks::replace_file;
use crate::base::message::{Message, msg};

use crate::base::verdict::Verdict;
use crate::grading::{Evaluation, SubmittedFile};
use crate::workspace::CountRule;

pub const RESULTS_FILE: &str = "results.json";
const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Results {
    version: u32,
    settings: OldSettings,
    appeals: Vec<OldAppeal>,
    class: OldClass,
    /// The text of each source, by student and then by problem.
    #[serde(default)]
    sources: BTreeMap<String, BTreeMap<String, String>>,
}

#[derive(Deserialize)]
struct OldSettings {
    lang: Lang,
    scale: Option<f64>,
    class_list: Vec<Listed>,
}

#[derive(Deserialize)]
struct OldAppeal {
    student: String,
    problem: String,
    round: Option<String>,
    score: Option<f64>,
    graded_score: Option<f64>,
    reason: String,
    unix_time: i64,
}

#[derive(Deserialize)]
struct OldClass {
    problems: Vec<OldProblem>,
    students: Vec<OldStudent>,
    warnings: Vec<Message>,
    #[serde(default)]
    errors: Vec<Message>,
}

#[derive(Deserialize)]
struct OldProblem {
    id: String,
    /// These two are only in a file whose ledger has been lost.
    round: Option<String>,
    weight: Option<f64>,
    #[serde(flatten)]
    version: ProblemVersion,
}

#[derive(Deserialize)]
struct OldStudent {
    name: String,
    results: Vec<Evaluation>,
}

/// Whether `grade --out` has written to this folder.
pub fn holds_marks(folder: &Path) -> bool {
    [ledger::FILE_NAME, RESULTS_FILE].iter().any(|name| folder.join(name).exists())
}

/// Opens the ledger of a marks folder, and makes it if need be. After a migration there is a note on that.
pub fn open_marks(folder: &Path) -> Result<(Ledger, Option<Message>)> {
    let path = folder.join(RESULTS_FILE);
    if stated_version(&path).is_some_and(|version| version > VERSION) {
        return Err(fault!("newer-release", path));
    }
    let mut ledger = Ledger::open(folder)?;
    if !ledger.entries().is_empty() || !path.exists() {
        return Ok((ledger, None));
    }
    // It is one transaction, so after an interruption the ledger is empty and the next command starts again.
    let kept = ledger.write(|ledger| match ledger.entries() {
        [] => migrate(ledger, &path).map(Some),
        _ => Ok(None),
    })?;
    Ok((ledger, kept.map(|kept| msg!("migrated", ledger = folder.join(ledger::FILE_NAME), kept))))
}

/// The version stands first in the file, so a look at its start is enough.
fn stated_version(path: &Path) -> Option<u32> {
    let mut start = Vec::new();
    std::fs::File::open(path).ok()?.take(64).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    start.split_once("\"version\"")?.1.split([':', ',', '}']).nth(1)?.trim().parse().ok()
}

/// Returns where the old file is kept.
fn migrate(ledger: &mut Transaction, path: &Path) -> Result<PathBuf> {
    let file = Blob::from_file(files::open(path)?)?;
    let text = BufReader::with_capacity(64 << 10, crate::base::text::decoded(files::open(path)?));
    let Results { version, settings, appeals, class, mut sources } =
        serde_json::from_reader(text).map_err(|error| {
            fault!(
                "not-results",
                path,
                cause = msg!("not-results-json", text = error.to_string(), line = error.line())
            )
        })?;
    if version > VERSION {
        return Err(fault!("newer-release", path));
    }
    ledger.add(Entry::Migrated(file.digest()))?;
    ledger.add(Entry::Settings(Settings { lang: Some(settings.lang), scale: settings.scale }))?;
    if !settings.class_list.is_empty() {
        ledger.add(Entry::ClassList(settings.class_list))?;
    }
    let columns =
        class.problems.into_iter().map(|problem| add_problem(ledger, problem)).collect::<Result<Vec<_>>>()?;
    let mut marks = HashMap::new();
    for student in class.students {
        if !student
            .results
            .iter()
            .map(|result| &result.problem)
            .eq(columns.iter().map(|column| &column.problem))
        {
            return Err(fault!("not-results", path, cause = msg!("not-results-row", student = student.name)));
        }
        let worths: Vec<_> = student.results.iter().map(|result| result.max_score).collect();
        let (name, sources) = (student.name.clone(), sources.remove(&student.name).unwrap_or_default());
        marks.insert(name, (add_student(ledger, student, &columns, sources)?, worths));
    }
    for old in appeals {
        let is_meant = |key: &ColumnKey| {
            key.problem == old.problem && old.round.as_ref().is_none_or(|round| *round == key.round)
        };
        if let (Some((student, worths)), Some(index)) =
            (marks.get(&old.student), columns.iter().position(is_meant))
        {
            let (unix_time, appeal) = (old.unix_time, appeal_of(old, worths[index]).into());
            ledger.add_dated(
                Entry::Appeal { student: *student, column: columns[index].clone(), appeal },
                unix_time,
            )?;
        }
    }
    ledger.add(Entry::Run(
        RunSummary { warnings: class.warnings, errors: class.errors, changes: Vec::new() }.into(),
    ))?;
    keep_copy(path, &file)
}

fn add_problem(ledger: &mut Transaction, problem: OldProblem) -> Result<ColumnKey> {
    let (is_default, round) = (problem.round.is_none(), problem.round.unwrap_or("1".into()));
    if ledger.class().round_called(&round).is_none() {
        let weight = problem.weight.unwrap_or(1.0);
        ledger.add(Entry::Round { name: round.clone(), weight, count: CountRule::Last, is_default })?;
    }
    let column = ColumnKey { round, problem: problem.id };
    ledger.add(Entry::Problem {
        column: column.clone(),
        is_named: !is_default,
        points: None,
        version: Some(problem.version.into()),
    })?;
    Ok(column)
}

fn add_student(
    ledger: &mut Transaction,
    old: OldStudent,
    columns: &[ColumnKey],
    mut sources: BTreeMap<String, String>,
) -> Result<StudentId> {
    // The file kept no Moodle or Canvas id, but the paths of the sources show them.
    let mut paths = old.results.iter().filter_map(|result| result.source.as_ref());
    let identity = paths.find_map(|path| identity_in_path(path.as_ref(), &old.name));
    let identity =
        identity.unwrap_or_else(|| Identity { name: old.name.clone(), course_id: None, entry: None });
    let student = StudentId(ledger.add(Entry::Student { identity, label: old.name })?);
    for (column, evaluation) in columns.iter().cloned().zip(old.results) {
        let Some(path) = evaluation.source.clone() else {
            let (message, class) = (evaluation.message, String::new());
            let remark = match evaluation.verdict {
                Verdict::Error => Remark::Unreadable { fault: message, class },
                _ if message.to_string() == Evaluation::nothing_handed_in().to_string() => continue,
                _ => Remark::Missing { note: message, class },
            };
            ledger.add(Entry::Remark { student, column, remark: Some(remark) })?;
            continue;
        };
        let text = sources.remove(&source_key(&column)).or_else(|| sources.remove(&column.problem));
        let file = SubmittedFile::new(path.clone().into(), text.unwrap_or_default().into());
        let digest: Digest = text_digest(&file);
        let entry = Entry::Submission { student, column, path, digest, origin: Origin::Migrated };
        let submission = SubmissionId(ledger.add_with(entry, Attachment::File(file))?);
        store_evaluation(ledger, submission, None, Arc::new(evaluation))?;
    }
    Ok(student)
}

/// Where `results.json` has the source for a problem that is in several rounds.
pub fn source_key(column: &ColumnKey) -> String {
    format!("{}/{}", column.round, column.problem)
}

fn appeal_of(old: OldAppeal, worth: f64) -> Appeal {
    // An appeal kept its points when the problem was rescaled. Points above the worth are from the usual 100.
    let most = old.score.into_iter().chain(old.graded_score).fold(0.0, f64::max);
    let worth = if most > worth { most.max(100.0) } else { worth };
    let share = |score: Option<f64>| score.map(|score| if worth > 0.0 { score / worth } else { 0.0 });
    Appeal {
        share: share(old.score),
        graded_share: share(old.graded_score),
        reason: old.reason,
        correction: None,
    }
}

/// Copies the old file beside itself, under a name that holds nothing else.
fn keep_copy(path: &Path, file: &Blob) -> Result<PathBuf> {
    for number in 1.. {
        let copy =
            path.with_extension(if number == 1 { "v1.json".into() } else { format!("v1.{number}.json") });
        if !copy.exists() {
            replace_file(&copy, &path.with_file_name(".migrating"), files::open(path)?)?;
        }
        let written = files::open(&copy)?;
        written.sync_all()?;
        if Blob::from_file(written)?.digest() == file.digest() {
            return Ok(copy);
        }
    }
    unreachable!("some name is free")
}
