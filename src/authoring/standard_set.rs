//! The versions of the standard set, and which of a problem's planned tests each has.
//!
//! A reader plans the tests of every version. The lock file says which version the problem has.

use serde::{Deserialize, Serialize};

use super::error::ProblemError;
use crate::base::message::msg;
use crate::base::units::Bytes;
use crate::input::{Recipe, Shape};
use crate::problem::{Expected, Origin, Problem, TestPlan};

/// Where even the least input is larger than this, tests that are meant to be small would only cost time.
const LARGEST_SMALL_INPUT: Bytes = Bytes(64 << 10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StandardSet(std::num::NonZeroU32);

impl StandardSet {
    /// Every group has every shape, whichever other group that fits.
    pub const FIRST: Self = Self(std::num::NonZeroU32::MIN);
    /// A group worth nothing has no standard set, and the tests of a summed group fit no easier one.
    const SECOND: Self = Self(Self::FIRST.0.saturating_add(1));
    /// It adds further shapes, most of them small.
    pub const LATEST: Self = Self(Self::SECOND.0.saturating_add(1));

    pub fn first() -> Self {
        Self::FIRST
    }

    pub fn is_first(&self) -> bool {
        *self == Self::FIRST
    }

    pub fn has(self, test: &TestPlan) -> bool {
        let Origin::Spec { spec, recipe } = &test.input else { return true };
        if !recipe.since_third_set {
            return self.is_first() || !recipe.only_in_first_set;
        }
        let least = Recipe::new(Shape::Smallest, 0, None);
        self > Self::SECOND
            && !recipe.only_in_first_set
            && (recipe.scale.is_none() || spec.generate_at_most(least, LARGEST_SMALL_INPUT).is_ok())
    }
}

/// Removes the tests for which `kept` is false, and any group worth nothing that this leaves empty.
pub fn keep_tests(problem: &mut Problem, kept: &[bool]) -> Result<(), ProblemError> {
    if !kept.contains(&false) {
        return Ok(());
    }
    let places = new_places(kept);
    problem.groups.iter_mut().for_each(|group| renumber(&mut group.tests, &places));
    for solution in &mut problem.solutions {
        if let Expected::Promises(promises) = &mut solution.expected {
            promises.iter_mut().for_each(|promise| renumber(&mut promise.tests, &places));
        }
    }
    let mut is_kept = kept.iter();
    problem.tests.retain(|_| is_kept.next() == Some(&true));

    let has_tests: Vec<_> = problem.groups.iter().map(|group| !group.tests.is_empty()).collect();
    for index in (0..has_tests.len()).filter(|&index| !has_tests[index]) {
        let empty = problem.groups[index].clone();
        let name = empty.name.unwrap_or_default();
        if empty.points > 0.0 || problem.tests.is_empty() {
            return Err(ProblemError::finding(msg!("group-left-empty", name)));
        }
        problem.warnings.push(msg!("group-left-out", name));
        for later in problem.groups.iter_mut().filter(|later| later.depends.contains(&index)) {
            later.depends.extend(&empty.depends);
        }
    }
    let places = new_places(&has_tests);
    problem.groups.retain(|group| !group.tests.is_empty());
    problem.groups.iter_mut().for_each(|group| renumber(&mut group.depends, &places));
    Ok(())
}

/// The index that each item has once only those that are `kept` remain.
fn new_places(kept: &[bool]) -> Vec<Option<usize>> {
    let mut places = 0..;
    kept.iter().map(|&kept| if kept { places.next() } else { None }).collect()
}

fn renumber(indices: &mut Vec<usize>, places: &[Option<usize>]) {
    *indices = indices.iter().filter_map(|&index| places[index]).collect();
}
