//! Decides whether one token of an output is as good as that of the answer.

use olymp_problem::{Comparison, Numbers};

pub fn matches(comparison: &Comparison, expected: &[u8], found: &[u8]) -> bool {
    if expected == found {
        return true;
    }
    if comparison.absolute_tolerance.or(comparison.relative_tolerance).is_some()
        && let Some(expected) = real(comparison.numbers, expected)
    {
        return real(comparison.numbers, found).is_some_and(|found| is_near(comparison, expected, found));
    }
    if matches!(comparison.numbers, Numbers::Integers | Numbers::UnsignedIntegers)
        && let Some(expected) = integer(expected)
    {
        let has_bad_sign = comparison.numbers == Numbers::UnsignedIntegers && found.starts_with(b"-");
        return !has_bad_sign && integer(found) == Some(expected);
    }
    match (str::from_utf8(expected), str::from_utf8(found)) {
        _ if !comparison.ignores_case => false,
        (Ok(expected), Ok(found)) if !comparison.is_bytewise => {
            expected.to_lowercase() == found.to_lowercase()
        }
        _ => expected.eq_ignore_ascii_case(found),
    }
}

/// Whether an integer of any length is below zero, and its digits without the zeros before them.
fn integer(token: &[u8]) -> Option<(bool, &[u8])> {
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
    Some((token[0] == b'-' && !digits.is_empty(), digits))
}

fn real(numbers: Numbers, token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    (number.is_finite() || numbers == Numbers::Ejudge).then_some(number)
}

/// Each judge's own arithmetic is repeated, because it decides an error of exactly the tolerance.
fn is_near(comparison: &Comparison, expected: f64, found: f64) -> bool {
    let (absolute, relative) = (comparison.absolute_tolerance, comparison.relative_tolerance);
    let error = (found - expected).abs();
    let is_in_range = |share: f64| {
        let (one, other) = (expected * (1.0 - share), expected * (1.0 + share));
        one.min(other) <= found && found <= one.max(other)
    };
    match comparison.numbers {
        Numbers::Testlib => {
            absolute.is_some_and(|most| error <= most + 1e-15)
                || relative.is_some_and(|share| is_in_range(share + 1e-15))
        }
        Numbers::Dmoj => match (absolute, relative) {
            (Some(most), Some(share)) => {
                error <= most || (expected.abs() >= share && (1.0 - found / expected).abs() <= share)
            }
            (Some(most), None) => error <= most,
            (None, _) => relative.is_some_and(is_in_range),
        },
        Numbers::Ejudge if !expected.is_finite() || !found.is_finite() => {
            expected == found || (expected.is_nan() && found.is_nan())
        }
        Numbers::Ejudge => {
            let most = 1.125 * absolute.unwrap_or(0.0);
            if relative.is_none() || expected.abs().max(found.abs()) <= 1.0 {
                return error <= most;
            }
            let [one, other] = [expected, found].map(power_of_two_above);
            expected.is_sign_negative() == found.is_sign_negative()
                && one.max(other) <= 2.0 * one.min(other)
                && error / one.min(other) <= most
        }
        Numbers::Usual | Numbers::Integers | Numbers::UnsignedIntegers => {
            let allowed = absolute.unwrap_or(0.0).max(relative.unwrap_or(0.0) * expected.abs());
            // Decimals are rounded when they are read, which must not push an error of exactly the tolerance past it.
            let rounding =
                if allowed > 0.0 { 2.0 * f64::EPSILON * expected.abs().max(found.abs()) } else { 0.0 };
            error <= allowed + rounding
        }
    }
}

/// This is the power of two by which C's `frexp` divides a number.
fn power_of_two_above(number: f64) -> f64 {
    let exponent_alone = f64::from_bits(number.to_bits() & f64::INFINITY.to_bits());
    if number == 0.0 { 1.0 } else { (2.0 * exponent_alone).min(f64::MAX) }
}
