//! The values of all tests, sorted into the columns of a layout.

use std::borrow::Cow;
use std::ops::Range;

use super::example::{Place, integer};
use super::layout::{Length, Part};

/// Every value that stands at one position of the layout.
#[derive(Default)]
pub struct Column<'a> {
    /// It has a zero for each word that is no integer.
    pub integers: Vec<i64>,
    /// Those words, with their indices.
    pub others: Vec<(usize, &'a [u8])>,
    /// Where the longest of those words is.
    pub place: Place,
    longest: usize,
}

/// The rows of a repetition or a list. Each row of the table around it has one *run* of them.
#[derive(Default)]
pub struct Table<'a> {
    pub parts: Vec<Data<'a>>,
    pub rows: usize,
    /// The row before which each run ends.
    pub ends: Vec<usize>,
    /// Where each run starts, and the text of its line if it is a list. Kept only if its length is open.
    pub starts: Vec<(Place, &'a [u8])>,
}

/// What one [`Part`] has read.
pub enum Data<'a> {
    Line(Vec<Column<'a>>, Table<'a>),
    Kinds(Vec<(&'a [u8], Table<'a>)>),
    Repeat(Table<'a>),
}

impl<'a> Column<'a> {
    pub fn push(&mut self, word: &'a [u8], place: Place) {
        let value = integer(word);
        if value.is_none() {
            self.others.push((self.integers.len(), word));
            if word.len() > self.longest {
                (self.longest, self.place) = (word.len(), place);
            }
        }
        self.integers.push(value.unwrap_or(0));
    }

    pub fn as_integers(&self) -> Option<&[i64]> {
        self.others.is_empty().then_some(&self.integers)
    }

    pub fn words(&self) -> Vec<Cow<'a, [u8]>> {
        let mut others = self.others.iter().peekable();
        let word = |(index, value): (usize, &i64)| match others.next_if(|other| other.0 == index) {
            Some(&(_, word)) => Cow::Borrowed(word),
            None => Cow::Owned(value.to_string().into_bytes()),
        };
        self.integers.iter().enumerate().map(word).collect()
    }
}

impl<'a> Table<'a> {
    pub fn new(parts: &[Part]) -> Self {
        let data = |part: &Part| match part {
            Part::Line { values, list, .. } => {
                let values = values + if let Some(Length::Before(last)) = list { *last } else { 0 };
                let list = if list.is_some() { Self::new(&[Part::values(1)]) } else { Self::default() };
                Data::Line((0..values).map(|_| Column::default()).collect(), list)
            }
            Part::Kinds => Data::Kinds(Vec::new()),
            Part::Repeat(_, body) => Data::Repeat(Self::new(body)),
        };
        Self { parts: parts.iter().map(data).collect(), ..Self::default() }
    }

    /// The single values of its first line.
    pub fn columns(&self) -> &[Column<'a>] {
        if let Some(Data::Line(columns, _)) = self.parts.first() { columns } else { &[] }
    }

    /// Adds a row to a table whose rows are single values.
    pub fn push_row(&mut self, words: impl Iterator<Item = &'a [u8]>, place: Place) {
        if let Some(Data::Line(columns, _)) = self.parts.first_mut() {
            columns.iter_mut().zip(words).for_each(|(column, word)| column.push(word, place));
        }
        self.rows += 1;
    }

    pub fn end_run(&mut self) {
        self.ends.push(self.rows);
    }

    pub fn lengths(&self) -> Vec<i64> {
        runs(&self.ends).map(|run| run.len() as i64).collect()
    }
}

pub fn runs(ends: &[usize]) -> impl Iterator<Item = Range<usize>> + Clone {
    ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end)..end))
}

/// Where the runs of an `outer` table end, counted in rows of a table inside it.
pub fn ends_within(outer: &[usize], inner: &[usize]) -> Vec<usize> {
    outer.iter().map(|&end| end.checked_sub(1).map_or(0, |last| inner[last])).collect()
}

/// The least and the greatest value.
pub fn extent(values: &[i64]) -> (i64, i64) {
    (values.iter().copied().min().unwrap_or(0), values.iter().copied().max().unwrap_or(0))
}
