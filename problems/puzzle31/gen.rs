//! Arguments: how many cubes stay in place, whether the goal can be reached, and the seed.

#[path = "../common/kit.rs"]
mod kit;
#[path = "../common/sliding.rs"]
mod sliding;

fn main() {
    let (mut arguments, mut random) = kit::Random::from_arguments();
    let (in_place, solvable): (usize, bool) = (arguments.read(), arguments.read());
    let mut board = sliding::Board::goal([2, 4, 4]);
    loop {
        random.shuffle(&mut board.cells[in_place..]);
        if board.is_solvable() == solvable {
            return print!("{}", board.text());
        }
    }
}
