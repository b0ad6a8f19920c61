//! Fixes the third tile of a row before the fourth, which then cannot enter its corner.

#[allow(dead_code)]
#[path = "../accepted/rows.rs"]
mod rows;

fn main() {
    let stages: [&[u8]; 9] = [&[1, 2], &[3], &[4], &[5, 6], &[7], &[8], &[9, 13], &[10, 14], &[11, 12, 15]];
    let cells = rows::kit::Words::stdin().list(16);
    print!("{}", rows::sliding::answer(rows::solve_in(&stages, &cells).as_deref()));
}
