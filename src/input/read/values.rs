//! Reads single values and holds them against their bounds.

use super::cursor::{decimal, is_integer};
use super::{Read, Reader, wrong};
use crate::compare::printable;
use crate::input::expr::{Expr, Id};
use crate::input::model::{Bound, Form, Order, Repeat, Variable, clamped, compare_big};

impl Reader<'_> {
    pub(super) fn field(&mut self, id: Id) -> Read<()> {
        let variable = &self.spec.variables[id];
        if !self.cursor.seek_word() {
            return self.unexpected(&variable.name);
        }
        let start = self.cursor.at;
        let value = match &variable.form {
            Form::Decimal(places) => decimal(self.cursor.word(), *places),
            Form::Word(words) => {
                let found = self.cursor.word();
                words.iter().position(|word| word.as_bytes() == found).map(|index| index as i64)
            }
            _ => self.cursor.integer(),
        };
        match value {
            Some(value) => {
                self.record(id, value);
                self.accept(id, value, start)
            }
            None => self.misspelt(variable, start),
        }
    }

    /// Reads as much of an array as is plainly right, and returns how many values that was. The general path
    /// takes over from there, and words any complaint.
    pub(super) fn plain_integers(&mut self, repeat: &Repeat, count: i64) -> i64 {
        let Some(id) = repeat.only_field() else { return 0 };
        let variable = &self.spec.variables[id];
        if variable.form != Form::Integer || !variable.is_free() || !variable.is_steady_in(repeat) {
            return 0;
        }
        let (low, high) = variable.range(&self.values);
        let (mut least, mut greatest, mut done) = (high, low, 0);
        while done < count && self.cursor.seek_word() {
            let start = self.cursor.at;
            let Some(value) = self.cursor.integer().filter(|value| (low..=high).contains(value)) else {
                self.cursor.at = start;
                break;
            };
            self.record(id, value);
            (least, greatest, done) = (least.min(value), greatest.max(value), done + 1);
        }
        if done > 0 {
            [least, greatest].into_iter().for_each(|value| drop(self.accept(id, value, 0)));
        }
        done
    }

    /// Reads a string or a big integer, and returns its length.
    pub(super) fn letters(
        &mut self,
        repeat: &Repeat,
        id: Id,
        count: Option<i64>,
        may_be_empty: bool,
    ) -> Read<i64> {
        let variable @ Variable { name, form: Form::Letter { alphabet, .. }, .. } = &self.spec.variables[id]
        else {
            unreachable!("a row of letters holds a letter");
        };
        let text = match () {
            () if count == Some(0) || may_be_empty && self.cursor.at_line_end() => &[],
            () if alphabet.contains(&b' ') => self.cursor.phrase(),
            () if self.cursor.seek_word() => self.cursor.word(),
            () => return self.unexpected(name),
        };
        let start = self.cursor.at - text.len();
        if let Some([low, high]) = &repeat.big {
            if !is_integer(text) {
                return wrong(
                    start,
                    format!("{name} must be an integer without leading zeros, not `{}`", cut(text)),
                );
            }
            if compare_big(text, low.as_bytes()).is_lt() || compare_big(text, high.as_bytes()).is_gt() {
                return wrong(
                    start,
                    format!("{name} = {} breaks `{}`", cut(text), &self.spec.text[variable.span.clone()]),
                );
            }
        }
        let mut index_of = [u8::MAX; 256];
        alphabet.iter().zip(0..).for_each(|(&letter, index)| index_of[usize::from(letter)] = index);
        if let Some(at) = text.iter().position(|&letter| index_of[usize::from(letter)] == u8::MAX) {
            let declared = &self.spec.text[variable.span.clone()];
            return wrong(
                start + at,
                format!("`{}` is not among the letters allowed for `{declared}`", cut(&text[at..=at])),
            );
        }
        if let Some(count) = count.filter(|&count| count != text.len() as i64) {
            return wrong(
                start,
                format!(
                    "{name} has {} letters, but `{}` gives it {count}",
                    text.len(),
                    &self.spec.text[variable.span.clone()]
                ),
            );
        }
        if !variable.is_free() || self.cells.is_some() {
            for (at, &letter) in text.iter().enumerate() {
                self.record(id, index_of[usize::from(letter)].into());
                self.keep_order(id, index_of[usize::from(letter)].into(), start + at)?;
            }
        }
        Ok(text.len() as i64)
    }

    #[inline]
    pub(super) fn accept(&mut self, id: Id, value: i64, at: usize) -> Read<()> {
        let variable = &self.spec.variables[id];
        for (index, bound) in variable.bounds.iter().enumerate() {
            let room = bound.limit.value(&self.values).cmp(&value.into());
            if room.is_eq() {
                self.reached[id] |= 1 << (index % 64);
            } else if room.is_lt() == bound.upper {
                return self.out_of_bounds(variable, bound, value, at);
            }
        }
        self.values[id] = value;
        if variable.is_free() { Ok(()) } else { self.keep_conditions(id, value, at) }
    }

    fn keep_conditions(&mut self, id: Id, value: i64, at: usize) -> Read<()> {
        let variable = &self.spec.variables[id];
        if let Some(broken) =
            variable.conditions.iter().find(|rule| !rule.text.is_empty() && !rule.holds(&self.values))
        {
            let sum = broken
                .sum
                .as_ref()
                .map(|_| format!(": the total is now {}", broken.left.value(&self.values)));
            return wrong(
                at,
                format!("{} = {value} breaks `{}`{}", variable.name, broken.text, sum.unwrap_or_default()),
            );
        }
        variable.add_to_totals(&mut self.values);
        self.keep_order(id, value, at)
    }

    fn keep_order(&mut self, id: Id, value: i64, at: usize) -> Read<()> {
        let (variable, history) = (&self.spec.variables[id], &mut self.histories[id]);
        if let Some(rule) = history.objection(variable, value) {
            let how = match history.previous.filter(|_| variable.order != Order::Any) {
                Some(previous) => format!("follows {}", variable.show(previous)),
                None => "has stood before".into(),
            };
            return wrong(
                at,
                format!("{} = {} {how}, but the values are `{rule}`", variable.name, variable.show(value)),
            );
        }
        history.record(variable, value);
        Ok(())
    }

    #[cold]
    fn out_of_bounds(&self, variable: &Variable, bound: &Bound, value: i64, at: usize) -> Read<()> {
        let (name, value, limit) =
            (&variable.name, variable.show(value), variable.show(clamped(bound.limit.value(&self.values))));
        let side = if bound.upper { "at most" } else { "at least" };
        wrong(
            at,
            match bound {
                _ if bound.text.is_empty() => format!("{name} is {value}, but must be {side} {limit}"),
                Bound { limit: Expr::Number(_), text, .. } => format!("{name} = {value} breaks `{text}`"),
                Bound { text, .. } => {
                    format!("{name} = {value} breaks `{text}`: here it must be {side} {limit}")
                }
            },
        )
    }

    #[cold]
    fn misspelt(&mut self, variable: &Variable, start: usize) -> Read<()> {
        self.cursor.at = start;
        let (name, word) = (&variable.name, self.cursor.word());
        let wanted = match &variable.form {
            Form::Decimal(places) => format!("a number with at most {places} digits after its point"),
            Form::Word(words) => format!("one of {}", words.join(", ")),
            _ if is_integer(word) => format!("within `{}`", self.spec.text[variable.span.clone()].trim()),
            _ => "an integer, without a plus sign or leading zeros".into(),
        };
        wrong(start, format!("{name} must be {wanted}, not `{}`", cut(word)))
    }

    #[cold]
    pub(super) fn unexpected<T>(&mut self, wanted: &str) -> Read<T> {
        let found = match (self.cursor.seek_word(), self.cursor.at) {
            (true, at) => {
                return wrong(at, format!("expected {wanted}, but found `{}`", cut(self.cursor.word())));
            }
            (false, at) if self.cursor.bytes[at..].trim_ascii().is_empty() => "input",
            (false, _) => "line",
        };
        wrong(self.cursor.at, format!("expected {wanted}, but the {found} ends"))
    }
}

fn cut(word: &[u8]) -> String {
    const LONGEST: usize = 30;
    printable(&word[..word.len().min(LONGEST)]) + if word.len() > LONGEST { "..." } else { "" }
}
