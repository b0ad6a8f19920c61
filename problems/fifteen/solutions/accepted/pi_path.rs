//! Dolgov's proof as a program: the gap circles a closed path, and tiles jump into their cyclic order.

#[path = "../../../common/kit.rs"]
mod kit;
#[path = "../../../common/sliding.rs"]
mod sliding;

use sliding::Board;

/// The cells of the closed path in the shape of the letter Π, clockwise.
pub const PATH: [usize; 16] = [0, 1, 2, 3, 7, 11, 15, 14, 10, 6, 5, 9, 13, 12, 8, 4];

/// Neighbouring cells in the right foot of the Π. Along the path, two cells lie between them.
const BEFORE_FOOT: usize = 11;
const AFTER_FOOT: usize = 10;

/// The tiles in the order of the path, from tile 1.
pub fn ring(cells: &[u8]) -> Vec<u8> {
    let twice = PATH.iter().chain(&PATH).map(|&cell| cells[cell]);
    twice.filter(|&tile| tile != 0).skip_while(|&tile| tile != 1).take(15).collect()
}

struct Game {
    board: Board,
    moves: String,
}

impl Game {
    fn move_gap(&mut self, cell: usize) {
        let leads_there = |&letter: &char| self.board.neighbour(self.board.gap(), letter) == Some(cell);
        let letter = sliding::FLAT.chars().find(leads_there).expect("the cell is beside the gap");
        self.board.play(letter);
        self.moves.push(letter);
    }

    /// Keeps the cyclic order, and passes through all 15 * 16 boards that have it.
    fn circle_until(&mut self, done: impl Fn(&Board) -> bool) {
        while !done(&self.board) {
            let step = PATH.iter().take_while(|&&cell| self.board.cells[cell] != 0).count();
            self.move_gap(PATH[(step + 1) % 16]);
        }
    }

    /// Takes `tile` across the foot, and so past two tiles of the ring.
    fn jump(&mut self, tile: u8, from: usize, to: usize) {
        self.circle_until(|board| board.cells[from] == tile && board.cells[to] == 0);
        self.move_gap(from);
    }
}

pub fn solve(cells: &[u8]) -> Option<String> {
    let mut game = Game { board: Board { size: [1, 4, 4], cells: cells.to_vec() }, moves: String::new() };
    let wanted = ring(&Board::goal([1, 4, 4]).cells);
    loop {
        let order = ring(&game.board.cells);
        match (0..15).find(|&place| order[place] != wanted[place]) {
            None => break,
            // Only the last two are swapped, and no move changes the parity of the ring.
            Some(13) => return None,
            // One tile is in the way, and jumps forward.
            Some(place) if order[place + 1] == wanted[place] => {
                game.jump(order[place], BEFORE_FOOT, AFTER_FOOT)
            }
            Some(place) => game.jump(wanted[place], AFTER_FOOT, BEFORE_FOOT),
        }
    }
    game.circle_until(Board::is_goal);
    Some(game.moves)
}

fn main() {
    print!("{}", sliding::answer(solve(&kit::Words::stdin().list(16)).as_deref()));
}
