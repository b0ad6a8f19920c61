//! Which tests students may see, and the group of those that no other group claims.

use super::groups::matching;
use super::reader::Reader;
use crate::base::fault::Result;
use crate::problem::plan::{Group, Origin, Scoring, TestPlan};

/// A generated test takes its name from its group, so only one written by hand is a sample by its name.
pub fn is_sample_by_name(test: &TestPlan) -> bool {
    matches!(test.input, Origin::File(_)) && test.name.starts_with("sample")
}

impl Reader<'_> {
    /// Makes samples of just the tests that `samples` names, if that key is there.
    pub fn mark_samples(&self, tests: &mut [TestPlan]) -> Result<()> {
        let Some(patterns) = &self.settings.samples else { return Ok(()) };
        tests.iter_mut().for_each(|test| test.sample = false);
        for pattern in patterns {
            for test in matching(&self.file, pattern, tests)? {
                tests[test].sample = true;
            }
        }
        Ok(())
    }

    /// The declared groups and, since only a group's tests are run, one worth nothing for the samples that they leave.
    pub fn groups_with_samples(&self, tests: &[TestPlan]) -> Result<Vec<Group>> {
        let declared = &self.settings.groups;
        let (left, claimed): (Vec<_>, Vec<_>) = (0..tests.len()).partition(|&test| {
            tests[test].sample && !declared.iter().any(|group| group.claims(&tests[test].name))
        });
        if declared.is_empty() || left.is_empty() {
            return self.groups(tests);
        }
        let mut groups = self.groups(&claimed.iter().map(|&test| tests[test].clone()).collect::<Vec<_>>())?;
        groups.iter_mut().flat_map(|group| &mut group.tests).for_each(|test| *test = claimed[*test]);
        let mut names =
            std::iter::once("samples".into()).chain((2..).map(|number| format!("samples-{number}")));
        let name = names.find(|name| declared.iter().all(|group| group.name.get_ref() != name));
        groups.push(Group {
            name,
            rule: Scoring::Sum,
            tests: left,
            spec: self.spec.clone(),
            ..Group::default()
        });
        Ok(groups)
    }
}
