//! Replays the moves. A legal solution with more than 2^n - 1 of them earns half.

#[path = "../common/kit.rs"]
pub mod kit;

use kit::{Credit, Output, Text};

fn main() {
    kit::check(|mut input, _, output| {
        let disks = input.read();
        let (made, least) = (replay(disks, output)?, (1 << disks) - 1);
        if made == least {
            return Ok(Credit::Full);
        }
        let en = format!("the tower is moved in {made} moves, but {least} would do");
        let vi = format!("chuyển xong tháp sau {made} bước, trong khi chỉ cần {least} bước");
        Ok(Credit::Part(0.5, Text { en, vi }))
    })
}

/// The number of moves, if all are legal and they leave the tower on peg 3. Disk 1 is the smallest.
pub fn replay(disks: usize, output: &mut Output) -> Result<usize, Text> {
    let mut pegs = [(1..=disks).rev().collect(), Vec::new(), Vec::new()];
    let mut made = 0;
    while output.peek().is_some() {
        made += 1;
        let mut peg = |en: &str, vi: &str| {
            output.number(
                Text {
                    en: format_args!("the {en} peg of move {made}"),
                    vi: format_args!("cọc {vi} của bước {made}"),
                },
                1..=3,
            )
        };
        let (from, to) = (peg("first", "lấy đĩa")?, peg("second", "đặt đĩa")?);
        let illegal = |en: &str, vi: &str| {
            Err(Text {
                en: format!("move {made}, {from} {to}, {en}"),
                vi: format!("bước {made} ({from} {to}) {vi}"),
            })
        };
        if from == to {
            return illegal("names the same peg twice", "có hai cọc trùng nhau");
        }
        match (pegs[from - 1].pop(), pegs[to - 1].last()) {
            (None, _) => {
                return illegal(
                    &format!("takes a disk from peg {from}, which is empty"),
                    &format!("lấy đĩa từ cọc {from}, nhưng cọc này không có đĩa"),
                );
            }
            (Some(disk), Some(&below)) if below < disk => {
                return illegal(
                    &format!("puts disk {disk} on the smaller disk {below}"),
                    &format!("đặt đĩa {disk} lên đĩa {below} nhỏ hơn"),
                );
            }
            (Some(disk), _) => pegs[to - 1].push(disk),
        }
    }
    let arrived = pegs[2].len();
    if arrived != disks {
        return Err(Text {
            en: format!("the moves are legal, but leave {arrived} of the {disks} disks on peg 3"),
            vi: format!("các bước đều hợp lệ, nhưng cuối cùng cọc 3 chỉ có {arrived} trong {disks} đĩa"),
        });
    }
    Ok(made)
}
