//! A generator of 4 x 4 boards. Arguments: the steps of the gap's random walk from the goal, how many of the
//! lowest rows it keeps to, `solvable` or `unsolvable`, and the seed.

mod kit;
mod sliding;

fn main() {
    let (mut arguments, mut random) = kit::Random::from_arguments();
    let steps: usize = arguments.read();
    let first_cell = 16 - 4 * arguments.read::<usize>();
    let mut board = sliding::Board::goal([1, 4, 4]);
    if arguments.read::<String>() == "unsolvable" {
        board.cells.swap(13, 14);
    }
    let mut previous = board.gap();
    for _ in 0..steps {
        let gap = board.gap();
        let neighbours = sliding::FLAT.chars().filter_map(|letter| board.neighbour(gap, letter));
        let onward: Vec<usize> = neighbours.filter(|&cell| cell >= first_cell && cell != previous).collect();
        if !onward.is_empty() {
            board.cells.swap(gap, onward[random.between(0, onward.len() - 1)]);
        }
        previous = gap;
    }
    print!("{}", board.text());
}
