//! Presses the buttons: keeps every state that the presses so far can give. Once the states repeat those of two
//! presses before, they alternate for ever, and the remaining presses can be dropped in pairs.

use std::collections::BTreeSet;

fn main() {
    let input = std::fs::read_to_string("PARTY.IN").unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().ok());
    let (lamps, mut left) = (numbers.next().flatten().unwrap(), numbers.next().flatten().unwrap());
    let lit: Vec<usize> = numbers.by_ref().map_while(|lamp| lamp).collect();
    let dark: Vec<usize> = numbers.map_while(|lamp| lamp).collect();

    let (mut before, mut states) = (BTreeSet::new(), BTreeSet::from([vec![b'1'; lamps]]));
    while left > 0 {
        let mut next = BTreeSet::new();
        for state in &states {
            for (first, step) in [(0, 1), (0, 2), (1, 2), (0, 3)] {
                let mut pressed = state.clone();
                pressed.iter_mut().skip(first).step_by(step).for_each(|lamp| *lamp ^= 1);
                next.insert(pressed);
            }
        }
        left = if next == before { (left - 1) % 2 } else { left - 1 };
        before = std::mem::replace(&mut states, next);
    }

    let all = |state: &[u8], known: &[usize], wanted: u8| known.iter().all(|lamp| state[lamp - 1] == wanted);
    let fitting = states.into_iter().rev().filter(|state| all(state, &lit, b'1') && all(state, &dark, b'0'));
    std::fs::write("PARTY.OUT", fitting.flat_map(|state| [state, vec![b'\n']].concat()).collect::<Vec<u8>>())
        .unwrap();
}
