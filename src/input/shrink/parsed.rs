//! An input together with its structure, as the spec reads it.

use std::fmt;
use std::sync::Arc;

use crate::input::read::{Cell, Invalid};
use crate::input::spec::Spec;

#[derive(Clone)]
pub struct Parsed {
    pub(super) spec: Arc<Spec>,
    text: Arc<Vec<u8>>,
    pub(super) cells: Arc<Vec<Cell>>,
}

impl Parsed {
    pub fn new(spec: Arc<Spec>, text: Arc<Vec<u8>>) -> Result<Self, Invalid> {
        Ok(Self { cells: spec.cells(&text)?.into(), spec, text })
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
