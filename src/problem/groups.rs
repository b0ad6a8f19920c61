//! Resolves the groups of `problem.toml` against the tests.

use toml::Spanned;
use wildmatch::WildMatch;

use super::settings::GroupSettings;
use super::{Group, Scoring, TestPlan};
use crate::fault::{Result, did_you_mean};
use crate::settings_file::SettingsFile;

/// The indices of the tests that a pattern names. A pattern that names none is a mistake.
pub fn matching(file: &SettingsFile, pattern: &Spanned<String>, tests: &[TestPlan]) -> Result<Vec<usize>> {
    let wanted = WildMatch::new_case_insensitive(pattern.get_ref());
    let found: Vec<_> = (0..tests.len()).filter(|&index| wanted.matches(&tests[index].name)).collect();
    if found.is_empty() {
        let hint = did_you_mean(pattern.get_ref(), tests.iter().map(|test| test.name.as_str()));
        return Err(file.fault(pattern.span(), format!("no test is called `{}`{hint}", pattern.get_ref())));
    }
    Ok(found)
}

pub fn resolve(file: &SettingsFile, declared: &[GroupSettings], tests: &[TestPlan]) -> Result<Vec<Group>> {
    let Some(first) = declared.first() else {
        let tests = (0..tests.len()).collect();
        return Ok(vec![Group {
            name: String::new(),
            points: 100.0,
            rule: Scoring::Sum,
            depends: Vec::new(),
            tests,
        }]);
    };
    let mut groups: Vec<Group> = Vec::new();
    let mut claimed = vec![false; tests.len()];
    for settings in declared {
        let name = settings.name.get_ref();
        if name.is_empty() || groups.iter().any(|earlier| earlier.name == *name) {
            return Err(file.fault(settings.name.span(), "each group needs a name of its own"));
        }
        let by_name = [Spanned::new(settings.name.span(), format!("{name}-*"))];
        let mut members = Vec::new();
        for pattern in settings.tests.as_deref().unwrap_or(&by_name) {
            members.extend(matching(file, pattern, tests)?);
        }
        members.sort_unstable();
        members.dedup();
        if members.is_empty() {
            return Err(file.fault(settings.name.span(), "this group has no tests; list some in `tests`"));
        }
        members.iter().for_each(|&test| claimed[test] = true);
        let depends =
            settings.depends.iter().map(|wanted| earlier(file, wanted, &groups)).collect::<Result<_>>()?;
        groups.push(Group {
            name: name.clone(),
            points: settings.points.0,
            rule: settings.rule,
            depends,
            tests: members,
        });
    }
    match claimed.iter().position(|claimed| !claimed) {
        None => Ok(groups),
        Some(test) => {
            let message =
                format!("no group claims the test `{}`; add it to a group's `tests`", tests[test].name);
            Err(file.fault(first.name.span(), message))
        }
    }
}

fn earlier(file: &SettingsFile, wanted: &Spanned<String>, groups: &[Group]) -> Result<usize> {
    let name = wanted.get_ref();
    groups.iter().position(|group| group.name == *name).ok_or_else(|| {
        let hint = did_you_mean(name, groups.iter().map(|group| group.name.as_str()));
        file.fault(wanted.span(), format!("no group above this one is called `{name}`{hint}"))
    })
}
