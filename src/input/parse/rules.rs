//! Parses `require`, `total` and a group's constraints, and gives each to the variable that is read last.

use std::ops::Range;

use super::arrays;
use super::expression::{self, resolve, resolve_bound};
use super::items::alphabet;
use super::tokens::{Parsed, Tokens, mistake};
use crate::base::message::{Message, msg};
use crate::input::expr::{Comparison, Expr, Id, Operator};
use crate::input::model::{Bound, Condition, Form, ROWS_LEFT, Variable};

/// One comparison, with its names not resolved yet.
struct Rule {
    left: Expr,
    comparison: Comparison,
    right: Expr,
    /// What to add to the right side: `a < b` is `a <= b - 1`.
    offset: i128,
    /// For a `total`, the variable that holds the sum.
    sum: Option<Id>,
    text: String,
    span: Range<usize>,
}

/// Parses one rule. It applies to the variables of `scope` if all its names are there, and else wherever they are.
pub fn parse(tokens: &mut Tokens, variables: &mut Vec<Variable>, scope: &[Id]) -> Parsed<()> {
    let start = tokens.position;
    if tokens.ahead(1) == "of" {
        return narrow_alphabet(tokens, variables);
    }
    let total = tokens.peek() == "total"
        && !variables.iter().any(|variable| variable.name == "total")
        && tokens.eat("total");
    let mut left = expression::parse(tokens)?;
    let mut parts = Vec::new();
    if tokens.eat("in") {
        let low = expression::parse(tokens)?;
        tokens.expect("..")?;
        parts = vec![
            (left.clone(), Comparison::AtLeast, low, 0),
            (left, Comparison::AtMost, expression::parse(tokens)?, 0),
        ];
    } else {
        while let Some(comparisons) = comparisons(tokens.peek()) {
            tokens.take();
            let right = expression::parse(tokens)?;
            parts.extend(
                comparisons
                    .iter()
                    .map(|&(comparison, offset)| (left.clone(), comparison, right.clone(), offset)),
            );
            left = right;
        }
    }
    if parts.is_empty() {
        return tokens.expected(msg!("spec-wanted-comparison"));
    }
    let (text, span) = (tokens.text_from(start), tokens.span_from(start));
    if total && !matches!(parts[..], [(_, Comparison::AtMost, ..)]) {
        return mistake(span, msg!("spec-bad-total"));
    }
    let sum = total.then_some(variables.len());
    if total {
        variables.push(Variable::default());
    }
    for (left, comparison, right, offset) in parts {
        Rule { left, comparison, right, offset, sum, text: text.into(), span: span.clone() }
            .attach(variables, scope)?;
    }
    Ok(())
}

fn comparisons(sign: &str) -> Option<&'static [(Comparison, i128)]> {
    Some(match sign {
        "<=" => &[(Comparison::AtMost, 0)],
        "<" => &[(Comparison::AtMost, -1)],
        ">=" => &[(Comparison::AtLeast, 0)],
        ">" => &[(Comparison::AtLeast, 1)],
        "=" | "==" => &[(Comparison::AtLeast, 0), (Comparison::AtMost, 0)],
        "!=" => &[(Comparison::Differs, 0)],
        _ => return None,
    })
}

impl Rule {
    fn attach(&self, variables: &mut [Variable], scope: &[Id]) -> Parsed<()> {
        let is_named = |id: &Id| {
            let mut is_this = |part: &Expr| matches!(part, Expr::Name(name, _) | Expr::OfArray(name, ..) if *name == variables[*id].name);
            self.left.any(&mut is_this) || self.right.any(&mut is_this)
        };
        let (near, everywhere) = (
            scope.iter().copied().rfind(is_named),
            (0..variables.len()).filter(is_named).collect::<Vec<_>>(),
        );
        if near.is_some_and(|id| self.attach_to(id, variables).is_ok()) {
            return Ok(());
        }
        let mut attempts: Vec<_> = everywhere.into_iter().map(|id| self.attach_to(id, variables)).collect();
        if attempts.iter().any(Result::is_ok) {
            return Ok(());
        }
        attempts.pop().unwrap_or_else(|| {
            resolve(&self.left.clone().apply(Operator::Add, self.right.clone()), &[], variables, &self.span)?;
            mistake(self.span.clone(), msg!("spec-rule-without-variable"))
        })
    }

    fn attach_to(&self, id: Id, variables: &mut [Variable]) -> Parsed<()> {
        let variable = &variables[id];
        let named: Vec<_> = variable.scope.iter().map(|&id| &variables[id]).chain([variable]).collect();
        expression::time_parts([&self.left, &self.right], &named, &self.span)?;
        let [left, right] = arrays::for_each_value([&self.left, &self.right], id, variables);
        let rule = Self { left, right, text: self.text.clone(), span: self.span.clone(), ..*self };
        let is_own_sum = |part: &Expr| {
            variable.first_position.is_some()
                && matches!(part, Expr::OfArray(name, None, _) if *name == variable.name)
        };
        let with_sum = |side: &Expr| side.replaced(&|part| is_own_sum(part).then_some(Expr::Sum(id)));
        let sides = [&rule.left, &rule.right].map(with_sum);
        if sides.iter().all(|side| !side.any(&mut |part| *part == Expr::Sum(id))) {
            return rule.attach_to_each_value(id, variables);
        }
        if self.sum.is_some() {
            return mistake(self.span.clone(), msg!("spec-total-of-sum", name = variable.name));
        }
        let [left, right] = sides.map(|side| resolve(&side, &variable.scope, variables, &self.span));
        let (left, right) = (left?, right?.plus(self.offset));
        let condition = Condition { left, comparison: self.comparison, right, text: rule.text, sum: None };
        variables[id].sum_rules.push(condition);
        Ok(())
    }

    fn attach_to_each_value(&self, id: Id, variables: &mut [Variable]) -> Parsed<()> {
        let Variable { name, form, scope, bounds, .. } = &variables[id];
        let is_this = |side: &Expr| matches!(side, Expr::Name(other, _) if other == name);
        if bounds.is_empty() {
            return mistake(self.span.clone(), msg!("spec-rule-on-index", name));
        }
        // A plain bound is better than a condition: generators draw inside it, and `verify` sees whether it is reached.
        let upper = self.comparison == Comparison::AtMost;
        let as_bound = match (is_this(&self.left), is_this(&self.right)) {
            _ if self.sum.is_some() || self.comparison == Comparison::Differs => None,
            (true, false) => Some((&self.right, upper, self.offset)),
            (false, true) => Some((&self.left, !upper, -self.offset)),
            _ => None,
        };
        let places = match form {
            Form::Decimal(places) => Some(*places),
            Form::Integer | Form::Time(_) | Form::Unwritten => Some(0),
            _ => None,
        };
        if let (Some((limit, upper, offset)), Some(places)) = (as_bound, places)
            && !limit.any(&mut |part| is_this(part))
        {
            let limit = resolve_bound(limit, places, scope, variables, &self.span)?.plus(offset);
            variables[id].bounds.push(Bound { upper, limit, text: Message::text(&self.text) });
            return Ok(());
        }

        let scope = [scope, &[id][..]].concat();
        let term = resolve(&self.left, &scope, variables, &self.span)?;
        let right = resolve(&self.right, &scope, variables, &self.span)?.plus(self.offset);
        let share = |sum| {
            term.clone()
                .apply(Operator::Multiply, Expr::Variable(ROWS_LEFT))
                .apply(Operator::Add, Expr::Variable(sum))
        };
        let (left, sum) = (self.sum.map_or(term.clone(), share), self.sum.map(|sum| (sum, term.clone())));
        variables[id].conditions.push(Condition {
            left,
            comparison: self.comparison,
            right,
            text: self.text.clone(),
            sum,
        });
        Ok(())
    }
}

/// Parses a rule such as `s of "ab"`, which leaves a string fewer letters.
fn narrow_alphabet(tokens: &mut Tokens, variables: &mut [Variable]) -> Parsed<()> {
    let (span, name) = (tokens.span(), tokens.take());
    tokens.take();
    let allowed = alphabet(tokens)?;
    let mut found = false;
    for variable in variables.iter_mut().filter(|variable| variable.name == name) {
        if let Form::Letter { alphabet, once } = &mut variable.form {
            let singles = alphabet.split_off(alphabet.len() - *once);
            alphabet.retain(|letter| allowed.contains(letter));
            variable.bounds[1].limit = Expr::Number(alphabet.len() as i128 - 1);
            found = !alphabet.is_empty();
            alphabet.extend(singles);
        }
    }
    if found { Ok(()) } else { mistake(span, msg!("spec-no-such-letters", name)) }
}
