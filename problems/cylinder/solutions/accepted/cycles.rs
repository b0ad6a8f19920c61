//! Mends the parity with at most one shift, and then only slides.

#[path = "../../../common/cycles.rs"]
mod cycles;
#[path = "../../../common/gap_loops.rs"]
mod gap_loops;
#[path = "../../../common/kit.rs"]
mod kit;
#[path = "../../../common/sliding.rs"]
pub mod sliding;

fn main() {
    let board = sliding::Board::read(&mut kit::Words::stdin(), [1, 4, 4]);
    print!("{}", sliding::answer(Some(&solve(board))));
}

/// For a board of an even width, on which shifting a row without the gap is an odd permutation.
pub fn solve(mut board: sliding::Board) -> String {
    let mut moves = gap_loops::park(&mut board);
    if !board.is_solvable() {
        board.play('1');
        moves.push('1');
    }
    moves + &gap_loops::solve(board).expect("the parity is right")
}
