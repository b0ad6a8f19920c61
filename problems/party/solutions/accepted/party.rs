//! Pressing a button twice changes nothing, so only the set of buttons pressed an odd number of times matters.
//! A set is possible when its size is at most C and has C's parity.

use std::collections::BTreeSet;

fn main() {
    let input = std::fs::read_to_string("PARTY.IN").unwrap();
    std::fs::write("PARTY.OUT", solve(&input)).unwrap();
}

pub fn solve(input: &str) -> String {
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let (lamps, presses) = (numbers.next().unwrap(), numbers.next().unwrap());
    let lit: Vec<i64> = numbers.by_ref().take_while(|&lamp| lamp != -1).collect();
    let dark: Vec<i64> = numbers.take_while(|&lamp| lamp != -1).collect();

    let mut states = BTreeSet::new();
    for buttons in 0..16u32 {
        let size = i64::from(buttons.count_ones());
        let is_lit = |lamp: i64| {
            let wired = 1 | if lamp % 2 == 1 { 2 } else { 4 } | if lamp % 3 == 1 { 8 } else { 0 };
            (buttons & wired).count_ones() & 1 == 0
        };
        let possible = size <= presses && size % 2 == presses % 2;
        if possible && lit.iter().all(|&lamp| is_lit(lamp)) && !dark.iter().any(|&lamp| is_lit(lamp)) {
            states.insert(
                (1..=lamps).map(|lamp| if is_lit(lamp) { '1' } else { '0' }).collect::<String>() + "\n",
            );
        }
    }
    states.into_iter().collect()
}
