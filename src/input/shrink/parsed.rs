//! An input together with its structure, as the spec reads it.

use std::fmt;
use std::sync::Arc;

use super::lowering::magnitude;
use crate::base::message::{Message, ToMessage, msg};
use crate::input::generate::Recipe;
use crate::input::read::{Cell, Invalid};
use crate::input::spec::Spec;

#[derive(Clone)]
pub struct Parsed {
    pub(in crate::input) spec: Arc<Spec>,
    text: Arc<Vec<u8>>,
    pub(in crate::input) cells: Arc<Vec<Cell>>,
}

impl Parsed {
    pub fn new(spec: Arc<Spec>, text: Arc<Vec<u8>>) -> Result<Self, Invalid> {
        Ok(Self { cells: spec.cells(&text)?.into(), spec, text })
    }

    pub fn generated(spec: &Arc<Spec>, recipe: Recipe) -> Result<Self, Message> {
        let text = spec.generate(recipe).map_err(|fault| fault.to_message())?;
        Self::new(spec.clone(), text.into()).map_err(|invalid| msg!("spec-rejects-own-input", invalid))
    }

    /// How many cells it has: one for each value, letter, list and choice of kind.
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    /// The less, the simpler: first by size, and then by the sum of the magnitudes.
    pub fn simplicity(&self) -> (usize, u128) {
        (self.size(), self.cells.iter().map(|cell| magnitude(cell.value)).sum())
    }

    pub fn text(&self) -> &Arc<Vec<u8>> {
        &self.text
    }
}

impl fmt::Debug for Parsed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        bstr::BStr::new(&*self.text).fmt(f)
    }
}
