//! Follows a layout through a test, to see whether it fits and to collect the values.

use super::example::{Example, Line, Place, integer};
use super::layout::{Length, Part};
use super::table::{Data, Table};

const MOST_KINDS: usize = 10;
const WIDEST_KIND: u32 = 9;

/// How far a test has been read.
#[derive(Clone)]
pub struct Position<'a> {
    pub example: &'a Example<'a>,
    /// The index of the next line.
    pub at: usize,
    /// The single values and the numbers of rows that a count may depend on here.
    pub scope: Vec<Option<i64>>,
}

#[derive(Default)]
pub struct Walker<'a> {
    /// The width of each kind of line so far, by the size of its scope and its first word.
    kinds: Vec<(usize, &'a [u8], u32)>,
    /// How many lines have been read as one of those.
    lines_of_a_kind: usize,
    /// How many lines have been looked at.
    pub work: usize,
}

impl<'a> Position<'a> {
    pub fn start(example: &'a Example<'a>) -> Self {
        Self { example, at: 0, scope: Vec::new() }
    }

    pub fn rest(&self) -> &'a [Line<'a>] {
        &self.example.lines[self.at..]
    }

    pub fn line(&self) -> Option<Line<'a>> {
        self.rest().first().copied()
    }

    fn place(&self) -> Place {
        self.example.place(self.at)
    }

    /// Whether a repetition that starts here has a row after so many. `None` if it cannot be read.
    pub fn has_row(&self, length: &Length, done: usize) -> Option<bool> {
        match length {
            Length::Given(size) => Some(done < size.value(&self.scope)?),
            Length::Open | Length::Before(_) => Some(self.line().is_some()),
            Length::Until(words) => Some(!self.line()?.words().eq(words.iter().map(String::as_bytes))),
        }
    }
}

impl<'a> Walker<'a> {
    /// Whether the first words that were taken for kinds recur, and stand before other words. Any few lines would fit.
    pub fn has_likely_kinds(&self) -> bool {
        let are_one_value = self.kinds.iter().all(|kind| kind.2 == self.kinds[0].2 && kind.2 <= 2);
        self.kinds.is_empty() || self.lines_of_a_kind >= 2 * self.kinds.len() && !are_one_value
    }

    /// Reads a whole test as a row of `table`, or says where it does not fit.
    pub fn test(
        &mut self,
        parts: &[Part],
        example: &'a Example<'a>,
        table: Option<&mut Table<'a>>,
    ) -> Result<(), Place> {
        let mut position = Position::start(example);
        match self.row(parts, &mut position, table) {
            Some(()) if position.line().is_none() => Ok(()),
            _ => Err(position.place()),
        }
    }

    fn row(
        &mut self,
        parts: &[Part],
        position: &mut Position<'a>,
        mut table: Option<&mut Table<'a>>,
    ) -> Option<()> {
        for (index, part) in parts.iter().enumerate() {
            self.part(part, position, table.as_mut().map(|table| &mut table.parts[index]))?;
        }
        if let Some(table) = table {
            table.rows += 1;
        }
        Some(())
    }

    pub fn part(
        &mut self,
        part: &Part,
        position: &mut Position<'a>,
        data: Option<&mut Data<'a>>,
    ) -> Option<()> {
        self.work += 1;
        match (part, data) {
            (Part::Line { values, list, wraps }, data) => {
                line(*values, list.as_ref(), *wraps, position, data)
            }
            (Part::Kinds, data) => self.kind(position, data),
            (Part::Repeat(length, body), Some(Data::Repeat(table))) => {
                self.repeat(length, body, position, Some(table))
            }
            (Part::Repeat(length, body), _) => self.repeat(length, body, position, None),
        }
    }

    fn repeat(
        &mut self,
        length: &Length,
        body: &[Part],
        position: &mut Position<'a>,
        mut table: Option<&mut Table<'a>>,
    ) -> Option<()> {
        let (outer, place, mut done) = (position.scope.len(), position.place(), 0);
        // Most lines of a large test are plain rows, and their widths are known without reading them.
        if let (Length::Given(size), [Part::Line { values, list: None, wraps: false }], None) =
            (length, body, &table)
        {
            let count = size.value(&position.scope)?;
            done =
                position.rest().iter().take(count).take_while(|line| line.width as usize == *values).count();
            (position.at, self.work) = (position.at + done, self.work + done / 8);
        }
        while position.has_row(length, done)? {
            let start = position.at;
            done += 1;
            position.scope.push(Some(done as i64));
            self.row(body, position, table.as_deref_mut())?;
            position.scope.truncate(outer);
            // Rows that take no line could go on for as long as a count says.
            if position.at == start && done > position.example.lines.len() {
                return None;
            }
        }
        position.at += usize::from(matches!(length, Length::Until(_)));
        if let Some(table) = table {
            table.starts.extend((*length == Length::Open).then_some((place, &[][..])));
            table.end_run();
        }
        Some(())
    }

    fn kind(&mut self, position: &mut Position<'a>, data: Option<&mut Data<'a>>) -> Option<()> {
        let (line, depth) = (position.line()?, position.scope.len());
        let word = line.words().next()?;
        match self.kinds.iter().find(|kind| (kind.0, kind.1) == (depth, word)) {
            Some(kind) if kind.2 == line.width => {}
            None if self.kinds.len() < MOST_KINDS && line.width <= WIDEST_KIND && names_a_kind(word) => {
                self.kinds.push((depth, word, line.width));
            }
            _ => return None,
        }
        if let Some(Data::Kinds(kinds)) = data {
            if kinds.iter().all(|kind| kind.0 != word) {
                let ends = vec![0; kinds.first().map_or(0, |kind| kind.1.ends.len())];
                kinds.push((word, Table { ends, ..Table::new(&[Part::values(line.width as usize - 1)]) }));
            }
            for (own, table) in kinds {
                if *own == word {
                    table.push_row(line.words().skip(1), position.place());
                }
                table.end_run();
            }
        }
        position.at += 1;
        self.lines_of_a_kind += 1;
        Some(())
    }
}

fn names_a_kind(word: &[u8]) -> bool {
    word.len() == 1 && word[0].is_ascii_graphic()
        || word.len() <= 20 && word.iter().all(|&byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte))
}

fn line<'a>(
    values: usize,
    list: Option<&Length>,
    wraps: bool,
    position: &mut Position<'a>,
    data: Option<&mut Data<'a>>,
) -> Option<()> {
    let (rest, place, outer) = (position.rest(), position.place(), position.scope.len());
    let mut words = rest.iter().flat_map(|line| line.words());
    position.scope.extend(words.clone().take(values).map(integer));
    let first_width = rest.first().map_or(0, |line| line.width as usize);
    if position.scope.len() < outer + values {
        return None;
    }
    let (count, closing) = match list {
        None => (0, 0),
        Some(Length::Given(size)) => (size.value(&position.scope)?, 0),
        // A test that ends early does not show that a list may be empty.
        Some(Length::Open) if rest.is_empty() && position.at > 0 => return None,
        Some(Length::Open) => (first_width.checked_sub(values)?, 0),
        Some(&Length::Before(last)) => {
            (first_width.checked_sub(values + last).filter(|&count| count > 0)?, last)
        }
        Some(Length::Until(end)) => {
            (words.clone().skip(values).position(|word| word == end[0].as_bytes())?, 1)
        }
    };
    let (wanted, mut taken, mut lines) = (values.checked_add(count)? + closing, 0, 0);
    while taken < wanted && (wraps || matches!(list, Some(Length::Until(_))) || lines == 0) {
        taken += rest.get(lines)?.width as usize;
        lines += 1;
    }
    if taken != wanted {
        return None;
    }
    position.at += lines;
    if let Some(&Length::Before(last)) = list {
        position.scope.extend(words.clone().skip(values + count).take(last).map(integer));
    }
    if let Some(Data::Line(columns, table)) = data {
        let (first, last) = columns.split_at_mut(values);
        first.iter_mut().zip(&mut words).for_each(|(column, word)| column.push(word, place));
        words.by_ref().take(count).for_each(|word| table.push_row([word].into_iter(), place));
        last.iter_mut().zip(words).for_each(|(column, word)| column.push(word, place));
        if list == Some(&Length::Open) {
            table.starts.push((place, rest.first().map_or(&[], |line| line.text)));
        }
        if list.is_some() {
            table.end_run();
        }
    }
    Some(())
}
