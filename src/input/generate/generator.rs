//! Walks a spec and writes an input, starting again with smaller sizes after a dead end.

use foldhash::HashSet;
use serde::Serialize;

use super::random::Random;
use super::shape::Shape;
use super::style::{self, Spread};
use super::words::Words;
use crate::base::fault::Result;
use crate::base::message::{Message, msg};
use crate::base::units::Bytes;
use crate::input::expr::Id;
use crate::input::model::{Node, Order, ROWS_LEFT, Repeat, Rows, Writer};
use crate::input::order::History;
use crate::input::solver::{Rest, Solver};
use crate::input::spec::Spec;

const LARGEST_INPUT: Bytes = Bytes::mib(1024);
/// The limit for inputs with a scale, of which a stress test draws thousands.
const LARGEST_SCALED_INPUT: Bytes = Bytes::mib(32);
/// How far above its least value a size of [`Shape::Small`] goes.
const SMALL: u64 = 9;
/// The same for [`Shape::Tiny`], whatever the scale.
const TINY: u64 = 4;
const ATTEMPTS: u32 = 40;
/// From this many values on, the size of a list is estimated before it is written.
const MANY_CELLS: i64 = 1 << 20;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Recipe {
    pub shape: Shape,
    pub seed: u64,
    /// How far above its least value any size may go.
    pub scale: Option<u64>,
    /// Whether later versions of the standard set do without this test. It has no bearing on the bytes.
    #[serde(skip)]
    pub only_in_first_set: bool,
    /// Whether the first two versions of the standard set do without it. That has no bearing on the bytes either.
    #[serde(skip)]
    pub since_third_set: bool,
}

impl Recipe {
    pub fn new(shape: Shape, seed: u64, scale: Option<u64>) -> Self {
        Self { shape, seed, scale, only_in_first_set: false, since_third_set: false }
    }

    fn first_scale(self) -> Option<u64> {
        match self.shape {
            Shape::Tiny => Some(self.scale.map_or(TINY, |scale| scale.min(TINY))),
            Shape::Small | Shape::Uneven => self.scale.or(Some(SMALL)),
            _ => self.scale,
        }
    }
}

pub enum DeadEnd {
    NoValue,
    TooLarge(Id),
}

#[derive(Clone, Default)]
pub struct Column {
    pub spread: Option<Spread>,
    /// The values drawn ahead, last first.
    pub planned: Vec<i64>,
    pub history: History,
}

pub struct Generator<'a> {
    pub spec: &'a Spec,
    pub shape: Shape,
    scale: Option<u64>,
    most_bytes: u64,
    pub random: &'a mut Random,
    pub solver: Solver<'a>,
    pub columns: Vec<Column>,
    /// Whether values are drawn without looking ahead, which is safe when the row can be written again.
    skips_lookahead: bool,
    pub words: Words,
    pub out: Writer,
    /// In a trial run, which writes no lists: the bytes that they would have taken.
    pub unwritten: Option<u64>,
}

impl Spec {
    pub fn generate(&self, recipe: Recipe) -> Result<Vec<u8>> {
        self.generate_at_most(
            recipe,
            if recipe.scale.is_some() { LARGEST_SCALED_INPUT } else { LARGEST_INPUT },
        )
    }

    /// Refuses at once a recipe whose input would be too large.
    pub fn check_size(&self, recipe: Recipe) -> Result<()> {
        let mut random = Random::new(recipe.seed);
        let mut trial = Generator::new(self, recipe.shape, recipe.first_scale(), LARGEST_INPUT, &mut random);
        trial.unwritten = Some(0);
        match trial.block(&self.root) {
            Err(DeadEnd::TooLarge(id)) => {
                Err(self.fault(id, msg!("spec-input-too-large", most = LARGEST_INPUT)))
            }
            _ => Ok(()),
        }
    }

    pub fn generate_at_most(&self, recipe: Recipe, most_bytes: Bytes) -> Result<Vec<u8>> {
        let mut random = Random::new(recipe.seed);
        let (mut shape, mut scale) = (recipe.shape, recipe.first_scale());
        let mut culprit = ROWS_LEFT;
        for attempt in 0..ATTEMPTS {
            let mut generator = Generator::new(self, shape, scale, most_bytes, &mut random);
            match generator.block(&self.root) {
                Ok(()) => return Ok(generator.out.bytes),
                Err(DeadEnd::TooLarge(id)) if recipe.scale.is_none() => {
                    return Err(self.fault(id, msg!("spec-input-too-large", most = most_bytes)));
                }
                Err(DeadEnd::TooLarge(id)) => culprit = id,
                Err(DeadEnd::NoValue) => (culprit, shape) = (generator.solver.culprit, Shape::Random),
            }
            // A dead end that the lookahead missed is less likely with other values, and with fewer.
            let reached = (generator.out.bytes.len() as u64).max(1 << 20 >> (attempt / 2));
            scale = Some((scale.unwrap_or(u64::MAX).min(reached) / 2).max(1));
        }
        let under = Message::join("", self.constraints.iter().map(|rules| msg!("spec-under", rules)));
        Err(self.fault(culprit, msg!("spec-no-value", under)))
    }
}

impl<'a> Generator<'a> {
    fn new(
        spec: &'a Spec,
        shape: Shape,
        scale: Option<u64>,
        most_bytes: Bytes,
        random: &'a mut Random,
    ) -> Self {
        Self {
            spec,
            shape,
            scale,
            most_bytes: most_bytes.0,
            random,
            solver: Solver::new(spec),
            columns: vec![Column::default(); spec.variables.len()],
            skips_lookahead: false,
            words: Words::default(),
            out: Writer::default(),
            unwritten: None,
        }
    }

    pub(super) fn block(&mut self, nodes: &[Node]) -> Result<(), DeadEnd> {
        for (index, node) in nodes.iter().enumerate() {
            let nodes = &nodes[index + 1..];
            match node {
                Node::Field(id) => {
                    let value = self.choose(*id, Rest { repeat: None, nodes })?;
                    self.spec.variables[*id].write(value, self.out.word());
                }
                Node::Literal(word) => self.out.word().extend(word.as_bytes()),
                Node::EndLine => self.out.bytes.push(b'\n'),
                Node::Repeat(repeat) => self.repeat(repeat, nodes)?,
                Node::OneOf(kinds) => {
                    let (first, start) = (self.random.below(kinds.len()), self.out.bytes.len());
                    let mut in_turn = kinds.iter().cycle().skip(first).take(kinds.len());
                    let fits = in_turn.any(|kind| {
                        self.out.bytes.truncate(start);
                        self.block(kind).is_ok()
                    });
                    if !fits {
                        return Err(DeadEnd::NoValue);
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn choose(&mut self, id: Id, rest: Rest) -> Result<i64, DeadEnd> {
        let variable = &self.spec.variables[id];
        let (mut low, mut high) = self.solver.range(id).ok_or(DeadEnd::NoValue)?;
        high += variable.singles() as i64;
        match (variable.order, self.columns[id].history.previous) {
            (Order::Ascending, Some(previous)) => low = previous.clamp(low, high),
            (Order::Descending, Some(previous)) => high = previous.clamp(low, high),
            _ => {}
        }
        let target = match self.columns[id].planned.pop() {
            Some(planned) => planned.clamp(low, high),
            None if low == high => low,
            None if variable.role.size => self.size(id, low, high),
            None => self.spread(id).draw(self.random, low, high),
        };
        if variable.is_free() && (self.skips_lookahead || !variable.role.mentioned) {
            self.solver.values[id] = target;
            return Ok(target);
        }
        let history = &mut self.columns[id].history;
        let allowed = |value| history.broken_rule(variable, value).is_none();
        let Some(value) = self.solver.settle(id, target, (low, high), rest, allowed) else {
            self.solver.culprit = self.solver.culprit.max(id);
            return Err(DeadEnd::NoValue);
        };
        history.record(variable, value);
        Ok(value)
    }

    #[inline]
    fn spread(&mut self, id: Id) -> Spread {
        self.columns[id]
            .spread
            .unwrap_or_else(|| style::pick(self.shape, &self.spec.variables[id], false, self.random).0)
    }

    fn size(&mut self, id: Id, low: i64, high: i64) -> i64 {
        // Rows share the scale, so that nesting does not square it.
        let share = |scale: u64| (scale / self.solver.values[ROWS_LEFT].max(1) as u64).max(scale.min(SMALL));
        let high = self.scale.map_or(high, |scale| high.min(low.saturating_add_unsigned(share(scale))));
        match self.shape {
            Shape::Smallest => low,
            Shape::Random if self.scale.is_none() && !self.random.one_in(3) => {
                Spread::Magnitudes.draw(self.random, low, high)
            }
            shape if shape.has_random_sizes() => self.random.between(low, high),
            // It takes two to be similar.
            Shape::Similar if self.spec.variables[id].role.cases => 2.clamp(low, high),
            shape if shape != Shape::Many && self.spec.variables[id].role.cases => 1.clamp(low, high),
            Shape::Powers if high > 0 => {
                (1i64 << high.ilog2()).saturating_add(self.random.between(-1, 1)).clamp(low, high)
            }
            // These are drawn many times at one scale, and should not always have the same sizes.
            Shape::Runs | Shape::Skewed | Shape::Similar | Shape::Primes | Shape::Collinear
                if self.scale.is_some() =>
            {
                self.random.between(low.saturating_add_unsigned(high.abs_diff(low) / 3), high)
            }
            _ => high,
        }
    }

    fn repeat(&mut self, repeat: &Repeat, after: &[Node]) -> Result<(), DeadEnd> {
        if let (Some(bounds), Some(id)) = (&repeat.big, repeat.only_field()) {
            let longest = self.scale.map(|scale| 2 * scale.min(1 << 32));
            let digits = match (self.shape, self.spread(id)) {
                (Shape::Tiny | Shape::Uneven, spread) => style::tiny_big_integer(spread, bounds, self.random),
                (_, spread) => style::big_integer(spread, bounds, longest, self.random),
            };
            self.out.word().extend(digits);
            return Ok(());
        }
        let string = self.remembered_string(repeat);
        let copied = string.and_then(|id| self.word_to_copy(repeat, id));
        self.columns[repeat.length].planned.extend(copied.iter().map(|word| word.len() as i64));
        let count = self.choose(repeat.length, Rest { repeat: Some(repeat), nodes: after })?;
        let outer = self.solver.values[ROWS_LEFT];
        // Greatest sizes in one row will be the same in the rows to come.
        let alike = if self.shape.has_random_sizes() { 1 } else { outer };
        let cells = repeat.columns.iter().map(|&id| self.solver.cells(repeat, id)).fold(count, i64::max);
        let least_bytes = cells.saturating_mul(if repeat.rows == Rows::Letters { 1 } else { 2 }) as u64;
        let is_large = cells.saturating_mul(alike) >= MANY_CELLS;
        let bytes = least_bytes.max(if is_large { self.likely_bytes(repeat) } else { 0 });
        let used = self.out.bytes.len() as u64 + self.unwritten.unwrap_or(0);
        if bytes.saturating_mul(alike as u64) > self.most_bytes.saturating_sub(used) {
            return Err(DeadEnd::TooLarge(repeat.length));
        }
        if self.unwritten.is_some() {
            return self.skip_rows(repeat, count, bytes);
        }
        repeat.restart(&self.spec.variables, &mut self.solver.values);
        self.plan_columns(repeat, count)?;
        if let (Some(id), Some(word)) = (string, copied) {
            self.columns[id].planned = word.into_iter().take(count as usize).rev().collect();
        }
        if repeat.rows == Rows::Letters && count > 0 {
            self.out.word();
        }
        if !self.plain_values(repeat, count) {
            self.rows(repeat, count, outer)?;
        }
        self.solver.values[ROWS_LEFT] = outer;
        if let Some(id) = string {
            self.remember_word(id, count)?;
        }
        if let Some(id) = repeat.only_field()
            && self.spec.variables[id].broken_sum_rule(&self.solver.values).is_some()
        {
            self.solver.culprit = id;
            return Err(DeadEnd::NoValue);
        }
        self.out.close(repeat);
        if self.out.bytes.len() as u64 > self.most_bytes {
            Err(DeadEnd::TooLarge(repeat.length))
        } else {
            Ok(())
        }
    }

    /// Writes an array or a string whose values need no checking, and returns whether it was one.
    fn plain_values(&mut self, repeat: &Repeat, count: i64) -> bool {
        let Some(id) = repeat.only_field() else { return false };
        let (variable, column) = (&self.spec.variables[id], &mut self.columns[id]);
        let (low, high) = variable.range(&self.solver.values);
        if count <= 0
            || !variable.conditions.is_empty()
            || variable.role.kept
            || !variable.has_fixed_bounds_in(repeat)
            || low > high
        {
            return false;
        }
        let spread = column.spread.unwrap_or_default();
        for _ in 0..count {
            let value = column.planned.pop().unwrap_or_else(|| spread.draw(self.random, low, high));
            variable.write(
                value,
                if repeat.rows == Rows::Letters { &mut self.out.bytes } else { self.out.word() },
            );
        }
        true
    }

    fn rows(&mut self, repeat: &Repeat, count: i64, outer: i64) -> Result<(), DeadEnd> {
        let (mut seen, shape) = (HashSet::default(), self.shape);
        let is_plain = |node: &Node| match node {
            Node::Field(id) => self.spec.variables[*id].is_free(),
            Node::Repeat(_) | Node::OneOf(_) => false,
            Node::Literal(_) | Node::EndLine => true,
        };
        let can_retry = repeat.graph.is_none() && repeat.body.iter().all(is_plain);
        for row in 0..count {
            let start = self.out.bytes.len();
            for attempt in 0.. {
                self.solver.enter_row(repeat, row, count, outer);
                self.skips_lookahead = can_retry;
                let written = self.block(&repeat.body);
                self.skips_lookahead = false;
                if written.is_err() && can_retry {
                    self.out.bytes.truncate(start);
                    self.block(&repeat.body)?;
                } else {
                    written?;
                }
                if !repeat.distinct_rows || seen.insert(self.out.bytes[start..].to_vec()) {
                    break;
                }
                if attempt == 200 {
                    self.solver.culprit = repeat.length;
                    return Err(DeadEnd::NoValue);
                }
                self.out.bytes.truncate(start);
                self.shape = Shape::Random;
            }
            self.shape = shape;
            if self.out.bytes.len() as u64 > self.most_bytes {
                return Err(DeadEnd::TooLarge(repeat.length));
            }
        }
        Ok(())
    }
}
