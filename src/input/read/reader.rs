//! The validator's state.

use foldhash::{HashMap, HashSet};

use super::cursor::Cursor;
use crate::base::message::Message;
use crate::input::expr::Id;
use crate::input::model::ROWS_LEFT;
use crate::input::order::History;
use crate::input::spec::Spec;
use crate::input::values::Values;

/// One value of an input. In reading order, cells hold each field, each repetition's length and each choice of kind.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub variable: Id,
    pub value: i64,
}

/// An offset in the input, and what is wrong there.
pub struct ReadError {
    pub offset: usize,
    pub reason: Message,
}

/// The error is boxed to keep the result small, since one is returned for every value.
pub type Read<T> = Result<T, Box<ReadError>>;

#[cold]
pub fn wrong<T>(offset: usize, reason: Message) -> Read<T> {
    Err(Box::new(ReadError { offset, reason }))
}

pub struct Reader<'a> {
    pub spec: &'a Spec,
    pub cursor: Cursor<'a>,
    pub values: Values,
    /// The different words that each pool has had.
    pub pools: HashMap<Id, HashSet<&'a [u8]>>,
    pub histories: Vec<History>,
    /// Each variable has a bit for each of its bounds, which is set once a value lies on that bound.
    pub reached: Vec<u64>,
    /// Every value so far. They are kept only for the shrinker.
    pub cells: Option<Vec<Cell>>,
}

impl<'a> Reader<'a> {
    pub fn new(spec: &'a Spec, input: &'a [u8], cells: Option<Vec<Cell>>) -> Self {
        let count = spec.variables.len();
        let (mut values, histories, reached) =
            (Values::new(count), vec![History::default(); count], vec![0; count]);
        values[ROWS_LEFT] = 1;
        Self {
            spec,
            cursor: Cursor::new(input),
            values,
            pools: HashMap::default(),
            histories,
            reached,
            cells,
        }
    }

    #[inline]
    pub fn record(&mut self, variable: Id, value: i64) {
        if let Some(cells) = &mut self.cells {
            cells.push(Cell { variable, value });
        }
    }
}
