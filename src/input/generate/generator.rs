//! Walks a spec and writes an input, starting again with smaller sizes after a dead end.

use foldhash::HashSet;
use serde::Serialize;

use super::random::Random;
use super::shape::Shape;
use super::style::{self, Arrangement, Spread};
use super::words::{self, Words};
use super::{graph, pattern};
use crate::base::fault::Result;
use crate::base::message::{Message, msg};
use crate::base::units::Bytes;
use crate::input::expr::Id;
use crate::input::model::{Form, Node, Order, ROWS_LEFT, Repeat, Rows, Writer, clamped};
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

enum DeadEnd {
    NoValue,
    TooLarge(Id),
}

#[derive(Clone, Default)]
struct Column {
    spread: Option<Spread>,
    /// The values drawn ahead, last first.
    planned: Vec<i64>,
    history: History,
}

struct Generator<'a> {
    spec: &'a Spec,
    shape: Shape,
    scale: Option<u64>,
    most_bytes: u64,
    random: &'a mut Random,
    solver: Solver<'a>,
    columns: Vec<Column>,
    /// Whether values are drawn without looking ahead, which is safe when the row can be written again.
    skips_lookahead: bool,
    words: Words,
    out: Writer,
    /// In a trial run, which writes no lists: the bytes that they would have taken.
    unwritten: Option<u64>,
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

    fn block(&mut self, nodes: &[Node]) -> Result<(), DeadEnd> {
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
            let longest = if self.shape == Shape::Tiny { Some(1) } else { longest };
            let digits = style::big_integer(self.spread(id), bounds, longest, self.random);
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

    /// The letters of `repeat`, if it is a string that later ones may copy.
    fn remembered_string(&self, repeat: &Repeat) -> Option<Id> {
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
    fn word_to_copy(&mut self, repeat: &Repeat, id: Id) -> Option<Vec<i64>> {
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
    fn remember_word(&mut self, id: Id, length: i64) -> Result<(), DeadEnd> {
        let word = &self.out.bytes[self.out.bytes.len() - length as usize..];
        self.words.add(self.spec.variables[id].pool, word);
        if self.room_in_pool(id) < 0 {
            self.solver.culprit = id;
            return Err(DeadEnd::NoValue);
        }
        Ok(())
    }

    /// What the columns of a list will take, judged by a few values of each. It leaves the random numbers alone.
    fn likely_bytes(&self, repeat: &Repeat) -> u64 {
        const SAMPLES: u64 = 64;
        let mut random = self.random.clone();
        let column_bytes = |&id: &Id| {
            let variable = &self.spec.variables[id];
            let (low, high) = variable.range(&self.solver.values);
            let cells = self.solver.cells(repeat, id).max(0) as u64;
            if !matches!(variable.form, Form::Integer | Form::Decimal(_))
                || !variable.has_fixed_bounds_in(repeat)
                || !variable.conditions.is_empty()
                || variable.role.size
                || low > high
            {
                return cells;
            }
            let spread = style::pick(self.shape, variable, true, &mut random).0;
            // Distinct values, and the ends of edges, cannot all be short.
            let is_end = repeat.graph.as_ref().is_some_and(|graph| graph.ends.contains(&id));
            let (spread, high) = if variable.distinct || is_end {
                (Spread::Uniform, high.min(low.saturating_add_unsigned(cells)))
            } else {
                (spread, high)
            };
            let widths =
                (0..SAMPLES).map(|_| variable.show(spread.draw(&mut random, low, high)).len() as u64 + 1);
            cells.saturating_mul(widths.sum()) / SAMPLES
        };
        let ends = repeat.graph.iter().flat_map(|graph| &graph.ends);
        repeat.columns.iter().chain(ends).map(column_bytes).fold(0, u64::saturating_add)
    }

    /// In a trial run, counts a list as `bytes` and looks into its first row only.
    fn skip_rows(&mut self, repeat: &Repeat, count: i64, bytes: u64) -> Result<(), DeadEnd> {
        // Random sizes from here on depend on the values that were not drawn, so the trial can say no more.
        if self.shape.has_random_sizes() || repeat.kept_field(&self.spec.variables).is_some() {
            return Err(DeadEnd::NoValue);
        }
        let (before, outer) = (self.unwritten, self.solver.values[ROWS_LEFT]);
        if count > 0 && repeat.body.iter().any(|node| matches!(node, Node::Repeat(_))) {
            for &id in &repeat.columns {
                self.columns[id].history.restart(&self.spec.variables[id], 0);
            }
            self.solver.enter_row(repeat, 0, count, outer);
            self.block(&repeat.body)?;
            self.solver.values[ROWS_LEFT] = outer;
        }
        self.unwritten = self.unwritten.max(before.map(|before| before + bytes));
        Ok(())
    }

    fn plan_columns(&mut self, repeat: &Repeat, count: i64) -> Result<(), DeadEnd> {
        // Only these shapes may use up a random number here, since stored tests rest on the others.
        let seed =
            if matches!(self.shape, Shape::Similar | Shape::Collinear) { self.random.word() } else { 0 };
        for &id in &repeat.columns {
            let (variable, cells) = (&self.spec.variables[id], self.solver.cells(repeat, id) as usize);
            let mut style = style::pick(self.shape, variable, true, self.random);
            if repeat.distinct_rows {
                let is_tiny = matches!(self.shape, Shape::Tiny | Shape::Uneven);
                let spread = if is_tiny { style::near_zero(variable, count.max(4)) } else { Spread::Uniform };
                style = (spread, Arrangement::AsDrawn);
            }
            style.1 =
                style::shared_arrangement(self.shape, seed, cells / count.max(1) as usize).unwrap_or(style.1);
            let mut planned = Vec::new();
            if variable.has_fixed_bounds_in(repeat) && !(variable.role.size && variable.is_unordered()) {
                self.solver.culprit = id;
                planned =
                    style::plan(variable, style, variable.range(&self.solver.values), cells, self.random)
                        .ok_or(DeadEnd::NoValue)?;
                if !variable.sum_rules.is_empty() && count > 0 {
                    self.meet_sum_rules(id, &mut planned, style.0, count)?;
                }
                planned.reverse();
            }
            let column = &mut self.columns[id];
            (column.spread, column.planned) = (Some(style.0), planned);
            column.history.restart(variable, cells);
        }
        if let Some(graph) = &repeat.graph {
            let vertices = clamped(graph.vertices.value(&self.solver.values));
            let edges = graph::edges(graph.kind, vertices, count as usize, self.shape, self.random);
            for (side, end) in graph.ends.into_iter().enumerate() {
                self.columns[end].planned = edges.iter().rev().map(|edge| edge[side] + graph.first).collect();
            }
        }
        Ok(())
    }

    /// Completes the plan of an array, and scales it to the nearest sum that its rules allow.
    fn meet_sum_rules(
        &mut self,
        id: Id,
        planned: &mut Vec<i64>,
        spread: Spread,
        count: i64,
    ) -> Result<(), DeadEnd> {
        let variable = &self.spec.variables[id];
        let (low, high) = self.solver.range(id).ok_or(DeadEnd::NoValue)?;
        planned.resize_with(count as usize, || spread.draw(self.random, low, high));
        let drawn = clamped(planned.iter().map(|&value| i128::from(value)).sum());
        let sum = self.solver.allowed_sum(id, count, drawn).ok_or(DeadEnd::NoValue)?;
        if sum != drawn {
            pattern::scale_to_sum(planned, sum, variable.range(&self.solver.values));
        }
        match variable.order {
            Order::Ascending => planned.sort_unstable(),
            Order::Descending => planned.sort_unstable_by(|a, b| b.cmp(a)),
            Order::Any => {}
        }
        Ok(())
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
