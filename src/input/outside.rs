//! The inputs that one narrowing of a spec allows and another does not.

use super::expr::{Comparison, Expr, Id};
use super::model::{Bound, Condition, Form, Variable};
use super::parse;
use super::solver::Solver;
use super::spec::Spec;
use crate::base::message::Message;

impl Spec {
    /// For each rule of `other` that can be broken, this spec narrowed to break it; upper bounds come first.
    /// In a list every value breaks the rule. Stored tests rest on this order.
    pub fn outside(&self, other: &Self) -> Vec<Self> {
        let mut found = Vec::new();
        let pairs = || self.variables.iter().zip(&other.variables).enumerate();
        for upper in [true, false] {
            for (id, (own, theirs)) in pairs().filter(|(_, (own, theirs))| own.form == theirs.form) {
                for (index, bound) in theirs.bounds.iter().enumerate() {
                    if bound.upper == upper
                        && !own.bounds.iter().any(|own| own.upper == upper && own.limit == bound.limit)
                    {
                        let limit = bound.limit.clone().plus(if upper { 1 } else { -1 });
                        let opposite = Bound { upper: !upper, limit, text: Message::default() };
                        let rule = format!("bound {index}");
                        found.extend(self.breaking(other, id, &rule, |own| own.bounds.push(opposite)));
                    }
                }
            }
        }
        for (id, (_, theirs)) in pairs() {
            for (index, condition) in theirs.conditions.iter().enumerate() {
                if condition.sum.is_none()
                    && !self.variables[id].conditions.iter().any(|own| same(own, condition))
                {
                    let rule = format!("condition {index}");
                    found.extend(
                        self.breaking(other, id, &rule, |own| own.conditions.extend(opposite(condition))),
                    );
                }
            }
        }
        for (id, (own, theirs)) in pairs() {
            for (index, rule) in theirs.sum_rules.iter().enumerate() {
                if !own.sum_rules.iter().any(|own| same(own, rule)) {
                    let name = format!("sum rule {index}");
                    found.extend(self.breaking(other, id, &name, |own| own.sum_rules.extend(opposite(rule))));
                }
            }
        }
        found
    }

    /// Whether some input of this spec seems not to fit `other`.
    pub fn exceeds(&self, other: &Self) -> bool {
        let exceeds = |(own, theirs): (&Variable, &Variable)| {
            has_more_letters(own, theirs)
                || theirs.conditions.iter().any(|total| may_exceed_total(own, total))
        };
        self.variables.iter().zip(&other.variables).any(exceeds) || !self.outside(other).is_empty()
    }

    /// This spec with a rule of `other` turned round by `turn`, unless that leaves no input.
    fn breaking(&self, other: &Self, id: Id, rule: &str, turn: impl FnOnce(&mut Variable)) -> Option<Self> {
        let mut spec = self.clone();
        turn(&mut spec.variables[id]);
        parse::assign_roles(&spec.root, &mut spec.variables);
        spec.constraints.push(format!("not {rule} of value {id} under {}", other.constraints.join(", ")));
        (!has_crossed_bounds(&spec.variables[id]) && Solver::new(&spec).is_possible(&spec.root))
            .then_some(spec)
    }
}

fn same(a: &Condition, b: &Condition) -> bool {
    (&a.left, a.comparison, &a.right) == (&b.left, b.comparison, &b.right)
}

/// The conditions that all hold just when this one does not.
fn opposite(condition: &Condition) -> Vec<Condition> {
    let parts: &[_] = match condition.comparison {
        Comparison::AtMost => &[(Comparison::AtLeast, 1)],
        Comparison::AtLeast => &[(Comparison::AtMost, -1)],
        Comparison::Differs => &[(Comparison::AtLeast, 0), (Comparison::AtMost, 0)],
    };
    let part = |&(comparison, offset)| Condition {
        comparison,
        right: condition.right.clone().plus(offset),
        ..condition.clone()
    };
    parts.iter().map(part).collect()
}

/// The solver misses this for a list that may be empty.
fn has_crossed_bounds(variable: &Variable) -> bool {
    let numbers = |upper: bool| {
        variable.bounds.iter().filter_map(move |bound| match bound.limit {
            Expr::Number(number) if bound.upper == upper => Some(number),
            _ => None,
        })
    };
    numbers(false).max().zip(numbers(true).min()).is_some_and(|(low, high)| low > high)
}

fn has_more_letters(own: &Variable, theirs: &Variable) -> bool {
    match (&own.form, &theirs.form) {
        (Form::Letter { alphabet: own, .. }, Form::Letter { alphabet: theirs, .. }) => {
            own.iter().any(|letter| !theirs.contains(letter))
        }
        _ => false,
    }
}

/// Whether `total` bounds a sum that `own` does not bound as tightly.
fn may_exceed_total(own: &Variable, total: &Condition) -> bool {
    let Some((_, term)) = &total.sum else { return false };
    !own.conditions.iter().filter(|own| own.sum.as_ref().is_some_and(|(_, own)| own == term)).any(
        |own| match (&own.right, &total.right) {
            (Expr::Number(own), Expr::Number(theirs)) => own <= theirs,
            (own, theirs) => own == theirs,
        },
    )
}
