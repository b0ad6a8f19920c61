//! Reads `init.yml`: its cases, its batches and their archive.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::checker::{checker, interactor};
use crate::base::archive::Archive;
use crate::base::blob::{Digest, Stamp};
use crate::base::fault::Result;
use crate::base::files;
use crate::base::locks::{TempFolder, lock_folder};
use crate::base::message::msg;
use crate::base::units::{Bytes, Millis, tidy};
use crate::problem::checker::{CheckerKind, Protocol};
use crate::problem::formats::native::Defaults;
use crate::problem::formats::shared::{inside, is_plain_name};
use crate::problem::formats::yaml::Yaml;
use crate::problem::model::{Format, Io, Problem};
use crate::problem::plan::{Group, Origin, Scoring, TestPlan};
use crate::toolchain::Languages;

pub const SETTINGS: &str = "init.yml";
/// The keys that are obeyed, and those that bear on no mark.
const KEYS: &str = "archive test_cases pretest_test_cases checker interactive points file_io symlinks time_limit memory_limit \
                    output_limit_length output_prefix_length wall_time_factor unbuffered hints binary_data short_circuit";

struct Cases<'a> {
    folder: &'a Path,
    init: &'a Yaml,
    unpacked: Option<PathBuf>,
    tests: Vec<TestPlan>,
    groups: Vec<Group>,
    /// The index among the groups of each batch.
    batches: Vec<usize>,
}

/// With `has_checker`, a `problem.toml` replaces the problem's checker, which then need not be one that runs here.
pub fn read(
    folder: &Path,
    cases: PathBuf,
    defaults: &Defaults,
    languages: &Languages,
    has_checker: bool,
) -> Result<Problem> {
    let init = Yaml::read(&folder.join(SETTINGS))?;
    init.refuse(&["custom_judge", "signature_grader", "generator"])?;
    init.allow_only("", KEYS)?;
    if init.get("binary_data") == Some(&Value::Bool(true)) {
        return Err(init.unsupported("`binary_data`"));
    }
    if init.items("test_cases").next().is_none() {
        return Err(init.unsupported(msg!("dmoj-feature-no-list")));
    }
    let mut problem =
        Problem { format: Format::Package, trusts_given_tests: true, ..Problem::empty(folder, cases) };
    if !has_checker {
        problem.checker = checker(folder, &init, languages)?;
    }
    problem.interactor = interactor(folder, &init, languages)?;
    problem.io = io(&init)?;
    let time = init.number("time_limit")?.map(|seconds| Millis::seconds(1).times(seconds));
    problem.time = time.unwrap_or(defaults.time);
    problem.memory = init.number("memory_limit")?.map_or(defaults.memory, |kib| Bytes((kib as u64) << 10));
    problem.output = init.number("output_limit_length")?.map(|bytes| Bytes(bytes as u64));
    if time.is_none() && !folder.join("problem.toml").exists() {
        problem.warnings.push(msg!(
            "dmoj-no-limits",
            path = init.path,
            time = problem.time,
            memory = problem.memory
        ));
    }

    let archive = init
        .get("archive")
        .and_then(Value::as_str)
        .map(|name| inside(folder, name, &init.path))
        .transpose()?;
    let unpacked = archive.map(|archive| unpack(&archive, &problem.cases)).transpose()?;
    let mut cases =
        Cases { folder, init: &init, unpacked, tests: Vec::new(), groups: Vec::new(), batches: Vec::new() };
    init.items("pretest_test_cases")
        .chain(init.items("test_cases"))
        .try_for_each(|listed| cases.add(&listed))?;
    (problem.tests, problem.groups) = (cases.tests, cases.groups);
    if let [only] = &mut problem.groups[..] {
        only.name = None;
    }
    if matches!(&problem.checker, CheckerKind::Program(own) if matches!(own.protocol, Protocol::Testlib))
        || problem.interactor.is_some()
    {
        problem.tests.iter_mut().for_each(|test| test.checking.worth = Some(test.weight));
    }
    Ok(problem)
}

pub fn lists_cases(folder: &Path) -> bool {
    Yaml::read(&folder.join(SETTINGS)).is_ok_and(|init| init.items("test_cases").next().is_some())
}

/// `file_io` is VNOJ's. With `symlinks`, DMOJ lets a program open the streams by a file's name.
fn io(init: &Yaml) -> Result<Io> {
    let mut io = Io { online_judge: true, either: init.get("file_io").is_none(), ..Io::default() };
    let named = |key| init.get(key).and_then(Value::as_str).map(String::from);
    (io.input, io.output) = (named("file_io/input"), named("file_io/output"));
    for (name, target) in init.get("symlinks").and_then(Value::as_object).into_iter().flatten() {
        match target.as_str() {
            Some("/dev/stdin") => io.input = Some(name.clone()),
            Some("/dev/stdout") => io.output = Some(name.clone()),
            _ => return Err(init.unsupported(format!("`symlinks: {name}`"))),
        }
    }
    io.either &= io.has_files();
    match io.input.iter().chain(&io.output).find(|name| !is_plain_name(name)) {
        Some(odd) => Err(init.unsupported(format!("`{odd}`"))),
        None => Ok(io),
    }
}

/// Unpacks the archive among the generated tests, unless that has been done since it last changed.
fn unpack(archive: &Path, cases: &Path) -> Result<PathBuf> {
    let root = cases.join(".unpacked");
    let folder = root.join(Digest::of(&Stamp::from(&files::metadata(archive)?)).to_string());
    if folder.is_dir() {
        return Ok(folder);
    }
    let temporary = TempFolder::new(cases, ".unpacking-")?;
    let _turn = lock_folder(cases)?;
    if !folder.is_dir() {
        files::create_dir_all(&root)?;
        files::list(&root)?.iter().try_for_each(files::remove_dir_all)?;
        let whole = temporary.path().join("all");
        files::create_dir_all(&whole)?;
        Archive::open(std::io::BufReader::new(files::open(archive)?), archive, Bytes::mib(8192))?
            .unpack(&whole, |_| true)?;
        files::rename(&whole, &folder)?;
    }
    Ok(folder)
}

impl Cases<'_> {
    fn add(&mut self, listed: &Yaml) -> Result<()> {
        let points = listed.number("points")?.or(self.init.number("points")?).unwrap_or(1.0);
        // Once a case without points has failed, DMOJ runs nothing after it.
        let mut depends: Vec<_> =
            (0..self.groups.len()).filter(|&earlier| self.groups[earlier].points == 0.0).collect();
        let mut group = Group { points, passes_in_part: true, ..Group::default() };
        if listed.get("batched").is_some() {
            listed.allow_only("", "batched points dependencies output_prefix_length")?;
            for number in listed.words("dependencies")? {
                let batch =
                    number.parse::<usize>().ok().and_then(|number| self.batches.get(number.checked_sub(1)?));
                depends.push(*batch.ok_or_else(|| listed.mistake(msg!("dmoj-bad-dependency", number)))?);
            }
            self.batches.push(self.groups.len());
            group.tests = listed
                .items("batched")
                .map(|case| self.add_test(&case, "", points))
                .collect::<Result<_>>()?;
            if group.tests.is_empty() {
                return Err(listed.unsupported("`batched: []`"));
            }
            (group.name, group.rule, group.stops_at_failure) =
                (Some(format!("batch-{}", self.batches.len())), Scoring::Min, true);
        } else {
            let (test, count) = (self.add_test(listed, "points", points)?, self.groups.len());
            match self.groups.last_mut() {
                Some(last) if last.rule == Scoring::Sum && last.points > 0.0 && points > 0.0 => {
                    last.tests.push(test);
                    last.points += points;
                    return Ok(());
                }
                _ => {
                    (group.name, group.rule, group.tests) =
                        (Some(format!("cases-{}", count + 1)), Scoring::Sum, vec![test])
                }
            }
        }
        self.groups.iter_mut().for_each(|earlier| earlier.points = tidy(earlier.points));
        self.groups.push(Group { depends, ..group });
        Ok(())
    }

    /// A case may have the `further` keys too.
    fn add_test(&mut self, case: &Yaml, further: &str, weight: f64) -> Result<usize> {
        case.refuse(&["generator_args", "generator", "checker"])?;
        case.allow_only("", &format!("in out output_prefix_length {further}"))?;
        let file = |key: &str| -> Result<PathBuf> {
            // A case without the key has an empty file.
            let Some(name) = case.get(key) else { return Ok("/dev/null".into()) };
            let name = name.as_str().map_or(name.to_string(), String::from);
            let own = inside(self.folder, &name, &case.path)?;
            match &self.unpacked {
                Some(unpacked) if !own.exists() => inside(unpacked, &name, &case.path),
                _ => Ok(own),
            }
        };
        let name = format!("{:02}", self.tests.len() + 1);
        self.tests.push(TestPlan {
            answer: Some(file("out")?),
            weight,
            ..TestPlan::new(name, Origin::File(file("in")?))
        });
        Ok(self.tests.len() - 1)
    }
}
