//! The workspace: `judge.toml`, where the problems lie, and which of them make the contest.

mod settings;

use std::path::{Path, PathBuf};

pub use self::settings::Settings;
use self::settings::{Contest, Limits};
use crate::base::archive::{self, Archive, is_archive};
use crate::base::blob::Digest;
use crate::base::fault::{Fault, Result, english_fault};
use crate::base::files;
use crate::base::locks::TempFolder;
use crate::base::paths::shown;
use crate::base::paths::{child, name_of};
use crate::base::settings_file::SettingsFile;
use crate::base::spelling::did_you_mean;
use crate::base::units::{Bytes, Millis};
use crate::problem::{self, Defaults, Problem};
use crate::store::Store;
use crate::toolchain::Languages;

const FILE_NAME: &str = "judge.toml";

/// A folder of problems with their common settings.
pub struct Workspace {
    /// The folder that was searched for problems.
    pub problems: PathBuf,
    pub(crate) languages: Languages,
    /// The workspace's own folder of problems, which `problems` differs from when the user names another.
    own_problems: PathBuf,
    cases: PathBuf,
    defaults: Defaults,
    contest: Contest,
    file: SettingsFile,
    found: Vec<Entry>,
    /// Holds the problems, when they were named as an archive.
    _unpacked: Option<TempFolder>,
}

/// A problem that has been found but not read.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The name of its folder.
    pub id: String,
    /// Its folder.
    pub folder: PathBuf,
}

impl Workspace {
    /// Opens the workspace round `start`. `problems` names another folder of problems, one problem's
    /// folder, or a zip of either.
    pub fn open(start: &Path, problems: Option<&Path>) -> Result<Self> {
        let start = files::canonicalize(start)?;
        let named = problems.map(|folder| {
            let missing =
                |error| english_fault!("cannot open the folder of problems {}: {error}", shown(folder));
            start.join(folder).canonicalize().map_err(missing)
        });
        let named = named.transpose()?;
        let above = named.iter().chain([&start]).flat_map(|folder| folder.ancestors());
        let configured = above.into_iter().find(|folder| folder.join(FILE_NAME).is_file());
        let root = configured.unwrap_or(&start);
        let file = match configured {
            Some(root) => SettingsFile::read(&root.join(FILE_NAME))?,
            None => SettingsFile::new(Path::new(FILE_NAME), String::new()),
        };
        let settings: Settings = file.parse()?;
        let changes =
            file.parse::<toml::Table>()?.remove("languages").and_then(|table| table.try_into().ok());
        let languages = Languages::with_changes(changes.unwrap_or_default())
            .map_err(|fault| fault.about(shown(&root.join(FILE_NAME))))?;

        let own_problems = root.join(settings.paths.problems.as_deref().unwrap_or(Path::new("problems")));
        let own_problems = own_problems.canonicalize().unwrap_or(own_problems);
        let unpacked =
            named.as_deref().filter(|named| named.is_file() && is_archive(named)).map(unpack).transpose()?;
        let problems = match &named {
            _ if let Some((_, folder)) = &unpacked => folder.clone(),
            Some(named) => named.clone(),
            None if configured.is_none() && !own_problems.exists() && problem::is_problem(&start) => {
                start.clone()
            }
            None => own_problems.clone(),
        };
        let entry = |folder: PathBuf| Entry { id: name_of(&folder), folder };
        let Limits { time, memory, output_limit } = settings.limits;
        Ok(Self {
            found: problem::discover(&problems).into_iter().map(entry).collect(),
            cases: root.join(settings.paths.cases.as_deref().unwrap_or(Path::new("testdata/cases"))),
            defaults: Defaults {
                time: time.map_or(Millis::seconds(1), |time| time.0),
                memory: memory.map_or(Bytes::mib(256), |memory| memory.0),
                output: output_limit.map(|output| output.0),
            },
            contest: settings.contest,
            problems,
            own_problems,
            languages,
            file,
            _unpacked: unpacked.map(|(claim, _)| claim),
        })
    }

    /// Where a new problem belongs.
    pub(crate) fn home_for_problems(&self) -> &Path {
        match self.problems.parent() {
            Some(parent) if problem::is_problem(&self.problems) => parent,
            _ => &self.problems,
        }
    }

    /// Every problem, in natural order.
    pub fn entries(&self) -> &[Entry] {
        &self.found
    }

    /// The problem with this id, in any letter case.
    pub fn entry(&self, id: &str) -> Result<&Entry> {
        let found = self.found.iter().find(|entry| entry.id.to_lowercase() == id.to_lowercase());
        found.ok_or_else(|| match self.found.is_empty() {
            true => self.no_problems(),
            false => {
                let hint = did_you_mean(id, self.found.iter().map(|entry| entry.id.as_str()));
                let hint = if hint.is_empty() {
                    crate::Message::text("; `judge list` shows those that exist")
                } else {
                    hint
                };
                english_fault!("there is no problem `{id}` in {}{hint}", shown(&self.problems))
            }
        })
    }

    /// The problems with these ids, or all when there are none.
    pub fn select(&self, ids: &[String]) -> Result<Vec<&Entry>> {
        if self.found.is_empty() {
            return Err(self.no_problems());
        }
        let mut chosen: Vec<&Entry> = Vec::new();
        for entry in ids.iter().map(|id| self.entry(id)) {
            let entry = entry?;
            if chosen.iter().all(|earlier| earlier.id != entry.id) {
                chosen.push(entry);
            }
        }
        Ok(if ids.is_empty() { self.found.iter().collect() } else { chosen })
    }

    /// The problems with these ids, else those of `[contest]`, else all.
    pub fn contest(&self, ids: &[String]) -> Result<Vec<&Entry>> {
        if self.problems != self.own_problems {
            return self.select(ids);
        }
        for id in self.contest.problems.iter().chain(self.contest.points.keys()).filter(|_| ids.is_empty()) {
            self.entry(id.get_ref()).map_err(|fault| self.file.fault(id.span(), fault.to_string()))?;
        }
        let listed: Vec<_> = self.contest.problems.iter().map(|id| id.get_ref().clone()).collect();
        self.select(if ids.is_empty() { &listed } else { ids })
    }

    /// What `[contest]` says that the problem is worth.
    pub fn contest_points(&self, entry: &Entry) -> Option<f64> {
        let listed =
            self.contest.points.iter().find(|(id, _)| id.get_ref().to_lowercase() == entry.id.to_lowercase());
        listed.filter(|_| entry.folder.starts_with(&self.own_problems)).map(|(_, points)| points.0)
    }

    /// Reads a problem.
    pub fn load(&self, entry: &Entry) -> Result<Problem> {
        let twins = self.found.iter().filter(|other| other.id.to_lowercase() == entry.id.to_lowercase());
        if let Some(twin) = twins.into_iter().find(|other| other.folder != entry.folder) {
            let (one, other) = (shown(&entry.folder), shown(&twin.folder));
            return Err(english_fault!("{one} and {other} have the same id; rename one of the folders"));
        }
        problem::read(&entry.folder, self.cases_of(entry), &self.defaults, &self.languages)
    }

    fn cases_of(&self, entry: &Entry) -> PathBuf {
        // A problem from elsewhere must not take over the tests of the workspace's own namesake.
        let is_namesake = |own: &PathBuf| name_of(own) == entry.id;
        if !entry.folder.starts_with(&self.own_problems)
            && problem::discover(&self.own_problems).iter().any(is_namesake)
        {
            let place = Digest::of(&entry.folder.to_string_lossy()).to_string();
            return self.cases.join(format!("{}-{}", entry.id, &place[..8]));
        }
        self.cases.join(&entry.id)
    }

    fn no_problems(&self) -> Fault {
        if let Some(tasks) = self.problems.parent().and_then(|beside| child(beside, "Tasks")) {
            return english_fault!(
                "no problems were found in the folder `{}`; for a Themis contest, add `--problems {}`",
                shown(&self.problems),
                shown(&tasks)
            );
        }
        english_fault!(
            "no problems were found in the folder `{}`; a problem is a folder of tests such as 1.in and 1.ans, and --problems names where they are",
            shown(&self.problems)
        )
    }
}

/// Unpacks an archive of problems, less any students' work in it, into a folder named after it.
fn unpack(path: &Path) -> Result<(TempFolder, PathBuf)> {
    let claim = TempFolder::new(&Store::default_root()?, "unpacked-")?;
    let folder = files::canonicalize(claim.path())?.join(path.file_stem().unwrap_or_default());
    let is_problem_data = |entry: &archive::Entry| {
        !entry.parts.iter().any(|part| part.eq_ignore_ascii_case("contestants") || part == "__MACOSX")
    };
    Archive::open(std::io::BufReader::new(files::open(path)?), path, Bytes::mib(8192))?
        .unpack(&folder, is_problem_data)?;
    Ok((claim, folder))
}
