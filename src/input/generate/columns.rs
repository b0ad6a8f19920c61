//! Draws the values of a list ahead, so that they can be arranged as a whole.

use super::generator::{DeadEnd, Generator};
use super::shape::Shape;
use super::style::{self, Arrangement, Spread};
use super::{graph, pattern};
use crate::input::expr::Id;
use crate::input::model::{Order, Repeat, clamped};

impl Generator<'_> {
    pub(super) fn plan_columns(&mut self, repeat: &Repeat, count: i64) -> Result<(), DeadEnd> {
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
}
