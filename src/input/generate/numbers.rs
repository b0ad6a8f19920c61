//! Draws numbers at which arithmetic tends to go wrong.

use super::random::Random;

/// The first primes. As bases they make the Miller-Rabin test exact for 64 bits.
const PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// The powers of two at which common types, or their squares, overflow or lose digits.
const TYPE_BORDERS: [u32; 6] = [15, 16, 31, 31, 32, 53];

/// A power of two or of ten that is at most about `most`, or its neighbour.
pub fn near_power(most: u64, random: &mut Random) -> u64 {
    let most = most.max(1);
    let border = TYPE_BORDERS[random.below(TYPE_BORDERS.len())].min(most.ilog2());
    let power: u64 = match random.below(4) {
        0 => 10u64.pow(random.between(0, most.ilog10().into()) as u32),
        1 => 1 << random.between(0, most.ilog2().into()),
        _ => 1 << border,
    };
    power.saturating_add_signed(random.between(-1, 1))
}

/// A prime, a square, a product of two close primes or a number with many divisors, at most about `most`.
pub fn by_divisors(most: u64, random: &mut Random) -> u64 {
    let size = if random.one_in(2) { most - random.magnitude(most / 2) } else { random.magnitude(most) };
    let root = size.isqrt();
    match random.below(6) {
        0 | 1 => prime_up_to(size),
        2 => root * root,
        3 => prime_up_to(root).pow(2),
        4 => prime_up_to(root) * prime_up_to(prime_up_to(root) - 1),
        _ => {
            let factors = [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 3, 5, 2, 17, 19, 23, 2, 29, 31, 7, 37, 3];
            factors.into_iter().fold(1, |product: u64, factor| {
                product.checked_mul(factor).filter(|&more| more <= size).unwrap_or(product)
            })
        }
    }
}

/// The greatest prime that is at most `most`, or else 2.
fn prime_up_to(most: u64) -> u64 {
    (2..=most).rev().find(|&number| is_prime(number)).unwrap_or(2)
}

fn is_prime(number: u64) -> bool {
    if let Some(&factor) = PRIMES.iter().find(|&&prime| number.is_multiple_of(prime)) {
        return number == factor;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    PRIMES.iter().all(|&base| {
        let step = |power, bit: u32| times(times(power, power), if odd >> bit & 1 == 1 { base } else { 1 });
        let power = (0..=odd.ilog2()).rev().fold(1, step);
        let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
        power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

#[test]
fn primes_are_found_at_any_size() {
    let by_division = |number: u64| (2..number).all(|factor| !number.is_multiple_of(factor));
    assert!((2..3000).all(|number| is_prime(number) == by_division(number)));
    assert_eq!(prime_up_to(10u64.pow(18)), 999_999_999_999_999_989);
    assert!(!is_prime(3_215_031_751));
}
