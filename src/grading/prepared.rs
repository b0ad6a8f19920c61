//! A problem that is ready for grading.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::checker::Checker;
use super::runner::Runner;
use super::task::{Task, Test};
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::message::Message;
use crate::problem::Group;
use crate::store::Store;

/// All that grading needs of a problem. Jobs share it through an `Arc`, and workers get a serialised copy.
#[derive(Serialize, Deserialize)]
pub struct PreparedProblem {
    pub title: Message,
    pub task: Task,
    pub tests: Vec<Test>,
    /// Never empty, and each depends only on earlier ones.
    pub groups: Vec<Group>,
    #[serde(skip)]
    digest: OnceLock<Digest>,
    #[serde(skip)]
    checker: OnceLock<Checker>,
}

impl PreparedProblem {
    pub fn new(title: Message, task: Task, tests: Vec<Test>, groups: Vec<Group>) -> Self {
        Self { title, task, tests, groups, digest: OnceLock::new(), checker: OnceLock::new() }
    }

    /// The same, with a checker for this task that may already be compiled.
    pub fn with_checker(self, checker: Checker) -> Self {
        Self { checker: checker.into(), ..self }
    }

    /// Says which version of the problem a mark was earned on: it changes whenever a mark could.
    pub fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| {
            let test = |own: &Test| {
                Digest::quick(&(
                    &own.name,
                    own.weight,
                    own.time,
                    own.memory,
                    &own.input,
                    &own.answer,
                    &own.more,
                    (&own.checking.rule, &own.checking.arguments, own.checking.worth),
                ))
            };
            let group = |own: &Group| {
                Digest::quick(&(
                    &own.name,
                    own.points,
                    own.rule,
                    &own.depends,
                    &own.tests,
                    own.stops_at_failure,
                    own.passes_in_part,
                ))
            };
            let unended = self.tests.iter().filter(|own| !own.added_newlines.is_empty());
            let endings = unended.map(|own| Digest::quick(&(&own.name, &own.added_newlines)));
            // Rules that few problems use count only where they are set, so the others keep their stored digests.
            let rare_rules = self.tests.iter().filter_map(|Test { name, checking: own, .. }| {
                let rules = (own.default_points, own.earns_weight, own.caps_dependents, own.passes_group);
                (rules != Default::default()).then(|| Digest::quick(&(name, rules)))
            });
            let parts: Vec<_> = self
                .tests
                .iter()
                .map(test)
                .chain(self.groups.iter().map(group))
                .chain(endings)
                .chain(rare_rules)
                .collect();
            Digest::quick(&(self.task.digest(), parts))
        })
    }

    /// The checker and the interactor, which are compiled once for all jobs.
    pub fn checker(&self, runner: &Runner) -> Result<&Checker> {
        if let Some(checker) = self.checker.get() {
            return Ok(checker);
        }
        let checker = Checker::new(runner, &self.task)?;
        Ok(self.checker.get_or_init(|| checker))
    }

    /// Whether a student's program runs on this test whatever it does on the secret ones.
    pub fn always_runs(&self, test: usize) -> bool {
        let is_after_secret =
            |group: &Group| group.tests.iter().any(|&own| own < test && !self.tests[own].sample);
        let mut groups = self.groups.iter().filter(|group| group.has(test));
        groups
            .find(|group| group.depends.is_empty())
            .is_some_and(|group| !(group.stops_at_failure && is_after_secret(group)))
    }

    /// The points of all groups together.
    pub fn max_score(&self) -> f64 {
        self.groups.iter().map(|group| group.points).sum()
    }

    /// Copies the tests into the cache, so that they can be edited while jobs that use them still wait.
    pub fn snapshot(&mut self, store: &Store) -> Result<()> {
        for file in files_of(&mut self.tests).filter(|file| file.is_named_file()) {
            store.save(file)?;
            if let Some(copy) = store.load(file.digest()) {
                *file = copy;
            }
        }
        Ok(())
    }

    /// Every file that it holds. A serialised problem has only their hashes.
    #[cfg(feature = "cluster")]
    pub fn files_mut(&mut self) -> Vec<&mut Blob> {
        use super::task::{Comparison, TaskKind};
        let mut sources: Vec<_> = self.task.included.values_mut().collect();
        if let TaskKind::Interactive(interactor) = &mut self.task.kind {
            sources.push(&mut interactor.source.files);
        }
        if let Comparison::Program(checker) = &mut self.task.comparison {
            sources.push(&mut checker.source.files);
        }
        sources.into_iter().flatten().map(|(_, file)| file).chain(files_of(&mut self.tests)).collect()
    }
}

fn files_of(tests: &mut [Test]) -> impl Iterator<Item = &mut Blob> {
    tests.iter_mut().flat_map(|Test { input, answer, more, .. }| {
        let more = more.inputs.iter_mut().chain(&mut more.answers).map(|(_, file)| file);
        [input, answer].into_iter().chain(more)
    })
}
