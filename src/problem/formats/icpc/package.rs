//! Reads `problem.yaml`, and puts the package's parts together.

use std::path::{Path, PathBuf};

use super::data::Data;
use super::domjudge::Domjudge;
use super::keys;
use super::programs::{is_runnable, output_validator};
use super::submissions;
use crate::base::fault::Result;
use crate::base::lang::Translated;
use crate::base::message::{Message, msg};
use crate::base::paths::sorted_children;
use crate::base::units::{Bytes, Millis};
use crate::problem::checker::{CheckerKind, CheckerProgram, Protocol};
use crate::problem::formats::shared::{included, unknown_language};
use crate::problem::formats::yaml::Yaml;
use crate::problem::model::{Derivation, Format, Problem};
use crate::toolchain::Languages;

pub fn read(folder: &Path, cases: PathBuf, languages: &Languages) -> Result<Problem> {
    let metadata = Yaml::read(&folder.join("problem.yaml"))?;
    let legacy = match metadata.words("problem_format_version")?.first().map(String::as_str) {
        None | Some("legacy" | "legacy-icpc") => true,
        Some("2025-09" | "2023-07-draft" | "2023-07") => false,
        Some(other) => return Err(metadata.unsupported(msg!("icpc-feature-version", version = other))),
    };
    keys::check_problem(&metadata)?;
    metadata.refuse(&["constants", "limits/code"])?;
    let has = |word: &str| metadata.has("type", word) || metadata.has("validation", word);
    let features = [
        (has("multi-pass"), msg!("icpc-feature-multi-pass")),
        (
            metadata.has("grading/objective", "min") || metadata.has("scoring/objective", "min"),
            Message::text("`objective: min`"),
        ),
        (
            metadata.get("languages").is_some() && !metadata.has("languages", "all"),
            msg!("icpc-feature-languages"),
        ),
        (folder.join("static_validator").exists(), msg!("icpc-feature-static-validator")),
    ];
    if let Some((_, feature)) = features.iter().find(|(present, _)| *present) {
        return Err(metadata.unsupported(feature));
    }

    let mut validator = output_validator(folder, languages)?;
    let mut warnings = Vec::new();
    if legacy && !has("custom") {
        warnings.extend(validator.take().map(|path| msg!("icpc-validator-unused", path)));
    }
    let domjudge = Domjudge::read(folder, &metadata, validator.is_some())?;
    warnings.extend(domjudge.warning);
    for key in ["compilation_time", "compilation_memory"] {
        if metadata.get(&format!("limits/{key}")).is_some() {
            warnings.push(msg!("icpc-compilation-limit", path = metadata.path, key));
        }
    }
    if validator.is_none() && (has("custom") || has("interactive")) {
        return Err(metadata.mistake(msg!("icpc-no-output-validator")));
    }
    let time = metadata.number("limits/validation_time")?.map(seconds);
    let program = validator.map(|path| CheckerProgram {
        path,
        protocol: Protocol::Kattis,
        arguments: Vec::new(),
        time,
    });
    let Data { tests, groups, .. } = Data::read(folder, &metadata, legacy, program.is_some())?;
    let mebibytes = |key| metadata.number(key).map(|size| size.map(|size| Bytes::mib(size as u64)));
    let mut problem = Problem {
        memory: mebibytes("limits/memory")?.unwrap_or(Bytes::mib(2048)),
        output: mebibytes("limits/output")?,
        output_only: has("submit-answer"),
        included: included(folder)?,
        format: Format::Package,
        trusts_given_tests: true,
        tests,
        groups,
        warnings,
        ..Problem::empty(folder, cases)
    };
    problem.io.online_judge = true;
    problem.title = title(&metadata).unwrap_or(problem.title);
    match program {
        Some(interactor) if has("interactive") => problem.interactor = Some(interactor),
        Some(checker) => problem.checker = CheckerKind::Program(checker),
        None => {}
    }
    for validator in ["input_validators", "input_format_validators"]
        .iter()
        .flat_map(|name| sorted_children(&folder.join(name)))
    {
        if is_runnable(&validator, languages) {
            problem.validators.push(validator);
        } else {
            problem.notes.push(unknown_language(&validator));
        }
    }
    submissions::read(&mut problem, legacy, languages)?;
    set_time_limit(&mut problem, &metadata, domjudge.time_limit, legacy)?;
    Ok(problem)
}

/// `name` is one text, or a text for each language. Without an English one, the first stands in for it.
fn title(metadata: &Yaml) -> Option<Translated> {
    let name = metadata.get("name")?;
    let Some(names) = name.as_object() else { return name.as_str().map(Into::into) };
    let en = names.get("en").or(names.values().next())?.as_str()?;
    let vi = names.get("vi").and_then(|name| name.as_str());
    Some(Translated::new(en, vi.unwrap_or_default()))
}

fn seconds(count: f64) -> Millis {
    Millis::seconds(1).times(count)
}

fn set_time_limit(problem: &mut Problem, metadata: &Yaml, domjudge: Option<f64>, legacy: bool) -> Result<()> {
    match metadata.number("limits/time_limit")?.or(domjudge) {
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
