//! Parses expressions, and resolves their names.

use std::ops::Range;

use super::tokens::{Parsed, Tokens, mistake};
use crate::base::spelling::did_you_mean;
use crate::input::expr::{Expr, Id, Operator};
use crate::input::model::{Form, Variable};

const DEEPEST: usize = 50;
pub const MOST_PLACES: u32 = 18;

pub fn parse(tokens: &mut Tokens) -> Parsed<Expr> {
    binding(tokens, 0, 0)
}

/// Operators that bind at least as tightly as `level`: 0 for sums, 1 for products, 2 for powers.
fn binding(tokens: &mut Tokens, level: u8, depth: usize) -> Parsed<Expr> {
    if depth > DEEPEST {
        return mistake(tokens.span(), format!("an expression is nested at most {DEEPEST} deep"));
    }
    let mut left = match tokens.eat("-") {
        true => Expr::Number(0).apply(Operator::Subtract, binding(tokens, 2, depth + 1)?),
        false => atom(tokens, depth + 1)?,
    };
    loop {
        let (operator, own, right) = match tokens.peek() {
            "+" => (Operator::Add, 0, 1),
            "-" => (Operator::Subtract, 0, 1),
            "*" => (Operator::Multiply, 1, 2),
            "/" => (Operator::Divide, 1, 2),
            "%" => (Operator::Remainder, 1, 2),
            "^" => (Operator::Power, 2, 2),
            _ => return Ok(left),
        };
        if own < level {
            return Ok(left);
        }
        tokens.take();
        let (span, right) = (tokens.span(), binding(tokens, right, depth + 1)?);
        if right == Expr::Number(0) && matches!(operator, Operator::Divide | Operator::Remainder) {
            return mistake(span, "this divides by zero");
        }
        left = left.apply(operator, right);
    }
}

fn atom(tokens: &mut Tokens, depth: usize) -> Parsed<Expr> {
    let (start, span) = (tokens.position, tokens.span());
    if tokens.peek().starts_with(|c: char| c.is_ascii_digit()) {
        let bad = || {
            mistake(span.clone(), "write a number like 200000, 2*10^5, 2e5 or 0.25, and a product like 2*n")
        };
        return number(&tokens.take().replace('_', "")).map_or_else(bad, Ok);
    }
    if !tokens.at_name() && tokens.peek() != "(" {
        return tokens.expected("a number or a name");
    }
    let name = if tokens.at_name() { tokens.take() } else { "" };
    if !tokens.eat("(") {
        return Ok(Expr::Name(name.into(), span));
    }
    let mut inner = binding(tokens, 0, depth)?;
    while matches!(name, "min" | "max") && tokens.eat(",") {
        inner = inner
            .apply(if name == "min" { Operator::Min } else { Operator::Max }, binding(tokens, 0, depth)?);
    }
    tokens.expect(")")?;
    match (name, inner) {
        ("" | "min" | "max", inner) => Ok(inner),
        ("len", Expr::Name(list, _)) => Ok(Expr::Name(length_of(&list), tokens.span_from(start))),
        _ => mistake(
            span,
            "the functions are min(a, b), max(a, b) and len(name); `total a <= 100` bounds a sum",
        ),
    }
}

pub fn length_of(list: &str) -> String {
    format!("len({list})")
}

fn number(text: &str) -> Option<Expr> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32);
    let digits = mantissa.replace('.', "");
    // Too many digits saturate; a big bound is read again from its text.
    let digits =
        digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().unwrap_or(i128::MAX))?;
    let exponent: u32 = exponent.parse().ok()?;
    Some(match exponent.checked_sub(places) {
        Some(zeros) => Expr::Number(digits.saturating_mul(10i128.saturating_pow(zeros))),
        None => Expr::Decimal(digits, Some(places - exponent).filter(|&places| places <= MOST_PLACES)?),
    })
}

/// Replaces names by the variables of `scope`. `span` is where a misplaced decimal is reported.
pub fn resolve(expr: &Expr, scope: &[Id], variables: &[Variable], span: &Range<usize>) -> Parsed<Expr> {
    match expr {
        Expr::Apply(operator, parts) => Ok(resolve(&parts[0], scope, variables, span)?
            .apply(*operator, resolve(&parts[1], scope, variables, span)?)),
        Expr::Decimal(..) => {
            mistake(span.clone(), "a number with a point can only stand alone, as the bound of a decimal")
        }
        Expr::Name(name, span) => match scope.iter().find(|&&id| variables[id].name == *name) {
            Some(&id) if matches!(variables[id].form, Form::Integer | Form::Unwritten) => {
                Ok(Expr::Variable(id))
            }
            Some(_) => mistake(
                span.clone(),
                format!("`{name}` is not an integer, so nothing can be computed from it"),
            ),
            None if variables.iter().any(|variable| variable.name == *name) => mistake(
                span.clone(),
                format!("`{name}` has no single value here: it belongs to a list, a block or a later line"),
            ),
            None => {
                let hint = did_you_mean(name, variables.iter().map(|variable| variable.name.as_str()));
                mistake(span.clone(), format!("`{name}` has not been declared{hint}"))
            }
        },
        _ => Ok(expr.clone()),
    }
}

/// Resolves a bound of a variable with so many decimal places.
pub fn resolve_bound(
    expr: &Expr,
    places: u32,
    scope: &[Id],
    variables: &[Variable],
    span: &Range<usize>,
) -> Parsed<Expr> {
    match *expr {
        Expr::Decimal(digits, own) if own <= places => {
            Ok(Expr::Number(digits.saturating_mul(10i128.pow(places - own))))
        }
        Expr::Decimal(..) if places > 0 => {
            mistake(span.clone(), format!("this bound has more than {places} decimals"))
        }
        _ if places == 0 => resolve(expr, scope, variables, span),
        _ => Ok(resolve(expr, scope, variables, span)?
            .apply(Operator::Multiply, Expr::Number(10i128.pow(places)))),
    }
}
