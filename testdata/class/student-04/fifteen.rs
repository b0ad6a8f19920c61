// Partly right: stops at 25000 boards, which is enough near the goal or with two rows in place.
use std::collections::{HashSet, VecDeque};

fn main() {
    let mut text = String::new();
    std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).unwrap();
    let start: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let placed = |board: &[usize]| (0..15).take_while(|&cell| board[cell] == cell + 1).count();
    let first_free = if placed(&start) >= 8 { 8 } else { 0 };
    let mut seen = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start, String::new())]);
    while let Some((board, path)) = queue.pop_front() {
        if placed(&board) == 15 {
            return println!("{}\n{path}", path.len());
        }
        let gap = board.iter().position(|&tile| tile == 0).unwrap();
        let open = [gap >= first_free + 4, gap < 12, gap % 4 > 0, gap % 4 < 3];
        for way in (0..4).filter(|&way| open[way]) {
            let mut next = board.clone();
            next.swap(gap, gap + [0, 8, 3, 5][way] - 4);
            if seen.len() < 25000 && seen.insert(next.clone()) {
                queue.push_back((next, path.clone() + ["U", "D", "L", "R"][way]));
            }
        }
    }
    println!("IMPOSSIBLE");
}
