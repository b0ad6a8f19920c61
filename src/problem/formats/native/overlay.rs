//! Lays a `problem.toml`, an `input.spec` and `solutions/` over a problem of another format.
//!
//! Only a key that is written changes a test or a mark. So nothing here has a default, and no program gets a role by its
//! name alone.

use std::collections::HashSet;
use std::path::Path;

use super::reader::Reader;
use crate::base::fault::{Result, fault};
use crate::base::message::{ToMessage, msg};
use crate::problem::checker::{CheckerKind, Checking};
use crate::problem::formats::shared::unsupported;
use crate::problem::model::Problem;
use crate::problem::plan::{Group, Origin, Scoring, TestPlan};
use crate::toolchain::Languages;

pub struct Overlay<'a>(Reader<'a>);

impl<'a> Overlay<'a> {
    pub fn open(folder: &'a Path, languages: &'a Languages) -> Result<Self> {
        Reader::open(folder, languages).map(Self)
    }

    /// Whether the format's own checker is replaced, and so need not be usable.
    pub fn names_checker(&self) -> bool {
        self.0.settings.checker.is_some()
    }

    pub fn apply(&self, mut problem: Problem) -> Result<Problem> {
        let settings = &self.0.settings;
        problem.title = settings.title.clone().unwrap_or(problem.title);
        problem.output_only = settings.output_only.unwrap_or(problem.output_only);
        self.set_limits(&mut problem);
        self.set_io(&mut problem)?;
        self.set_checking(&mut problem)?;
        self.add_solutions(&mut problem)?;
        self.add_validation(&mut problem)?;
        let given = problem.tests.len();
        self.add_generated(&mut problem)?;
        self.set_reference(&mut problem, given)?;
        self.0.mark_samples(&mut problem.tests)?;
        self.set_groups(&mut problem, given)?;
        self.0.declare_verdicts(&mut problem)?;
        Ok(problem)
    }

    /// A limit holds for every test, also for one that had its own.
    fn set_limits(&self, problem: &mut Problem) {
        let settings = &self.0.settings;
        if let Some(time) = settings.time {
            (problem.time, problem.derived_time) = (time.0, None);
            problem.tests.iter_mut().for_each(|test| test.time = None);
        }
        if let Some(memory) = settings.memory {
            problem.memory = memory.0;
            problem.tests.iter_mut().for_each(|test| test.memory = None);
        }
        problem.output = settings.output_limit.map(|output| output.0).or(problem.output);
    }

    fn set_io(&self, problem: &mut Problem) -> Result<()> {
        let (reader, io) = (&self.0, &mut problem.io);
        let had_files = io.has_files();
        for (side, name) in
            [(&mut io.input, &reader.settings.input), (&mut io.output, &reader.settings.output)]
        {
            if let Some(name) = name {
                *side = Some(reader.plain_name(name)?);
            }
        }
        reader.check_names_differ(io)?;
        io.online_judge &= had_files || !io.has_files();
        problem.io = problem.io_under(reader.settings.io.as_ref().map(|mode| mode.get_ref().0));
        Ok(())
    }

    fn set_checking(&self, problem: &mut Problem) -> Result<()> {
        let (reader, settings) = (&self.0, &self.0.settings);
        if settings.interactor.is_some() {
            problem.interactor = reader.interactor(&problem.io)?;
        } else if problem.interactor.is_some() && (settings.input.is_some() || settings.output.is_some()) {
            return Err(unsupported(&reader.settings_path(), msg!("problem-feature-interactor")));
        }
        if settings.checker.is_some()
            && let Some(checker) = reader.checker(&settings.checker, "checker")?
        {
            let has_more_answers = problem.tests.iter().any(|test| !test.more_answers.is_empty());
            if has_more_answers && matches!(checker, CheckerKind::Program(_)) {
                return Err(unsupported(&reader.settings_path(), msg!("problem-feature-several-files")));
            }
            problem.checker = checker;
        }
        // A test's own flags were meant for the program that has been replaced.
        if settings.interactor.is_some() || settings.checker.is_some() && problem.interactor.is_none() {
            for TestPlan { checking, .. } in &mut problem.tests {
                (checking.rule, checking.arguments, checking.worth) = (None, Vec::new(), None);
            }
        }
        if reader.settings_path().exists()
            && matches!(problem.checker, CheckerKind::Builtin(_))
            && !self.names_checker()
        {
            let unused = reader.program_called("checker")?;
            problem.warnings.extend(unused.map(|path| msg!("problem-checker-not-named", path)));
        }
        Ok(())
    }

    fn add_solutions(&self, problem: &mut Problem) -> Result<()> {
        let (mut added, unlabelled) = self.0.solutions_by_folder();
        let is_new = |path: &Path| !problem.solutions.iter().any(|own| own.path.starts_with(path));
        added.retain(|solution| is_new(&solution.path));
        // Polygon keeps its own solutions here, and labels them elsewhere.
        if !problem.folder.join("problem.xml").exists() {
            let reason = msg!("problem-solution-unlabelled");
            problem.notes.extend(unlabelled.iter().map(|path| msg!("problem-not-run", path, reason)));
        }
        // They are still held to their folders, but a limit that follows from the package's solutions must not move.
        if problem.derived_time.is_some() && problem.solutions.iter().any(|own| own.accepted) {
            added.iter_mut().for_each(|solution| solution.accepted = false);
        }
        problem.solutions.extend(added);
        self.0.declare_scores(&mut problem.solutions)
    }

    fn add_validation(&self, problem: &mut Problem) -> Result<()> {
        let reader = &self.0;
        if let Some(name) = &reader.settings.validator {
            problem.validators = vec![reader.program(name.get_ref(), name.span())?];
        }
        if let Some(spec) = &reader.spec {
            problem.spec = Some(spec.clone());
            problem.groups.iter_mut().for_each(|group| group.spec = Some(spec.clone()));
            problem.warnings.extend(spec.doubts().iter().map(ToMessage::to_message));
        }
        // The tests were in use before, so one that breaks the new rules is for `verify` to find, and stops no grading.
        problem.trusts_given_tests |= problem.spec.is_some() || !problem.validators.is_empty();
        Ok(())
    }

    /// New tests go last, since groups and promises know the others by their places.
    fn add_generated(&self, problem: &mut Problem) -> Result<()> {
        let reader = &self.0;
        let Some(first) = reader.settings.generate.iter().flatten().next() else { return Ok(()) };
        if problem.tests.iter().any(|test| !test.more_inputs.is_empty() || !test.more_answers.is_empty()) {
            return Err(unsupported(&reader.settings_path(), msg!("problem-feature-several-files")));
        }
        let names: HashSet<_> = problem.tests.iter().map(|test| test.name.to_lowercase()).collect();
        let checking = problem.tests.last().map(|test| test.checking.clone()).unwrap_or_default();
        for test in reader.tests(true)?.into_iter().filter(|test| !matches!(test.input, Origin::File(_))) {
            if names.contains(&test.name.to_lowercase()) {
                return Err(reader
                    .file
                    .fault(first.name.span(), msg!("problem-test-twice", name = test.name)));
            }
            problem.tests.push(TestPlan { checking: checking.clone(), ..test });
        }
        Ok(())
    }

    /// A reference must agree with every given answer, so there is one only if it is named or new tests need it.
    fn set_reference(&self, problem: &mut Problem, given: usize) -> Result<()> {
        let added = &problem.tests[given..];
        let is_needed = !added.is_empty() && problem.reference.is_none() && problem.interactor.is_none();
        if self.0.settings.reference.is_some() || is_needed {
            problem.reference = match problem.trusted() {
                Some(trusted)
                    if self.0.settings.reference.is_none()
                        && !trusted.starts_with(self.0.folder.join("solutions/accepted")) =>
                {
                    Some(trusted.into())
                }
                _ => self.0.reference(&problem.solutions, added)?,
            };
        }
        Ok(())
    }

    /// Declared groups replace the format's scoring. Otherwise new tests share the points of the group that they join.
    fn set_groups(&self, problem: &mut Problem, given: usize) -> Result<()> {
        let Problem { tests, groups, .. } = problem;
        if !self.0.settings.groups.is_empty() {
            for TestPlan { weight, checking, .. } in tests.iter_mut() {
                // Only how an output is checked is kept, and nothing of how the format scored it.
                let Checking { rule, arguments, worth, .. } = std::mem::take(checking);
                (*weight, checking.rule, checking.arguments, checking.worth) = (1.0, rule, arguments, worth);
            }
            *groups = self.0.groups_with_samples(tests)?;
            return Ok(());
        }
        for index in given..tests.len() {
            let name = &tests[index].name;
            let Some(home) = home_of(name, groups) else {
                return Err(fault!("problem-generated-without-group", path = self.0.settings_path(), name));
            };
            let group = &mut groups[home];
            let own: Vec<_> =
                group.tests.iter().take_while(|&&test| test < given).map(|&test| &tests[test]).collect();
            if let Some(last) = own.last() {
                let weight = own.iter().map(|test| test.weight).sum::<f64>() / own.len() as f64;
                let checking = last.checking.clone();
                (tests[index].weight, tests[index].checking) = (weight, checking);
            }
            group.tests.push(index);
        }
        // A weight may be a test's points, so a group's weights keep their sum.
        for group in groups.iter().filter(|group| group.rule == Scoring::Sum) {
            let share = group.tests.partition_point(|&test| test < given) as f64 / group.tests.len() as f64;
            group.tests.iter().for_each(|&test| tests[test].weight *= share);
        }
        Ok(())
    }
}

/// The group that a new test is named after, or else the only one that has points.
fn home_of(test: &str, groups: &[Group]) -> Option<usize> {
    let named = groups.iter().enumerate().filter_map(|(index, group)| {
        let prefix = format!("{}-", group.name.as_ref()?.replace('/', "-"));
        test.starts_with(&prefix).then_some((prefix.len(), index))
    });
    let scored: Vec<_> = (0..groups.len()).filter(|&index| groups[index].points > 0.0).collect();
    match (named.max(), &scored[..]) {
        (Some((_, index)), _) | (None, &[index]) => Some(index),
        _ => None,
    }
}
