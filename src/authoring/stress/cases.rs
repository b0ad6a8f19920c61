//! Which input each case gets: a function of the seed and the case's number alone.

use std::sync::Arc;

use super::calls::{GeneratorCall, meets_spec};
use super::schedule::{FIRST_LARGE, Plan, Schedule, Twist};
use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::base::blob::{Blob, Digest};
use crate::base::message::msg;
use crate::input::{Constants, Lines, Mutation, Parsed, Random, Recipe, Spec};
use crate::problem::{Group, Origin};
use crate::toolchain::Source;

/// Own tests up to this size are changed to make small cases.
const LARGEST_CHANGED: u64 = 16 << 10;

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
    seed: u64,
    own: Vec<Blob>,
    /// The own tests that can be changed: by the spec, or else as far as a validator program allows.
    parsed: Vec<Parsed>,
    unparsed: Vec<Lines>,
    pub(super) constants: Constants,
    schedule: Schedule,
    calls: Vec<GeneratorCall>,
}

impl<'a> CaseGenerator<'a> {
    /// `group` holds the spec and the validator's arguments. The `own` inputs are the first cases, and changes to
    /// them are among the later ones. So are the constants in `sources`.
    pub fn new(
        maker: &'a TestMaker<'a>,
        group: &'a Group,
        seed: u64,
        own: Vec<Blob>,
        sources: &[&Source],
    ) -> Result<Self, ProblemError> {
        let (mut parsed, mut unparsed) = (Vec::new(), Vec::new());
        for input in own.iter().filter(|input| input.size() <= LARGEST_CHANGED) {
            match &group.spec {
                Some(spec) => parsed.extend(Parsed::new(spec.clone(), input.bytes()?).ok()),
                None if maker.validators.is_empty() => {}
                None => unparsed.push(Lines(input.bytes()?)),
            }
        }
        let calls = GeneratorCall::declared(maker, group)?;
        if calls.is_empty() && group.spec.is_none() && unparsed.is_empty() {
            return Err(ProblemError::finding(msg!("nothing-generates")));
        }
        let main_files = sources.iter().filter_map(|source| source.files.first());
        let texts = main_files.map(|(_, text)| text.bytes()).collect::<Result<Vec<_>, _>>()?;
        let constants = Constants::of(texts.iter().map(|text| &text[..]));
        let schedule = Schedule::new(group.spec.iter().flat_map(|spec| spec.all_shapes()).collect());
        Ok(Self { maker, group, seed, own, parsed, unparsed, constants, schedule, calls })
    }

    /// Whether the case may have the greatest sizes. The own tests do not count as large.
    pub fn is_large(&self, case: u64) -> bool {
        case.checked_sub(self.own.len() as u64).is_some_and(|case| self.schedule.is_large(case))
    }

    pub fn first_large(&self) -> u64 {
        self.own.len() as u64 + FIRST_LARGE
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
        let random = &mut Random::new(u64::from_le_bytes(entropy.0.as_bytes().as_chunks().0[0]));
        let plan = self.schedule.plan(case, random);
        let changes_own = !self.unparsed.is_empty() && plan.twist != Twist::None;
        // Where there are both, the programs know what the spec cannot say.
        let calls_program =
            if self.group.spec.is_some() { case > 0 && random.one_in(3) } else { !changes_own };
        if let Some(declared) = random.pick(&self.calls).filter(|_| calls_program) {
            let call = declared.varied(plan.scale, random);
            return Ok(call.run(self.maker, self.group)?.map(|input| Case { input, call: Some(call) }));
        }
        let text = match &self.group.spec {
            Some(spec) => Some(self.by_spec(spec, &plan, random)?),
            None => random.pick(&self.unparsed).map(|own| self.mutation(false, random).of_lines(own).0),
        };
        Ok(text.map(|text| Blob::shared(text).into()))
    }

    fn by_spec(
        &self,
        spec: &Arc<Spec>,
        plan: &Plan,
        random: &mut Random,
    ) -> Result<Arc<Vec<u8>>, ProblemError> {
        let twisted = match plan.twist {
            Twist::ChangeOwnTest => {
                random.pick(&self.parsed).and_then(|own| self.mutation(false, random).of(own))
            }
            Twist::ConstantSize(least, most) => {
                let text = self.constants.as_size(spec, plan.shape, (least, most), random.word());
                text.and_then(|text| Parsed::new(spec.clone(), text.into()).ok())
            }
            Twist::None | Twist::ChangeGenerated => None,
        };
        if let Some(twisted) = twisted {
            return Ok(twisted.text().clone());
        }
        let recipe = Recipe::new(plan.shape, random.word(), plan.scale);
        let generated = Parsed::generated(spec, recipe).map_err(ProblemError::finding)?;
        let sweeping = plan.scale.is_none() || random.one_in(4);
        let changed = (plan.twist != Twist::None).then(|| self.mutation(sweeping, random).of(&generated));
        Ok(changed.flatten().unwrap_or(generated).text().clone())
    }

    fn mutation(&self, sweeping: bool, random: &mut Random) -> Mutation<'_> {
        Mutation {
            seed: random.word(),
            constants: &self.constants,
            donor: random.pick(&self.parsed),
            sweeping,
        }
    }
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
