//! The kinds of test that a spec can generate.

use serde::{Deserialize, Serialize};

use crate::input::expr::Expr;
use crate::input::model::{Order, Variable, each_repeat};
use crate::input::spec::Spec;

/// All shapes but the first three have the greatest sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// Every size and value at its lower bound.
    Smallest,
    /// Random, with sizes that can be followed by hand.
    Small,
    /// Sizes of any order of magnitude, and values in varied patterns.
    Random,
    /// Random values in the lists, and every other value at its upper bound.
    Largest,
    Lowest,
    Highest,
    Equal,
    Sorted,
    Reversed,
    Path,
    Star,
    /// As many cases as a `total` allows, instead of as few.
    Many,
}

impl Spec {
    /// The shapes that make a difference to this format, each with the number of tests that it deserves.
    pub fn shapes(&self) -> Vec<(Shape, u32)> {
        let (mut columns, mut graphs, mut sized) = (Vec::new(), false, false);
        each_repeat(&self.root, &mut |repeat| {
            columns.extend(
                repeat
                    .columns
                    .iter()
                    .map(|&id| &self.variables[id])
                    .filter(|column| !column.role.size && repeat.big.is_none()),
            );
            graphs |= repeat.graph.is_some();
            sized |= !matches!(repeat.count, Some(Expr::Number(_)));
        });
        let repeating = columns.iter().any(|column| !column.distinct);
        let unordered = columns.iter().any(|column| column.order == Order::Any);
        // With two values to choose from, the lowest and the highest are all the equal ones.
        let binary = |column: &Variable| matches!([&column.bounds[0].limit, &column.bounds[1].limit], [Expr::Number(low), Expr::Number(high)] if high - low < 2);
        let wanted = [
            (Shape::Smallest, 1, true),
            (Shape::Small, 3, sized),
            (Shape::Random, if sized { 5 } else { 8 }, true),
            (Shape::Largest, 1, true),
            (Shape::Lowest, 1, repeating && sized),
            (Shape::Highest, 1, repeating),
            (Shape::Equal, 1, columns.iter().any(|column| !column.distinct && !binary(column))),
            (Shape::Sorted, 1, unordered),
            (Shape::Reversed, 1, unordered),
            (Shape::Path, 1, graphs),
            (Shape::Star, 1, graphs),
            (Shape::Many, 1, self.variables.iter().any(|variable| variable.role.cases)),
        ];
        wanted.into_iter().filter(|(.., wanted)| *wanted).map(|(shape, count, _)| (shape, count)).collect()
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}
