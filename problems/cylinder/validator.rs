//! What input.spec cannot say: with the argument `sliding-suffices`, no row needs to be shifted.

#[path = "../common/kit.rs"]
mod kit;
#[path = "../common/sliding.rs"]
mod sliding;

fn main() {
    let board = sliding::Board::read(&mut kit::Words::stdin(), [1, 4, 4]);
    if std::env::args().any(|argument| argument == "sliding-suffices") && !board.is_solvable() {
        eprintln!("sliding alone cannot reach the goal");
        std::process::exit(43);
    }
}
