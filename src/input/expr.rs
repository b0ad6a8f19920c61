//! Integer expressions over earlier values.

use std::ops::Range;

pub use super::values::Id;
use super::values::Values;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i128),
    Variable(Id),
    Apply(Operator, Box<[Expr; 2]>),
    /// The sum of an array.
    Sum(Id),
    /// How many values of an array come before the present one.
    Position(Id),
    /// An array's value at a position, counted from 0. Outside the array it is 0.
    Element(Id, Box<Expr>),
    /// `name[position]`, or without a position `sum(name)`. Only until names are resolved.
    OfArray(String, Option<Box<Expr>>, Range<usize>),
    /// A time in its smallest unit, and how many parts it is written in. Only until names are resolved.
    Time(i128, u32),
    /// Only until names are resolved.
    Name(String, Range<usize>),
    /// The digits without their point, and how many follow it. Only until a bound is scaled.
    Decimal(i128, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl Operator {
    /// Saturates, since a bound beyond any value is as good as an exact one. Dividing by zero gives zero.
    fn apply(self, a: i128, b: i128) -> i128 {
        match self {
            Self::Add => a.saturating_add(b),
            Self::Subtract => a.saturating_sub(b),
            Self::Multiply => a.saturating_mul(b),
            Self::Divide => a.checked_div_euclid(b).unwrap_or(0),
            Self::Remainder => a.checked_rem_euclid(b).unwrap_or(0),
            Self::Power if b < 0 => 0,
            Self::Power => a.saturating_pow(b.min(200 + b % 2) as u32),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

impl Expr {
    pub fn apply(self, operator: Operator, other: Self) -> Self {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => Self::Number(operator.apply(a, b)),
            (Self::Number(0), Self::Decimal(digits, places)) if operator == Operator::Subtract => {
                Self::Decimal(-digits, places)
            }
            (a, b) => Self::Apply(operator, Box::new([a, b])),
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        if amount == 0 { self } else { self.apply(Operator::Add, Self::Number(amount)) }
    }

    #[inline]
    pub fn value(&self, values: &Values) -> i128 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(id) => values[*id].into(),
            _ => self.compound_value(values),
        }
    }

    fn compound_value(&self, values: &Values) -> i128 {
        match self {
            Self::Apply(operator, parts) => operator.apply(parts[0].value(values), parts[1].value(values)),
            Self::Sum(id) => values.arrays[*id].sum,
            Self::Position(id) => values.arrays[*id].items.len() as i128,
            Self::Element(id, position) => usize::try_from(position.value(values))
                .ok()
                .and_then(|position| values.arrays[*id].items.get(position))
                .map_or(0, |&value| value.into()),
            _ => unreachable!("the parser leaves no name or decimal"),
        }
    }

    /// Whether this expression or any part of it passes `test`.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Apply(_, parts) => parts.iter().any(|part| part.any(test)),
                Self::Element(_, position) | Self::OfArray(_, Some(position), _) => position.any(test),
                _ => false,
            }
    }

    /// A copy in which each part is what `replacement` gives for it, if anything.
    pub fn replaced(&self, replacement: &impl Fn(&Self) -> Option<Self>) -> Self {
        replacement(self).unwrap_or_else(|| match self {
            Self::Apply(operator, parts) => {
                Self::Apply(*operator, Box::new(parts.each_ref().map(|part| part.replaced(replacement))))
            }
            Self::OfArray(name, Some(position), span) => {
                Self::OfArray(name.clone(), Some(position.replaced(replacement).into()), span.clone())
            }
            _ => self.clone(),
        })
    }

    /// The variable and the constant, if this is their sum.
    pub fn as_offset(&self) -> Option<(Id, i64)> {
        match self {
            Self::Variable(id) => Some((*id, 0)),
            Self::Apply(operator @ (Operator::Add | Operator::Subtract), parts) => {
                let ((id, offset), &Self::Number(number)) = (parts[0].as_offset()?, &parts[1]) else {
                    return None;
                };
                Some((id, i32::try_from(operator.apply(offset.into(), number)).ok()?.into()))
            }
            _ => None,
        }
    }

    /// The variable declared last among those that it mentions.
    pub fn latest(&self) -> Option<Id> {
        match self {
            Self::Variable(id) | Self::Sum(id) | Self::Position(id) => Some(*id),
            Self::Element(id, position) => position.latest().max(Some(*id)),
            Self::Apply(_, parts) => parts[0].latest().max(parts[1].latest()),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    AtMost,
    AtLeast,
    Differs,
}

impl Comparison {
    pub fn holds(self, a: i128, b: i128) -> bool {
        match self {
            Self::AtMost => a <= b,
            Self::AtLeast => a >= b,
            Self::Differs => a != b,
        }
    }
}
