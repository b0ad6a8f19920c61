//! Resolves `a[i]` and `sum(a)`.

use std::ops::Range;

use super::tokens::{Parsed, mistake};
use crate::base::message::msg;
use crate::base::spelling::did_you_mean;
use crate::input::expr::{Expr, Id, Operator};
use crate::input::model::Variable;

/// The field of the finished array `name`, and the number of its first position.
pub fn find<'a>(
    name: &str,
    scope: &[Id],
    variables: &'a [Variable],
    span: &Range<usize>,
) -> Parsed<(Id, &'a Expr)> {
    // Only an array's length stays in scope, and its field is the next variable with the array's name.
    let length =
        scope.iter().find(|&&id| variables[id].name.strip_prefix("len(") == Some(&format!("{name})")));
    let field = length.and_then(|&length| (length..variables.len()).find(|&id| variables[id].name == name));
    match field.and_then(|id| Some((id, variables[id].first_position.as_ref()?))) {
        Some(found) => Ok(found),
        None if variables.iter().any(|variable| variable.name == name) => {
            mistake(span.clone(), msg!("spec-not-an-array", name))
        }
        None => {
            let hint = did_you_mean(name, variables.iter().map(|variable| variable.name.as_str()));
            mistake(span.clone(), msg!("spec-undeclared", name, hint))
        }
    }
}

/// Restates a rule such as `x[i] < m[i]` for each value of `x`, the variable `id`. Its `i` need not be declared.
pub fn for_each_value(sides: [&Expr; 2], id: Id, variables: &[Variable]) -> [Expr; 2] {
    let Variable { name: own, first_position, scope, .. } = &variables[id];
    // The array's own index is declared just before its field.
    let is_position = |name: &str| {
        scope.iter().all(|&other| {
            variables[other].name != name || other + 1 == id && variables[other].bounds.is_empty()
        })
    };
    let own_index = |part: &Expr| match part {
        Expr::OfArray(array, Some(position), _) if array == own => match &**position {
            Expr::Name(index, _) if is_position(index) => Some(index.clone()),
            _ => None,
        },
        _ => None,
    };
    let mut index = None;
    for side in sides {
        side.any(&mut |part| {
            index = index.take().or_else(|| own_index(part));
            false
        });
    }
    let (Some(index), Some(first)) = (index, first_position) else { return sides.map(Expr::clone) };
    let replacement = |part: &Expr| match part {
        Expr::OfArray(.., span) if own_index(part).as_ref() == Some(&index) => {
            Some(Expr::Name(own.clone(), span.clone()))
        }
        Expr::Name(name, _) if *name == index => Some(Expr::Position(id).apply(Operator::Add, first.clone())),
        _ => None,
    };
    sides.map(|side| side.replaced(&replacement))
}
