//! How an input is laid out in lines, with nothing said about its values.

/// One statement of a spec.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// So many single values, and then perhaps a list. If it `wraps`, a line may end after any of them.
    Line {
        values: usize,
        list: Option<Length>,
        wraps: bool,
    },
    /// A line whose first word says how many values follow.
    Kinds,
    Repeat(Length, Vec<Part>),
}

/// What ends a list or a repetition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Given(Size),
    /// The end of the line, or of the file.
    Open,
    /// So many single values at the end of the line.
    Before(usize),
    /// These words.
    Until(Vec<String>),
}

/// A count. Its operands are indices into the scope, which holds each single value and each row's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    Fixed(usize),
    Plus(usize, i64),
    Twice(usize),
    Product(usize, usize),
    Sum(usize, usize),
    /// The first, less the second, plus a number.
    Difference(usize, usize, i64),
}

impl Part {
    pub fn values(values: usize) -> Self {
        Self::Line { values, list: None, wraps: false }
    }

    pub fn list(values: usize, length: Length) -> Self {
        Self::Line { values, list: Some(length), wraps: false }
    }

    /// Whether a count in this part depends on that index of the scope.
    pub fn counts_by(&self, index: usize) -> bool {
        let uses =
            |length: &Length| matches!(length, Length::Given(size) if size.operands().contains(&index));
        match self {
            Self::Line { list, .. } => list.as_ref().is_some_and(uses),
            Self::Kinds => false,
            Self::Repeat(length, body) => uses(length) || body.iter().any(|part| part.counts_by(index)),
        }
    }
}

impl Size {
    /// `None` if an operand is no integer, or the result is negative.
    pub fn value(self, scope: &[Option<i64>]) -> Option<usize> {
        let value = match self {
            Self::Fixed(count) => return Some(count),
            Self::Plus(a, offset) => scope[a]?.checked_add(offset),
            Self::Twice(a) => scope[a]?.checked_mul(2),
            Self::Product(a, b) => scope[a]?.checked_mul(scope[b]?),
            Self::Sum(a, b) => scope[a]?.checked_add(scope[b]?),
            Self::Difference(a, b, offset) => scope[a]?.checked_sub(scope[b]?)?.checked_add(offset),
        };
        value?.try_into().ok()
    }

    pub fn operands(self) -> Vec<usize> {
        match self {
            Self::Fixed(_) => Vec::new(),
            Self::Plus(a, _) | Self::Twice(a) => vec![a],
            Self::Product(a, b) | Self::Sum(a, b) | Self::Difference(a, b, _) => vec![a, b],
        }
    }
}
