//! Runs a problem's generator programs with arguments that their author never tried.

use std::path::PathBuf;

use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::base::blob::{Blob, Digest};
use crate::input::{Lowering, Random, Subject};
use crate::problem::{Group, Origin};

/// A generator's output is another with each argument, so each lower argument gets this many seeds.
const SEEDS: u32 = 6;

/// One run of a generator program.
#[derive(Clone, Debug)]
pub struct GeneratorCall {
    path: PathBuf,
    arguments: Vec<String>,
    seed: u32,
}

impl GeneratorCall {
    /// The calls that make the tests of `group`. Their programs are compiled.
    pub fn declared(maker: &TestMaker, group: &Group) -> Result<Vec<Self>, ProblemError> {
        let mut calls = Vec::new();
        for (index, test) in maker.problem.tests.iter().enumerate() {
            if let Origin::Program { path, arguments, .. } = &test.input
                && (group.name.is_none() || group.has(index))
            {
                // testlib generators take their seed from all of their arguments.
                let seed =
                    (!arguments.iter().any(|argument| argument.contains("{seed}"))).then(|| "{seed}".into());
                let arguments = arguments.iter().cloned().chain(seed).collect();
                calls.push(Self { path: path.clone(), arguments, seed: 0 });
            }
        }
        calls.dedup_by(|a, b| (&a.path, &a.arguments) == (&b.path, &b.arguments));
        calls.iter().try_for_each(|call| maker.generator(&call.path).map(drop))?;
        Ok(calls)
    }

    /// The same call with a new seed, and with its numbers capped by `scale`.
    pub fn varied(&self, scale: Option<u64>, random: &mut Random) -> Self {
        // Every other call keeps its large values, which are seldom sizes.
        let caps_all = random.one_in(2);
        let capped = |argument: &String| match (argument.parse::<i64>(), scale) {
            (Ok(number), Some(scale)) if number < 10_000_000 || caps_all => {
                number.min(scale as i64 + 1).to_string()
            }
            _ => argument.clone(),
        };
        let arguments = self.arguments.iter().map(capped).collect();
        Self { path: self.path.clone(), arguments, seed: (random.word() >> 33) as u32 }
    }

    /// What the generator prints; `None` if it fails or breaks the spec.
    pub fn run(&self, maker: &TestMaker, group: &Group) -> Result<Option<Blob>, ProblemError> {
        let time = maker.problem.time.times(2.0);
        let Ok(input) = maker.run_generator(&self.path, &self.arguments, self.seed, time)? else {
            return Ok(None);
        };
        Ok(meets_spec(group, &input)?.then_some(input))
    }
}

pub fn meets_spec(group: &Group, input: &Blob) -> Result<bool, ProblemError> {
    Ok(match &group.spec {
        Some(spec) => spec.validate(&input.bytes()?).is_ok(),
        None => true,
    })
}

impl Subject for GeneratorCall {
    /// Which argument, how it is lowered, and what is added to the seed.
    type Move = (usize, Lowering, u32);

    fn moves(&self) -> Vec<Self::Move> {
        let numbers = self
            .arguments
            .iter()
            .enumerate()
            .filter_map(|(index, word)| Some((index, word.parse::<i64>().ok()?)));
        // Zero is where generators and validators are least prepared.
        let lowerings = numbers.flat_map(|(index, number)| {
            Lowering::all(number).filter(move |step| step.apply(number) != 0).map(move |step| (index, step))
        });
        lowerings.flat_map(|(index, step)| (0..SEEDS).map(move |turn| (index, step, turn))).collect()
    }

    fn apply(&self, &(index, lowering, turn): &Self::Move) -> Option<Self> {
        let mut lowered = Self { seed: (self.seed + turn) & 0x7fff_ffff, ..self.clone() };
        lowered.arguments[index] = lowering.apply(self.arguments[index].parse().ok()?).to_string();
        Some(lowered)
    }

    fn identity(&self) -> blake3::Hash {
        Digest::of(&(&self.arguments, self.seed)).0
    }
}
