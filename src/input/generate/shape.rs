//! The kinds of test that a spec can generate.

use serde::{Deserialize, Serialize};

use crate::input::expr::Expr;
use crate::input::model::{Form, Order, Rows, Variable, each_repeat};
use crate::input::spec::Spec;

/// All shapes but `smallest`, `small`, `random`, `tiny` and `uneven` have the greatest sizes.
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
    /// Every size and value within 4 of the one nearest to zero.
    Tiny,
    /// One or two values up to 100, and the others within 2 of zero.
    Uneven,
    /// Few different values or letters, in runs.
    Runs,
    /// One value fills half of a list, just more than half, or nearly all of it.
    Skewed,
    /// Words, rows and points recur or nearly agree.
    Similar,
    /// Sizes and values on or beside a power of two or ten, such as 2^31.
    Powers,
    /// Primes, squares, and numbers with few or many divisors.
    Primes,
    /// Each list is an arithmetic progression, so points lie on one line.
    Collinear,
    /// Random lists that reach both of their bounds, and other values as low as they can be unless they cap others.
    Wide,
    /// A path with leaves along it.
    Caterpillar,
    /// A balanced binary tree.
    Binary,
}

impl Shape {
    /// Whether its sizes are left to chance, instead of being as great as they can be.
    pub fn has_random_sizes(self) -> bool {
        matches!(self, Self::Random | Self::Small | Self::Tiny | Self::Uneven)
    }
}

impl Spec {
    /// Every shape that makes a difference to this format.
    pub fn all_shapes(&self) -> Vec<Shape> {
        self.shapes().into_iter().map(|(shape, _)| shape).chain(self.further_shapes()).collect()
    }

    /// Those that [`shapes`](Self::shapes) lacks.
    pub fn further_shapes(&self) -> Vec<Shape> {
        let (mut lists, mut points, mut graphs) = (false, false, false);
        let is_number = |variable: &Variable| matches!(variable.form, Form::Integer | Form::Decimal(_));
        each_repeat(&self.root, &mut |repeat| {
            let columns = repeat.columns.iter().map(|&id| &self.variables[id]);
            let free = columns.filter(|column| !column.role.size && column.is_unordered());
            lists |= repeat.big.is_none() && free.clone().next().is_some();
            points |= repeat.rows == Rows::Lines && free.filter(|column| is_number(column)).count() > 1;
            graphs |= repeat.graph.is_some();
        });
        let is_wide = |variable: &Variable| {
            variable.form == Form::Integer
                && variable.description.is_none()
                && !variable.role.size
                && !matches!(variable.bounds[1].limit, Expr::Number(..100))
        };
        let wide = self.variables.iter().any(is_wide);
        let wanted = [
            (Shape::Tiny, true),
            (Shape::Uneven, self.variables.iter().any(is_number)),
            (Shape::Runs, lists),
            (Shape::Skewed, lists),
            (Shape::Similar, lists),
            (Shape::Powers, wide),
            (Shape::Primes, wide),
            (Shape::Collinear, points),
            (Shape::Wide, lists && wide),
            (Shape::Caterpillar, graphs),
            (Shape::Binary, graphs),
        ];
        wanted.into_iter().filter(|(_, wanted)| *wanted).map(|(shape, _)| shape).collect()
    }

    /// The shapes of the first standard set that make a difference to this format, each with its number of tests.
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
