//! Parks the gap and sorts the cubes by 3-cycles. Turning the box over is never needed.

#[path = "../../../common/cycles.rs"]
mod cycles;
#[path = "../../../common/gap_loops.rs"]
pub mod gap_loops;
#[path = "../../../common/kit.rs"]
mod kit;
#[path = "../../../common/sliding.rs"]
pub mod sliding;

fn main() {
    let board = sliding::Board::read(&mut kit::Words::stdin(), [2, 4, 4]);
    print!("{}", sliding::answer(gap_loops::solve(board).as_deref()));
}
