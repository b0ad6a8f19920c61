//! Tells the program which lamps are lit, and judges its answer.

use std::io::Write;

const QUESTIONS: usize = 30;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let input = std::fs::read_to_string(&arguments[1]).expect("the input can be read");
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().expect("a number")).collect();
    if let Err(message) = converse(numbers[0], numbers[1]) {
        std::fs::write(format!("{}/judgemessage.txt", arguments[3]), message)
            .expect("the feedback can be written");
        std::process::exit(43);
    }
    std::process::exit(42);
}

fn converse(lamps: u64, broken: u64) -> Result<(), String> {
    // A program that has gone is noticed at its next line, so a failed write is no fault.
    let tell = |number: u64| drop(writeln!(std::io::stdout(), "{number}"));
    tell(lamps);
    let lines = std::io::stdin().lines().map_while(Result::ok).filter(|line| !line.trim().is_empty());
    for (asked, line) in lines.enumerate() {
        let lamp_after = |sign: char| {
            line.trim().strip_prefix(sign)?.trim().parse().ok().filter(|lamp| (1..=lamps).contains(lamp))
        };
        match (lamp_after('?'), lamp_after('!')) {
            (Some(_), _) if asked == QUESTIONS => {
                return Err(format!("asked more than {QUESTIONS} questions"));
            }
            (Some(lamp), _) => tell(u64::from(lamp < broken)),
            (_, Some(lamp)) if lamp == broken => return Ok(()),
            (_, Some(lamp)) => return Err(format!("named lamp {lamp}, but lamp {broken} is broken")),
            _ => return Err(format!("\"{line:.30}\" is not `?` or `!` with a lamp from 1 to {lamps}")),
        }
    }
    Err("the program ended without naming a lamp".into())
}
