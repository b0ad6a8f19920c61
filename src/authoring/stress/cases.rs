//! Which input each case gets: a function of the seed and the case's number alone.

use std::path::PathBuf;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::base::blob::{Blob, Digest};
use crate::base::message::{Message, msg};
use crate::input::{Inputs, Shape};
use crate::problem::{Group, Origin};
use crate::toolchain::Source;

/// The first case that may be large. Until then a failure is nearly minimal as it is.
const FIRST_LARGE: u64 = 120;

/// Every setting that matters is given here, so that no `PROPTEST_*` variable changes a result.
pub fn proptest_config() -> Config {
    Config {
        failure_persistence: None,
        max_shrink_iters: u32::MAX - 1,
        max_shrink_time: 0,
        verbose: 0,
        ..Config::default()
    }
}

/// One run of a generator program.
#[derive(Clone, Debug)]
pub struct GeneratorCall {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    pub seed: u32,
}

/// An input that meets the spec and the validator program.
#[derive(Clone)]
pub struct Case {
    pub input: Blob,
    /// The run of a generator program that printed it, if one did.
    pub call: Option<GeneratorCall>,
}

impl From<Blob> for Case {
    fn from(input: Blob) -> Self {
        Self { input, call: None }
    }
}

pub struct CaseGenerator<'a> {
    maker: &'a TestMaker<'a>,
    group: &'a Group,
    own: Vec<Blob>,
    seed: u64,
    /// The shapes of the greatest size.
    edges: Vec<Shape>,
    calls: Vec<GeneratorCall>,
}

impl<'a> CaseGenerator<'a> {
    /// `group` holds the spec and the validator's arguments. The `own` inputs are the first cases.
    pub fn new(
        maker: &'a TestMaker<'a>,
        group: &'a Group,
        seed: u64,
        own: Vec<Blob>,
        _sources: &[&Source],
    ) -> Result<Self, ProblemError> {
        let mut calls = Vec::new();
        for (index, test) in maker.problem.tests.iter().enumerate() {
            if let Origin::Program { path, arguments, .. } = &test.input
                && (group.name.is_none() || group.tests.contains(&index))
            {
                // testlib generators take their seed from all of their arguments.
                let seed =
                    (!arguments.iter().any(|argument| argument.contains("{seed}"))).then(|| "{seed}".into());
                calls.push(GeneratorCall {
                    path: path.clone(),
                    arguments: arguments.iter().cloned().chain(seed).collect(),
                    seed: 0,
                });
            }
        }
        calls.dedup_by(|a, b| (&a.path, &a.arguments) == (&b.path, &b.arguments));
        if calls.is_empty() && group.spec.is_none() {
            return Err(ProblemError::finding(msg!("nothing-generates")));
        }
        calls.iter().try_for_each(|call| maker.generator(&call.path).map(drop))?;
        let shapes = group.spec.iter().flat_map(|spec| spec.shapes()).map(|(shape, _)| shape);
        let edges = shapes.filter(|shape| !matches!(shape, Shape::Smallest | Shape::Small)).collect();
        Ok(Self { maker, group, own, seed, edges, calls })
    }

    /// `None` if the case's input is not valid.
    pub fn draw(&self, case: u64) -> Result<Option<Case>, ProblemError> {
        let drawn = match self.own.get(case as usize) {
            Some(own) => meets_spec(self.group, own)?.then(|| own.clone().into()),
            None => self.fresh(case - self.own.len() as u64)?,
        };
        let Some(drawn) = drawn else { return Ok(None) };
        Ok((!self.maker.is_rejected(&self.group.validator_arguments, &drawn.input)?).then_some(drawn))
    }

    fn fresh(&self, case: u64) -> Result<Option<Case>, ProblemError> {
        let entropy = Digest::of(&(self.seed, case));
        let word = |index: usize| u32::from_le_bytes(entropy.0.as_bytes().as_chunks().0[index]);
        let (shape, scale) = self.schedule(case, word(0).into());
        match &self.group.spec {
            // Where there are both, the programs know what the spec cannot say.
            Some(spec) if self.calls.is_empty() || case % 3 != 2 => {
                let random = TestRng::from_seed(RngAlgorithm::ChaCha, entropy.0.as_bytes());
                let mut runner = TestRunner::new_with_rng(proptest_config(), random);
                let tree =
                    Inputs { spec: spec.clone(), shape, scale }.new_tree(&mut runner).map_err(|reason| {
                        ProblemError::finding(
                            Message::decoded(reason.message()).unwrap_or_else(|| Message::text(reason)),
                        )
                    })?;
                Ok(Some(Blob::shared(tree.current().text().clone()).into()))
            }
            _ => {
                let declared = &self.calls[word(1) as usize % self.calls.len()];
                let capped = |argument: &String| match (argument.parse::<i64>(), scale) {
                    // Every other case keeps its large values, which are seldom sizes.
                    (Ok(number), Some(scale)) if number < 10_000_000 || case.is_multiple_of(2) => {
                        number.min(scale as i64 + 1).to_string()
                    }
                    _ => argument.clone(),
                };
                let call = GeneratorCall {
                    arguments: declared.arguments.iter().map(capped).collect(),
                    seed: word(2) >> 1,
                    ..declared.clone()
                };
                Ok(call.run(self.maker, self.group)?.map(|input| Case { input, call: Some(call) }))
            }
        }
    }

    /// Mostly small inputs, which are quick and hit rare patterns; each edge shape early, and then now and again.
    fn schedule(&self, case: u64, chance: u64) -> (Shape, Option<u64>) {
        let edge = |turn: u64| {
            self.edges.get(turn as usize % self.edges.len().max(1)).copied().unwrap_or(Shape::Random)
        };
        match case {
            0 => (Shape::Smallest, Some(0)),
            _ if case < FIRST_LARGE && case % 5 == 4 => (edge(case / 5), Some(1 + case / 12)),
            _ if case < FIRST_LARGE => (Shape::Small, Some(1 + case / 12)),
            _ if case - FIRST_LARGE < 2 * self.edges.len().max(2) as u64 => (edge(case), None),
            _ if case.is_multiple_of(100) => (edge(case / 100), None),
            _ if case.is_multiple_of(20) => (edge(chance / 7), Some(16 << (chance % 7))),
            _ if case.is_multiple_of(4) => (Shape::Random, Some(8 << (chance % 4))),
            _ => (Shape::Small, Some(2 + chance % 10)),
        }
    }
}

impl GeneratorCall {
    /// What a generator prints for arguments that its author never tried; `None` if it fails or breaks the spec.
    pub fn run(&self, maker: &TestMaker, group: &Group) -> Result<Option<Blob>, ProblemError> {
        let time = maker.problem.time.times(2.0);
        let Ok(input) = maker.run_generator(&self.path, &self.arguments, self.seed, time)? else {
            return Ok(None);
        };
        Ok(meets_spec(group, &input)?.then_some(input))
    }
}

fn meets_spec(group: &Group, input: &Blob) -> Result<bool, ProblemError> {
    Ok(match &group.spec {
        Some(spec) => spec.validate(&input.bytes()?).is_ok(),
        None => true,
    })
}

/// The inputs of the problem's samples and given tests that belong to `group`.
pub fn own_inputs(maker: &TestMaker, group: &Group) -> Result<Vec<Blob>, ProblemError> {
    let tests = maker.problem.tests.iter().enumerate();
    tests
        .filter(|(index, _)| group.name.is_none() || group.has(*index))
        .filter(|(_, test)| matches!(test.input, Origin::File(_)) && test.more_inputs.is_empty())
        .map(|(_, test)| maker.input(&test.input))
        .collect()
}
