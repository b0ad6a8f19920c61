// Right. The spare peg is 6 - from - to.
fn hanoi(n: u32, from: u8, to: u8, out: &mut String) {
    if n > 0 {
        hanoi(n - 1, from, 6 - from - to, out);
        out.extend([(b'0' + from) as char, ' ', (b'0' + to) as char, '\n']);
        hanoi(n - 1, 6 - from - to, to, out);
    }
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let mut out = String::new();
    hanoi(line.trim().parse().unwrap(), 1, 3, &mut out);
    print!("{out}");
}
