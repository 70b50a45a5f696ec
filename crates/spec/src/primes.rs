//! Tells prime numbers, and finds the ones near a number.

use crate::expr::Fault;

/// Dividing by these first spares most numbers the slower test.
const SMALL_PRIMES: [u64; 15] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47];
/// Below 2^63, no two neighbouring primes are even half this far apart.
const MOST_CANDIDATES: usize = 4000;

pub fn is_prime(number: i128) -> Result<bool, Fault> {
    if number > i64::MAX.into() {
        return Err(Fault::HugePrime);
    }
    if number < 2 {
        return Ok(false);
    }
    let number = number as u64;
    Ok(match SMALL_PRIMES.into_iter().find(|&prime| number.is_multiple_of(prime)) {
        Some(divisor) => divisor == number,
        None => primal_check::miller_rabin(number),
    })
}

/// Returns the first prime among `start`, `start + step` and so on, if one comes before they pass `end`.
pub fn first_prime(start: i128, step: i128, end: i128) -> Option<i128> {
    let mut number = start;
    if step > 0 && number < 0 {
        number = number.rem_euclid(step);
    }
    for _ in 0..MOST_CANDIDATES {
        if (step > 0 && number > end) || (step < 0 && number < end.max(2)) {
            return None;
        }
        if is_prime(number).ok()? {
            return Some(number);
        }
        number += step;
    }
    None
}

/// Returns the nearest prime from `low` to `high` that is at most `number`, or else the nearest above it. It differs
/// from `number` by a multiple of `step`.
pub fn prime_near(number: i128, step: i128, low: i128, high: i128) -> Option<i128> {
    first_prime(number, -step, low).or_else(|| first_prime(number, step, high))
}

/// Says how many primes there are from `low` to `high`. For a wide range it is an estimate from below.
pub fn count_primes(low: i128, high: i128) -> i128 {
    const WIDEST_COUNTED: i128 = 10_000;
    let low = low.max(2);
    if high - low <= WIDEST_COUNTED {
        return (low..=high).filter(|&number| is_prime(number) == Ok(true)).count() as i128;
    }
    // About one number in ln(high) is prime, and the natural logarithm is 0.7 times the binary one.
    (high - low) * 10 / (7 * i128::from(high.ilog2() + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trial_division() {
        for number in (-5..5000).chain(3_215_031_700..3_215_031_800) {
            let mut divisors = (2..).take_while(|divisor| divisor * divisor <= number);
            assert_eq!(is_prime(number), Ok(number > 1 && divisors.all(|divisor| number % divisor != 0)));
        }
    }

    #[test]
    fn finds_primes_at_both_ends() {
        let largest = i128::from(i64::MAX);
        assert_eq!(prime_near(largest, 1, 0, largest), Some(largest - 24));
        assert_eq!(prime_near(-largest, 1, -largest, largest), Some(2));
        assert_eq!(prime_near(25, 1, 24, 28), None);
        assert_eq!(count_primes(-9, 1000), 168);
        assert!((70_000..=78_498).contains(&count_primes(1, 1_000_000)));
    }
}
