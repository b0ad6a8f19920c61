//! Reads the structure of an input: its lines, repetitions and alternatives.

use bstr::ByteSlice;
use foldhash::HashSet;

use super::graph;
use super::reader::{Read, Reader, wrong};
use crate::base::message::{Message, msg};
use crate::input::model::{Follower, Form, Node, ROWS_LEFT, Repeat, Rows, clamped};

impl Reader<'_> {
    pub fn whole_input(&mut self) -> Read<()> {
        self.block(&self.spec.root)?;
        if self.cursor.seek_word() { self.unexpected(msg!("input-end-of-input")) } else { Ok(()) }
    }

    fn block(&mut self, nodes: &[Node]) -> Read<()> {
        for node in nodes {
            match node {
                Node::Field(id) => self.field(*id)?,
                Node::Literal(word) if self.cursor.eat(std::slice::from_ref(word)) => {}
                Node::Literal(word) => return self.unexpected(quoted(word)),
                Node::EndLine if self.cursor.end_line() => {}
                Node::EndLine => return self.unexpected(msg!("input-end-of-line")),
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
            None => {
                let or = msg!("input-or");
                let choices = words.flat_map(|word| [or.clone(), quoted(word)]).skip(1);
                self.unexpected(Message::join(" ", choices))
            }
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
        repeat.restart(variables, &mut self.values);
        let length_cell = self.cells.as_ref().map_or(0, Vec::len);
        self.record(repeat.length, 0);
        let may_be_empty = variables[repeat.length].range(&self.values).0 <= 0;
        let rows = match repeat.only_field() {
            Some(field) if repeat.rows == Rows::Letters => {
                self.letters(repeat, field, count, may_be_empty)?
            }
            _ => {
                let before_follower = repeat.followed_by.as_ref().map(|follower| self.words_before(follower));
                self.rows(repeat, count.or(before_follower), may_be_empty)?
            }
        };
        if let Some(cells) = &mut self.cells {
            cells[length_cell].value = rows;
        }
        if count.is_none() {
            self.accept(repeat.length, rows, start)?;
        }
        for &column in &repeat.columns {
            if let Some(broken) = variables[column].broken_sum_rule(&self.values) {
                let (name, sum) = (variables[column].label(), self.values.arrays[column].sum);
                return wrong(start, msg!("input-breaks-sum", name, sum, rule = &broken.text));
            }
            if let Form::Letter { alphabet, once } = &variables[column].form {
                for &letter in &alphabet[alphabet.len() - once..] {
                    let times =
                        memchr::memchr_iter(letter, &self.cursor.bytes[start..self.cursor.at]).count();
                    if times != 1 {
                        let (name, letter) = (variables[column].label(), char::from(letter));
                        return wrong(start, msg!("input-letter-not-once", name, letter, times));
                    }
                }
            }
        }
        Ok(())
    }

    /// How many of the words that are left on this line belong to a list.
    fn words_before(&mut self, follower: &Follower) -> i64 {
        let words = self.cursor.words_ahead();
        let count = match follower {
            Follower::Words(further) => words.count().saturating_sub(*further),
            Follower::Literal(end) => words.take_while(|word| *word != end.as_bytes()).count(),
        };
        count as i64
    }

    fn rows(&mut self, repeat: &Repeat, count: Option<i64>, may_be_empty: bool) -> Read<i64> {
        let mut row = count.map_or(0, |count| self.plain_integers(repeat, count));
        let (mut seen, mut edges, mut edge_starts) = (HashSet::default(), Vec::new(), Vec::new());
        if repeat.rows == Rows::Words && count.is_none() && !may_be_empty {
            self.cursor.seek_word();
        }
        while count.map_or_else(|| self.has_next_row(repeat), |count| Ok(row < count))? {
            let start = self.cursor.at;
            repeat.enter_row(row, &mut self.values);
            self.block(&repeat.body)?;
            row += 1;
            if let Some(graph) = &repeat.graph {
                edges.push(graph.ends.map(|end| self.values[end]));
                edge_starts.push(start);
            }
            if repeat.distinct_rows && !seen.insert(self.normalised_row(repeat, start)) {
                return wrong(start, msg!("input-line-repeated"));
            }
            // Rows that take nothing from the input would otherwise go on for as long as a count says.
            if self.cursor.at == start && (count.is_none() || row > 1 << 20) {
                return self.unexpected(msg!("input-further-row"));
            }
        }
        if let Some(graph) = &repeat.graph {
            let vertices = clamped(graph.vertices.value(&self.values));
            if let Some((edge, reason)) = graph::violation(graph, vertices, &edges) {
                return wrong(edge_starts.get(edge).copied().unwrap_or(self.cursor.at), reason);
            }
        }
        Ok(row)
    }

    /// The row's text without extra spaces or the zeros that end a decimal, so that equal rows compare equal.
    fn normalised_row(&self, repeat: &Repeat, start: usize) -> Vec<u8> {
        let has_decimals =
            repeat.columns.iter().any(|&id| matches!(self.spec.variables[id].form, Form::Decimal(_)));
        let words = self.cursor.bytes[start..self.cursor.at].fields().map(|word| {
            if has_decimals && word.contains(&b'.') {
                word.trim_end_with(|c| c == '0').trim_end_with(|c| c == '.')
            } else {
                word
            }
        });
        bstr::join(" ", words)
    }

    /// Whether a repetition of open length has a further row.
    fn has_next_row(&mut self, repeat: &Repeat) -> Read<bool> {
        if repeat.until.is_empty() {
            let lines_left = || !self.cursor.bytes[self.cursor.at..].trim_ascii_start().is_empty();
            return Ok(if repeat.rows == Rows::Lines { lines_left() } else { !self.cursor.at_line_end() });
        }
        self.cursor.allow_line_break();
        if !self.cursor.seek_word() {
            return self.unexpected(msg!("input-closing", words = repeat.until.join(" ")));
        }
        let closed = self.cursor.eat(&repeat.until);
        if closed && repeat.rows == Rows::Lines {
            self.block(&[Node::EndLine])?;
        }
        Ok(!closed)
    }
}

fn quoted(word: &str) -> Message {
    Message::text(format_args!("`{word}`"))
}
