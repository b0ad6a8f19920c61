//! Mends the parity with one shift if the side is even, and sorts the tiles by 3-cycles.

#[path = "../../../common/cycles.rs"]
mod cycles;
#[path = "../../../common/kit.rs"]
pub mod kit;
#[path = "../../../common/torus.rs"]
pub mod torus;

use cycles::{Cycles, Move};
use torus::{Shift, Torus};

fn main() {
    let moves = solve(Torus::read(&mut kit::Words::stdin()));
    print!("{}", torus::answer(moves.as_deref()));
}

impl Move for Shift {
    fn opposite(self) -> Self {
        Self(b"RLDU"["LRUD".find(self.0).expect("a shift")].into(), self.1)
    }
}

pub fn solve(mut torus: Torus) -> Option<Vec<Shift>> {
    let mut moves = Vec::new();
    if !torus.is_even() {
        // If the side is odd this changes no parity, and the sort fails.
        moves.push(Shift('R', 0));
        torus.play(moves[0]);
    }
    moves.extend(cycles(torus.side).sort(torus.homes)?);
    Some(moves)
}

pub fn cycles(side: usize) -> Cycles<Shift> {
    // A row and a column share one cell, so their commutator is a 3-cycle.
    let commutator = "RDLU".chars().map(|letter| Shift(letter, 0)).collect();
    let setups = Torus::goal(side).shifts().into_iter().map(|shift| vec![shift]).collect();
    Cycles::new(commutator, setups, |moves| {
        // Undoing the moves at the goal leaves in each cell the tile whose home they send it to.
        let mut torus = Torus::goal(side);
        cycles::undo(moves).into_iter().for_each(|shift| torus.play(shift));
        torus.homes
    })
}
