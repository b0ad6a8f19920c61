//! Replays the moves. Any way to the goal earns full points.

#[path = "../common/kit.rs"]
mod kit;
#[path = "../common/sliding.rs"]
mod sliding;

fn main() {
    kit::check(|mut input, _, output| {
        let board = sliding::Board::read(&mut input, [1, 4, 4]);
        let solvable = board.is_solvable();
        sliding::replay(board, sliding::FLAT, solvable, output).map(|_| kit::Credit::Full)
    })
}
