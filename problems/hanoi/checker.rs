//! Replays the moves. A legal solution with more than 2^n - 1 of them earns half.

#[path = "../common/kit.rs"]
pub mod kit;

use kit::{Credit, Output};

fn main() {
    kit::check(|mut input, _, output| {
        let disks = input.read();
        let (made, least) = (replay(disks, output)?, (1 << disks) - 1);
        Ok(if made == least {
            Credit::Full
        } else {
            Credit::Part(0.5, format!("the tower is moved in {made} moves, but {least} would do"))
        })
    })
}

/// The number of moves, if all are legal and they leave the tower on peg 3. Disk 1 is the smallest.
pub fn replay(disks: usize, output: &mut Output) -> Result<usize, String> {
    let mut pegs = [(1..=disks).rev().collect(), Vec::new(), Vec::new()];
    let mut made = 0;
    while output.peek().is_some() {
        made += 1;
        let from = output.number(format_args!("the first peg of move {made}"), 1..=3)?;
        let to = output.number(format_args!("the second peg of move {made}"), 1..=3)?;
        let illegal = |why: String| Err(format!("move {made}, {from} {to}, {why}"));
        if from == to {
            return illegal("names the same peg twice".into());
        }
        match (pegs[from - 1].pop(), pegs[to - 1].last()) {
            (None, _) => return illegal(format!("takes a disk from peg {from}, which is empty")),
            (Some(disk), Some(&below)) if below < disk => {
                return illegal(format!("puts disk {disk} on the smaller disk {below}"));
            }
            (Some(disk), _) => pegs[to - 1].push(disk),
        }
    }
    match pegs[2].len() {
        arrived if arrived == disks => Ok(made),
        arrived => Err(format!("the moves are legal, but leave {arrived} of the {disks} disks on peg 3")),
    }
}
