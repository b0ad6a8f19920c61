//! Resolves the groups of `problem.toml` against the tests.

use toml::Spanned;
use wildmatch::WildMatch;

use super::reader::Reader;
use super::settings::words;
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::base::settings_file::SettingsFile;
use crate::base::spelling::did_you_mean;
use crate::problem::plan::{Group, Scoring, TestPlan};

/// The indices of the tests that a pattern names. A pattern that names none is a mistake.
pub fn matching(file: &SettingsFile, pattern: &Spanned<String>, tests: &[TestPlan]) -> Result<Vec<usize>> {
    let wanted = WildMatch::new_case_insensitive(pattern.get_ref());
    let found: Vec<_> = (0..tests.len()).filter(|&index| wanted.matches(&tests[index].name)).collect();
    if found.is_empty() {
        let hint = did_you_mean(pattern.get_ref(), tests.iter().map(|test| test.name.as_str()));
        return Err(file.fault(pattern.span(), msg!("problem-no-such-test", name = pattern.get_ref(), hint)));
    }
    Ok(found)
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
            if groups.iter().any(|earlier| earlier.name.as_ref() == Some(&name)) {
                return Err(file.fault(settings.name.span(), msg!("problem-group-twice")));
            }
            for pattern in &settings.tests {
                matching(file, pattern, tests)?;
            }
            let members: Vec<_> =
                (0..tests.len()).filter(|&test| settings.claims(&tests[test].name)).collect();
            if members.is_empty() {
                let message = msg!("problem-group-empty", name);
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
                name: Some(name),
            });
        }
        match tests.iter().find(|test| !declared.iter().any(|group| group.claims(&test.name))) {
            None => Ok(groups),
            Some(TestPlan { name, .. }) => {
                Err(file.fault(first.name.span(), msg!("problem-test-without-group", name)))
            }
        }
    }
}

fn earlier(file: &SettingsFile, wanted: &Spanned<String>, groups: &[Group]) -> Result<usize> {
    let name = wanted.get_ref();
    groups.iter().position(|group| group.name.as_ref() == Some(name)).ok_or_else(|| {
        let hint = did_you_mean(name, groups.iter().filter_map(|group| group.name.as_deref()));
        file.fault(wanted.span(), msg!("problem-no-earlier-group", name, hint))
    })
}
