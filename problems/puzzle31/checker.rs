#[path = "../common/kit.rs"]
mod kit;
#[path = "../common/sliding.rs"]
mod sliding;

fn main() {
    kit::check(|mut input, _, output| {
        let board = sliding::Board::read(&mut input, [2, 4, 4]);
        let solvable = board.is_solvable();
        sliding::replay(board, sliding::BOX, solvable, output).map(|_| kit::Credit::Full)
    })
}
