//! Solves a sliding board by 3-cycles: a walk of the gap round a square cycles its other three tiles.
//! A program that includes this file includes cycles.rs and sliding.rs under those names too.

use super::cycles::{self, Cycles, Move};
use super::sliding::Board;

impl Move for char {
    fn opposite(self) -> char {
        b"BADURL"["ABUDLR".find(self).expect("a slide")].into()
    }
}

/// Slides the gap to the last cell.
pub fn park(board: &mut Board) -> String {
    let mut moves = String::new();
    for letter in "BDR".chars() {
        while board.play(letter) {
            moves.push(letter);
        }
    }
    moves
}

pub fn solve(mut board: Board) -> Option<String> {
    let mut moves = park(&mut board);
    moves.extend(cycles(board.size).sort(homes(&board))?);
    Some(moves)
}

/// The 3-cycles of the tiles of a board whose gap is parked.
pub fn cycles(size: [usize; 3]) -> Cycles<char> {
    let goal = Board::goal(size);
    let mut loops = Vec::new();
    for cell in (0..goal.cells.len()).rev() {
        let place = goal.place(cell);
        let approach: Vec<char> =
            (0..3).flat_map(|axis| vec![['A', 'U', 'L'][axis]; size[axis] - 1 - place[axis]]).collect();
        for sides in [['U', 'L'], ['L', 'U'], ['A', 'U'], ['U', 'A'], ['A', 'L'], ['L', 'A']] {
            if sides.iter().all(|&side| goal.neighbour(cell, side).is_some()) {
                loops.push(
                    [&approach[..], &sides, &sides.map(Move::opposite), &cycles::undo(&approach)].concat(),
                );
            }
        }
    }
    // The first loop puts the pivot beside the gap, where the other loops leave it alone.
    Cycles::new(loops[0].clone(), loops, |moves| {
        // Undoing the moves at the goal leaves in each cell the tile whose home they send it to.
        let mut board = goal.clone();
        for letter in cycles::undo(moves) {
            board.play(letter);
        }
        homes(&board)
    })
}

fn homes(parked: &Board) -> Vec<usize> {
    parked.cells.iter().filter(|&&tile| tile != 0).map(|&tile| usize::from(tile) - 1).collect()
}
