//! The earlier values that a bound or a length can refer to, and the spec that is being written.

use std::borrow::Cow;
use std::rc::Rc;

use super::layout::Size;
use super::names::{Name, Names, Role};
use super::table::{Table, ends_within, extent, runs};

/// An earlier integer, a string's length or a row's number.
#[derive(Clone)]
pub struct Known<'a> {
    pub name: Name,
    /// How an expression refers to it.
    pub text: String,
    /// Empty if no expression can refer to it.
    pub values: Rc<Cow<'a, [i64]>>,
    pub extent: (i64, i64),
    /// The current table's row before which each value stops applying. `None` in the value's own table.
    ends: Option<Vec<usize>>,
    pub is_size: bool,
    /// The earlier values that it never exceeds, and those that never exceed it.
    pub under: Vec<Name>,
    pub over: Vec<Name>,
}

/// What is known in the rows of one table. Its indices are those of a [`Size`].
#[derive(Clone)]
pub struct Scope<'a> {
    pub known: Vec<Known<'a>>,
    /// The row before which each test ends.
    pub tests: Vec<usize>,
    /// The same for each run of the table. It is empty outside any repetition.
    pub runs: &'a [usize],
    /// The earlier lists of integers in the same row.
    pub lists: Vec<(Name, &'a Table<'a>)>,
}

/// What the statements of a spec share while they are written.
#[derive(Default)]
pub struct Draft {
    pub names: Names,
    /// The rules for `require`.
    pub rules: Vec<String>,
    pub totals: Vec<String>,
    /// About how many bits the tests' values take, given the spec. Of two layouts, the true one needs fewer.
    pub bits: f64,
}

impl<'a> Known<'a> {
    pub fn new(name: Name, values: impl Into<Cow<'a, [i64]>>) -> Self {
        let (values, under, over) = (Rc::new(values.into()), Vec::new(), Vec::new());
        Self {
            name,
            text: name.to_string(),
            extent: extent(&values),
            values,
            ends: None,
            is_size: false,
            under,
            over,
        }
    }

    /// A value that is no integer.
    pub fn opaque(name: Name) -> Self {
        Self::new(name, Vec::new())
    }

    pub fn is_in_same_row(&self) -> bool {
        self.ends.is_none()
    }

    /// Its value in each row of the current table.
    pub fn by_row(&self) -> impl Iterator<Item = i64> {
        let mut lengths = self.ends.as_deref().map(runs);
        self.values.iter().flat_map(move |&value| {
            std::iter::repeat_n(value, lengths.as_mut().and_then(Iterator::next).map_or(1, |run| run.len()))
        })
    }

    /// Whether something holds between it and each value of a column.
    pub fn always(&self, column: &[i64], holds: impl Fn(i128, i128) -> bool) -> bool {
        !self.values.is_empty()
            && self.by_row().zip(column).all(|(own, &value)| holds(own.into(), value.into()))
    }
}

impl<'a> Scope<'a> {
    pub fn outermost(tests: usize) -> Self {
        Self { known: Vec::new(), tests: (1..=tests).collect(), runs: &[], lists: Vec::new() }
    }

    /// The scope in the rows of a table that stands here.
    pub fn inside(&self, table: &'a Table) -> Self {
        let within = |known: &Known<'a>| {
            let ends =
                known.ends.as_ref().map_or_else(|| table.ends.clone(), |own| ends_within(own, &table.ends));
            Known { ends: Some(ends), ..known.clone() }
        };
        let tests = ends_within(&self.tests, &table.ends);
        Self { known: self.known.iter().map(within).collect(), tests, runs: &table.ends, lists: Vec::new() }
    }

    /// The same, with the number of each row in its run.
    pub fn numbered_inside(&self, table: &'a Table, draft: &mut Draft) -> (Self, Name) {
        let (mut scope, index) = (self.inside(table), draft.names.add(Role::Index));
        let numbers: Vec<_> = runs(&table.ends).flat_map(|run| 1..=run.len() as i64).collect();
        scope.known.push(Known::new(index, numbers));
        (scope, index)
    }

    /// The earlier value that these lengths always equal, or differ from by one.
    pub fn explaining(&self, lengths: &[i64], draft: &Draft) -> Option<Size> {
        let is_constant = extent(lengths).0 == extent(lengths).1;
        let mut sizes =
            [0, -1, 1].into_iter().flat_map(|offset| (0..self.known.len()).rev().map(move |at| (at, offset)));
        let (index, offset) = sizes.find(|&(index, offset)| {
            let known = &self.known[index];
            let is_chance =
                is_constant && (offset != 0 || lengths[0] == 1 || draft.names.role(known.name) == Role::Text);
            !is_chance && known.always(lengths, |own, length| own + i128::from(offset) == length)
        })?;
        Some(Size::Plus(index, offset))
    }

    /// A count as an expression. Its operands are named as sizes from here on.
    pub fn size(&self, size: Size, draft: &mut Draft) -> String {
        size.operands().into_iter().for_each(|index| draft.names.promote(self.known[index].name, Role::Size));
        let name = |index: usize| &self.known[index].text;
        match size {
            Size::Fixed(count) => count.to_string(),
            Size::Plus(a, offset) => plus(name(a), offset),
            Size::Twice(a) => format!("2*{}", name(a)),
            Size::Product(a, b) => {
                self.limit_product(a, b, draft);
                format!("{}*{}", name(a), name(b))
            }
            Size::Sum(a, b) => format!("{}+{}", name(a), name(b)),
            Size::Difference(a, b, offset) => plus(&format!("{}-{}", name(a), name(b)), offset),
        }
    }

    /// Keeps a table of `a` by `b` values no larger than any that was seen.
    pub fn limit_product(&self, a: usize, b: usize, draft: &mut Draft) {
        let (a, b) = (&self.known[a], &self.known[b]);
        let most = a.by_row().zip(b.by_row()).map(|(a, b)| a.saturating_mul(b)).max().unwrap_or(0);
        let rule = format!("{} * {} <= {}", a.text, b.text, written(most));
        let is_index = |known: &Known| draft.names.role(known.name) == Role::Index;
        if most < a.extent.1.saturating_mul(b.extent.1)
            && !is_index(a)
            && !is_index(b)
            && !draft.rules.contains(&rule)
        {
            draft.rules.push(rule);
        }
    }

    /// Keeps the sum of a size over a file no larger than any that was seen.
    pub fn limit_total(&self, term: &str, values: &[i64], draft: &mut Draft) {
        let sums = runs(&self.tests)
            .map(|test| values[test].iter().fold(0i64, |sum, &value| sum.saturating_add(value)));
        let (most, rows) =
            (sums.max().unwrap_or(0), runs(&self.tests).map(|test| test.len()).max().unwrap_or(0));
        if most < extent(values).1.saturating_mul(rows as i64) {
            draft.totals.push(format!("total {term} <= {}", written(most)));
        }
    }
}

pub fn plus(text: &str, offset: i64) -> String {
    if offset == 0 { text.into() } else { format!("{text}{offset:+}") }
}

/// A number as a statement would write it, such as `2*10^5`.
pub fn written(number: i64) -> String {
    let digits = number.to_string();
    let head = digits.trim_end_matches('0');
    match (head, digits.len() - head.len()) {
        ("1" | "-1", zeros @ 4..) => format!("{head}0^{zeros}"),
        (_, zeros @ 5..) if head.trim_start_matches('-').len() == 1 => format!("{head}*10^{zeros}"),
        _ => digits,
    }
}

/// What stands in the brackets for these lengths.
pub fn range(lengths: &[i64]) -> String {
    let (least, greatest) = extent(lengths);
    format!("{}..{}", written(least), written(greatest))
}
