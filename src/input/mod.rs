//! The language of `input.spec`. One declaration gives a validator, a generator and a shrinker.
//!
//! The parser reduces every statement to a few kinds of [`Node`]: an array, a string, a grid and a graph are
//! all repetitions of fields, and every field's value is an integer.

mod expr;
mod generate;
mod model;
mod order;
mod parse;
mod read;
mod shrink;
mod solver;

use std::ops::Range;
use std::path::{Path, PathBuf};

use self::expr::{Expr, Id};
pub use self::generate::{Recipe, Shape};
use self::model::{Node, Rows, Variable};
pub use self::read::Reached;
pub use self::shrink::{Inputs, Lines, Lowering, Parsed, Shrinker, Subject};
use crate::base::blob::Digest;
use crate::base::fault::{Fault, Result};
use crate::base::text;
use crate::base::units::Bytes;

/// An input format.
#[derive(Clone, Debug)]
pub struct Spec {
    path: PathBuf,
    text: String,
    /// What has been added by [`narrowed`](Self::narrowed).
    constraints: Vec<String>,
    root: Vec<Node>,
    variables: Vec<Variable>,
}

/// A mistake in a spec or in constraints, at a range of its bytes.
#[derive(Debug)]
pub struct Mistake {
    pub span: Range<usize>,
    pub message: String,
}

impl Spec {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &text::read_string(path, Bytes(256 << 10), "a spec")?)
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let text = text.to_owned();
        match parse::spec(&text) {
            Ok((root, variables)) => {
                Ok(Self { path: path.into(), text, constraints: Vec::new(), root, variables })
            }
            Err(mistake) => Err(Fault::at(path, &text, mistake.span, &mistake.message)),
        }
    }

    /// The same format under further constraints, such as `n in 1..100, m <= n`.
    pub fn narrowed(&self, constraints: &str) -> Result<Self, Mistake> {
        let mut narrowed = self.clone();
        parse::constraints(constraints, &self.root, &mut narrowed.variables)?;
        narrowed.constraints.push(constraints.into());
        Ok(narrowed)
    }

    /// Lists such as `a[1..n]`, which in Pascal's habit is n values, and here is any number of them up to n.
    pub fn doubts(&self) -> Vec<Fault> {
        let mut doubts = Vec::new();
        model::each_repeat(&self.root, &mut |list| {
            let length = &self.variables[list.length];
            if list.count.is_none()
                && list.until.is_empty()
                && list.rows != Rows::Letters
                && matches!(length.bounds[0].limit, Expr::Number(0 | 1))
                && let Some((size, _)) = length.bounds[1].limit.as_offset()
            {
                let size = &self.variables[size].name;
                let message = format!(
                    "this length may be anything in the range; for exactly {size}, write `{size}` alone"
                );
                doubts.push(self.fault(list.length, &message));
            }
        });
        doubts
    }

    fn fault(&self, id: Id, message: &str) -> Fault {
        Fault::at(&self.path, &self.text, self.variables[id].span.clone(), message)
    }

    pub fn digest(&self) -> Digest {
        Digest::of(&(self.text.trim_end(), &self.constraints))
    }
}

#[cfg(test)]
mod tests;
