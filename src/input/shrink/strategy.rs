//! A spec as a proptest [`Strategy`].

use std::sync::Arc;

use proptest::prelude::Rng;
use proptest::strategy::{NewTree, Strategy};
use proptest::test_runner::TestRunner;

use super::{Parsed, Shrinker};
use crate::input::{Recipe, Shape, Spec};

/// Valid inputs of one shape, which shrink by their structure.
#[derive(Clone, Debug)]
pub struct Inputs {
    pub spec: Arc<Spec>,
    pub shape: Shape,
    /// As in [`Recipe`].
    pub scale: Option<u64>,
}

impl Strategy for Inputs {
    type Tree = Shrinker<Parsed>;
    type Value = Parsed;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let recipe = Recipe { shape: self.shape, seed: runner.rng().next_u64(), scale: self.scale };
        let text = self.spec.generate(recipe).map_err(|fault| fault.to_string())?;
        let parsed = Parsed::new(self.spec.clone(), text.into());
        Ok(Shrinker::new(
            parsed.map_err(|invalid| format!("the spec generated an input that it rejects: {invalid}"))?,
        ))
    }
}
