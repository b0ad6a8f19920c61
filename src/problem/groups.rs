//! Resolves the groups of `problem.toml` against the tests.

use std::sync::Arc;

use toml::Spanned;
use wildmatch::WildMatch;

use super::read::Reader;
use super::settings::{GroupSettings, words};
use super::{Group, Scoring, TestPlan};
use crate::base::fault::Result;
use crate::base::settings_file::SettingsFile;
use crate::base::spelling::did_you_mean;
use crate::input::Spec;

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

/// A group has the tests that are named after it, and those that it lists.
fn claims<'a>(group: &str, mut patterns: impl Iterator<Item = &'a String>, test: &str) -> bool {
    test.strip_prefix(group).is_some_and(|rest| group.is_empty() || rest.starts_with('-'))
        || patterns.any(|pattern| WildMatch::new_case_insensitive(pattern).matches(test))
}

impl GroupSettings {
    pub fn claims(&self, test: &str) -> bool {
        claims(self.name.get_ref(), self.tests.iter().map(Spanned::get_ref), test)
    }
}

impl Group {
    pub fn claims(&self, test: &str) -> bool {
        claims(&self.name, self.patterns.iter(), test)
    }
}

impl Reader<'_> {
    pub fn groups(&self, tests: &[TestPlan]) -> Result<Vec<Group>> {
        let (file, declared) = (&self.file, &self.settings.groups);
        let Some(first) = declared.first() else {
            let (tests, spec) = ((0..tests.len()).collect(), self.spec.clone());
            return Ok(vec![Group { points: 100.0, rule: Scoring::Sum, tests, spec, ..Group::default() }]);
        };
        let mut groups: Vec<Group> = Vec::new();
        for settings in declared {
            let name = self.plain_name(&settings.name)?;
            if groups.iter().any(|earlier| earlier.name == name) {
                return Err(file.fault(settings.name.span(), "each group needs a name of its own"));
            }
            settings.tests.iter().try_for_each(|pattern| matching(file, pattern, tests).map(drop))?;
            let members: Vec<_> =
                (0..tests.len()).filter(|&test| settings.claims(&tests[test].name)).collect();
            if members.is_empty() {
                let message =
                    format!("this group has no tests; list some in `tests`, or name them like `{name}-1`");
                return Err(file.fault(settings.name.span(), message));
            }
            groups.push(Group {
                points: settings.points.0,
                rule: settings.rule.0,
                depends: settings
                    .depends
                    .iter()
                    .map(|wanted| earlier(file, wanted, &groups))
                    .collect::<Result<_>>()?,
                tests: members,
                patterns: settings.tests.iter().map(|pattern| pattern.get_ref().clone()).collect(),
                spec: self.narrowed(&settings.constraints)?,
                validator_arguments: words(&settings.validator_args),
                stops_at_failure: false,
                passes_in_part: false,
                name,
            });
        }
        match tests.iter().find(|test| !declared.iter().any(|group| group.claims(&test.name))) {
            None => Ok(groups),
            Some(TestPlan { name, .. }) => Err(file.fault(
                first.name.span(),
                format!("no group claims the test `{name}`; add it to a group's `tests`"),
            )),
        }
    }

    /// The spec, if there is one, under all of `constraints`.
    pub fn narrowed<'c>(
        &self,
        constraints: impl IntoIterator<Item = &'c Spanned<String>>,
    ) -> Result<Option<Arc<Spec>>> {
        constraints.into_iter().try_fold(self.spec.clone(), |spec, rules| {
            let spec = spec.ok_or_else(|| {
                self.file.fault(rules.span(), "constraints narrow an input.spec, but there is none")
            })?;
            let narrowed = spec.narrowed(rules.get_ref());
            Ok(Some(Arc::new(
                narrowed.map_err(|mistake| self.file.fault_inside(rules, mistake.span, &mistake.message))?,
            )))
        })
    }
}

fn earlier(file: &SettingsFile, wanted: &Spanned<String>, groups: &[Group]) -> Result<usize> {
    let name = wanted.get_ref();
    groups.iter().position(|group| group.name == *name).ok_or_else(|| {
        let hint = did_you_mean(name, groups.iter().map(|group| group.name.as_str()));
        file.fault(wanted.span(), format!("no group above this one is called `{name}`{hint}"))
    })
}
