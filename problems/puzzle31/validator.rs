//! The promises of the groups, which input.spec cannot state: `upper-in-place` and `solvable`.

#[path = "../common/kit.rs"]
mod kit;
#[path = "../common/sliding.rs"]
mod sliding;

fn main() {
    let board = sliding::Board::read(&mut kit::Words::stdin(), [2, 4, 4]);
    let broken = match std::env::args().nth(1).as_deref() {
        Some("upper-in-place") if !board.cells[..16].iter().copied().eq(1..=16) => {
            "the upper storey is not in place"
        }
        Some("solvable") if !board.is_solvable() => "the goal cannot be reached",
        _ => return,
    };
    eprintln!("{broken}");
    std::process::exit(43);
}
