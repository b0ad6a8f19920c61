//! Counts the divisors of each number by trying every step.

#[path = "../lamps.rs"]
mod lamps;

fn main() {
    lamps::solve(changes);
}

pub fn changes(lamps: usize, steps: usize) -> Vec<bool> {
    let toggles = |lamp: usize| (1..=steps.min(lamp)).filter(|&step| lamp % step == 0).count();
    (0..=lamps).map(|lamp| toggles(lamp) % 2 == 1).collect()
}
