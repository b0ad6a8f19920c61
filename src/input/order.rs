//! Keeps track of a field that has to be sorted or distinct.

use foldhash::HashSet;

use super::model::{Order, Variable};

/// The values that one field has had in the current repetition.
#[derive(Clone, Default)]
pub struct History {
    pub previous: Option<i64>,
    /// One bit for each small value: a permutation needs no hashing.
    small: Vec<u64>,
    others: HashSet<i64>,
}

impl History {
    /// `expected` is about how many values will come.
    pub fn restart(&mut self, variable: &Variable, expected: usize) {
        self.previous = None;
        if variable.distinct && variable.order == Order::Any {
            self.small.clear();
            self.small.resize(expected / 8 + 1, 0);
            // Clearing would take as long as the largest earlier repetition.
            self.others = HashSet::default();
        }
    }

    /// The keyword of the rule that `value` would break.
    pub fn broken_rule(&self, variable: &Variable, value: i64) -> Option<&'static str> {
        let repeated = match (variable.order, self.previous) {
            (Order::Ascending, Some(previous)) if value < previous => return Some("sorted"),
            (Order::Descending, Some(previous)) if value > previous => return Some("descending"),
            _ if !variable.distinct => false,
            (Order::Any, _) => match self.small.get(word_of(value)) {
                Some(word) => word >> (value & 63) & 1 == 1,
                None => self.others.contains(&value),
            },
            (_, previous) => previous == Some(value),
        };
        repeated.then_some("distinct")
    }

    pub fn record(&mut self, variable: &Variable, value: i64) {
        self.previous = Some(value);
        if variable.distinct && variable.order == Order::Any {
            match self.small.get_mut(word_of(value)) {
                Some(word) => *word |= 1 << (value & 63),
                None => drop(self.others.insert(value)),
            }
        }
    }
}

fn word_of(value: i64) -> usize {
    (value as u64 / 64) as usize
}
