//! A spec as a proptest [`Strategy`].

use std::sync::Arc;

use proptest::prelude::Rng;
use proptest::strategy::{NewTree, Strategy};
use proptest::test_runner::TestRunner;

use super::parsed::Parsed;
use super::shrinker::Shrinker;
use crate::input::generate::{Recipe, Shape};
use crate::input::spec::Spec;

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
        let recipe = Recipe::new(self.shape, runner.rng().next_u64(), self.scale);
        let parsed = Parsed::generated(&self.spec, recipe).map_err(|reason| reason.to_string())?;
        Ok(Shrinker::new(parsed))
    }
}
