//! Which kind of input each case gets. Most are small, since those are quick and hit rare patterns.

use crate::input::{Random, Shape};

/// The first case that may be large. Until then a failure needs little shrinking.
pub const FIRST_LARGE: u64 = 120;
/// After each shape has had one large case, one case in so many is large.
const LARGE_EVERY: u64 = 100;
/// Above this, a constant as a size makes a large case.
const MIDDLING_SIZE: i64 = 1100;

pub struct Plan {
    pub shape: Shape,
    /// How far above its least value a size may go.
    pub scale: Option<u64>,
    pub twist: Twist,
}

/// What is done instead of just generating the shape, where it can be done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Twist {
    None,
    ChangeOwnTest,
    ChangeGenerated,
    /// A size is a constant of the source, within this range.
    ConstantSize(i64, i64),
}

pub struct Schedule {
    shapes: Vec<Shape>,
    /// The shapes of the greatest size.
    edges: Vec<Shape>,
}

impl Schedule {
    /// `shapes` are those that make a difference to the format.
    pub fn new(shapes: Vec<Shape>) -> Self {
        let is_edge = |shape: &Shape| *shape != Shape::Smallest && !shape.has_random_sizes();
        let mut edges: Vec<_> = shapes.iter().copied().filter(is_edge).collect();
        edges.push(Shape::Random);
        Self { shapes, edges }
    }

    pub fn is_large(&self, case: u64) -> bool {
        let Some(turn) = case.checked_sub(FIRST_LARGE) else { return false };
        turn < self.edges.len() as u64 || case.is_multiple_of(LARGE_EVERY)
    }

    pub fn plan(&self, case: u64, random: &mut Random) -> Plan {
        if case < FIRST_LARGE {
            self.early(case, random)
        } else if self.is_large(case) {
            self.large(case, random)
        } else {
            self.small(random)
        }
    }

    /// Sizes grow slowly from the least.
    fn early(&self, case: u64, random: &mut Random) -> Plan {
        let (shape, twist) = match case % 6 {
            _ if case == 0 => (Shape::Smallest, Twist::None),
            1 => (Shape::Tiny, Twist::None),
            2 => (self.one_of(&[Shape::Uneven], random), Twist::None),
            3 => (Shape::Small, Twist::ChangeOwnTest),
            4 => (self.edges[(case / 6) as usize % self.edges.len()], Twist::None),
            _ => (Shape::Small, Twist::None),
        };
        Plan { shape, scale: Some(1 + case / 12), twist }
    }

    fn large(&self, case: u64, random: &mut Random) -> Plan {
        let edge = self.one_of(&self.edges, random);
        let (shape, twist) = match (self.edges.get((case - FIRST_LARGE) as usize), random.below(6)) {
            (Some(&shape), _) => (shape, Twist::None),
            (None, 0) => (edge, Twist::None),
            (None, 1) => (Shape::Random, Twist::None),
            (None, 2) => (edge, Twist::ConstantSize(MIDDLING_SIZE, i64::MAX)),
            (None, 3) => (edge, Twist::ChangeGenerated),
            (None, _) => (Shape::Largest, Twist::ChangeGenerated),
        };
        Plan { shape, scale: None, twist }
    }

    fn small(&self, random: &mut Random) -> Plan {
        let (few, dozens) = (2 + random.below(10) as u64, 8 + random.below(50) as u64);
        let (edge, any) = (self.one_of(&self.edges, random), self.one_of(&self.shapes, random));
        let patterned = self.one_of(&[Shape::Runs, Shape::Skewed, Shape::Similar], random);
        let (shape, scale, twist) = match random.below(40) {
            0..7 => (Shape::Small, few, Twist::None),
            7..10 => (Shape::Tiny, few, Twist::None),
            10..15 => (self.one_of(&[Shape::Uneven], random), few, Twist::None),
            15..17 => (patterned, few, Twist::None),
            17..22 => (patterned, dozens, Twist::None),
            22..25 => (Shape::Random, dozens, Twist::None),
            25..27 => (edge, few, Twist::None),
            27..32 => (Shape::Small, few, Twist::ChangeOwnTest),
            32..35 => (Shape::Small, few, Twist::ChangeGenerated),
            35..38 => (any, 2 * few, Twist::ChangeGenerated),
            38 => (any, dozens, Twist::ConstantSize(4, MIDDLING_SIZE)),
            _ => (edge, 16 << random.below(7), Twist::None),
        };
        Plan { shape, scale: Some(scale), twist }
    }

    /// One of `wanted`, or `small` in place of one that the format has no use for.
    fn one_of(&self, wanted: &[Shape], random: &mut Random) -> Shape {
        random.pick(wanted).copied().filter(|shape| self.shapes.contains(shape)).unwrap_or(Shape::Small)
    }
}
