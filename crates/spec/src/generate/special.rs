//! Numbers at which programs tend to go wrong, at every scale up to a bound.

use crate::primes::{first_prime, is_prime};
use crate::random::Random;

/// These are common moduli, and the numbers from which on a `float`, an `int`, an `unsigned` and a `double` fail.
pub const LANDMARKS: [i128; 8] =
    [998_244_353, 1_000_000_007, 1_000_000_009, 1 << 16, 1 << 24, 1 << 31, 1 << 32, 1 << 53];

/// These are the first Carmichael numbers, and then the least composites that pass the Miller-Rabin test to the first
/// few primes, or to other well-known sets of bases.
const PSEUDOPRIMES: [i128; 18] = [
    561,
    1105,
    1729,
    2465,
    2821,
    6601,
    8911,
    2047,
    1_373_653,
    9_080_191,
    25_326_001,
    3_215_031_751,
    4_759_123_141,
    1_122_004_669_633,
    2_152_302_898_747,
    3_474_749_660_383,
    341_550_071_728_321,
    3_825_123_056_546_413_051,
];

/// Their product is above 2^64.
const FIRST_PRIMES: [u64; 16] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];

/// Returns a number up to which to look for a special one. Most faults need a large one.
fn target(random: &mut Random, most: i128) -> i128 {
    match random.below(6) {
        0 => most,
        1 | 2 => most - random.up_to(most / 2),
        _ => random.any_scale(most),
    }
}

/// Returns a power, a square, a factorial or the like of at most `most`, or a neighbour of one.
pub fn by_formula(random: &mut Random, most: i128) -> i128 {
    let target = target(random, most).max(1);
    let number = match random.below(14) {
        0 | 1 => 1 << target.ilog2(),
        2 => 10i128.pow(target.ilog10()),
        3 => {
            let base: i128 = random.pick(&[3, 3, 5, 6, 7, 26]);
            base.pow(target.ilog(base))
        }
        4..=6 => target.isqrt().pow(2),
        7 => {
            let exponent = random.pick(&[3, 3, 3, 4, 5]);
            root(target, exponent).pow(exponent)
        }
        8 => {
            let side = ((8 * target + 1).isqrt() - 1) / 2;
            side * (side + 1) / 2
        }
        9 => last_up_to(target, [1, 2], |[factorial, next]| [factorial * next, next + 1]),
        10 => last_up_to(target, [1, 2], |[one, next]| [next, one + next]),
        11 => {
            let digit = random.pick(&[1, 1, 9, 9, 4, 5, 7]);
            last_up_to(target, [digit, digit], |[number, digit]| [10 * number + digit, digit])
        }
        12 => {
            let unit = 10i128.pow(target.ilog10());
            target - target % unit
        }
        _ => one_of(random, &LANDMARKS, most).unwrap_or(target),
    };
    number + random.pick(&[-1, 0, 0, 1])
}

/// Returns a number of at most `most` with remarkable factors, or seldom a neighbour of one. It takes microseconds.
pub fn by_factors(random: &mut Random, most: i128) -> i128 {
    let target = target(random, most).max(2);
    let prime = |most: i128| first_prime(most, -1, 2).unwrap_or(2);
    let number = match random.below(10) {
        0 | 1 => Some(prime(target)),
        2 => Some(prime(target.isqrt()).pow(2)),
        3 => {
            let exponent = random.pick(&[3, 3, 4, 6]);
            Some(prime(root(target, exponent)).pow(exponent))
        }
        4 | 5 => {
            let (near_root, anywhere) = (target.isqrt() - 1, random.any_scale(target.isqrt()));
            let first = prime(random.pick(&[near_root, anywhere]));
            Some(first * prime(target / first))
        }
        6 => {
            let first = prime(root(target, 3));
            let second = prime(first - random.up_to(1));
            Some(first * second * prime(target / first / second))
        }
        7 => carmichael(target),
        8 => one_of(random, &PSEUDOPRIMES, most),
        _ => Some(most_divisors(target.min(i64::MAX.into()) as u64, 0, u32::MAX).1.into()),
    };
    number.unwrap_or(target) + random.pick(&[-1, 0, 0, 0, 0, 0, 0, 1])
}

fn one_of(random: &mut Random, numbers: &[i128], most: i128) -> Option<i128> {
    let fitting: Vec<i128> = numbers.iter().copied().filter(|&number| number <= most).collect();
    (!fitting.is_empty()).then(|| random.pick(&fitting))
}

/// Returns the last term that is at most `most`, or else the first, of a rising sequence. A term is the first number of
/// its state.
fn last_up_to(most: i128, mut state: [i128; 2], next: fn([i128; 2]) -> [i128; 2]) -> i128 {
    while next(state)[0] <= most {
        state = next(state);
    }
    state[0]
}

/// The root is rounded down.
fn root(number: i128, exponent: u32) -> i128 {
    let mut root: i128 = 0;
    for bit in (0..=number.ilog2() / exponent).rev() {
        if (root + (1 << bit)).pow(exponent) <= number {
            root += 1 << bit;
        }
    }
    root
}

/// By Chernick's rule, (6k + 1)(12k + 1)(18k + 1) is a Carmichael number if its three factors are prime.
fn carmichael(most: i128) -> Option<i128> {
    let factors = (1..=root(most / 1296 + 1, 3)).rev().map(|k| [6 * k + 1, 12 * k + 1, 18 * k + 1]);
    let prime = factors.filter(|factors| factors.iter().all(|&factor| is_prime(factor) == Ok(true)));
    prime.map(|factors| factors.iter().product()).find(|&product| product <= most)
}

/// Says how many divisors a number up to `most` can have, and the least number that has them. It uses the primes from
/// number `first` on, and exponents that fall from `highest`.
fn most_divisors(most: u64, first: usize, highest: u32) -> (u64, u64) {
    let (mut best, mut power) = ((1, 1), 1u64);
    for exponent in 1..=highest {
        match power.checked_mul(FIRST_PRIMES[first]) {
            Some(next) if next <= most => power = next,
            _ => break,
        }
        let (divisors, rest) = most_divisors(most / power, first + 1, exponent);
        let found = (divisors * u64::from(exponent + 1), rest * power);
        if found.0 > best.0 || (found.0 == best.0 && found.1 < best.1) {
            best = found;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_divisors_agree_with_counting() {
        let mut best = (0, 0);
        for number in 1..=1500 {
            let divisors = (1..=number).filter(|divisor| number % divisor == 0).count() as u64;
            if divisors > best.0 {
                best = (divisors, number);
            }
            assert_eq!(most_divisors(number, 0, u32::MAX), best);
        }
    }

    #[test]
    fn pseudoprimes_are_composite_and_pass_fermats_test() {
        let built = [2000, 1 << 20, 1 << 40, i64::MAX.into()].map(|most| carmichael(most).unwrap());
        for number in PSEUDOPRIMES.into_iter().chain(built) {
            assert_eq!(is_prime(number), Ok(false));
            let passes = |base: i128| {
                let step = |power: i128, bit: u32| {
                    power * power % number * if (number - 1) >> bit & 1 == 1 { base } else { 1 } % number
                };
                (0..63).rev().fold(1, step) == 1
            };
            assert!(passes(2) || passes(31), "{number}");
        }
    }
}
