//! Parses expressions, and resolves their names.

use std::ops::Range;

use super::arrays;
use super::tokens::{Parsed, Tokens, mistake};
use crate::base::message::msg;
use crate::base::spelling::did_you_mean;
use crate::input::expr::{Expr, Id, Operator};
use crate::input::model::{self, Form, Variable};

const DEEPEST: usize = 50;
pub const MOST_PLACES: u32 = 18;

pub fn parse(tokens: &mut Tokens) -> Parsed<Expr> {
    operations(tokens, 0, 0)
}

/// Parses operators whose precedence is at least `level`: 0 for sums, 1 for products, 2 for powers.
fn operations(tokens: &mut Tokens, level: u8, depth: usize) -> Parsed<Expr> {
    if depth > DEEPEST {
        return mistake(tokens.span(), msg!("spec-expression-too-deep", most = DEEPEST));
    }
    let mut left = if tokens.eat("-") {
        Expr::Number(0).apply(Operator::Subtract, operations(tokens, 2, depth + 1)?)
    } else {
        atom(tokens, depth + 1)?
    };
    loop {
        let (operator, own_level, right_level) = match tokens.peek() {
            "+" => (Operator::Add, 0, 1),
            "-" => (Operator::Subtract, 0, 1),
            "*" => (Operator::Multiply, 1, 2),
            "/" => (Operator::Divide, 1, 2),
            "%" => (Operator::Remainder, 1, 2),
            "^" => (Operator::Power, 2, 2),
            _ => return Ok(left),
        };
        if own_level < level {
            return Ok(left);
        }
        tokens.take();
        let (span, right) = (tokens.span(), operations(tokens, right_level, depth + 1)?);
        if right == Expr::Number(0) && matches!(operator, Operator::Divide | Operator::Remainder) {
            return mistake(span, msg!("spec-division-by-zero"));
        }
        left = left.apply(operator, right);
    }
}

fn atom(tokens: &mut Tokens, depth: usize) -> Parsed<Expr> {
    let (start, span) = (tokens.position, tokens.span());
    if tokens.peek().starts_with(|c: char| c.is_ascii_digit()) {
        if tokens.peek().contains(':') {
            let word = tokens.take().as_bytes();
            let time = (2..=3).find_map(|parts| Some(Expr::Time(model::time(word, parts)?.into(), parts)));
            return time.map_or_else(|| mistake(span, msg!("spec-bad-time")), Ok);
        }
        return match number(&tokens.take().replace('_', "")) {
            Some(number) => Ok(number),
            None => mistake(span, msg!("spec-bad-number")),
        };
    }
    if !tokens.at_name() && tokens.peek() != "(" {
        return tokens.expected(msg!("spec-wanted-operand"));
    }
    let name = if tokens.at_name() { tokens.take() } else { "" };
    if !name.is_empty() && tokens.eat("[") {
        let position = operations(tokens, 0, depth)?;
        tokens.expect("]")?;
        return Ok(Expr::OfArray(name.into(), Some(position.into()), span));
    }
    if !tokens.eat("(") {
        return Ok(Expr::Name(name.into(), span));
    }
    let mut inner = operations(tokens, 0, depth)?;
    while matches!(name, "min" | "max") && tokens.eat(",") {
        inner = inner
            .apply(if name == "min" { Operator::Min } else { Operator::Max }, operations(tokens, 0, depth)?);
    }
    tokens.expect(")")?;
    match (name, inner) {
        ("" | "min" | "max", inner) => Ok(inner),
        ("len", Expr::Name(list, _)) => Ok(Expr::Name(length_of(&list), tokens.span_from(start))),
        ("sum", Expr::Name(array, span)) => Ok(Expr::OfArray(array, None, span)),
        _ => mistake(span, msg!("spec-unknown-function")),
    }
}

pub fn length_of(list: &str) -> String {
    format!("len({list})")
}

fn number(text: &str) -> Option<Expr> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32);
    let digits = mantissa.replace('.', "");
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    // Too many digits saturate, which is safe because a big bound is read again from its text.
    let digits = digits.parse().unwrap_or(i128::MAX);
    let exponent: u32 = exponent.parse().ok()?;
    match exponent.checked_sub(places) {
        Some(zeros) => Some(Expr::Number(digits.saturating_mul(10i128.saturating_pow(zeros)))),
        None if places - exponent <= MOST_PLACES => Some(Expr::Decimal(digits, places - exponent)),
        None => None,
    }
}

/// Replaces names by the variables of `scope`. `span` is where a misplaced decimal is reported.
pub fn resolve(expr: &Expr, scope: &[Id], variables: &[Variable], span: &Range<usize>) -> Parsed<Expr> {
    match expr {
        Expr::Apply(operator, parts) => Ok(resolve(&parts[0], scope, variables, span)?
            .apply(*operator, resolve(&parts[1], scope, variables, span)?)),
        Expr::Decimal(..) => mistake(span.clone(), msg!("spec-misplaced-decimal")),
        Expr::Time(value, _) => Ok(Expr::Number(*value)),
        Expr::OfArray(name, position, span) => {
            let (array, first) = arrays::find(name, scope, variables, span)?;
            let Some(position) = position else { return Ok(Expr::Sum(array)) };
            let position = resolve(position, scope, variables, span)?;
            Ok(Expr::Element(array, position.apply(Operator::Subtract, first.clone()).into()))
        }
        Expr::Name(name, span) => match scope.iter().find(|&&id| variables[id].name == *name) {
            Some(&id) if matches!(variables[id].form, Form::Integer | Form::Time(_) | Form::Unwritten) => {
                Ok(Expr::Variable(id))
            }
            Some(_) => mistake(span.clone(), msg!("spec-not-an-integer", name)),
            None if variables.iter().any(|variable| variable.name == *name) => {
                mistake(span.clone(), msg!("spec-out-of-scope", name))
            }
            None => {
                let hint = did_you_mean(name, variables.iter().map(|variable| variable.name.as_str()));
                mistake(span.clone(), msg!("spec-undeclared", name, hint))
            }
        },
        _ => Ok(expr.clone()),
    }
}

/// How many parts the times in `sides` have, if there are any. Minutes and seconds cannot be mixed.
pub fn time_parts(sides: [&Expr; 2], named: &[&Variable], span: &Range<usize>) -> Parsed<Option<u32>> {
    let mut found = Vec::new();
    for side in sides {
        side.any(&mut |part| {
            match part {
                Expr::Time(_, parts) => found.push(*parts),
                Expr::Name(name, _) => found.extend(named.iter().find_map(|variable| match variable.form {
                    Form::Time(parts) if variable.name == *name => Some(parts),
                    _ => None,
                })),
                _ => {}
            }
            false
        });
    }
    found.dedup();
    if found.len() > 1 { mistake(span.clone(), msg!("spec-mixed-times")) } else { Ok(found.pop()) }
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
        Expr::Decimal(..) if places > 0 => mistake(span.clone(), msg!("spec-bound-too-precise", places)),
        _ if places == 0 => resolve(expr, scope, variables, span),
        _ => Ok(resolve(expr, scope, variables, span)?
            .apply(Operator::Multiply, Expr::Number(10i128.pow(places)))),
    }
}
