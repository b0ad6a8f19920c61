//! Lists every valid input that is simpler than a given one, where there are few.
//!
//! It writes one input for each sequence of choices within the bounds, and leaves all other rules to the validator.

use super::lowering::magnitude;
use super::parsed::Parsed;
use crate::input::expr::{Expr, Id};
use crate::input::model::{Form, Node, ROWS_LEFT, Repeat, Rows, Writer, clamped};
use crate::input::spec::Spec;
use crate::input::values::Values;

const MOST_CELLS: usize = 40;
const MOST_SEQUENCES: usize = 20_000;
const MOST_INPUTS: usize = 2000;

impl Parsed {
    /// All the inputs with fewer cells, simplest first; `None` if they are too many.
    pub fn all_shorter(&self) -> Option<Vec<Self>> {
        let Some(cells) = self.cells.len().checked_sub(1) else { return Some(Vec::new()) };
        self.all_within(cells, u128::MAX)
    }

    /// All the inputs with no more cells and a lower sum of magnitudes; `None` if they are too many.
    pub fn all_lower(&self) -> Option<Vec<Self>> {
        let Some(weight) = self.simplicity().1.checked_sub(1) else { return Some(Vec::new()) };
        self.all_within(self.cells.len(), weight)
    }

    fn all_within(&self, cells: usize, weight: u128) -> Option<Vec<Self>> {
        let Some(spare_cells) = cells.checked_sub(least_cells(&self.spec.root)) else {
            return Some(Vec::new());
        };
        let (mut choices, mut found) = (Vec::new(), Vec::new());
        for _ in (0..MOST_SEQUENCES).take_while(|_| cells <= MOST_CELLS) {
            let mut values = Values::new(self.spec.variables.len());
            values[ROWS_LEFT] = 1;
            let out = Writer::default();
            let mut walk = Walk { spec: &self.spec, choices, next: 0, spare_cells, weight, values, out };
            if walk.block(&self.spec.root).is_some() {
                found.extend(Self::new(self.spec.clone(), walk.out.bytes.into()).ok());
            }
            choices = walk.choices;
            let is_wide = |&(value, last): &(i64, i64)| value.abs_diff(last) > MOST_SEQUENCES as u64;
            if found.len() > MOST_INPUTS || choices.iter().any(is_wide) {
                return None;
            }
            while choices.pop_if(|(value, last)| value == last).is_some() {}
            let Some((value, _)) = choices.last_mut() else {
                found.sort_by_cached_key(Self::simplicity);
                return Some(found);
            };
            *value += 1;
        }
        None
    }
}

/// Writes the input of one sequence of choices. Each step gives `None` where no input within the limits goes on so.
struct Walk<'a> {
    spec: &'a Spec,
    /// Each choice's value and its last possible value. Those that are missing start at their first.
    choices: Vec<(i64, i64)>,
    next: usize,
    /// The cells that are left, beyond those that are already certain to come.
    spare_cells: usize,
    /// What the magnitudes that are still to come may add up to.
    weight: u128,
    values: Values,
    out: Writer,
}

impl Walk<'_> {
    fn block(&mut self, nodes: &[Node]) -> Option<()> {
        for node in nodes {
            match node {
                Node::Literal(word) => self.out.word().extend(word.as_bytes()),
                Node::EndLine => self.out.bytes.push(b'\n'),
                Node::Field(id) => self.field(*id, nodes)?,
                Node::Repeat(repeat) => self.repeat(repeat)?,
                Node::OneOf(kinds) => {
                    let kind = &kinds[self.choose(0, kinds.len() as i64 - 1)? as usize];
                    self.spare_cells = self.spare_cells.checked_sub(least_cells(kind))?;
                    self.block(kind)?;
                }
            }
        }
        Some(())
    }

    fn choose(&mut self, low: i64, high: i64) -> Option<i64> {
        let reach = i64::try_from(self.weight / 2).unwrap_or(i64::MAX);
        if self.next == self.choices.len() {
            self.choices.push(Some((low.max(-reach), high.min(reach))).filter(|(low, high)| low <= high)?);
        }
        let (value, _) = self.choices[self.next];
        self.next += 1;
        self.weight = self.weight.checked_sub(magnitude(value))?;
        Some(value)
    }

    fn settle(&mut self, id: Id, value: i64) {
        self.values[id] = value;
        self.spec.variables[id].add_to_totals(id, &mut self.values);
    }

    fn field(&mut self, id: Id, block: &[Node]) -> Option<()> {
        let variable = &self.spec.variables[id];
        let (low, mut high) = match &variable.form {
            Form::Letter { alphabet, .. } => (0, alphabet.len() as i64 - 1),
            _ => variable.range(&self.values),
        };
        for node in block {
            if let Node::Repeat(repeat) = node
                && let Some((size, offset)) = repeat.count.as_ref().and_then(Expr::as_offset)
                && size == id
            {
                high = high.min(self.most_rows(repeat).saturating_sub(offset));
            }
        }
        let value = self.choose(low, high)?;
        self.settle(id, value);
        self.out.field(variable, value);
        Some(())
    }

    fn most_rows(&self, repeat: &Repeat) -> i64 {
        self.spare_cells.checked_div(least_cells(&repeat.body)).map_or(i64::MAX, |rows| rows as i64)
    }

    fn repeat(&mut self, repeat: &Repeat) -> Option<()> {
        let (low, high) = match &repeat.count {
            Some(count) => (clamped(count.value(&self.values)), clamped(count.value(&self.values))),
            None => self.spec.variables[repeat.length].range(&self.values),
        };
        let count = self.choose(low.max(0), high.min(self.most_rows(repeat)))?;
        self.spare_cells -= count as usize * least_cells(&repeat.body);
        self.settle(repeat.length, count);
        repeat.restart(&self.spec.variables, &mut self.values);
        if repeat.rows == Rows::Letters && count > 0 {
            self.out.word();
        }
        for row in 0..count {
            repeat.enter_row(row, &mut self.values);
            self.block(&repeat.body)?;
        }
        self.out.close(repeat);
        Some(())
    }
}

/// The cells of a block, without those of its rows and alternatives.
fn least_cells(nodes: &[Node]) -> usize {
    nodes.iter().filter(|node| !matches!(node, Node::Literal(_) | Node::EndLine)).count()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::input::generate::{Recipe, Shape};
    use crate::input::tests::{formats, spec};

    #[test]
    fn the_counts_are_exact_or_refused() {
        let parsed = |format, text: &str| Parsed::new(spec(format).into(), Arc::new(text.into())).unwrap();
        let bits = parsed("line n in 1..10^5\nline s[n] of \"01\"", "4\n0010\n");
        assert_eq!(bits.all_shorter().unwrap().len(), 2 + 4 + 8);
        let pair = parsed("line a in 0..10^9, b in 0..10^9", "1 2\n");
        assert_eq!((pair.all_shorter().unwrap().len(), pair.all_lower().unwrap().len()), (0, 6));
        assert!(parsed("line a[1..9] in 0..10^9", "1 2\n").all_shorter().is_none());
    }

    #[test]
    fn no_simpler_input_that_can_be_generated_is_missing() {
        let mut compared = 0;
        for (name, spec) in formats() {
            let spec = Arc::new(spec);
            let generated = |seed| Parsed::generated(&spec, Recipe::new(Shape::Tiny, seed, Some(seed % 3)));
            let mut inputs: Vec<_> = (0..30).map(|seed| generated(seed).unwrap()).collect();
            inputs.sort_by_key(Parsed::simplicity);
            let Some(lower) = inputs[12].all_lower() else { continue };
            for input in inputs[..12].iter().filter(|input| input.simplicity().1 < inputs[12].simplicity().1)
            {
                assert!(lower.iter().any(|listed| listed.text() == input.text()), "{name}: {input:?}");
                compared += 1;
            }
        }
        assert!(compared > 50, "{compared}");
    }
}
