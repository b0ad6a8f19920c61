//! The results file: everything that is known of a contest, from which every report is written.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::fault::{Result, english_fault};
use crate::base::files;
use crate::base::lang::Lang;
use crate::base::locks::{lock_folder, replace_file};
use crate::base::paths::shown;
use crate::class_list::Listed;
use crate::grading::ClassResults;
use crate::roster::Handed;

pub const FILE_NAME: &str = "results.json";
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Results {
    version: u32,
    pub settings: Settings,
    /// Every one that was made, oldest first.
    pub appeals: Vec<Appeal>,
    pub class: ClassResults,
    /// The text of each graded source, by student and then by problem.
    #[serde(default)]
    sources: BTreeMap<String, BTreeMap<String, String>>,
}

/// How the marks are reported.
#[derive(Default, Serialize, Deserialize)]
pub struct Settings {
    pub lang: Lang,
    pub scale: Option<f64>,
    pub class_list: Vec<Listed>,
}

/// A mark that the teacher changed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Appeal {
    pub student: String,
    pub problem: String,
    /// `None` withdraws the earlier appeals.
    pub score: Option<f64>,
    /// What the grader gave at the time.
    pub graded_score: Option<f64>,
    pub reason: String,
    pub unix_time: u64,
}

/// A results folder, held by this process alone.
pub struct Record {
    pub folder: PathBuf,
    pub results: Results,
    _turn: File,
}

impl Record {
    /// Makes the folder if there is none.
    pub fn open(folder: &Path) -> Result<Self> {
        files::create_dir_all(folder)?;
        let (turn, path) = (lock_folder(folder)?, folder.join(FILE_NAME));
        let results = if path.exists() {
            Results::read(&path)?
        } else {
            Results { version: VERSION, ..Results::default() }
        };
        Ok(Self { folder: folder.into(), results, _turn: turn })
    }

    pub fn open_existing(folder: &Path) -> Result<Self> {
        if !folder.join(FILE_NAME).exists() {
            return Err(english_fault!(
                "{} has no {FILE_NAME}; write one with `judge grade ... --out`",
                shown(folder)
            ));
        }
        Self::open(folder)
    }

    /// Adds new marks to the earlier ones, and returns warnings. `partial` says that they are of only some students.
    pub fn add(&mut self, class: ClassResults, partial: bool) -> Vec<String> {
        let graded: HashSet<_> = class.students.iter().map(|student| &student.name).collect();
        let gone =
            self.results.class.students.iter().filter(|student| !partial && !graded.contains(&student.name));
        let file = shown(&self.folder.join(FILE_NAME));
        let mut warnings: Vec<_> = gone
            .map(|student| {
                format!("{} has no work among these submissions, and keeps the marks in {file}", student.name)
            })
            .collect();
        let changes = self.results.class.changes_in(&class);
        if let Some(first) = changes.first() {
            warnings.push(format!(
                "the same source gets another mark than in {file}: {first} ({} in all)",
                changes.len()
            ));
        }
        self.results.class.merge(class);
        warnings
    }

    pub fn save(&mut self) -> Result<()> {
        let texts = |student: &crate::grading::StudentResults| {
            let handed = student.results.iter().filter(|result| result.handed.is_some());
            (
                student.name.clone(),
                handed.map(|result| (result.problem.clone(), result.source_text())).collect(),
            )
        };
        self.results.sources = self.results.class.students.iter().map(texts).collect();
        let saved = replace_file(&self.folder.join(FILE_NAME), |file| {
            Ok(serde_json::to_writer(file, &self.results)?)
        });
        self.results.sources.clear();
        saved
    }
}

impl Results {
    /// The latest appeal for each mark, unless it is a withdrawal.
    pub fn appeals_in_force(&self) -> impl Iterator<Item = &Appeal> {
        let mut seen = HashSet::new();
        self.appeals
            .iter()
            .rev()
            .filter(move |appeal| seen.insert((&appeal.student, &appeal.problem)) && appeal.score.is_some())
    }

    fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let reader = || io::Result::Ok(BufReader::with_capacity(64 << 10, files::open(path)?));
        let parsed = serde_json::from_reader::<_, Self>(reader()?);
        let version = parsed.as_ref().map(|results| results.version).or_else(|_| {
            serde_json::from_reader(reader().map_err(serde_json::Error::io)?).map(|head: Head| head.version)
        });
        if version.is_ok_and(|version| version > VERSION) {
            return Err(english_fault!("{} was written by a newer judge; update this one", shown(path)));
        }
        let unusable = |why: &dyn std::fmt::Display| {
            english_fault!("{} is not a results file: {why}; restore it, or name another folder", shown(path))
        };
        let mut results = parsed.map_err(|error| unusable(&error))?;
        for student in &mut results.class.students {
            if !student.results.iter().map(|result| &result.problem).eq(results
                .class
                .problems
                .iter()
                .map(|problem| &problem.id))
            {
                return Err(unusable(&format_args!(
                    "{} does not have one result for each problem",
                    student.name
                )));
            }
            let mut sources = results.sources.remove(&student.name).unwrap_or_default();
            for result in &mut student.results {
                let handed =
                    |text: String| Handed::new(result.source.clone().unwrap_or_default().into(), text.into());
                result.handed = sources.remove(&result.problem).map(handed);
            }
        }
        Ok(results)
    }
}
