//! Follows T(n) = 2 T(n - 1) + 1 on a big number, kept in blocks of 18 decimal digits, lowest first.

const BASE: u64 = 10u64.pow(18);

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let disks = line.trim().parse().unwrap();
    println!("{}", least_moves(disks));
}

pub fn least_moves(disks: usize) -> String {
    let mut blocks = vec![0];
    for _ in 0..disks {
        let mut carry = 1;
        for block in &mut blocks {
            let doubled = 2 * *block + carry;
            (carry, *block) = (doubled / BASE, doubled % BASE);
        }
        if carry > 0 {
            blocks.push(carry);
        }
    }
    let highest = blocks.pop().unwrap().to_string();
    blocks.iter().rev().fold(highest, |digits, block| digits + &format!("{block:018}"))
}
