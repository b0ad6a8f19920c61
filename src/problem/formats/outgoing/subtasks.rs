//! A problem's groups in the forms that simpler formats have.

use super::model::{Outgoing, Package};
use crate::base::message::{Message, msg};
use crate::problem::plan::{Group, Scoring};

/// Tests that are scored together, whatever happens on the others.
pub struct Subtask {
    /// The index of the group that it comes from.
    pub group: usize,
    pub points: f64,
    pub rule: Scoring,
    pub tests: Vec<usize>,
}

impl Outgoing<'_> {
    pub fn name_of(&self, group: &Group) -> Message {
        Message::text(group.name.as_deref().unwrap_or(&self.problem.id))
    }

    /// What each of a group's tests is worth if they share its points.
    pub fn shares(&self, group: &Group) -> Vec<(usize, f64)> {
        let weight =
            |test: usize| if group.rule == Scoring::Sum { self.problem.tests[test].weight } else { 1.0 };
        let whole: f64 = group.tests.iter().map(|&test| weight(test)).sum();
        group
            .tests
            .iter()
            .map(|&test| (test, if whole > 0.0 { group.points * weight(test) / whole } else { 0.0 }))
            .collect()
    }

    /// The groups that this one depends on, directly or not.
    pub fn needed_by(&self, group: &Group) -> Vec<usize> {
        let mut is_needed = vec![false; self.problem.groups.len()];
        group.depends.iter().for_each(|&earlier| is_needed[earlier] = true);
        for index in (0..is_needed.len()).rev() {
            if is_needed[index] {
                self.problem.groups[index].depends.iter().for_each(|&earlier| is_needed[earlier] = true);
            }
        }
        (0..is_needed.len()).filter(|&index| is_needed[index]).collect()
    }

    /// For a format without dependencies. A group whose worst test decides takes in the tests that it depends on,
    /// which comes to the same.
    pub fn independent_subtasks(&self, package: &mut Package) -> Vec<Subtask> {
        let subtask = |(index, group): (usize, &Group)| {
            let needed =
                self.needed_by(group).into_iter().flat_map(|earlier| &self.problem.groups[earlier].tests);
            let mut tests = group.tests.clone();
            if group.rule == Scoring::Sum {
                package.lose(!group.depends.is_empty(), msg!("loss-dependency", group = self.name_of(group)));
            } else {
                tests.extend(needed);
                tests.sort_unstable();
                tests.dedup();
            }
            Subtask { group: index, points: group.points, rule: group.rule, tests }
        };
        self.problem.groups.iter().enumerate().map(subtask).collect()
    }

    /// A subtask of its own for each test of a summed one.
    pub fn one_by_one(&self, subtask: &Subtask) -> Vec<Subtask> {
        let shares = self.shares(&self.problem.groups[subtask.group]).into_iter();
        shares
            .map(|(test, points)| Subtask {
                group: subtask.group,
                points,
                rule: Scoring::Min,
                tests: vec![test],
            })
            .collect()
    }

    /// Whether a summed subtask gives each of its tests the same.
    pub fn is_even(&self, subtask: &Subtask) -> bool {
        let weight = |test: &usize| self.problem.tests[*test].weight;
        subtask.tests.iter().all(|test| weight(test) == weight(&subtask.tests[0]))
    }
}
