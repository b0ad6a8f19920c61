//! Finds values that meet a variable's rules and leave the rest of the input possible.

use super::expr::Id;
use super::model::{Node, ROWS_LEFT, Repeat, clamped};
use super::spec::Spec;
use super::values::Values;

/// How many steps of lookahead one value may take. The limit turns an endless search into an error.
const MOST_STEPS: u32 = 200_000;
/// How many neighbours are tried one by one, for rules such as `n % 7 == 0`.
const NEIGHBOURS: i64 = 128;

/// What follows a variable in its block.
#[derive(Clone, Copy)]
pub struct Rest<'a> {
    /// The repetition whose length it is.
    pub repeat: Option<&'a Repeat>,
    pub nodes: &'a [Node],
}

pub struct Solver<'a> {
    spec: &'a Spec,
    pub values: Values,
    /// The variable for which no value was left, the last time that happened.
    pub culprit: Id,
    steps_left: u32,
}

impl<'a> Solver<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        let mut values = Values::new(spec.variables.len());
        values[ROWS_LEFT] = 1;
        Self { spec, values, culprit: ROWS_LEFT, steps_left: MOST_STEPS }
    }

    /// The bounds, tightened by each condition that holds at only one end of them.
    #[inline(always)]
    pub fn range(&mut self, id: Id) -> Option<(i64, i64)> {
        let variable = &self.spec.variables[id];
        let (mut low, mut high) = variable.range(&self.values);
        for condition in variable.conditions.iter().filter(|condition| condition.is_monotone()) {
            (low, high) = tightened(low, high, |value| {
                self.values[id] = value;
                condition.holds(&self.values)
            });
        }
        if low > high {
            self.culprit = id;
        }
        (low <= high).then_some((low, high))
    }

    /// Sets the variable to the workable value nearest to `target`. `allowed` may rule values out.
    #[inline]
    pub fn settle(
        &mut self,
        id: Id,
        target: i64,
        range: (i64, i64),
        rest: Rest,
        allowed: impl Fn(i64) -> bool,
    ) -> Option<i64> {
        self.steps_left = MOST_STEPS;
        let (mut value, mut none_admitted) = (target, false);
        // The inner search steps over gaps such as odd numbers, so the outer one sees an interval.
        nearest(target, range, |near| {
            if none_admitted {
                return false;
            }
            let Some(admitted) = nearest(near, range, |value| allowed(value) && self.admits(id, value))
            else {
                none_admitted = true;
                return false;
            };
            self.values[id] = admitted;
            let works = self.leaves_possible(id, rest);
            if works {
                value = admitted;
            }
            works
        })?;
        self.values[id] = value;
        self.spec.variables[id].add_to_totals(id, &mut self.values);
        Some(value)
    }

    /// The sum nearest to `target` that the rules of an array allow, if it has `count` values within fixed bounds.
    pub fn allowed_sum(&mut self, id: Id, count: i64, target: i64) -> Option<i64> {
        let variable = &self.spec.variables[id];
        let (low, high) = variable.range(&self.values);
        let (mut low, mut high) = (low.saturating_mul(count), high.saturating_mul(count));
        let array = std::mem::take(&mut self.values.arrays[id]);
        for rule in variable.sum_rules.iter().filter(|rule| rule.is_monotone()) {
            (low, high) = tightened(low, high, |sum| {
                self.values.arrays[id].sum = sum.into();
                rule.holds(&self.values)
            });
        }
        let found = nearest(target.min(high).max(low), (low, high), |sum| {
            self.values.arrays[id].sum = sum.into();
            variable.broken_sum_rule(&self.values).is_none()
        });
        self.values.arrays[id] = array;
        found
    }

    /// Notes how many rows are still to share each total. `outer` is that number for the enclosing row.
    pub fn enter_row(&mut self, repeat: &Repeat, row: i64, count: i64, outer: i64) {
        self.values[ROWS_LEFT] = (outer - 1).saturating_mul(count).saturating_add(count - row);
        repeat.enter_row(row, &mut self.values);
    }

    #[inline]
    fn admits(&mut self, id: Id, value: i64) -> bool {
        self.values[id] = value;
        let admitted =
            self.spec.variables[id].conditions.iter().all(|condition| condition.holds(&self.values));
        if !admitted {
            self.culprit = id;
        }
        admitted
    }

    #[inline]
    fn leaves_possible(&mut self, id: Id, rest: Rest) -> bool {
        // What follows an array may depend on its values, which are not known yet.
        let is_unknown = |repeat: &Repeat| repeat.kept_field(&self.spec.variables).is_some();
        let stops = rest.repeat.is_some_and(is_unknown);
        !self.spec.variables[id].role.mentioned
            || rest.repeat.is_none_or(|repeat| self.rows_are_possible(repeat))
                && (stops || self.is_possible(rest.nodes))
    }

    /// Whether `nodes` can still be generated. Only a few values are tried for each variable, so a no may be wrong.
    pub fn is_possible(&mut self, nodes: &[Node]) -> bool {
        for (index, node) in nodes.iter().enumerate() {
            let (id, repeat) = match node {
                Node::Field(id) => (*id, None),
                Node::Repeat(repeat) => (repeat.length, Some(&**repeat)),
                Node::OneOf(kinds) if !kinds.iter().any(|kind| self.is_possible(kind)) => return false,
                _ => continue,
            };
            self.steps_left = self.steps_left.saturating_sub(1);
            let Some((low, high)) = self.range(id) else { return false };
            if self.steps_left == 0 {
                return false;
            }
            let rest = Rest { repeat, nodes: &nodes[index + 1..] };
            let mentioned = self.spec.variables[id].role.mentioned;
            let targets = [low, high, low.midpoint(high)];
            let works = targets[..if low == high || !mentioned { 1 } else { 3 }].iter().any(|&target| {
                nearest(target, (low, high), |value| self.admits(id, value)).is_some_and(|value| {
                    self.values[id] = value;
                    self.leaves_possible(id, rest)
                })
            });
            if mentioned || !works {
                return works;
            }
        }
        true
    }

    fn rows_are_possible(&mut self, repeat: &Repeat) -> bool {
        let (count, outer) = (self.values[repeat.length], self.values[ROWS_LEFT]);
        repeat.restart(&self.spec.variables, &mut self.values);
        for &id in &repeat.columns {
            let variable = &self.spec.variables[id];
            let (low, high) = variable.range(&self.values);
            let places = if variable.distinct { i128::from(high) - i128::from(low) + 1 } else { i128::MAX };
            let cells = i128::from(self.cells(repeat, id));
            if variable.has_fixed_bounds_in(repeat)
                && (cells > places.max(0)
                    || cells < variable.singles() as i128
                    || !variable.sum_rules.is_empty() && self.allowed_sum(id, count, 0).is_none())
            {
                self.culprit = id;
                return false;
            }
        }
        if let Some(graph) = &repeat.graph {
            let [fewest, most] = graph.edge_counts.each_ref().map(|count| count.value(&self.values));
            if !(fewest..=most).contains(&count.into()) {
                self.culprit = repeat.length;
                return false;
            }
        }
        self.enter_row(repeat, 0, count, outer);
        let possible = count == 0 || self.is_possible(&repeat.body);
        self.values[ROWS_LEFT] = outer;
        possible
    }

    /// How many values a column of `repeat` has: one a row, or in a grid a row's length for each.
    pub fn cells(&self, repeat: &Repeat, column: Id) -> i64 {
        let width = match &repeat.body[0] {
            Node::Repeat(row) if row.only_field() == Some(column) => {
                row.count.as_ref().map_or(1, |count| count.value(&self.values))
            }
            _ => 1,
        };
        clamped(width.max(0).saturating_mul(self.values[repeat.length].into()))
    }
}

/// The part of a range in which a condition holds, if it holds at only one end.
#[inline(always)]
fn tightened(low: i64, high: i64, mut holds: impl FnMut(i64) -> bool) -> (i64, i64) {
    if low >= high {
        return (low, high);
    }
    match (holds(low), holds(high)) {
        (true, false) => (low, boundary(low, high, holds)),
        (false, true) => (boundary(high, low, holds), high),
        _ => (low, high),
    }
}

/// A value in `range` that passes, as near to `target` as a few hundred tries can find.
#[inline]
fn nearest(target: i64, (low, high): (i64, i64), mut passes: impl FnMut(i64) -> bool) -> Option<i64> {
    if passes(target) {
        return Some(target);
    }
    for distance in (1..NEIGHBOURS).chain((NEIGHBOURS.ilog2()..63).map(|power| 1 << power)).chain([i64::MAX])
    {
        let (below, above) =
            (target.saturating_sub(distance).max(low), target.saturating_add(distance).min(high));
        if let Some(found) = [below, above].into_iter().find(|&value| value != target && passes(value)) {
            return Some(if distance < NEIGHBOURS { found } else { boundary(found, target, passes) });
        }
        if (below, above) == (low, high) {
            break;
        }
    }
    None
}

/// Bisects to the last value that passes on the way from `good` to `bad`.
fn boundary(mut good: i64, mut bad: i64, mut passes: impl FnMut(i64) -> bool) -> i64 {
    while good.abs_diff(bad) > 1 {
        let middle = good.midpoint(bad);
        if passes(middle) { good = middle } else { bad = middle }
    }
    good
}
