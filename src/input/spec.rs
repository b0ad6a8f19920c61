//! A parsed `input.spec`.

use std::path::{Path, PathBuf};

use super::expr::{Expr, Id};
use super::model::{self, Node, Rows, Variable};
use super::parse::{self, Mistake};
use crate::base::blob::Digest;
use crate::base::fault::{Fault, Result};
use crate::base::message::{Message, msg};
use crate::base::text;
use crate::base::units::Bytes;

/// An input format.
#[derive(Clone, Debug)]
pub struct Spec {
    path: PathBuf,
    pub(super) text: String,
    /// The constraints that [`narrowed`](Self::narrowed) has added.
    pub(super) constraints: Vec<String>,
    pub(super) root: Vec<Node>,
    pub(super) variables: Vec<Variable>,
}

impl Spec {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &text::read_string(path, Bytes(256 << 10), msg!("spec-kind"))?)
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

    /// Warnings about lists such as `a[1..n]`. In Pascal that means n values, but here it means any number up to n.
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
                doubts.push(self.fault(list.length, msg!("spec-open-length", size)));
            }
        });
        doubts
    }

    /// A fault that quotes the declaration of a variable.
    pub(super) fn fault(&self, id: Id, message: Message) -> Fault {
        Fault::at(&self.path, &self.text, self.variables[id].span.clone(), message)
    }

    pub fn digest(&self) -> Digest {
        Digest::of(&(self.text.trim_end(), &self.constraints))
    }
}
