//! Opens a workspace, and finds and loads its problems.

use std::path::{Path, PathBuf};

use toml::de::DeTable;

use super::rules::Rules;
use super::settings::{Contest, CountRule, Limits, Settings};
use crate::base::archive::{self, Archive, is_archive};
use crate::base::blob::Digest;
use crate::base::fault::{Fault, Result, fault};
use crate::base::lang::Lang;
use crate::base::locks::TempFolder;
use crate::base::message::msg;
use crate::base::paths::{child, name_of};
use crate::base::settings_file::SettingsFile;
use crate::base::spelling::{did_you_mean, nearest};
use crate::base::units::{Bytes, Millis};
use crate::base::{files, text};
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
    root: PathBuf,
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
            start.join(folder).canonicalize().map_err(|cause| fault!("workspace-cannot-open", folder, cause))
        });
        let named = named.transpose()?;
        let configured = configured_root(&start, named.as_deref());
        let root = configured.unwrap_or(&start);
        let file = match configured {
            Some(root) => SettingsFile::read(&root.join(FILE_NAME))?,
            None => SettingsFile::new(Path::new(FILE_NAME), String::new()),
        };
        let settings: Settings = file.parse()?;
        let changes =
            file.parse::<toml::Table>()?.remove("languages").and_then(|table| table.try_into().ok());
        let languages = Languages::with_changes(changes.unwrap_or_default())
            .map_err(|fault| fault.about(root.join(FILE_NAME)))?;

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
            root: root.into(),
            problems,
            own_problems,
            languages,
            file,
            _unpacked: unpacked.map(|(temp_folder, _)| temp_folder),
        })
    }

    /// The `lang` of the `judge.toml` that [`open`](Self::open) would read.
    ///
    /// Other mistakes in the file are passed over, since they are to be reported in this language.
    pub(crate) fn configured_lang(start: &Path, problems: Option<&Path>) -> Option<Lang> {
        let start = start.canonicalize().ok()?;
        let named = problems.and_then(|folder| start.join(folder).canonicalize().ok());
        let path = configured_root(&start, named.as_deref())?.join(FILE_NAME);
        let bytes = text::read(&path, Bytes::mib(16), msg!("kind-settings")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let (table, _mistakes) = DeTable::parse_recoverable(&text);
        let code = table.get_ref().get("lang")?.get_ref().as_str()?;
        Lang::ALL.into_iter().find(|lang| lang.code().eq_ignore_ascii_case(code))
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
        if self.found.is_empty() {
            return Err(self.no_problems());
        }
        let found = self.found.iter().find(|entry| entry.id.to_lowercase() == id.to_lowercase());
        found.ok_or_else(|| {
            let mut hint = did_you_mean(id, self.found.iter().map(|entry| entry.id.as_str()));
            if hint.is_empty() {
                hint = msg!("workspace-see-list");
            }
            fault!("workspace-no-such-problem", id, folder = self.problems, hint)
        })
    }

    /// The problem that a program is for: the one named, the one whose folder holds it, the one that it is named
    /// after, or the only one.
    pub(crate) fn problem_for(&self, path: &Path, named: Option<&str>) -> Result<&Entry> {
        let (real, entries) = (files::canonicalize(path)?, self.select(&[])?);
        let home = entries.iter().copied().find(|entry| real.starts_with(&entry.folder));
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        match (named, home.or(self.entry(&stem).ok()), &entries[..]) {
            (Some(id), ..) => self.entry(id),
            (None, Some(entry), _) | (None, None, &[entry]) => Ok(entry),
            (None, None, _) => {
                let example =
                    nearest(&stem, entries.iter().map(|entry| entry.id.as_str())).unwrap_or(&entries[0].id);
                Err(fault!("workspace-which-problem", path, example))
            }
        }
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
        if !ids.is_empty() || self.problems != self.own_problems {
            return self.select(ids);
        }
        for id in self.contest.problems.iter().chain(self.contest.points.keys()) {
            self.entry(id.get_ref()).map_err(|fault| self.file.fault(id.span(), fault))?;
        }
        self.select(&self.listed_problems())
    }

    /// The ids in `[contest] problems`, as written. There are none when another folder of problems was named.
    pub fn listed_problems(&self) -> Vec<String> {
        if self.problems != self.own_problems {
            return Vec::new();
        }
        self.contest.problems.iter().map(|id| id.get_ref().clone()).collect()
    }

    /// Which of a student's submissions counts, by `[contest] count`.
    pub fn count_rule(&self) -> CountRule {
        self.contest.count.0
    }

    /// The rules of `judge serve`.
    pub(crate) fn rules(&self) -> Result<Rules> {
        let Contest { start, duration, feedback, scoreboard, freeze, submissions, interval, .. } =
            &self.contest;
        let length = duration.as_ref().map(|duration| duration.get_ref().0);
        if let Some(duration) = duration
            && length == Some(0)
        {
            return Err(self.file.fault(duration.span(), msg!("duration-is-zero")));
        }
        if let Some(freeze) = freeze
            && length.is_none()
        {
            return Err(self.file.fault(freeze.span(), msg!("freeze-needs-duration")));
        }
        Ok(Rules {
            start: start.map(|start| start.0),
            duration: length,
            feedback: feedback.0,
            scoreboard: scoreboard.0,
            freeze: freeze.as_ref().map(|freeze| freeze.get_ref().0),
            submissions: submissions.map_or(50, |most| most.get() as usize),
            interval: interval.map_or(10_000, |interval| interval.0),
        })
    }

    /// Where its `judge.toml` is, or would be.
    pub(crate) fn settings_path(&self) -> PathBuf {
        self.root.join(FILE_NAME)
    }

    /// What `[contest]` says that the problem is worth.
    pub fn contest_points(&self, entry: &Entry) -> Option<f64> {
        if !entry.folder.starts_with(&self.own_problems) {
            return None;
        }
        let listed =
            self.contest.points.iter().find(|(id, _)| id.get_ref().to_lowercase() == entry.id.to_lowercase());
        listed.map(|(_, points)| points.0)
    }

    /// Reads a problem.
    pub fn load(&self, entry: &Entry) -> Result<Problem> {
        let has_same_id = |other: &&Entry| other.id.to_lowercase() == entry.id.to_lowercase();
        if let Some(other) = self.found.iter().filter(has_same_id).find(|other| other.folder != entry.folder)
        {
            return Err(fault!("workspace-same-id", one = entry.folder, other = other.folder));
        }
        problem::read(&entry.folder, self.cases_of(entry), &self.defaults, &self.languages)
    }

    /// Reads a problem that is not in the workspace yet. Whatever it unpacks goes to `cases`.
    pub(crate) fn load_from(&self, folder: &Path, cases: PathBuf) -> Result<Problem> {
        problem::read(folder, cases, &self.defaults, &self.languages)
    }

    /// The folder of its `judge.toml`.
    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// The folder of all generated tests.
    pub(crate) fn cases(&self) -> &Path {
        &self.cases
    }

    /// Whether the problems are those of its own folder, which `[contest]` describes and new ones can join.
    pub(crate) fn has_own_problems(&self) -> bool {
        self.problems == self.own_problems && !problem::is_problem(&self.problems)
    }

    /// As [`contest`](Self::contest), but a workspace may still be waiting for its first problem.
    pub(crate) fn served(&self, ids: &[String]) -> Result<Vec<&Entry>> {
        let is_new = self.found.is_empty() && self.contest.problems.is_empty() && self.has_own_problems();
        if is_new && ids.is_empty() { Ok(Vec::new()) } else { self.contest(ids) }
    }

    fn cases_of(&self, entry: &Entry) -> PathBuf {
        // A problem from elsewhere must not take over the tests of the workspace's own problem of that name.
        let has_same_name = |own: &PathBuf| name_of(own) == entry.id;
        if !entry.folder.starts_with(&self.own_problems)
            && problem::discover(&self.own_problems).iter().any(has_same_name)
        {
            let place = Digest::of(&entry.folder.to_string_lossy()).to_string();
            return self.cases.join(format!("{}-{}", entry.id, &place[..8]));
        }
        self.cases.join(&entry.id)
    }

    fn no_problems(&self) -> Fault {
        if let Some(tasks) = self.problems.parent().and_then(|beside| child(beside, "Tasks")) {
            return fault!("workspace-no-problems-themis", folder = self.problems, tasks);
        }
        fault!("workspace-no-problems", folder = self.problems)
    }
}

/// The nearest folder with a `judge.toml`: at or above the named problems, or else at or above `start`.
fn configured_root<'a>(start: &'a Path, named: Option<&'a Path>) -> Option<&'a Path> {
    named.into_iter().chain([start]).flat_map(Path::ancestors).find(|folder| folder.join(FILE_NAME).is_file())
}

/// Unpacks an archive of problems, less any students' work in it, into a folder named after it.
fn unpack(path: &Path) -> Result<(TempFolder, PathBuf)> {
    let temp_folder = TempFolder::new(&Store::default_root()?, "unpacked-")?;
    let folder = files::canonicalize(temp_folder.path())?.join(path.file_stem().unwrap_or_default());
    let is_problem_data = |entry: &archive::Entry| {
        !entry.parts.iter().any(|part| part.eq_ignore_ascii_case("contestants") || part == "__MACOSX")
    };
    Archive::open(std::io::BufReader::new(files::open(path)?), path, Bytes::mib(8192))?
        .unpack(&folder, is_problem_data)?;
    Ok((temp_folder, folder))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::message::ToMessage;

    fn folder_with(contents: &[(&str, &str)]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in contents {
            let path = folder.path().join(name);
            files::create_dir_all(path.parent().unwrap()).unwrap();
            files::write(path, text).unwrap();
        }
        folder
    }

    #[test]
    fn the_language_is_found_despite_other_mistakes() {
        for (text, lang) in [
            ("lang = 'VI'", Some(Lang::Vi)),
            ("\u{feff}lang = 'vi'\r\nunknown = 1", Some(Lang::Vi)),
            ("lang = 'vi'\n[limits\ntime = “1s”\nmemory = \"", Some(Lang::Vi)),
            ("lang = 'fr'", None),
            ("lang = 1", None),
            ("[contest]\nlang = 'vi'", None),
        ] {
            let folder = folder_with(&[(FILE_NAME, text), ("inner/file", "")]);
            let found = Workspace::configured_lang(&folder.path().join("inner"), Some(Path::new("absent")));
            assert_eq!(found, lang, "{text}");
        }
    }

    #[test]
    fn the_contest_lists_only_the_workspaces_own_problems() {
        let settings = "lang = 'Vi'\n[contest]\nproblems = ['B', 'a']\ncount = 'Best-Groups'";
        let folder = folder_with(&[(FILE_NAME, settings), ("other/file", "")]);
        let own = Workspace::open(folder.path(), None).unwrap();
        assert_eq!(own.count_rule(), CountRule::BestGroups);
        assert_eq!(own.listed_problems(), ["B", "a"]);
        assert!(
            Workspace::open(folder.path(), Some(Path::new("other"))).unwrap().listed_problems().is_empty()
        );
    }

    #[test]
    fn problems_are_named_and_refused_in_vietnamese() {
        let folder = folder_with(&[
            ("problems/icpc/problem.yaml", "name: { vi: Tổng, en: Sum }"),
            ("problems/icpc/data/secret/1.in", ""),
            ("problems/yaml/problem.yaml", "a: 1\nb: c: d"),
            ("problems/xml/problem.xml", "<a>\n<b>\n</a>"),
            ("problems/toml/problem.toml", "scores = { a = -1 }"),
        ]);
        let workspace = Workspace::open(folder.path(), None).unwrap();
        let load = |id| workspace.load(workspace.entry(id).unwrap());
        assert_eq!(
            Lang::ALL.map(|lang| load("icpc").unwrap().title.to_message().in_lang(lang)),
            ["Sum", "Tổng"]
        );
        for (id, wanted) in [
            ("yaml", "YAML không hợp lệ ở dòng 2"),
            ("xml", "XML không hợp lệ ở dòng 3"),
            ("toml", "điểm phải nằm trong khoảng"),
        ] {
            let said = load(id).unwrap_err().to_message().in_lang(Lang::Vi);
            assert!(said.contains(wanted), "{said}");
        }
    }
}
