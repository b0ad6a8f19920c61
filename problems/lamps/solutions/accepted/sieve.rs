//! Makes the steps. Those past n touch nothing, and the rest touch n/1 + n/2 + ... lamps, about n ln n.

#[path = "../lamps.rs"]
mod lamps;

fn main() {
    lamps::solve(changes);
}

pub fn changes(lamps: usize, steps: usize) -> Vec<bool> {
    let mut changed = vec![false; lamps + 1];
    for step in 1..=steps.min(lamps) {
        changed.iter_mut().step_by(step).skip(1).for_each(|lamp| *lamp = !*lamp);
    }
    changed
}
