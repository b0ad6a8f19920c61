//! Chooses the draw that each test from a spec stands for: the first that the validators accept, and that gives no
//! points to a program which solves only an easier group. Stored tests rest on the order of the draws.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::error::{ProblemError, gathered};
use super::lock::input_file;
use super::maker::{LIMITS, TestMaker};
use super::standard_set::{StandardSet, keep_tests};
use crate::base::blob::{Blob, Digest};
use crate::base::message::{Message, ToMessage, msg};
use crate::base::units::Bytes;
use crate::grading::{Checker, Runner, Task};
use crate::input::{Recipe, Shape, Spec};
use crate::problem::{Group, Origin, Problem, Scoring, TestPlan};

const MOST_DRAWS: u64 = 100;
/// The further shapes are many, and a problem can do without any one of them.
const MOST_FURTHER_DRAWS: u64 = 20;
/// Large inputs are drawn less often, so that an impossible shape is soon given up.
const MOST_BYTES: Bytes = Bytes::mib(32);
const FEWEST_DRAWS: u64 = 4;

#[derive(PartialEq, Serialize, Deserialize)]
enum Choice {
    /// Each detour is the index of a group, and of the way outside it that was taken.
    Draw { seed: u64, detours: Vec<(usize, usize)> },
    /// No draw was valid; this is what was wrong with the first.
    Rejected(Message),
    /// Every valid draw fitted an easier group.
    TooEasy,
}

/// The search for one test's draw.
#[derive(Clone, Copy)]
struct Search<'a> {
    maker: &'a TestMaker<'a>,
    test: usize,
    spec: &'a Arc<Spec>,
    recipe: Recipe,
}

/// Leaves the problem with the tests that it has in `set`, each with its final recipe.
pub fn choose_draws(
    runner: &Runner,
    problem: &mut Problem,
    (task, checker): (&Task, &Checker),
    set: StandardSet,
) -> Result<(), ProblemError> {
    let in_set: Vec<_> = problem.tests.iter().map(|test| set.has(test)).collect();
    keep_tests(problem, &in_set)?;
    if !problem.tests.iter().any(is_drawn) {
        return Ok(());
    }
    // One input that is too large is refused before the others, which may be nearly so, are made.
    let sized = problem.tests.iter().map(|test| match &test.input {
        Origin::Spec { spec, recipe } => spec.check_size(*recipe).map_err(ProblemError::finding),
        _ => Ok(()),
    });
    gathered(&problem.tests, sized.collect())?;

    let maker = TestMaker::new(runner, problem, task, checker)?;
    let easier = easier_groups(&problem.groups);
    let choose = |test: usize| {
        let Origin::Spec { spec, recipe } = &problem.tests[test].input else { return Ok(None) };
        let search = Search { maker: &maker, test, spec, recipe: *recipe };
        let avoided = search.avoided(&easier);
        let latest = search.choose(&avoided)?;
        if !set.is_first() || avoided.is_empty() {
            return Ok(Some((latest, false)));
        }
        let first = search.choose(&[])?;
        let is_too_easy = matches!(first, Choice::Draw { .. }) && first != latest;
        Ok(Some((first, is_too_easy)))
    };
    let chosen = (0..problem.tests.len()).into_par_iter().with_max_len(1).map(choose).collect();
    let chosen = gathered(&problem.tests, chosen)?;
    drop(maker);

    let mut too_easy =
        problem.tests.iter().zip(&chosen).filter(|(_, chosen)| matches!(chosen, Some((_, true))));
    if let Some((test, _)) = too_easy.next() {
        let count = 1 + too_easy.count();
        problem.warnings.push(msg!("old-set-misgrades", id = problem.id, test = test.name, count));
    }
    apply(problem, chosen.into_iter().map(|chosen| Some(chosen?.0)).collect())
}

fn is_drawn(test: &TestPlan) -> bool {
    matches!(test.input, Origin::Spec { .. })
}

fn apply(problem: &mut Problem, choices: Vec<Option<Choice>>) -> Result<(), ProblemError> {
    // When chance never satisfies the validator, the few other tests are not what the setter meant to grade on.
    for group in &problem.groups {
        let drawn = || group.tests.iter().filter_map(|&test| Some((test, choices[test].as_ref()?)));
        let is_hopeless = drawn().all(|(_, choice)| matches!(choice, Choice::Rejected(_)))
            && (drawn().count() > 1 || drawn().count() == group.tests.len());
        if is_hopeless && let Some((_, Choice::Rejected(reason))) = drawn().next() {
            return Err(ProblemError::finding(msg!("no-draw-accepted", reason)));
        }
    }
    let mut kept = Vec::new();
    for (test, choice) in problem.tests.iter_mut().zip(choices) {
        // Many promises rule out some of the further shapes, which is no cause for a warning.
        let remarks = if test.is_since_third_set() { &mut problem.notes } else { &mut problem.warnings };
        kept.push(matches!(choice, None | Some(Choice::Draw { .. })));
        match (choice, &mut test.input) {
            (Some(Choice::Draw { seed, detours }), Origin::Spec { spec, recipe }) => {
                recipe.seed = seed;
                for (group, way) in detours {
                    *spec = ways_outside(spec, &problem.groups[group]).swap_remove(way).into();
                }
            }
            (Some(Choice::Rejected(reason)), _) => {
                remarks.push(msg!("shape-left-out", id = problem.id, test = test.name, reason));
            }
            (Some(Choice::TooEasy), _) => problem.notes.push(msg!("shape-too-easy", test = test.name)),
            _ => {}
        }
    }
    keep_tests(problem, &kept)
}

fn ways_outside(spec: &Spec, group: &Group) -> Vec<Spec> {
    group.spec.as_ref().map(|theirs| spec.outside(theirs)).unwrap_or_default()
}

/// For each group, those whose inputs it must not test. That matters only where single tests earn points.
/// Of two groups, the easier is the one that lies within the other, or else the earlier.
pub fn easier_groups(groups: &[Group]) -> Vec<Vec<usize>> {
    let exceeds = |one: &Group, other: &Group| {
        !other.validator_arguments.is_empty() && one.validator_arguments != other.validator_arguments
            || one.spec.as_ref().zip(other.spec.as_ref()).is_some_and(|(one, other)| one.exceeds(other))
    };
    let easier_than = |(index, group): (usize, &Group)| {
        let is_easier = |&other: &usize| {
            group.rule == Scoring::Sum
                && group.points > 0.0
                && groups[other].points > 0.0
                && exceeds(group, &groups[other])
                && (other < index || !exceeds(&groups[other], group))
        };
        (0..groups.len()).filter(is_easier).collect()
    };
    groups.iter().enumerate().map(easier_than).collect()
}

/// What is wrong with `input` as a test of `groups`.
pub fn objection<'g>(
    maker: &TestMaker,
    groups: impl Iterator<Item = &'g Group>,
    input: &Blob,
    test: &str,
) -> Result<Option<Message>, ProblemError> {
    // A validator that does not compile, or hangs, has not rejected anything.
    maker.validators.iter().try_for_each(|validator| validator.runnable(maker.runner).map(drop))?;
    let start = Instant::now();
    match maker.validate(groups, input, &|| input_file(test).to_message()) {
        Err(ProblemError::Findings(mut findings)) if start.elapsed().as_millis() < LIMITS.time.0.into() => {
            Ok(findings.pop())
        }
        checked => checked.map(|_| None),
    }
}

impl Search<'_> {
    /// The groups that the test must not fit. One that claims it is the setter's own choice.
    fn avoided(&self, easier: &[Vec<usize>]) -> Vec<usize> {
        let groups = &self.maker.problem.groups;
        let is_avoided = |other: &usize| {
            !groups[*other].has(self.test)
                && groups.iter().zip(easier).any(|(own, easier)| own.has(self.test) && easier.contains(other))
        };
        (0..groups.len()).filter(is_avoided).collect()
    }

    fn choose(&self, avoided: &[usize]) -> Result<Choice, ProblemError> {
        let TestMaker { runner, problem, validators, .. } = self.maker;
        if validators.is_empty() && avoided.is_empty() {
            return Ok(Choice::Draw { seed: self.recipe.seed, detours: Vec::new() });
        }
        let rules: Vec<_> = problem
            .groups
            .iter()
            .map(|group| {
                let spec = group.spec.as_ref().map(|spec| spec.digest());
                (&group.name, group.has(self.test), spec, &group.validator_arguments)
            })
            .collect();
        let validators: Vec<_> = validators.iter().map(|validator| validator.digest).collect();
        let name = &problem.tests[self.test].name;
        let key = ("draw", name, self.spec.digest(), self.recipe, rules, validators, avoided);
        runner.get_or_run(Digest::of(&key), || {
            let choice = self.first_good_draw(avoided)?;
            if choice != Choice::TooEasy {
                return Ok(choice);
            }
            // The test's own constraints may hold it inside a group, whatever its shape.
            let mut avoidable = Vec::new();
            for &group in avoided {
                if self.can_avoid(group)? {
                    avoidable.push(group);
                }
            }
            if avoidable == avoided { Ok(choice) } else { self.first_good_draw(&avoidable) }
        })
    }

    fn can_avoid(&self, group: usize) -> Result<bool, ProblemError> {
        for shape in [Shape::Random, Shape::Largest] {
            let other_shape = Self { recipe: Recipe { shape, ..self.recipe }, ..*self };
            if self.spec.check_size(other_shape.recipe).is_ok()
                && matches!(other_shape.first_good_draw(&[group])?, Choice::Draw { .. })
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn first_good_draw(&self, avoided: &[usize]) -> Result<Choice, ProblemError> {
        let problem = self.maker.problem;
        let name = &problem.tests[self.test].name;
        let (mut bytes, mut rejected) = (0, HashSet::new());
        let (mut reason, mut was_too_easy) = (None, false);
        for draw in 0..if self.recipe.since_third_set { MOST_FURTHER_DRAWS } else { MOST_DRAWS } {
            if draw >= FEWEST_DRAWS && bytes > MOST_BYTES.0 {
                break;
            }
            // A test's own seed has 31 bits, so no other test has these.
            let recipe = Recipe { seed: self.recipe.seed + (draw << 32), ..self.recipe };
            let (mut spec, mut detours) = (self.spec.clone(), Vec::new());
            loop {
                let input = match spec.generate(recipe) {
                    Ok(input) => Blob::new(input),
                    Err(fault) if draw == 0 && detours.is_empty() => {
                        return Err(ProblemError::finding(fault));
                    }
                    Err(_) => break,
                };
                bytes += input.size();
                if let Some(group) = self.first_fitted(avoided, &input)? {
                    was_too_easy = true;
                    let mut ways = ways_outside(&spec, &problem.groups[group]);
                    if ways.is_empty() || detours.iter().any(|&(earlier, _)| earlier == group) {
                        break;
                    }
                    let way = draw as usize % ways.len();
                    detours.push((group, way));
                    spec = ways.swap_remove(way).into();
                    continue;
                }
                if rejected.insert(input.digest()) {
                    match objection(self.maker, problem.groups_of(self.test), &input, name)? {
                        None => return Ok(Choice::Draw { seed: recipe.seed, detours }),
                        found => reason = reason.or(found),
                    }
                }
                break;
            }
        }
        Ok(reason.filter(|_| !was_too_easy).map_or(Choice::TooEasy, Choice::Rejected))
    }

    fn first_fitted(&self, groups: &[usize], input: &Blob) -> Result<Option<usize>, ProblemError> {
        let problem = self.maker.problem;
        for &group in groups {
            let only = std::iter::once(&problem.groups[group]);
            if objection(self.maker, only, input, &problem.tests[self.test].name)?.is_none() {
                return Ok(Some(group));
            }
        }
        Ok(None)
    }
}
