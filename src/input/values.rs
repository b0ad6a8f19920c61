//! The values that expressions read: each variable's latest, and the arrays that later bounds refer to.

use std::ops::{Index, IndexMut};

/// An index into a spec's variables, and into the values that they have at the moment.
pub type Id = usize;

#[derive(Clone)]
pub struct Values {
    latest: Vec<i64>,
    pub arrays: Vec<Array>,
}

/// The values that an array has had so far.
#[derive(Clone, Default)]
pub struct Array {
    pub items: Vec<i64>,
    pub sum: i128,
}

impl Values {
    pub fn new(variables: usize) -> Self {
        Self { latest: vec![0; variables], arrays: vec![Array::default(); variables] }
    }
}

impl Array {
    pub fn push(&mut self, value: i64) {
        self.items.push(value);
        self.sum += i128::from(value);
    }
}

impl Index<Id> for Values {
    type Output = i64;

    #[inline(always)]
    fn index(&self, id: Id) -> &i64 {
        &self.latest[id]
    }
}

impl IndexMut<Id> for Values {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut i64 {
        &mut self.latest[id]
    }
}
