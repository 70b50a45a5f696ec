//! The one way in which a number may be written: no plus sign, no leading zero and no `-0`.

use super::reader::ends_token;
use crate::expr::unscaled;
use crate::ranges::Interval;
use crate::tree::Kind;

/// Any more digits would not fit in 64 bits.
const MOST_DIGITS: usize = 19;

/// Returns the number that `bytes` start with, scaled if it is a decimal, and its length in bytes.
#[inline]
pub fn parse(bytes: &[u8], kind: Kind) -> Option<(i128, usize)> {
    let decimals = kind.decimals();
    let sign = usize::from(bytes.first() == Some(&b'-'));
    let (whole, digits) = leading_digits(&bytes[sign..]);
    if digits == 0 || (digits > 1 && bytes[sign] == b'0') {
        return None;
    }
    let (mut value, mut length) = (i128::from(whole), sign + digits);
    if decimals > 0 {
        value *= 10i128.pow(decimals);
        if bytes.get(length) == Some(&b'.') {
            let (fraction, digits) = leading_digits(&bytes[length + 1..]);
            if digits == 0 || digits > decimals as usize {
                return None;
            }
            value += i128::from(fraction) * 10i128.pow(decimals - digits as u32);
            length += 1 + digits;
        }
        if kind == Kind::FixedDecimal(decimals) && length != sign + digits + 1 + decimals as usize {
            return None;
        }
    }
    if bytes.get(length).is_some_and(|&next| !ends_token(next)) || (sign == 1 && value == 0) {
        return None;
    }
    Some((if sign == 1 { -value } else { value }, length))
}

/// Returns the value and the count of the first digits, up to [`MOST_DIGITS`].
#[inline]
fn leading_digits(bytes: &[u8]) -> (u64, usize) {
    let (mut value, mut count) = (0, 0);
    for digit in bytes.iter().take(MOST_DIGITS).take_while(|byte| byte.is_ascii_digit()) {
        value = value * 10 + u64::from(digit - b'0');
        count += 1;
    }
    (value, count)
}

/// Returns what should have been written in place of `token`.
pub fn expected(token: &[u8], kind: Kind, allowed: Interval) -> String {
    let decimals = kind.decimals();
    let unsigned = if allowed.low < 0 { token.strip_prefix(b"-").unwrap_or(token) } else { token };
    let is_numeral = unsigned.iter().all(|&byte| byte.is_ascii_digit() || (byte == b'.' && decimals > 0));
    if is_numeral && matches!(unsigned, [b'0', b'0'..=b'9', ..]) {
        return "no leading zero".into();
    }
    if unsigned.len() < token.len() && matches!(parse(unsigned, kind), Some((0, _))) {
        return "no minus sign before zero".into();
    }
    let range = format!("from {} to {}", unscaled(allowed.low, decimals), unscaled(allowed.high, decimals));
    let limit = if kind == Kind::FixedDecimal(decimals) { "exactly" } else { "at most" };
    match decimals {
        0 => format!("a whole number {range}"),
        1 => format!("a number {range} with {limit} 1 digit after the point"),
        _ => format!("a number {range} with {limit} {decimals} digits after the point"),
    }
}
