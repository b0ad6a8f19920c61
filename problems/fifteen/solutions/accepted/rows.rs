//! Places a few tiles at a time by breadth-first search, and never moves them again. It knows no parity rule: a
//! board is impossible when the last search fails.

#[path = "../../../common/kit.rs"]
pub mod kit;
#[path = "../../../common/sliding.rs"]
pub mod sliding;

use sliding::Board;

/// The last two tiles of a row or column have to go in together.
const STAGES: [&[u8]; 7] = [&[1, 2], &[3, 4], &[5, 6], &[7, 8], &[9, 13], &[10, 14], &[11, 12, 15]];

/// Brings `tiles` home without touching `fixed`. A state is the cells of the gap and of those tiles, four bits each.
fn place(board: &Board, tiles: &[u8], fixed: &[u8]) -> Option<String> {
    let cell_of = |tile: u8| board.cells.iter().take_while(|&&other| other != tile).count();
    let start = tiles.iter().fold(0, |state, &tile| state << 4 | cell_of(tile)) << 4 | board.gap();
    let home = tiles.iter().fold(0, |state, &tile| state << 4 | usize::from(tile - 1));
    let mut seen = vec![false; 16 << (4 * tiles.len())];
    let mut queue = std::collections::VecDeque::from([(start, String::new())]);
    while let Some((state, moves)) = queue.pop_front() {
        if state >> 4 == home {
            return Some(moves);
        }
        let gap = state & 15;
        for letter in sliding::FLAT.chars() {
            let free = |cell: &usize| !fixed.contains(&board.cells[*cell]);
            let cell = match board.neighbour(gap, letter).filter(free) {
                Some(cell) => cell,
                None => continue,
            };
            let moved = (0..=tiles.len()).filter(|slot| [gap, cell].contains(&((state >> (4 * slot)) & 15)));
            let next = moved.fold(state, |state, slot| state ^ ((gap ^ cell) << (4 * slot)));
            if !std::mem::replace(&mut seen[next], true) {
                queue.push_back((next, format!("{moves}{letter}")));
            }
        }
    }
    None
}

pub fn solve_in(stages: &[&[u8]], cells: &[u8]) -> Option<String> {
    let mut board = Board { size: [1, 4, 4], cells: cells.to_vec() };
    let (mut moves, mut fixed) = (String::new(), Vec::new());
    for &tiles in stages {
        for letter in place(&board, tiles, &fixed)?.chars() {
            board.play(letter);
            moves.push(letter);
        }
        fixed.extend(tiles);
    }
    Some(moves)
}

pub fn solve(cells: &[u8]) -> Option<String> {
    solve_in(&STAGES, cells)
}

fn main() {
    print!("{}", sliding::answer(solve(&kit::Words::stdin().list(16)).as_deref()));
}
