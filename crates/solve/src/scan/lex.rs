//! The slow, obvious reader: a character at a time, knowing its place. It defines what the text means.

mod signed;

use super::piece::Parsed;

const SHOWN_BYTES: usize = 24;
const CTRL_Z: u8 = 0x1a;

/// A line and a column in characters, both from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: u64,
    /// The column.
    pub column: u64,
}

impl Default for Position {
    fn default() -> Self {
        Position { line: 1, column: 1 }
    }
}

/// The text between two separators.
#[derive(Debug, Clone, Copy, Default)]
pub struct Token {
    /// Where it starts.
    pub position: Position,
    magnitude: u64,
    is_negative: bool,
    has_junk: bool,
    head: [u8; SHOWN_BYTES],
    length: usize,
}

impl Token {
    fn push(&mut self, byte: u8) {
        match byte {
            b'0'..=b'9' => {
                self.magnitude = self.magnitude.saturating_mul(10).saturating_add(u64::from(byte - b'0'));
            }
            b'-' if self.length == 0 => self.is_negative = true,
            _ => self.has_junk = true,
        }
        if let Some(slot) = self.head.get_mut(self.length) {
            *slot = byte;
        }
        self.length = self.length.saturating_add(1);
    }

    /// Its value, saturated, if it has only digits.
    pub fn unsigned(&self) -> Option<u64> {
        (!self.has_junk && !self.is_negative).then_some(self.magnitude)
    }

    /// Its start, quoted and safe to print.
    pub fn describe(&self) -> String {
        let head = &self.head[..self.length.min(SHOWN_BYTES)];
        let text = String::from_utf8_lossy(head);
        let is_cut = self.length > SHOWN_BYTES;
        let text = if is_cut { text.trim_end_matches('\u{fffd}') } else { &text };
        let hint =
            if head.contains(&0) { " (a binary file, or UTF-16 without a byte order mark?)" } else { "" };
        format!("`{}{}`{hint}", text.escape_debug(), if is_cut { "..." } else { "" })
    }

    /// No continuation can make it a value, so endless junk is refused at once.
    fn is_hopeless(&self) -> bool {
        self.length > SHOWN_BYTES && (self.has_junk || self.magnitude == u64::MAX)
    }
}

/// Splits text into tokens. It can stop and go on between any two characters.
#[derive(Debug, Clone, Copy, Default)]
pub struct Lexer {
    position: Position,
    after_carriage_return: bool,
    partial: Option<Token>,
    /// A Ctrl-Z, which is harmless only if no token follows.
    end_mark: Option<Token>,
}

pub(crate) fn is_blank(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\n') | (byte == b'\r') | (byte == b'\t')
}

impl Lexer {
    /// The place of the next character.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Takes the next token off `rest`. Unless `is_last`, a token that touches its end waits for more text.
    pub fn next_token(&mut self, rest: &mut &[u8], is_last: bool) -> Option<Token> {
        loop {
            let (length, separates) = match **rest {
                [] => return if is_last { self.partial.take() } else { None },
                [byte @ 0..=0x7f, ..] => (1, is_blank(byte) || byte == CTRL_Z),
                // The no-break spaces: of Windows code pages, U+00A0, U+2007 and U+202F.
                [0xa0, ..] => (1, true),
                [0xc2, 0xa0, ..] => (2, true),
                [0xe2, 0x80, 0x87 | 0xaf, ..] => (3, true),
                [_, ..] => (1 + rest[1..].iter().take(3).take_while(|&&b| b & 0xc0 == 0x80).count(), false),
            };
            if separates && self.partial.is_some() {
                return self.partial.take();
            }
            if !separates && self.end_mark.is_some() {
                return self.end_mark.take();
            }
            let (character, after) = rest.split_at(length);
            *rest = after;
            let position = self.position;
            self.step(character[0]);
            if !separates || character[0] == CTRL_Z {
                let slot = if separates { &mut self.end_mark } else { &mut self.partial };
                let token = slot.get_or_insert_with(|| Token { position, ..Token::default() });
                character.iter().for_each(|&byte| token.push(byte));
                if token.is_hopeless() && !separates {
                    return slot.take();
                }
            }
        }
    }

    fn step(&mut self, first_byte: u8) {
        match first_byte {
            b'\n' if self.after_carriage_return => {}
            b'\n' | b'\r' => self.position = Position { line: self.position.line + 1, column: 1 },
            _ => self.position.column += 1,
        }
        self.after_carriage_return = first_byte == b'\r';
    }

    pub(crate) fn is_between_tokens(&self) -> bool {
        self.partial.is_none() && self.end_mark.is_none()
    }

    /// Moves over a piece that a fast parser took, as `next_token` would.
    #[inline(always)]
    pub(crate) fn pass_over(&mut self, piece: &[u8], parsed: &Parsed) {
        let Some(&last) = piece.last() else { return };
        let mut line_ends = parsed.line_feeds + usize::from(last == b'\r');
        if parsed.has_carriage_return {
            let is_lone = |(&byte, &next): (&u8, &u8)| u16::from((byte == b'\r') & (next != b'\n'));
            line_ends += usize::from(piece.iter().zip(&piece[1..]).map(is_lone).sum::<u16>());
        }
        let is_line_end = |&byte: &u8| byte == b'\n' || byte == b'\r';
        match if line_ends > 0 { piece.iter().rposition(is_line_end) } else { None } {
            Some(at) => self.position.column = (piece.len() - at) as u64,
            None => self.position.column += piece.len() as u64,
        }
        let counted_before = self.after_carriage_return && piece[0] == b'\n';
        self.position.line += (line_ends - usize::from(counted_before)) as u64;
        self.after_carriage_return = last == b'\r';
    }
}
