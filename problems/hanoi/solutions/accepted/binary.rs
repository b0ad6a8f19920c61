//! Without recursion. Move k takes disk d + 1, where d is the number of zeros that end k in binary. Each disk goes
//! round the pegs in one direction: the largest 1, 3, 2, the next 1, 2, 3, and so on by turns.

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let disks = line.trim().parse().unwrap();
    print!("{}", solve(disks));
}

pub fn solve(disks: usize) -> String {
    let mut peg_of = vec![0; disks];
    let mut moves = String::new();
    for number in 1..1u32 << disks {
        let disk = number.trailing_zeros() as usize;
        let from = peg_of[disk];
        peg_of[disk] = (from + 1 + (disks - disk) % 2) % 3;
        moves.push_str(["1 ", "2 ", "3 "][from]);
        moves.push_str(["1\n", "2\n", "3\n"][peg_of[disk]]);
    }
    moves
}
