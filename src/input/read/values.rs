//! Reads single values and checks them against their bounds.

use super::cursor::{decimal, is_integer};
use super::reader::{Read, Reader, wrong};
use crate::base::message::{Message, msg};
use crate::compare::printable;
use crate::input::expr::{Expr, Id};
use crate::input::model::{Bound, Form, Order, Repeat, Variable, clamped, compare_big, time};

impl Reader<'_> {
    pub(super) fn field(&mut self, id: Id) -> Read<()> {
        let variable = &self.spec.variables[id];
        if variable.wraps {
            self.cursor.allow_line_break();
        }
        if !self.cursor.seek_word() {
            return self.unexpected(variable.label());
        }
        let start = self.cursor.at;
        let value = match &variable.form {
            Form::Decimal(places) => decimal(self.cursor.word(), *places),
            Form::Time(parts) => time(self.cursor.word(), *parts),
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
            None => self.malformed(variable, start),
        }
    }

    /// The fast path for an array. It reads values for as long as they are valid, and returns how many it read.
    /// The general path takes over from there, and reports any error.
    pub(super) fn plain_integers(&mut self, repeat: &Repeat, count: i64) -> i64 {
        let Some(id) = repeat.only_field() else { return 0 };
        let variable = &self.spec.variables[id];
        if variable.form != Form::Integer || !variable.is_free() || !variable.has_fixed_bounds_in(repeat) {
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
            // Both are within the bounds, so this only notes which bounds are reached.
            for value in [least, greatest] {
                drop(self.accept(id, value, 0));
            }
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
        if variable.wraps {
            self.cursor.allow_line_break();
        }
        let mut text = if count == Some(0) || may_be_empty && self.cursor.at_line_end() {
            &[]
        } else if alphabet.contains(&b' ') {
            self.cursor.rest_of_line()
        } else if self.cursor.seek_word() {
            self.cursor.word()
        } else {
            return self.unexpected(variable.label());
        };
        let declaration = || &self.spec.text[variable.span.clone()];
        let start = self.cursor.at - text.len();
        // Blanks at the end of a line are forgiven where the string has no room for them.
        while let [rest @ .., last @ (b' ' | b'\t')] = text
            && (*last == b'\t'
                || text.len() as i64 > self.spec.variables[repeat.length].range(&self.values).1)
        {
            text = rest;
        }
        if let Some([low, high]) = &repeat.big {
            if !is_integer(text) {
                return wrong(start, msg!("input-not-a-big-integer", name, found = excerpt(text)));
            }
            if compare_big(text, low.as_bytes()).is_lt() || compare_big(text, high.as_bytes()).is_gt() {
                return wrong(start, msg!("input-breaks", name, value = excerpt(text), rule = declaration()));
            }
        }
        let mut index_of = [u8::MAX; 256];
        alphabet.iter().zip(0..).for_each(|(&letter, index)| index_of[usize::from(letter)] = index);
        if let Some(at) = text.iter().position(|&letter| index_of[usize::from(letter)] == u8::MAX) {
            return wrong(
                start + at,
                msg!("input-bad-letter", letter = excerpt(&text[at..=at]), rule = declaration()),
            );
        }
        if let Some(count) = count.filter(|&count| count != text.len() as i64) {
            return wrong(
                start,
                msg!("input-wrong-length", name, length = text.len(), rule = declaration(), count),
            );
        }
        if let Some(pool) = variable.pool {
            let (words, declared) = (self.pools.entry(pool).or_default(), &self.spec.variables[pool]);
            if words.insert(text) && words.len() as i64 > declared.range(&self.values).1 {
                let rule = &self.spec.text[declared.span.clone()];
                return wrong(start, msg!("input-pool-full", found = excerpt(text), rule));
            }
        }
        if !variable.is_free() || self.cells.is_some() {
            for (at, &letter) in text.iter().enumerate() {
                self.record(id, index_of[usize::from(letter)].into());
                self.check_order(id, index_of[usize::from(letter)].into(), start + at)?;
            }
        }
        Ok(text.len() as i64)
    }

    /// Checks a value against every rule of its variable, and stores it.
    #[inline]
    pub(super) fn accept(&mut self, id: Id, value: i64, at: usize) -> Read<()> {
        let variable = &self.spec.variables[id];
        for (index, bound) in variable.bounds.iter().enumerate() {
            let limit_order = bound.limit.value(&self.values).cmp(&value.into());
            if limit_order.is_eq() {
                self.reached[id] |= 1 << (index % 64);
            } else if limit_order.is_lt() == bound.upper {
                return self.out_of_bounds(variable, bound, value, at);
            }
        }
        self.values[id] = value;
        if variable.is_free() { Ok(()) } else { self.check_conditions(id, value, at) }
    }

    fn check_conditions(&mut self, id: Id, value: i64, at: usize) -> Read<()> {
        let variable = &self.spec.variables[id];
        if let Some(broken) =
            variable.conditions.iter().find(|rule| !rule.text.is_empty() && !rule.holds(&self.values))
        {
            let (name, value, rule) = (variable.label(), variable.show(value), &broken.text);
            let reason = match broken.sum {
                Some(_) => {
                    msg!("input-breaks-total", name, value, rule, total = broken.left.value(&self.values))
                }
                None => msg!("input-breaks", name, value, rule),
            };
            return wrong(at, reason);
        }
        variable.add_to_totals(id, &mut self.values);
        self.check_order(id, value, at)
    }

    fn check_order(&mut self, id: Id, value: i64, at: usize) -> Read<()> {
        let (variable, history) = (&self.spec.variables[id], &mut self.histories[id]);
        if let Some(rule) = history.broken_rule(variable, value) {
            let (name, value) = (variable.label(), variable.show(value));
            let reason = match history.previous {
                Some(previous) if variable.order != Order::Any => {
                    msg!("input-out-of-order", name, value, previous = variable.show(previous), rule)
                }
                _ => msg!("input-value-repeated", name, value, rule),
            };
            return wrong(at, reason);
        }
        history.record(variable, value);
        Ok(())
    }

    #[cold]
    fn out_of_bounds(&self, variable: &Variable, bound: &Bound, value: i64, at: usize) -> Read<()> {
        let (name, value, rule) = (variable.label(), variable.show(value), &bound.text);
        let limit = variable.show(clamped(bound.limit.value(&self.values)));
        let allowed = if bound.upper { msg!("input-at-most", limit) } else { msg!("input-at-least", limit) };
        let reason = if rule.is_empty() {
            msg!("input-out-of-bounds", name, value, allowed)
        } else if matches!(bound.limit, Expr::Number(_)) {
            msg!("input-breaks", name, value, rule)
        } else {
            msg!("input-breaks-here", name, value, rule, allowed)
        };
        wrong(at, reason)
    }

    #[cold]
    fn malformed(&mut self, variable: &Variable, start: usize) -> Read<()> {
        self.cursor.at = start;
        let word = self.cursor.word();
        let (name, found) = (variable.label(), excerpt(word));
        let reason = match &variable.form {
            Form::Decimal(places) => msg!("input-not-a-decimal", name, places, found),
            Form::Time(parts) => {
                msg!("input-not-a-time", name, form = if *parts == 2 { "hh:mm" } else { "hh:mm:ss" }, found)
            }
            Form::Word(words) => msg!("input-not-a-choice", name, choices = words.join(", "), found),
            _ if is_integer(word) => {
                let rule = self.spec.text[variable.span.clone()].trim();
                msg!("input-huge-integer", name, rule, found)
            }
            _ => msg!("input-not-an-integer", name, found),
        };
        wrong(start, reason)
    }

    /// The error that what comes next is not what is `wanted`.
    #[cold]
    pub(super) fn unexpected<T>(&mut self, wanted: Message) -> Read<T> {
        let has_word = self.cursor.seek_word();
        let at = self.cursor.at;
        let reason = if has_word {
            msg!("input-expected", wanted, found = excerpt(self.cursor.word()))
        } else if self.cursor.bytes[at..].trim_ascii().is_empty() {
            msg!("input-ends", wanted)
        } else {
            msg!("input-line-ends", wanted)
        };
        wrong(at, reason)
    }
}

/// The start of a word, made safe to show.
pub fn excerpt(word: &[u8]) -> String {
    const LONGEST: usize = 30;
    printable(&word[..word.len().min(LONGEST)]) + if word.len() > LONGEST { "..." } else { "" }
}
