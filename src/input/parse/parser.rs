//! The parser's state, and the steps that every kind of statement shares.

use std::iter::Peekable;
use std::ops::Range;

use super::expression;
use super::tokens::{Parsed, Tokens, mistake};
use crate::base::message::{Message, msg};
use crate::input::expr::{Expr, Id, Operator};
use crate::input::model::{Bound, Repeat, Rows, Variable, declared_bounds, implied_bounds};

const MOST_VARIABLES: usize = 300;

pub struct Line<'a> {
    pub indent: usize,
    pub tokens: Tokens<'a>,
}

pub struct Parser<'a> {
    pub lines: Peekable<std::vec::IntoIter<Line<'a>>>,
    pub variables: Vec<Variable>,
    /// The variables that have one value at this point.
    pub scope: Vec<Id>,
    /// The fields of each enclosing repetition.
    pub columns: Vec<Vec<Id>>,
    pub depth: usize,
}

impl Parser<'_> {
    /// Parses how often something is repeated: `n`, a range `1..n`, or `i in 1..n`, which names the row.
    /// `list` is the name of the array or string. A `repeat` has none.
    pub fn repetition(&mut self, tokens: &mut Tokens, list: Option<&str>) -> Parsed<Repeat> {
        let start = tokens.position;
        let mut index = None;
        if tokens.at_name() && tokens.ahead(1) == "in" {
            index = Some((tokens.span(), tokens.take()));
            tokens.expect("in")?;
        }
        let low = self.expression(tokens)?;
        let high = if tokens.eat("..") { Some(self.expression(tokens)?) } else { None };
        let count = match (&index, &high) {
            (None, None) => Some(low.clone()),
            (None, Some(_)) => None,
            (Some(_), Some(high)) => Some(match low {
                Expr::Number(first) => high.clone().plus(1i128.saturating_sub(first)),
                _ => high.clone().apply(Operator::Subtract, low.clone()).plus(1),
            }),
            (Some(_), None) => return tokens.expected(Message::text("`..`")),
        };
        let (name, description, rows) = match list {
            Some(list) => (expression::length_of(list), None, Rows::Words),
            None => (String::new(), Some(msg!("spec-repetitions")), Rows::Lines),
        };
        let mut bounds = match (&count, high) {
            (Some(count), _) => implied_bounds(count.clone(), count.clone()),
            (None, Some(high)) => {
                let range = tokens.text_from(start);
                let text = match list {
                    Some(_) => Message::text(format_args!("{name} in {range}")),
                    None => msg!("spec-repetitions-in", range),
                };
                declared_bounds(low.clone(), high, text)
            }
            (None, None) => unreachable!("a single expression is a count"),
        };
        bounds.push(Bound { upper: false, limit: Expr::Number(0), text: Message::default() });
        let span = tokens.span_from(start);
        let length = self.declare(Variable { name, description, bounds, span, ..Variable::default() })?;
        let mut repeat = Repeat { count, ..Repeat::new(length, rows) };
        // An open length is not known while its rows are read.
        self.scope.pop();
        if let Some((span, name)) = index {
            self.refuse_redeclaration(name, span.clone())?;
            repeat.index =
                Some((self.declare(Variable { name: name.into(), span, ..Variable::default() })?, low));
        }
        Ok(repeat)
    }

    pub fn expression(&self, tokens: &mut Tokens) -> Parsed<Expr> {
        let start = tokens.position;
        let parsed = expression::parse(tokens)?;
        expression::resolve(&parsed, &self.scope, &self.variables, &tokens.span_from(start))
    }

    pub fn refuse_redeclaration(&self, name: &str, span: Range<usize>) -> Parsed<()> {
        let taken = [name, &expression::length_of(name)];
        if self.scope.iter().any(|&id| taken.contains(&self.variables[id].name.as_str())) {
            return mistake(span, msg!("spec-declared-twice", name));
        }
        Ok(())
    }

    pub fn declare(&mut self, variable: Variable) -> Parsed<Id> {
        if self.variables.len() >= MOST_VARIABLES {
            return mistake(variable.span, msg!("spec-too-many-variables", most = MOST_VARIABLES));
        }
        self.variables.push(Variable { scope: self.scope.clone(), ..variable });
        self.scope.push(self.variables.len() - 1);
        Ok(self.variables.len() - 1)
    }
}
