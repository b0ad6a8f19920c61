//! Makes a string repeat or resemble an earlier one.

use super::generator::{DeadEnd, Generator};
use super::shape::Shape;
use super::words;
use crate::input::expr::Id;
use crate::input::model::{Repeat, Rows};

impl Generator<'_> {
    /// The letters of `repeat`, if it is a string that later ones may copy.
    pub(super) fn remembered_string(&self, repeat: &Repeat) -> Option<Id> {
        repeat.only_field().filter(|id| {
            let letters = &self.spec.variables[*id];
            let resembles = self.shape == Shape::Similar && letters.is_free() && letters.singles() == 0;
            repeat.rows == Rows::Letters
                && repeat.columns.contains(id)
                && (letters.pool.is_some() || resembles)
        })
    }

    /// How many further words the pool of a string has room for.
    fn room_in_pool(&self, id: Id) -> i64 {
        let pool = self.spec.variables[id].pool;
        let size = pool.map_or(i64::MAX, |pool| self.spec.variables[pool].range(&self.solver.values).1);
        size.saturating_sub(self.words.count(pool))
    }

    /// The letters that a string takes from an earlier one, unless it is drawn afresh.
    pub(super) fn word_to_copy(&mut self, repeat: &Repeat, id: Id) -> Option<Vec<i64>> {
        let (letters, has_room) = (&self.spec.variables[id], self.room_in_pool(id) > 0);
        let is_similar = self.shape == Shape::Similar;
        // The first few words are often all that there are, and those have to be alike.
        let may_be_new = !is_similar || self.words.count(letters.pool) > 2;
        if has_room && may_be_new && self.random.one_in(3) {
            return None;
        }
        let mut word = self.words.earlier(letters, self.solver.range(repeat.length)?, self.random)?;
        let may_be_same = self.words.count(letters.pool) > 1;
        if is_similar && has_room && letters.singles() == 0 && !(may_be_same && self.random.one_in(3)) {
            words::alter(&mut word, letters.range(&self.solver.values), self.random);
        }
        Some(word)
    }

    /// Adds the string that has just been written to its pool.
    pub(super) fn remember_word(&mut self, id: Id, length: i64) -> Result<(), DeadEnd> {
        let word = &self.out.bytes[self.out.bytes.len() - length as usize..];
        self.words.add(self.spec.variables[id].pool, word);
        if self.room_in_pool(id) < 0 {
            self.solver.culprit = id;
            return Err(DeadEnd::NoValue);
        }
        Ok(())
    }
}
