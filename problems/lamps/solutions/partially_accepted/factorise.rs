//! A number with the prime exponents e1, e2, ... has (e1 + 1)(e2 + 1)... divisors. All of them are steps only
//! when m >= n.

#[path = "../lamps.rs"]
mod lamps;

fn main() {
    lamps::solve(changes);
}

pub fn changes(lamps: usize, _steps: usize) -> Vec<bool> {
    let mut factor: Vec<usize> = (0..=lamps).collect();
    for divisor in (2..=((lamps as f64).sqrt() as usize)).rev() {
        (divisor * divisor..=lamps).step_by(divisor).for_each(|multiple| factor[multiple] = divisor);
    }
    let divisors = |mut number: usize| {
        let mut count = 1;
        while number > 1 {
            let (prime, mut exponent) = (factor[number], 0);
            while factor[number] == prime {
                number /= prime;
                exponent += 1;
            }
            count *= exponent + 1;
        }
        count
    };
    (0..=lamps).map(|lamp| divisors(lamp) % 2 == 1).collect()
}
