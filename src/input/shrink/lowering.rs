//! The steps by which a number is brought nearer to zero.

/// How far a number is from zero, with a positive one a little nearer than its negative.
pub fn magnitude(value: i64) -> u128 {
    u128::from(value.unsigned_abs()) * 2 + u128::from(value < 0)
}

/// One try at lowering a number: a few small values, and then a binary search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lowering {
    To(i64),
    Positive,
    By(std::cmp::Reverse<u32>),
}

impl Lowering {
    pub fn all(value: i64) -> impl Iterator<Item = Self> {
        let powers = (0..u64::BITS - value.unsigned_abs().leading_zeros())
            .map(|power| Self::By(std::cmp::Reverse(power)));
        let all = [0, 1, 2, 3].map(Self::To).into_iter().chain([Self::Positive]).chain(powers);
        all.filter(move |step| magnitude(step.apply(value)) < magnitude(value))
    }

    pub fn apply(self, value: i64) -> i64 {
        match self {
            Self::To(small) => small,
            Self::Positive => value.saturating_abs(),
            Self::By(power) => value.saturating_sub(value.signum() << power.0.min(62)),
        }
    }
}
