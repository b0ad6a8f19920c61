// Right. Three or four presses reach all that any larger count of the same parity does.
use std::collections::BTreeSet;

fn main() {
    let text = std::fs::read_to_string("Party.In").unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let lists: Vec<&[i64]> = numbers[2..].split(|&number| number == -1).collect();
    let presses = if numbers[1] > 4 { 4 - numbers[1] % 2 } else { numbers[1] };

    let mut patterns = BTreeSet::from([0b111111]);
    for _ in 0..presses {
        let buttons = [0b111111, 0b010101, 0b101010, 0b001001];
        patterns = patterns.iter().flat_map(|pattern| buttons.map(|button| pattern ^ button)).collect();
    }
    let mut states = BTreeSet::new();
    for pattern in patterns {
        let lit = |lamp: &i64| (pattern >> ((lamp - 1) % 6)) & 1 == 1;
        if lists[0].iter().all(lit) && !lists[1].iter().any(lit) {
            let state: String = (1..=numbers[0]).map(|lamp| if lit(&lamp) { '1' } else { '0' }).collect();
            states.insert(state + "\n");
        }
    }
    std::fs::write("Party.Out", states.into_iter().collect::<String>()).unwrap();
}
