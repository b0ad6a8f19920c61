//! Random numbers from raw ChaCha words. Stored tests rest on every formula here, so none may change.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Clone)]
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From `low` to `high`, both included.
    #[inline]
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        at_fraction(self.word(), low, high)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i64 - 1) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len().max(1)))
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// From 0 to `most`, with each number of binary digits as likely as any other.
    pub fn magnitude(&mut self, most: u64) -> u64 {
        let digits = self.between(0, (u64::BITS - most.leading_zeros()).into()) as u32;
        let low = (1u128 << digits >> 1) as u64;
        let high = ((1u128 << digits) - 1).min(most.into()) as u64;
        low + at_fraction(self.word(), 0, (high - low) as i64) as u64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The value that lies `fraction` / 2^64 of the way from `low` to `high`.
#[inline]
pub fn at_fraction(fraction: u64, low: i64, high: i64) -> i64 {
    let size = u128::from(high.abs_diff(low)) + 1;
    low.wrapping_add(((u128::from(fraction) * size) >> 64) as i64)
}
