//! Halves the range that holds the first dark lamp.

fn read() -> u64 {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).expect("the interactor answers");
    line.trim().parse().expect("a number")
}

fn main() {
    let (mut low, mut high) = (1, read());
    while low < high {
        let middle = (low + high) / 2;
        println!("? {middle}");
        if read() == 1 {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    println!("! {low}");
}
