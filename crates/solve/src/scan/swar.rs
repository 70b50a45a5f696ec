//! The portable fast parsers: eight digits at a time in a `u64`.

use std::ops::Range;

use super::lex::is_blank;
use super::piece::{BATCH, Parsed};
use crate::field::MAX_VALUE;

/// Parses a piece that no token straddles. Declines anything but blanks and values.
pub(super) fn parse(text: &[u8], piece: Range<usize>, values: &mut [u32; BATCH]) -> Option<Parsed> {
    let (mut is_plain, mut has_carriage_return, mut line_feeds) = (true, false, 0);
    // Byte-wide sums vectorise best, and cannot overflow in so short a block.
    for block in text[piece.clone()].chunks(128) {
        is_plain &= block.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | is_blank(byte)));
        has_carriage_return |= block.iter().fold(false, |any, &byte| any | (byte == b'\r'));
        line_feeds += usize::from(block.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>());
    }
    if !is_plain {
        return None;
    }
    let (mut at, mut count) = (piece.start, 0);
    while at < piece.end {
        let word = u64::from_le_bytes(text[at..at + 8].try_into().ok()?);
        // Of the bytes that passed above, only digits have bit 4.
        let digits = ((!word & 0x1010_1010_1010_1010).trailing_zeros() as usize / 8).min(piece.end - at);
        at += digits;
        if digits > 0 {
            let mut value = merge_digits(word << (64 - 8 * digits));
            while digits == 8 && at < piece.end && text[at] >= b'0' {
                value = value * 10 + u64::from(text[at] - b'0');
                if value > u64::from(MAX_VALUE) {
                    return None;
                }
                at += 1;
            }
            values[count] = value as u32;
            count += 1;
        }
        at += 1;
    }
    Some(Parsed { values: count, line_feeds, has_carriage_return })
}

/// Parses a piece that only repeats one value and its blanks. Any other is declined at its first difference.
pub(super) fn parse_repeats(text: &[u8], piece: Range<usize>, values: &mut [u32; BATCH]) -> Option<Parsed> {
    let bytes = &text[piece.clone()];
    let token = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let period = token + bytes[token..].iter().take_while(|&&byte| is_blank(byte)).count();
    if token == 0 || period == token || bytes[period..] != bytes[..bytes.len() - period] {
        return None;
    }
    let repeats = Some(bytes.len() / period).filter(|repeats| repeats * period == bytes.len())?;
    let first = parse(text, piece.start..piece.start + period, values)?;
    let value = values[0];
    values[..repeats].fill(value);
    Some(Parsed { values: repeats, line_feeds: first.line_feeds * repeats, ..first })
}

/// The number whose digits are the low halves of the bytes, most significant first.
fn merge_digits(word: u64) -> u64 {
    let pairs = (word & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00ff_00ff_00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16;
    (fours & 0x0000_ffff_0000_ffff).wrapping_mul(10_000 << 32 | 1) >> 32
}
