//! Arguments: the gap's row, whether sliding alone can reach the goal, and the seed.

#[path = "../common/kit.rs"]
mod kit;
#[path = "../common/sliding.rs"]
mod sliding;

fn main() {
    let (mut arguments, mut random) = kit::Random::from_arguments();
    let (gap_row, sliding_suffices): (usize, bool) = (arguments.read(), arguments.read());
    let mut board = sliding::Board::goal([1, 4, 4]);
    loop {
        random.shuffle(&mut board.cells);
        if board.gap() / 4 + 1 == gap_row && board.is_solvable() == sliding_suffices {
            return print!("{}", board.text());
        }
    }
}
