//! The ways in which an input can grow, and inputs that grow in just one of them.

use super::generate::{Recipe, Shape};
use super::model::{Form, Node, each_repeat};
use super::spec::Spec;

/// All of an input's sizes together, or one integer that is no size.
pub struct Dimension {
    /// Empty for a length that has no name.
    pub name: String,
    variables: Vec<usize>,
    is_size: bool,
}

/// An input with its value in one dimension.
pub struct Grown {
    pub input: Vec<u8>,
    pub value: u64,
    /// How many values, letters and lists it has.
    pub items: usize,
}

impl Spec {
    pub fn dimensions(&self) -> Vec<Dimension> {
        let outermost =
            self.root.iter().filter_map(|node| if let Node::Field(id) = node { Some(*id) } else { None });
        let scalars =
            outermost.filter(|&id| self.variables[id].form == Form::Integer && !self.variables[id].role.size);
        let scalars = scalars.map(|id| Dimension {
            name: self.variables[id].name.clone(),
            variables: vec![id],
            is_size: false,
        });

        // A count of cases stays 1 as the input grows.
        let is_size = |id: &usize| self.variables[*id].role.size && !self.variables[*id].role.cases;
        let named = (0..self.variables.len()).filter(is_size).find(|&id| !self.variables[id].name.is_empty());
        let mut variables = Vec::from_iter(named);
        if named.is_none() {
            each_repeat(&self.root, &mut |repeat| {
                variables.extend(repeat.count.is_none().then_some(repeat.length))
            });
        }
        let name = named.map(|id| self.variables[id].name.clone()).unwrap_or_default();
        let sizes = (!variables.is_empty()).then_some(Dimension { name, variables, is_size: true });
        sizes.into_iter().chain(scalars).collect()
    }

    /// An input that goes up to about `most` in this dimension, and is as large as it can be in the others.
    pub fn grown(&self, dimension: &Dimension, shape: Shape, most: Option<u64>) -> Option<Grown> {
        let input = match most {
            Some(most) if !dimension.is_size => self
                .narrowed(&format!("{} <= {most}", dimension.name))
                .ok()?
                .generate(Recipe::new(shape, 0, None)),
            _ => self.generate(Recipe::new(shape, 0, most)),
        }
        .ok()?;
        let cells = self.cells(&input).ok()?;
        let values = cells.iter().filter(|cell| dimension.variables.contains(&cell.variable));
        Some(Grown {
            value: values.map(|cell| cell.value).max()?.try_into().ok()?,
            items: cells.len(),
            input,
        })
    }
}
