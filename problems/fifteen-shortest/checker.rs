//! Replays the moves, and compares their number with the reference's.

#[path = "../common/kit.rs"]
mod kit;
#[path = "../common/sliding.rs"]
mod sliding;

use kit::{Credit, Text};

fn main() {
    kit::check(|mut input, mut answer, output| {
        let board = sliding::Board::read(&mut input, [1, 4, 4]);
        let solvable = board.is_solvable();
        let length = match sliding::replay(board, sliding::FLAT, solvable, output)? {
            Some(length) => length,
            None => return Ok(Credit::Full),
        };
        let least: usize = answer.read();
        assert!(length >= least, "{length} moves beat the reference's {least}");
        if length == least {
            return Ok(Credit::Full);
        }
        let share = (least + 1) as f64 / (length + 1) as f64 / 2.0;
        let en = format!("the goal is reached in {length} moves, but {least} are enough");
        let vi = format!("về đích sau {length} nước đi, trong khi chỉ cần {least} nước");
        Ok(Credit::Part(share, Text { en, vi }))
    })
}
