//! The reading and writing that the solutions share.

use std::fmt::Write;

/// `changes(n, m)` says for each lamp, by its number, whether it is toggled an odd number of times.
pub fn solve(changes: impl Fn(usize, usize) -> Vec<bool>) {
    let mut input = String::new();
    std::io::Read::read_to_string(&mut std::io::stdin(), &mut input).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    let (lamps, steps) = (words[0].parse().unwrap(), words[1].parse().unwrap());
    let changed = changes(lamps, steps);
    let (mut count, mut numbers) = (0, String::new());
    for (lamp, start) in (1..).zip(words[2].bytes()) {
        if (start == b'1') != changed[lamp] {
            write!(numbers, "{}{lamp}", if count > 0 { " " } else { "" }).unwrap();
            count += 1;
        }
    }
    println!("{count}\n{numbers}");
}
