//! Parses `pool names[100]`, and the `from names` that refers to it.

use super::parser::Parser;
use super::tokens::{Parsed, Tokens, mistake};
use crate::base::message::{Message, msg};
use crate::input::expr::Id;
use crate::input::model::{Bound, Variable};

impl Parser<'_> {
    /// What follows the keyword.
    pub fn pool(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        let start = tokens.position - 1;
        if !tokens.at_name() || tokens.ahead(1) != "[" || self.depth > 1 {
            return mistake(tokens.span_from(start), msg!("spec-bad-pool"));
        }
        let (span, name) = (tokens.span(), tokens.take());
        if self.find_pool(name).is_some() {
            return mistake(span, msg!("spec-declared-twice", name));
        }
        tokens.take();
        let limit = self.expression(tokens)?;
        tokens.expect("]")?;
        let bounds = vec![Bound { upper: true, limit, text: Message::default() }];
        let span = tokens.span_from(start);
        self.declare(Variable { name: pool_name(name), bounds, span, ..Variable::default() }).map(drop)
    }

    /// What follows `from`.
    pub fn named_pool(&self, tokens: &mut Tokens) -> Parsed<Id> {
        let (span, name) = (tokens.span(), tokens.take());
        self.find_pool(name).map_or_else(|| mistake(span, msg!("spec-no-such-pool", name)), Ok)
    }

    fn find_pool(&self, name: &str) -> Option<Id> {
        self.variables.iter().position(|variable| variable.name == pool_name(name))
    }
}

/// A name that no expression can mention.
fn pool_name(name: &str) -> String {
    format!("pool {name}")
}
