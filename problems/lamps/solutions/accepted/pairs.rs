//! Writes each lamp as a * b with a <= b. The two divisors cancel, unless they are equal or only a is a step.

#[path = "../lamps.rs"]
mod lamps;

fn main() {
    lamps::solve(changes);
}

pub fn changes(lamps: usize, steps: usize) -> Vec<bool> {
    let mut changed = vec![false; lamps + 1];
    for a in 1..=((lamps as f64).sqrt() as usize).min(steps) {
        changed[a * a] ^= true;
        for b in steps + 1..=lamps / a {
            changed[a * b] ^= true;
        }
    }
    changed
}
