//! The validator: reads an input as its spec declares it.

mod cursor;
mod graph;
mod values;

use std::collections::BTreeMap;
use std::fmt;

use bstr::ByteSlice;
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use self::cursor::Cursor;
use super::Spec;
use super::expr::Id;
use super::model::{Form, Node, ROWS_LEFT, Repeat, Rows, clamped};
use super::order::History;

/// Why an input does not fit its spec.
#[derive(Debug)]
pub struct Invalid {
    line: usize,
    column: usize,
    message: String,
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

/// For each declared bound, in words: whether some value lay exactly on it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Reached(pub BTreeMap<String, bool>);

impl Reached {
    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(bound, reached)| *self.0.entry(bound).or_default() |= reached);
    }
}

/// One value of an input. In reading order, cells hold each field, each repetition's length and each choice of kind.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub variable: Id,
    pub value: i64,
}

/// An offset in the input, and what is wrong there.
type Read<T> = Result<T, Box<(usize, String)>>;

fn wrong<T>(at: usize, message: String) -> Read<T> {
    Err(Box::new((at, message)))
}

struct Reader<'a> {
    spec: &'a Spec,
    cursor: Cursor<'a>,
    values: Vec<i64>,
    histories: Vec<History>,
    /// For each variable, a bit for each of its bounds.
    reached: Vec<u64>,
    /// Kept only for the shrinker.
    cells: Option<Vec<Cell>>,
}

impl Spec {
    pub fn validate(&self, input: &[u8]) -> Result<Reached, Invalid> {
        let reader = self.read_input(input, None)?;
        let mut reached = Reached::default();
        for (variable, bits) in self.variables.iter().zip(reader.reached) {
            for (index, bound) in
                variable.bounds.iter().take(64).enumerate().filter(|(_, bound)| !bound.text.is_empty())
            {
                let side = if bound.upper { "upper" } else { "lower" };
                *reached.0.entry(format!("the {side} bound of `{}`", bound.text)).or_default() |=
                    bits >> index & 1 == 1;
            }
        }
        Ok(reached)
    }

    pub(super) fn cells(&self, input: &[u8]) -> Result<Vec<Cell>, Invalid> {
        Ok(self.read_input(input, Some(Vec::new()))?.cells.unwrap_or_default())
    }

    fn read_input<'a>(&'a self, input: &'a [u8], cells: Option<Vec<Cell>>) -> Result<Reader<'a>, Invalid> {
        let count = self.variables.len();
        let (values, histories, reached) = (vec![0; count], vec![History::default(); count], vec![0; count]);
        let mut reader = Reader { spec: self, cursor: Cursor::new(input), values, histories, reached, cells };
        reader.values[ROWS_LEFT] = 1;
        let read = reader.block(&self.root).and_then(|()| match reader.cursor.seek_word() {
            true => reader.unexpected("the end of the input"),
            false => Ok(()),
        });
        read.map(|()| reader).map_err(|flaw| {
            let (at, message) = *flaw;
            let line_start = input[..at].rfind_byte(b'\n').map_or(0, |newline| newline + 1);
            Invalid {
                line: memchr::memchr_iter(b'\n', &input[..at]).count() + 1,
                column: at - line_start + 1,
                message,
            }
        })
    }
}

impl Reader<'_> {
    #[inline]
    fn record(&mut self, variable: Id, value: i64) {
        if let Some(cells) = &mut self.cells {
            cells.push(Cell { variable, value });
        }
    }

    fn block(&mut self, nodes: &[Node]) -> Read<()> {
        for node in nodes {
            match node {
                Node::Field(id) => self.field(*id)?,
                Node::Literal(word) if self.cursor.eat(std::slice::from_ref(word)) => {}
                Node::Literal(word) => return self.unexpected(&format!("`{word}`")),
                Node::EndLine if self.cursor.end_line() => {}
                Node::EndLine => return self.unexpected("the end of the line"),
                Node::Repeat(repeat) => self.repeat(repeat)?,
                Node::OneOf(kinds) => self.one_of(kinds)?,
            }
        }
        Ok(())
    }

    fn one_of(&mut self, kinds: &[Vec<Node>]) -> Read<()> {
        let words = kinds
            .iter()
            .filter_map(|kind| if let Node::Literal(word) = &kind[0] { Some(word) } else { None });
        match words.clone().position(|word| self.cursor.eat(std::slice::from_ref(word))) {
            Some(kind) => {
                self.record(ROWS_LEFT, kind as i64);
                self.block(&kinds[kind][1..])
            }
            None => self.unexpected(&words.map(|word| format!("`{word}`")).collect::<Vec<_>>().join(" or ")),
        }
    }

    fn repeat(&mut self, repeat: &Repeat) -> Read<()> {
        let (variables, start) = (&self.spec.variables, self.cursor.at);
        let count = repeat.count.as_ref().map(|count| clamped(count.value(&self.values)));
        if let Some(count) = count {
            self.accept(repeat.length, count, start)?;
        }
        for &column in &repeat.columns {
            self.histories[column]
                .restart(&variables[column], (count.unwrap_or(0) as usize).min(self.cursor.left()));
        }
        let length_cell = self.cells.as_ref().map_or(0, Vec::len);
        self.record(repeat.length, 0);
        let may_be_empty = variables[repeat.length].range(&self.values).0 <= 0;
        let rows = match repeat.only_field() {
            Some(field) if repeat.rows == Rows::Letters => {
                self.letters(repeat, field, count, may_be_empty)?
            }
            _ => self.rows(repeat, count, may_be_empty)?,
        };
        if let Some(cells) = &mut self.cells {
            cells[length_cell].value = rows;
        }
        if count.is_none() {
            self.accept(repeat.length, rows, start)?;
        }
        for &column in &repeat.columns {
            if let Form::Letter { alphabet, once } = &variables[column].form {
                for &letter in &alphabet[alphabet.len() - once..] {
                    let times =
                        memchr::memchr_iter(letter, &self.cursor.bytes[start..self.cursor.at]).count();
                    if times != 1 {
                        let (name, letter) = (&variables[column].name, char::from(letter));
                        return wrong(start, format!("{name} must hold `{letter}` once, not {times} times"));
                    }
                }
            }
        }
        Ok(())
    }

    fn rows(&mut self, repeat: &Repeat, count: Option<i64>, may_be_empty: bool) -> Read<i64> {
        let mut row = count.map_or(0, |count| self.plain_integers(repeat, count));
        let (mut seen, mut edges, mut edge_starts) = (HashSet::default(), Vec::new(), Vec::new());
        if repeat.rows == Rows::Words && count.is_none() && !may_be_empty {
            self.cursor.seek_word();
        }
        while count.map_or_else(|| self.goes_on(repeat), |count| Ok(row < count))? {
            let start = self.cursor.at;
            repeat.enter_row(row, &mut self.values);
            self.block(&repeat.body)?;
            row += 1;
            if let Some(graph) = &repeat.graph {
                edges.push(graph.ends.map(|end| self.values[end]));
                edge_starts.push(start);
            }
            if repeat.distinct_rows && !seen.insert(self.spelling_of_row(repeat, start)) {
                return wrong(start, "this repeats an earlier line, but the lines are `distinct`".into());
            }
            // Rows that take nothing from the input would otherwise go on for as long as a count says.
            if self.cursor.at == start && count.is_none_or(|_| row > 1 << 20) {
                return self.unexpected("a further row");
            }
        }
        let flaw = repeat
            .graph
            .as_ref()
            .and_then(|graph| graph::flaw(graph, clamped(graph.vertices.value(&self.values)), &edges));
        match flaw {
            Some((edge, message)) => wrong(edge_starts.get(edge).copied().unwrap_or(self.cursor.at), message),
            None => Ok(row),
        }
    }

    /// The same for rows that differ only in spacing, or in the zeros that end a decimal.
    fn spelling_of_row(&self, repeat: &Repeat, start: usize) -> Vec<u8> {
        let has_decimals =
            repeat.columns.iter().any(|&id| matches!(self.spec.variables[id].form, Form::Decimal(_)));
        let words = self.cursor.bytes[start..self.cursor.at].fields().map(|word| {
            match has_decimals && word.contains(&b'.') {
                true => word.trim_end_with(|c| c == '0').trim_end_with(|c| c == '.'),
                false => word,
            }
        });
        bstr::join(" ", words)
    }

    /// Whether a repetition of open length has a further row.
    fn goes_on(&mut self, repeat: &Repeat) -> Read<bool> {
        if repeat.until.is_empty() {
            let lines_left = || !self.cursor.bytes[self.cursor.at..].trim_ascii_start().is_empty();
            return Ok(if repeat.rows == Rows::Lines { lines_left() } else { !self.cursor.at_line_end() });
        }
        self.cursor.allow_line_break();
        if !self.cursor.seek_word() {
            return self.unexpected(&format!("the closing `{}`", repeat.until.join(" ")));
        }
        let closed = self.cursor.eat(&repeat.until);
        if closed && repeat.rows == Rows::Lines {
            self.block(&[Node::EndLine])?;
        }
        Ok(!closed)
    }
}
