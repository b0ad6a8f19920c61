//! Reads an ICPC (Kattis) problem package, in the legacy format or that of 2025-09.

mod data;
mod submissions;
mod yaml;

use std::io::Read;
use std::path::{Path, PathBuf};

use self::data::Data;
use self::yaml::Yaml;
use super::{Checker, CheckerProgram, Derivation, Problem, Protocol, pairs, unsupported};
use crate::base::fault::{Result, english_fault};
use crate::base::paths::shown;
use crate::base::paths::sorted_children;
use crate::base::text;
use crate::base::units::{Bytes, Millis};
use crate::toolchain::Languages;

pub fn read(folder: &Path, cases: PathBuf, languages: &Languages) -> Result<Problem> {
    let metadata = Yaml::read(&folder.join("problem.yaml"))?;
    let legacy = match metadata.words("problem_format_version")?.first().map(String::as_str) {
        None | Some("legacy" | "legacy-icpc") => true,
        Some("2025-09" | "2023-07-draft" | "2023-07") => false,
        Some(other) => return Err(metadata.unsupported(&format!("the format version `{other}`"))),
    };
    metadata.refuse(&["constants", "limits/code"])?;
    let has = |word: &str| metadata.has("type", word) || metadata.has("validation", word);
    let features = [
        (has("multi-pass"), "a multi-pass problem"),
        (metadata.has("grading/objective", "min"), "`objective: min`"),
        (metadata.get("languages").is_some() && !metadata.has("languages", "all"), "a limit on `languages`"),
        (folder.join("static_validator").exists(), "a static validator"),
    ];
    if let Some((_, feature)) = features.iter().find(|(present, _)| *present) {
        return Err(metadata.unsupported(feature));
    }

    let validator = output_validator(folder, languages)?.filter(|_| !legacy || has("custom"));
    if validator.is_none() && (has("custom") || has("interactive")) {
        return Err(metadata.mistake("the problem needs an output validator, but the package has none"));
    }
    let time = metadata.number("limits/validation_time")?.map(seconds);
    let program = validator.map(|path| CheckerProgram {
        path,
        protocol: Protocol::Kattis,
        arguments: Vec::new(),
        time,
    });
    let Data { tests, groups, .. } = Data::read(folder, &metadata, legacy, program.is_some())?;
    let name = metadata.get("name").and_then(|name| {
        name.as_str().or_else(|| name.get("en").or(name.as_object()?.values().next())?.as_str())
    });
    let mebibytes = |key| metadata.number(key).map(|size| size.map(|size| Bytes::mib(size as u64)));
    let mut problem = Problem {
        memory: mebibytes("limits/memory")?.unwrap_or(Bytes::mib(2048)),
        output: mebibytes("limits/output")?,
        output_only: has("submit-answer"),
        included: super::included(folder)?,
        is_package: true,
        tests,
        groups,
        ..Problem::empty(folder, cases)
    };
    problem.io.online_judge = true;
    problem.title = name.map_or(problem.title, Into::into);
    match program {
        Some(interactor) if has("interactive") => problem.interactor = Some(interactor),
        Some(checker) => problem.checker = Checker::Program(checker),
        None => {}
    }
    for validator in ["input_validators", "input_format_validators"]
        .iter()
        .flat_map(|name| sorted_children(&folder.join(name)))
    {
        match is_runnable(&validator, languages) {
            true => problem.validators.push(validator),
            false => problem.notes.push(crate::Message::text(format!(
                "{} is not run: it is in no configured language",
                shown(&validator)
            ))),
        }
    }
    submissions::read(&mut problem, legacy, languages)?;
    set_time_limit(&mut problem, &metadata, legacy)?;
    Ok(problem)
}

fn seconds(count: f64) -> Millis {
    Millis::seconds(1).times(count)
}

fn set_time_limit(problem: &mut Problem, metadata: &Yaml, legacy: bool) -> Result<()> {
    let domjudge = problem.folder.join(".timelimit");
    let in_file = || {
        let text = text::read_string(&domjudge, Bytes(100), "a time limit")?;
        let limit = text.trim().parse().ok().filter(|limit| (0.001..=86400.0).contains(limit));
        limit.ok_or_else(|| english_fault!("{} must hold a number of seconds", shown(&domjudge)))
    };
    match metadata
        .number("limits/time_limit")?
        .map(Ok)
        .or_else(|| domjudge.exists().then(in_file))
        .transpose()?
    {
        Some(limit) => problem.time = seconds(limit),
        None if problem.output_only => {}
        None => {
            let (key, default) = if legacy {
                ("limits/time_multiplier", 5.0)
            } else {
                ("limits/time_multipliers/ac_to_time_limit", 2.0)
            };
            let step = seconds(metadata.number("limits/time_resolution")?.unwrap_or(1.0)).max(Millis(1));
            problem.derived_time = Some(Derivation {
                factor: metadata.number(key)?.unwrap_or(default),
                step,
                from_accepted_only: legacy,
            });
        }
    }
    Ok(())
}

fn output_validator(package: &Path, languages: &Languages) -> Result<Option<PathBuf>> {
    let (newer, older) = (package.join("output_validator"), package.join("output_validators"));
    let found = if newer.exists() { vec![newer] } else { sorted_children(&older) };
    match &found[..] {
        [] => Ok(None),
        [only] if is_runnable(only, languages) => Ok(Some(only.clone())),
        [only] => Err(unsupported(
            only,
            "an output validator with a `build` or `run` script, or in a language that is not configured,",
        )),
        _ => Err(unsupported(&older, "more than one output validator")),
    }
}

/// Whether a program, a file or a folder, can be built from its sources alone.
fn is_runnable(program: &Path, languages: &Languages) -> bool {
    let is_python_2 = |file: &Path| {
        let mut start = [0; 40];
        let count = std::fs::File::open(file).and_then(|mut file| file.read(&mut start)).unwrap_or(0);
        String::from_utf8_lossy(&start[..count])
            .lines()
            .next()
            .is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
    };
    let files =
        if program.is_dir() { pairs::files_in(program, 4).unwrap_or_default() } else { vec![program.into()] };
    !["build", "run"].iter().any(|script| program.join(script).exists())
        && files.iter().any(|file| languages.knows(file) && !is_python_2(file))
}
