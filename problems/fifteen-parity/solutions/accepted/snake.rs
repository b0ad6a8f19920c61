//! Counts the inversions along the snake. No move changes their parity, and the goal has nine.

#[path = "../../../common/kit.rs"]
mod kit;
#[path = "../../../common/sliding.rs"]
mod sliding;

fn main() {
    println!("{}", solve(&kit::Words::stdin().list(16)));
}

pub fn solve(cells: &[u8]) -> String {
    let count = snake_inversions(cells);
    format!("{count} {}", if count % 2 == 1 { "YES" } else { "NO" })
}

pub fn snake_inversions(cells: &[u8]) -> usize {
    let mut snake = cells.to_vec();
    snake.chunks_mut(4).skip(1).step_by(2).for_each(<[u8]>::reverse);
    snake.retain(|&tile| tile != 0);
    sliding::inversions(&snake)
}
