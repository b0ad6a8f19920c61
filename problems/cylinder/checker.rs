#[path = "../common/kit.rs"]
mod kit;
#[path = "../common/sliding.rs"]
mod sliding;

fn main() {
    kit::check(|mut input, _, output| {
        let board = sliding::Board::read(&mut input, [1, 4, 4]);
        sliding::replay(board, sliding::CYLINDER, true, output).map(|_| kit::Credit::Full)
    })
}
