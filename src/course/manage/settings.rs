//! Reads and changes what `judge.toml` and each `problem.toml` say of the round.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml_edit::{Array, TableLike};

use crate::base::fault::{Result, fault};
use crate::base::lang::Translated;
use crate::base::paths::is_same_name;
use crate::base::settings_edit::{edit, set, table};
use crate::base::units::{Bytes, Millis};
use crate::workspace::{Entry, Workspace};

/// One of the workspace's problems.
pub struct Listed {
    pub id: String,
    /// Whether it is in the round.
    pub counts: bool,
    pub facts: Result<Facts>,
}

pub struct Facts {
    pub title: Translated,
    pub tests: usize,
    /// `None` if it follows from the package's solutions.
    pub time: Option<Millis>,
    pub memory: Bytes,
    pub points: f64,
}

/// What is not given stays as it is.
#[derive(Deserialize)]
pub struct ProblemChange {
    pub counts: Option<bool>,
    /// In seconds.
    time: Option<f64>,
    /// In MiB.
    memory: Option<f64>,
    points: Option<f64>,
}

/// The same for the rules of `[contest]`.
#[derive(Deserialize)]
pub struct RulesChange {
    /// 0 means until the teacher stops it.
    minutes: Option<f64>,
    feedback: Option<String>,
    scoreboard: Option<String>,
    count: Option<String>,
}

pub fn problems(workspace: &Workspace) -> Vec<Listed> {
    let counted = counted(workspace);
    let listed = |entry: &Entry| Listed {
        id: entry.id.clone(),
        counts: counted.iter().any(|id| is_same_name(id, &entry.id)),
        facts: workspace.load(entry).map(|problem| Facts {
            points: workspace.contest_points(entry).unwrap_or(problem.max_score()),
            tests: problem.tests.len(),
            time: problem.derived_time.is_none().then_some(problem.time),
            memory: problem.memory,
            title: problem.title,
        }),
    };
    workspace.entries().iter().map(listed).collect()
}

/// The ids of the round's problems.
pub(super) fn counted(workspace: &Workspace) -> Vec<String> {
    let listed = workspace.listed_problems();
    if listed.is_empty() {
        workspace.entries().iter().map(|entry| entry.id.clone()).collect()
    } else {
        listed
    }
}

/// Makes these the round's problems.
pub fn list_problems(workspace: &Workspace, ids: &[String]) -> Result<()> {
    // An empty list would mean all of them.
    if ids.is_empty() {
        return Err(fault!("manage-no-problem-chosen"));
    }
    edit_contest(workspace, |contest| set(contest, "problems", Array::from_iter(ids)))
}

pub fn change_problems(workspace: &Workspace, changes: &BTreeMap<String, ProblemChange>) -> Result<()> {
    let mut ids = counted(workspace);
    // A problem whose folder has gone cannot be ticked off.
    ids.retain(|id| workspace.entry(id).is_ok());
    for (id, change) in changes {
        let entry = workspace.entry(id)?;
        if change.time.is_some() || change.memory.is_some() {
            set_limits(workspace, entry, change)?;
        }
        if let Some(points) = change.points {
            edit_contest(workspace, |contest| {
                let listed = table(contest, "points");
                let spelt =
                    listed.iter().map(|(key, _)| key).find(|key| is_same_name(key, id)).map(String::from);
                set(listed, spelt.as_ref().unwrap_or(&entry.id), points);
            })?;
        }
        match change.counts {
            Some(true) if !ids.iter().any(|own| is_same_name(own, id)) => ids.push(entry.id.clone()),
            Some(false) => ids.retain(|own| !is_same_name(own, id)),
            _ => {}
        }
    }
    if ids == counted(workspace) { Ok(()) } else { list_problems(workspace, &ids) }
}

fn set_limits(workspace: &Workspace, entry: &Entry, change: &ProblemChange) -> Result<()> {
    let summary = || workspace.load(entry).map(|problem| (problem.tests.len(), problem.max_score()));
    let (before, path) = (summary()?, entry.folder.join("problem.toml"));
    let write = |settings: &mut toml_edit::Table| {
        change.time.iter().for_each(|seconds| set(settings, "time", format!("{seconds}s")));
        change.memory.iter().for_each(|size| set(settings, "memory", format!("{size}MiB")));
    };
    // In a package that also has loose pairs of files, a `problem.toml` would make those the tests.
    edit(&path, write, || {
        if summary()? == before { Ok(()) } else { Err(fault!("manage-tests-would-change", path)) }
    })
}

pub fn change_rules(workspace: &Workspace, change: &RulesChange) -> Result<()> {
    edit_contest(workspace, |contest| {
        match change.minutes {
            Some(0.0) => drop(contest.remove("duration")),
            Some(minutes) => set(contest, "duration", format!("{minutes}min")),
            None => {}
        }
        for (key, word) in
            [("feedback", &change.feedback), ("scoreboard", &change.scoreboard), ("count", &change.count)]
        {
            word.iter().for_each(|word| set(contest, key, word));
        }
    })
}

fn edit_contest(workspace: &Workspace, change: impl FnOnce(&mut dyn TableLike)) -> Result<()> {
    let check = || Workspace::open(workspace.root(), None)?.rules().map(drop);
    edit(&workspace.settings_path(), |settings| change(table(settings, "contest")), check)
}
