//! Text to numbers, validated.
//!
//! The text is cut at separators into pieces that fit the first-level cache. A fast parser takes a piece of
//! plain digits and blanks whole, or declines it. Whatever it declines, and every question about a place,
//! goes to the byte-by-byte lexer.

pub(crate) mod decode;
pub(crate) mod lex;
pub(crate) mod piece;
mod swar;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::ops::Range;

use crate::error::{Error, InputErrorKind};
use crate::field::{Field, MAX_VALUE};
use crate::simd::Cpu;
use crate::simd::pages::Zeroed;
use decode::Decoder;
use lex::{Lexer, Token, is_blank};
use piece::{BATCH, MARGIN, PIECE};

const READ_SIZE: usize = 64 << 10;
/// The most values that a declared count alone can make room for. Tests shrink it.
const FIRST_ROOM: usize = if cfg!(test) { 16 } else { 1 << 18 };

/// Reads counts and lists from text.
pub struct Scanner<R> {
    input: Decoder<R>,
    cpu: Cpu,
    #[cfg(target_arch = "x86_64")]
    staging: crate::simd::digits::Staging,
    #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
    wide_parser: Option<Box<crate::simd::wide::digits::Parser>>,
    text: Vec<u8>,
    filled: usize,
    input_ended: bool,
    piece: Range<usize>,
    before_piece: Lexer,
    after_piece: Lexer,
    values: Box<[u32; BATCH]>,
    unread: Range<usize>,
    /// The token after this piece's values, if it is no value.
    bad_token: Option<Token>,
    last_read: (Field, usize),
}

impl<R: Read> Scanner<R> {
    /// A scanner at the start of `input`.
    pub fn new(input: R) -> Self {
        Self::on(Cpu::detect(), input)
    }

    pub(crate) fn on(cpu: Cpu, input: R) -> Self {
        Scanner {
            input: Decoder::new(input),
            cpu,
            #[cfg(target_arch = "x86_64")]
            staging: Default::default(),
            #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
            wide_parser: None,
            text: vec![0; MARGIN + PIECE + READ_SIZE + MARGIN],
            filled: MARGIN,
            input_ended: false,
            piece: MARGIN..MARGIN,
            before_piece: Lexer::default(),
            after_piece: Lexer::default(),
            values: Box::new([0; BATCH]),
            unread: 0..0,
            bad_token: None,
            last_read: (Field::count("the start"), 0),
        }
    }

    /// Reads the length of a list.
    pub fn count(&mut self, field: Field) -> Result<usize, Error> {
        let mut count = 0;
        self.list(field, 1, |batch| {
            count = batch[0] as usize;
            Ok(())
        })?;
        Ok(count)
    }

    /// Reads `count` values, and hands them to `take` in batches of 1 to `BATCH`.
    pub fn list(
        &mut self,
        field: Field,
        count: usize,
        mut take: impl FnMut(&[u32]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut done = 0;
        while done < count {
            let batch = self.batch(field, done, count - done)?;
            done += batch.len();
            take(batch)?;
        }
        Ok(())
    }

    /// Reads `count` values into the start of an array that is `times` as long.
    pub(crate) fn whole_list(&mut self, field: Field, count: usize, times: usize) -> Result<Zeroed, Error> {
        let (mut room, mut filled) = (Zeroed::default(), 0);
        self.list(field, count, |batch| {
            let needed = filled + batch.len();
            if needed > room.len() / times {
                let mut larger = Zeroed::new(times * count.min(FIRST_ROOM.max(8 * needed)))?;
                larger[..filled].copy_from_slice(&room[..filled]);
                room = larger;
            }
            room[filled..needed].copy_from_slice(batch);
            filled = needed;
            Ok(())
        })?;
        Ok(room)
    }

    /// Succeeds if only separators are left.
    pub fn finish(mut self) -> Result<(), Error> {
        let extra = if self.find_value()? { self.token_at(self.unread.start) } else { self.bad_token };
        let (field, index) = self.last_read;
        extra.map_or(Ok(()), |_| Err(self.fault(field, index, InputErrorKind::LeftOver, extra)))
    }

    fn batch(&mut self, field: Field, index: usize, most: usize) -> Result<&[u32], Error> {
        if !self.find_value()? {
            let kind = match self.bad_token {
                None => InputErrorKind::TooFew,
                Some(token) if token.unsigned().is_some() => InputErrorKind::OutOfRange,
                Some(_) => InputErrorKind::NotANumber,
            };
            return Err(self.fault(field, index, kind, self.bad_token));
        }
        let batch = self.unread.start..self.unread.start + self.unread.len().min(most);
        if let Some(offset) = self.cpu.specialise(|_| field.first_outside(&self.values[batch.clone()])) {
            let token = self.token_at(batch.start + offset);
            return Err(self.fault(field, index + offset, InputErrorKind::OutOfRange, token));
        }
        self.unread.start = batch.end;
        self.last_read = (field, index + batch.len() - 1);
        Ok(&self.values[batch])
    }

    #[cold]
    fn fault(&self, field: Field, index: usize, kind: InputErrorKind, token: Option<Token>) -> Error {
        let found = token.map_or("the end of the input".into(), |token| token.describe());
        let place = token.map_or(self.after_piece.position(), |token| token.position);
        let mut fault = field.fault(index, kind, &found);
        fault.place = Some((place.line, place.column));
        Error::Input(fault)
    }

    /// Lexes the piece again, up to the token that gave `values[index]`.
    #[cold]
    fn token_at(&self, index: usize) -> Option<Token> {
        let (mut lexer, mut rest) = (self.before_piece, &self.text[self.piece.clone()]);
        std::iter::from_fn(|| lexer.next_token(&mut rest, self.is_last_piece())).nth(index)
    }

    fn is_last_piece(&self) -> bool {
        self.input_ended && self.piece.end == self.filled
    }

    /// Parses on to an unread value; false at a bad token or the end.
    fn find_value(&mut self) -> Result<bool, Error> {
        while self.unread.is_empty() {
            if self.bad_token.is_some() || self.is_last_piece() {
                return Ok(false);
            }
            let ends_token = self.cut_piece()?;
            self.before_piece = self.after_piece;
            let fast = if ends_token && self.after_piece.is_between_tokens() { self.parse() } else { None };
            self.unread = 0..fast.unwrap_or_else(|| self.lex());
        }
        Ok(true)
    }

    /// Moves to the next piece, and tells whether a token can end where it does.
    fn cut_piece(&mut self) -> Result<bool, Error> {
        loop {
            let start = self.piece.end;
            let rest = &self.text[start..self.filled];
            let window = &rest[..rest.len().min(PIECE)];
            let (length, ends_token) = if self.input_ended && rest.len() <= PIECE {
                (rest.len(), true)
            } else if let Some(blank) = window.iter().rposition(|&byte| is_blank(byte)) {
                (blank + 1, true)
            } else if rest.len() > PIECE {
                let starts_character = |&at: &usize| rest[at] & 0xc0 != 0x80;
                ((PIECE - 3..=PIECE).rev().find(starts_character).unwrap_or(PIECE), false)
            } else {
                self.refill()?;
                continue;
            };
            self.piece = start..start + length;
            return Ok(ends_token);
        }
    }

    fn refill(&mut self) -> Result<(), Error> {
        self.text.copy_within(self.piece.end..self.filled, MARGIN);
        self.filled -= self.piece.end - MARGIN;
        self.piece = MARGIN..MARGIN;
        let read = self.input.read(&mut self.text[self.filled..][..READ_SIZE]).map_err(Error::Read)?;
        self.filled += read;
        self.input_ended = read == 0;
        Ok(())
    }

    fn parse(&mut self) -> Option<usize> {
        let (text, piece) = (&self.text, self.piece.clone());
        let parsed =
            swar::parse_repeats(text, piece.clone(), &mut self.values).or_else(|| match self.cpu {
                Cpu::Portable => swar::parse(text, piece.clone(), &mut self.values),
                #[cfg(target_arch = "x86_64")]
                Cpu::Avx2(avx2) => self.staging.parse(avx2, text, piece.clone(), &mut self.values),
                #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
                Cpu::Avx512(avx512) => {
                    let parser = self.wide_parser.get_or_insert_with(crate::simd::wide::digits::Parser::new);
                    let parsed = parser.parse(avx512, &text[piece.clone()], &mut self.values);
                    parsed
                        .or_else(|| self.staging.parse(avx512.avx2(), text, piece.clone(), &mut self.values))
                }
            })?;
        self.cpu.specialise(|_| self.after_piece.pass_over(&text[piece], &parsed));
        Some(parsed.values)
    }

    fn lex(&mut self) -> usize {
        let (mut rest, is_last) = (&self.text[self.piece.clone()], self.is_last_piece());
        let mut count = 0;
        while let Some(token) = self.after_piece.next_token(&mut rest, is_last) {
            let Some(value) = token.unsigned().filter(|&value| value <= u64::from(MAX_VALUE)) else {
                self.bad_token = Some(token);
                break;
            };
            self.values[count] = value as u32;
            count += 1;
        }
        count
    }
}
