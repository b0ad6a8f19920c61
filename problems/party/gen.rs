//! Arguments: the least and greatest N, the least and greatest C, the longest list, and the seed.
//! The lists describe a state that C presses can reach, so there is always an answer.

#[path = "../common/kit.rs"]
mod kit;

fn main() {
    let (mut arguments, mut random) = kit::Random::from_arguments();
    let lamps = random.between(arguments.read(), arguments.read());
    let presses = random.between(arguments.read(), arguments.read());
    let longest: usize = arguments.read();

    // Further presses can come in pairs that cancel.
    let telling = if presses > 5 { 4 + presses % 2 } else { presses };
    let mut lit = vec![true; lamps];
    for _ in 0..telling {
        let (first, step) = [(0, 1), (0, 2), (1, 2), (0, 3)][random.between(0, 3)];
        lit.iter_mut().skip(first).step_by(step).for_each(|lamp| *lamp = !*lamp);
    }

    println!("{lamps}\n{presses}");
    for state in [true, false] {
        let mut known: Vec<usize> = (1..=lamps).filter(|lamp| lit[lamp - 1] == state).collect();
        random.shuffle(&mut known);
        known.truncate(random.between(longest / 2, longest));
        let words: Vec<String> = known.iter().map(usize::to_string).chain(["-1".into()]).collect();
        println!("{}", words.join(" "));
    }
}
