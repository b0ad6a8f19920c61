//! A solvable board needs at most 50 moves, or as many as the argument says. The hardest boards need 80, and no
//! search could finish them in time.

#[allow(dead_code)]
#[path = "solutions/accepted/patterns.rs"]
mod patterns;

fn main() {
    let most = std::env::args().nth(1).map_or(50, |most| most.parse().expect("a number of moves"));
    let board = patterns::sliding::Board::read(&mut patterns::kit::Words::stdin(), [1, 4, 4]);
    if board.is_solvable() && patterns::Solver::new(0).solve_within(&board.cells, most).is_none() {
        eprintln!("the board needs more than {most} moves");
        std::process::exit(43);
    }
}
