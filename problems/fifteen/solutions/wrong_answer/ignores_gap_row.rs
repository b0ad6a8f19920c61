//! Takes over the rule of the 3 x 3 puzzle, where the inversions alone decide.

#[allow(dead_code)]
#[path = "../accepted/rows.rs"]
mod rows;

fn main() {
    let cells: Vec<u8> = rows::kit::Words::stdin().list(16);
    let tiles: Vec<&u8> = cells.iter().filter(|&&tile| tile != 0).collect();
    let moves = if rows::sliding::inversions(&tiles) & 1 == 0 { rows::solve(&cells) } else { None };
    print!("{}", rows::sliding::answer(moves.as_deref()));
}
