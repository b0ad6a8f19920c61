//! Estimates the size of a list without writing it.

use super::generator::{DeadEnd, Generator};
use super::style::{self, Spread};
use crate::input::expr::Id;
use crate::input::model::{Form, Node, ROWS_LEFT, Repeat};

impl Generator<'_> {
    /// What the columns of a list will take, judged by a few values of each. It leaves the random numbers alone.
    pub(super) fn likely_bytes(&self, repeat: &Repeat) -> u64 {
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
    pub(super) fn skip_rows(&mut self, repeat: &Repeat, count: i64, bytes: u64) -> Result<(), DeadEnd> {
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
}
