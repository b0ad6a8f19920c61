//! Validates a whole input, and reports where it is wrong or which bounds it reaches.

use std::collections::BTreeMap;
use std::fmt;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::reader::{Cell, Reader};
use crate::base::message::{Message, ToMessage, msg};
use crate::input::spec::Spec;

/// Why an input does not fit its spec. It is worded as `LINE:COLUMN: reason`.
#[derive(Debug)]
pub struct Invalid {
    line: usize,
    column: usize,
    reason: Message,
}

impl Invalid {
    fn at(input: &[u8], offset: usize, reason: Message) -> Self {
        let before = &input[..offset];
        let line_start = before.rfind_byte(b'\n').map_or(0, |newline| newline + 1);
        Self { line: memchr::memchr_iter(b'\n', before).count() + 1, column: offset - line_start + 1, reason }
    }
}

impl ToMessage for Invalid {
    fn to_message(&self) -> Message {
        self.reason.about(format!("{}:{}", self.line, self.column))
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_message().fmt(f)
    }
}

/// The name of each declared bound, and whether some value lay exactly on it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Reached(pub BTreeMap<Message, bool>);

impl Reached {
    pub fn merge(&mut self, other: Self) {
        for (bound, reached) in other.0 {
            *self.0.entry(bound).or_default() |= reached;
        }
    }
}

impl Spec {
    pub fn validate(&self, input: &[u8]) -> Result<Reached, Invalid> {
        let reader = self.read_input(input, None)?;
        let mut reached = Reached::default();
        for (variable, bits) in self.variables.iter().zip(reader.reached) {
            for (index, bound) in variable.bounds.iter().take(64).enumerate() {
                let rule = &bound.text;
                if rule.is_empty() {
                    continue;
                }
                let name = if bound.upper {
                    msg!("input-upper-bound", rule)
                } else {
                    msg!("input-lower-bound", rule)
                };
                *reached.0.entry(name).or_default() |= bits >> index & 1 == 1;
            }
        }
        Ok(reached)
    }

    /// Validates an input, and returns its values for the shrinker.
    pub fn cells(&self, input: &[u8]) -> Result<Vec<Cell>, Invalid> {
        Ok(self.read_input(input, Some(Vec::new()))?.cells.unwrap_or_default())
    }

    fn read_input<'a>(&'a self, input: &'a [u8], cells: Option<Vec<Cell>>) -> Result<Reader<'a>, Invalid> {
        let mut reader = Reader::new(self, input, cells);
        match reader.whole_input() {
            Ok(()) => Ok(reader),
            Err(error) => Err(Invalid::at(input, error.offset, error.reason)),
        }
    }
}
