//! A package's example submissions, and what their folders and `submissions.yaml` promise of them.

use std::path::Path;

use serde_json::{Value, json};
use wildmatch::WildMatch;

use super::programs::is_runnable;
use crate::base::fault::{Fault, Result};
use crate::base::message::msg;
use crate::base::paths::{name_of, sorted_children};
use crate::base::verdict::Verdict;
use crate::problem::formats::yaml::Yaml;
use crate::problem::model::Problem;
use crate::problem::plan::TestPlan;
use crate::problem::solution::{Expected, Promise, Solution};
use crate::toolchain::Languages;

/// The promises of a folder, in the terms of `submissions.yaml`.
fn folder_rules(folder: &str, legacy: bool) -> Option<Value> {
    Some(match (folder, legacy) {
        ("accepted", _) => json!({ "permitted": ["AC"] }),
        ("wrong_answer", false) => json!({ "permitted": ["AC", "WA"], "required": ["WA"] }),
        ("time_limit_exceeded", false) => json!({ "permitted": ["AC", "TLE"], "required": ["TLE"] }),
        ("run_time_error", false) => json!({ "permitted": ["AC", "RTE"], "required": ["RTE"] }),
        ("rejected", false) => json!({ "required": ["RTE", "TLE", "WA"] }),
        ("brute_force", false) => json!({ "permitted": ["AC", "RTE", "TLE"], "required": ["RTE", "TLE"] }),
        ("wrong_answer", true) => json!({ "permitted": ["AC", "WA"], "required": ["WA"] }),
        ("time_limit_exceeded", true) => json!({ "permitted": ["AC", "WA", "TLE"], "required": ["TLE"] }),
        ("run_time_error", true) => json!({ "required": ["RTE"] }),
        _ => return None,
    })
}

pub fn read(problem: &mut Problem, legacy: bool, languages: &Languages) -> Result<()> {
    let root = problem.folder.join("submissions");
    let file = Yaml::read(&root.join("submissions.yaml"))?;
    let section = |value: &Value| Yaml { path: file.path.clone(), value: value.clone() };
    for folder in sorted_children(&root).into_iter().filter(|folder| folder.is_dir()) {
        let label = name_of(&folder);
        let own = file.value.get(&label).map(section);
        let defaults = folder_rules(&label, legacy).map(|rules| section(&rules));
        for path in sorted_children(&folder) {
            let name = format!("{label}/{}", name_of(&path));
            let further = file
                .value
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(glob, _)| **glob != label && matches(glob, &name));
            let merged = own.clone().zip(defaults.as_ref()).map(|(own, defaults)| own.inheriting(defaults));
            let sections: Vec<_> = merged
                .or(own.clone())
                .or(defaults.clone())
                .into_iter()
                .chain(further.map(|(_, rules)| section(rules)))
                .collect();
            let partial = label == "partially_accepted";
            let obstacle = if sections.is_empty() && !partial {
                Some(msg!("icpc-folder-without-verdict"))
            } else if sections.iter().any(|rules| rules.refuse(&["language", "entrypoint"]).is_err()) {
                Some(msg!("icpc-language-and-entrypoint"))
            } else if !problem.output_only && !is_runnable(&path, languages) {
                Some(msg!("problem-unknown-language"))
            } else {
                None
            };
            if let Some(reason) = obstacle {
                problem.notes.push(msg!("problem-not-run", path, reason));
                continue;
            }
            let mut solution = Solution {
                accepted: label == "accepted",
                ..Solution::new(path, name, Expected::PartialScore)
            };
            let mut promises = Vec::new();
            for rules in &sections {
                add_promises(
                    rules,
                    "*",
                    &problem.tests,
                    &problem.folder,
                    &mut promises,
                    &mut solution.timed_tests,
                )?;
                let score = rules.words("score")?;
                let bound = |word: Option<&String>| word.and_then(|word| word.parse().ok());
                solution.score = bound(score.first()).zip(bound(score.last())).or(solution.score);
            }
            solution.timed_tests.sort_unstable();
            solution.timed_tests.dedup();
            if !partial || !promises.is_empty() {
                solution.expected = Expected::Promises(promises);
            }
            problem.solutions.push(solution);
        }
    }
    if file.value.to_string().contains("\"message\":") {
        problem.notes.push(msg!("icpc-keys-not-checked", path = file.path));
    }
    Ok(())
}

/// Adds what `rules` promise of the tests that match `glob`, and what the rules nested in them do. The tests on which
/// they bound the time limit from below go into `timed`.
fn add_promises(
    rules: &Yaml,
    glob: &str,
    tests: &[TestPlan],
    package: &Path,
    promises: &mut Vec<Promise>,
    timed: &mut Vec<usize>,
) -> Result<()> {
    let verdicts = |key: &str| {
        let meaning = |word: &String| match word.as_str() {
            "AC" => Ok(&[Verdict::Ac, Verdict::Partial][..]),
            "WA" => Ok(&[Verdict::Wa, Verdict::Ole, Verdict::NoOutput][..]),
            "TLE" => Ok(&[Verdict::Tle][..]),
            "RTE" => Ok(&[Verdict::Re, Verdict::Mle, Verdict::Ole][..]),
            other => Err(rules.mistake(msg!("icpc-bad-verdict", verdict = other))),
        };
        Ok::<_, Fault>(rules.words(key)?.iter().map(meaning).collect::<Result<Vec<_>>>()?.concat())
    };
    let data = package.join("data");
    let is_meant = |test: &TestPlan| {
        test.answer
            .as_ref()
            .and_then(|answer| answer.strip_prefix(&data).ok())
            .is_some_and(|name| matches(glob, &name.with_extension("").to_string_lossy()))
    };
    let meant: Vec<_> = (0..tests.len()).filter(|&test| is_meant(&tests[test])).collect();
    let permitted = verdicts("permitted")?;
    rules.allow_words("use_for_time_limit", "true false lower upper")?;
    let must_be_fast = !permitted.is_empty() && !permitted.contains(&Verdict::Tle);
    if rules.has("use_for_time_limit", "lower") || must_be_fast && !rules.has("use_for_time_limit", "false") {
        timed.extend(&meant);
    }
    if rules.has("use_for_time_limit", "upper") {
        promises.push(Promise { tests: meant.clone(), permitted: Vec::new(), required: vec![Verdict::Tle] });
    }
    promises.push(Promise { tests: meant, permitted, required: verdicts("required")? });
    for (glob, inner) in rules
        .value
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, inner)| inner.is_object() && *key != "authors")
    {
        add_promises(
            &Yaml { path: rules.path.clone(), value: inner.clone() },
            glob,
            tests,
            package,
            promises,
            timed,
        )?;
    }
    Ok(())
}

/// Whether `glob` matches the path or a folder above it. `*` stays within a name, and `{a,b}` is either.
fn matches(glob: &str, path: &str) -> bool {
    if let Some((before, (choices, after))) =
        glob.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    {
        return glob.matches('{').count() <= 6
            && choices.split(',').any(|choice| matches(&format!("{before}{choice}{after}"), path));
    }
    let mut parts = path.split('/');
    glob.trim_end_matches('/')
        .split('/')
        .all(|pattern| parts.next().is_some_and(|part| WildMatch::new(pattern).matches(part)))
}
