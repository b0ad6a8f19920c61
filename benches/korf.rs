//! Holds the reference of `fifteen-shortest` to the published lengths of Korf's 100 boards, and times it.
//! Run it with `cargo bench --bench korf`.

#[allow(dead_code)]
#[path = "../problems/fifteen-shortest/solutions/accepted/patterns.rs"]
mod patterns;

use std::time::Instant;

use patterns::kit::{Output, Words};
use patterns::sliding::{Board, FLAT, answer, replay};

const BOARDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/korf100.txt");

fn main() {
    let text = match std::fs::read_to_string(BOARDS) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            return println!("skipped: {BOARDS} is absent");
        }
        text => text.expect("the boards can be read"),
    };
    let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert_eq!(lines.len(), 100, "the number of boards");

    let (started, mut moves_in_all) = (Instant::now(), 0);
    let mut solver = patterns::Solver::new(0);
    for (number, line) in (1..).zip(lines) {
        let mut words = Words::of(line.into());
        let board = Board::read(&mut words, [1, 4, 4]);
        let published: usize = words.read();
        let printed = answer(solver.solve(&board.cells).as_deref());
        let replayed = replay(board, FLAT, true, &mut Output::of(printed.as_bytes()));
        assert_eq!(replayed, Ok(Some(published)), "board {number}");
        moves_in_all += published;
    }
    println!("all 100 boards have their published lengths, {moves_in_all} moves in all");
    println!("{:.1} s on one core, tables included", started.elapsed().as_secs_f64());
}
