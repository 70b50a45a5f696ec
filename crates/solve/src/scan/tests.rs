//! The fast paths of the scanner against the plain lexer.

use std::io;

use super::*;
use crate::testing::{Rng, cpus};

const VALUES: Field = Field::list("x", 1);

/// Hands over at most `step` bytes a call, and is interrupted between calls.
struct Trickle<'a> {
    rest: &'a [u8],
    step: usize,
    interrupt: bool,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupt = !self.interrupt;
        if self.interrupt {
            return Err(io::ErrorKind::Interrupted.into());
        }
        (&mut self.rest).take(self.step as u64).read(buffer)
    }
}

fn scan(cpu: Cpu, input: impl Read, count: usize) -> Result<Vec<u32>, Error> {
    let (mut scanner, mut values) = (Scanner::on(cpu, input), Vec::new());
    scanner.list(VALUES, count, |batch| {
        values.extend(batch);
        Ok(())
    })?;
    scanner.finish().map(|()| values)
}

/// The same for every processor and every size of read.
fn outcome(text: &[u8], count: usize) -> Result<Vec<u32>, String> {
    let read = |cpu, step| {
        scan(cpu, Trickle { rest: text, step, interrupt: false }, count).map_err(|e| e.to_string())
    };
    let first = read(Cpu::Portable, usize::MAX);
    for cpu in cpus() {
        for step in [1, 2, 7, 5000, usize::MAX] {
            assert_eq!(read(cpu, step), first, "{cpu:?}, reads of {step}");
        }
    }
    first
}

/// The values, or the line and column of the first fault, with nothing shared with the scanner.
fn naive(text: &str, count: usize) -> Result<Vec<u32>, (u64, u64)> {
    let (mut values, mut end) = (Vec::new(), (1, 1));
    for (line, number) in text.replace("\r\n", "\n").split(['\r', '\n']).zip(1..) {
        let mut column = 1;
        for token in line.split([' ', '\t', '\u{a0}', '\u{202f}']) {
            match token.parse::<u32>() {
                _ if token.is_empty() => {}
                Ok(value @ 1..=MAX_VALUE) if values.len() < count && !token.starts_with('+') => {
                    values.push(value)
                }
                _ => return Err((number, column)),
            }
            column += token.chars().count() as u64 + 1;
        }
        end = (number, column - 1);
    }
    if values.len() == count { Ok(values) } else { Err(end) }
}

fn assert_like_naive(cpu: Cpu, text: &str, count: usize, step: usize) {
    let input = Trickle { rest: text.as_bytes(), step, interrupt: false };
    let scanned = scan(cpu, input, count).map_err(|error| match error {
        Error::Input(fault) => fault.line_and_column().unwrap(),
        other => panic!("{other}"),
    });
    assert_eq!(scanned, naive(text, count), "{cpu:?} {:?}", &text.as_bytes()[..text.len().min(300)]);
}

#[test]
fn every_token_length_at_every_offset() {
    let offsets = (0..=130)
        .chain(PIECE - 22..PIECE + 2)
        .chain(4096 - 22..4098)
        .chain(READ_SIZE + 4096 - 22..READ_SIZE + 4098);
    for offset in offsets {
        for length in 1..=20 {
            let tokens =
                [&"12345678901234567890"[..length], &"9".repeat(length), &format!("{:0>length$}", 7)];
            for (token, tail) in tokens.iter().zip(["", "\n", " 5"].iter().cycle().skip(offset % 3)) {
                let text = format!("{}{token}{tail}", " ".repeat(offset));
                cpus()
                    .into_iter()
                    .for_each(|cpu| assert_like_naive(cpu, &text, 1 + tail.len() / 2, usize::MAX));
            }
        }
    }
}

#[test]
fn the_fast_parsers_take_plain_text_and_decline_every_other_byte() {
    for cpu in cpus() {
        for byte in 0..=255u8 {
            for at in [0, 31, 32, 63, 64, 99] {
                let mut scanner = Scanner::on(cpu, io::empty());
                scanner.piece = MARGIN..MARGIN + 100;
                scanner.text[MARGIN..][..100].copy_from_slice(&b"12345678 1 1234 1 1 ".repeat(5));
                scanner.text[MARGIN + at] = byte;
                assert_eq!(
                    scanner.parse().is_some(),
                    byte.is_ascii_digit() || is_blank(byte),
                    "{byte} at {at}"
                );
            }
        }
    }
}

#[test]
fn random_text_reads_like_the_naive_twin() {
    let mut rng = Rng(7);
    let separators = [" ", "\n", "\r\n", "\r", "\t", " \n\n", "\u{a0}", "\u{202f}"];
    let faults = [
        "0",
        "-1",
        "+1",
        "1.5",
        "1e3",
        "я",
        "2147483648",
        "4294967297",
        "100000000000000001",
        "1,",
        ":",
        "/",
    ];
    for _ in 0..600 {
        let (count, kinds) = (rng.pick(&[1, 40, 3000, 20_000]), 1 + rng.below(separators.len()));
        let largest = rng.pick(&[9, 999, 9_999_999, 10_000_500, 999_999_999, MAX_VALUE as usize]);
        let mut tokens: Vec<String> =
            (0..count).map(|_| (1 + (rng.below(largest) >> (rng.below(9) / 8 * 9))).to_string()).collect();
        match rng.below(4) {
            0 => tokens[rng.below(count)].insert_str(0, &"0".repeat(rng.pick(&[1, 9, 20_000]))),
            1 | 2 => tokens[rng.below(count)] = rng.pick(&faults).into(),
            _ => {}
        }
        let only = (rng.below(3) == 0).then(|| rng.pick(&separators));
        let text: String =
            tokens.into_iter().map(|token| token + only.unwrap_or(rng.pick(&separators[..kinds]))).collect();
        let (wanted, step) = (count + rng.pick(&[0, 1, 1, 1, 2]) - 1, rng.pick(&[61, 4096, usize::MAX]));
        cpus().into_iter().for_each(|cpu| assert_like_naive(cpu, &text, wanted, step));
    }
}

#[test]
fn tokens_that_stand_far_apart_read_like_the_naive_twin() {
    let mut rng = Rng(11);
    for gap in (1..=20).chain([63, 64, 100, 111, 112, 127, 128, 247, 248, 255, 256, 257, 511, 512, 1000]) {
        for (rare_in, largest) in [(1, 9), (1, MAX_VALUE), (20, 9), (20, 9_999_999), (300, MAX_VALUE)] {
            let mut text = String::new();
            for value in rng.values(600, 1, largest) {
                text += &" ".repeat(if rng.below(rare_in) == 0 { gap } else { 1 });
                text += &value.to_string();
            }
            cpus().into_iter().for_each(|cpu| assert_like_naive(cpu, &text, 600, usize::MAX));
        }
    }
}

/// The AVX2 parser takes over where the wide one declines, and would hide a parser that always does.
#[cfg(all(feature = "avx512", target_arch = "x86_64"))]
#[test]
fn the_wide_parser_itself_takes_ordinary_pieces() {
    let Some(&Cpu::Avx512(avx512)) = cpus().last() else { return };
    let (mut rng, mut parser) = (Rng(12), crate::simd::wide::digits::Parser::new());
    for largest in [9, MAX_VALUE, 9_999_999, 99_999_999, 999, 999_999_999].repeat(20) {
        let (count, separator) = (1 + rng.below(PIECE / 12), rng.pick(&[" ", "\n", "\r\n"]));
        let (numbers, mut values) = (rng.values(count, 0, largest), [0; BATCH]);
        let text: String = numbers.iter().map(|number| format!("{number}{separator}")).collect();
        let parsed = parser.parse(avx512, text.as_bytes(), &mut values).unwrap();
        assert_eq!(values[..parsed.values], numbers);
    }
}

#[test]
fn one_value_over_and_over_reads_like_the_naive_twin() {
    let mut rng = Rng(9);
    for token in ["1", "007", "10000000", "2147483647", "0", "2147483648"] {
        for separator in [" ", "\n", "\r\n", "\r", "\n\r", " \t\n\n"] {
            for stranger in [token, "1", "11", "10000001", "x"] {
                let mut tokens = vec![token; 9000];
                tokens[rng.below(9000)] = stranger;
                let text = tokens.join(separator) + separator;
                let (wanted, step) = (8999 + rng.below(3), rng.pick(&[61, 4096, usize::MAX]));
                cpus().into_iter().for_each(|cpu| assert_like_naive(cpu, &text, wanted, step));
            }
        }
    }
}

#[test]
fn random_bytes_never_panic() {
    let mut rng = Rng(8);
    let alphabet = b"0123 \r\n\x1a-\xc2\xa0\xe2\x80\xaf\xff\xfe\xef\xbb\xbf\0\xd8";
    let refused = (0..1500).filter(|_| {
        let text: Vec<u8> = (0..rng.below(9)).map(|_| rng.pick(alphabet)).collect();
        outcome(&text, 1).is_err()
    });
    assert!((1..1500).contains(&refused.count()));
}

#[test]
fn files_as_people_save_them() {
    let text = "\u{feff}007\u{a0}8\r\n\r\n\t2147483647\r\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for saved in [text.as_bytes(), &little, &big, b"7\xa08\r2147483647"] {
        assert_eq!(outcome(saved, 3), Ok(vec![7, 8, MAX_VALUE]));
        assert_eq!(outcome(&[saved, b"\x1a"].concat(), 3), Ok(vec![7, 8, MAX_VALUE]));
    }
}

#[test]
fn errors_name_the_place_the_field_and_both_sides() {
    let range = "expected a whole number from 1 to 2147483647";
    for (text, message) in [
        (&b"1\n 2.5 3"[..], format!("line 2, column 2: x_2: found `2.5`, {range}")),
        (b"1 00 3", format!("line 1, column 3: x_2: found `00`, {range}")),
        (b"1 2", format!("line 1, column 4: x_3: found the end of the input, {range}")),
        (b"1 2\x1a 3", format!("line 1, column 4: x_3: found `\\u{{1a}}`, {range}")),
        (b"1 \x1b[2J", format!("line 1, column 3: x_2: found `\\u{{1b}}[2J`, {range}")),
        (b"\xff\xfe1\0 \0\x3d\xd8\x00\xde", format!("line 1, column 3: x_2: found `😀`, {range}")),
        (b"1 2 3\r\n4", "line 2, column 1: after x_3: found `4`, expected the end of the input".into()),
    ] {
        assert_eq!(outcome(text, 3), Err(message));
    }
}

#[test]
fn endless_junk_is_refused() {
    for (byte, shown) in [(0, "without a byte order mark"), (b'9', "`999999999999999999999999...`")] {
        assert!(scan(Cpu::detect(), io::repeat(byte), 1).unwrap_err().to_string().contains(shown));
    }
}
