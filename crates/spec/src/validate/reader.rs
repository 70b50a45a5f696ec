//! Reads an input through a fixed buffer, knowing its place, and describes what it finds there.

use std::io::{self, ErrorKind, Read};

const BUFFER_BYTES: usize = 1 << 16;
/// This is more than any legal number or literal has, so a token that fills them is none.
const LOOKAHEAD: usize = 48;
/// This says how much of a wrong token is quoted.
const SHOWN_BYTES: usize = 24;

pub struct Reader<'a> {
    input: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// The bytes not yet taken are `buffer[start..end]`.
    start: usize,
    end: usize,
    has_ended: bool,
    pub line: u64,
    pub column: u64,
}

impl<'a> Reader<'a> {
    pub fn new(input: &'a mut dyn Read) -> Reader<'a> {
        Reader {
            input,
            buffer: vec![0; BUFFER_BYTES],
            start: 0,
            end: 0,
            has_ended: false,
            line: 1,
            column: 1,
        }
    }

    /// Returns the next bytes: at least [`LOOKAHEAD`] of them, unless the input ends sooner.
    #[inline]
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.end - self.start < LOOKAHEAD && !self.has_ended {
            self.refill()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        while self.end < LOOKAHEAD && !self.has_ended {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.has_ended = true,
                Ok(count) => self.end += count,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }

    /// Moves past bytes of the current line that [`Reader::ahead`] has shown.
    pub fn skip(&mut self, count: usize) {
        self.start += count;
        self.column += count as u64;
    }

    /// Moves past a space or a line end, if it is next.
    #[inline]
    pub fn take(&mut self, separator: u8) -> io::Result<bool> {
        if self.ahead()?.first() != Some(&separator) {
            return Ok(false);
        }
        self.skip(1);
        if separator == b'\n' {
            (self.line, self.column) = (self.line + 1, 1);
        }
        Ok(true)
    }

    /// Returns the token that starts here, cut short if it is too long to be a literal.
    pub fn token(&mut self) -> io::Result<&[u8]> {
        let ahead = self.ahead()?;
        let length = ahead.iter().take(SHOWN_BYTES + 1).take_while(|&&byte| !ends_token(byte)).count();
        Ok(&ahead[..length])
    }

    /// Takes the bytes from `lowest` to `~`, stopping once it has more than `most`.
    pub fn word(&mut self, lowest: u8, most: usize) -> io::Result<Vec<u8>> {
        let mut word = Vec::new();
        loop {
            let ahead = self.ahead()?;
            let length = ahead.iter().take_while(|byte| (lowest..=b'~').contains(byte)).count();
            let is_complete = length == 0 || length < ahead.len();
            word.extend_from_slice(&ahead[..length]);
            self.skip(length);
            if is_complete || word.len() > most {
                return Ok(word);
            }
        }
    }

    /// Describes what comes next.
    pub fn found(&mut self) -> io::Result<String> {
        let next = self.ahead()?.first().copied();
        let name = match (self.token()?, next) {
            ([], None) => "the end of the input",
            ([], Some(b' ')) => "a space",
            ([], Some(b'\t')) => "a tab",
            ([], Some(b'\r')) => "a carriage return (tests have LF line ends)",
            ([], Some(_)) => "a line end",
            ([0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..], _) => {
                "a byte order mark (tests are plain ASCII)"
            }
            (token, _) => return Ok(quoted(token)),
        };
        Ok(name.into())
    }
}

pub fn ends_token(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

pub fn quoted(token: &[u8]) -> String {
    let more = if token.len() > SHOWN_BYTES { "..." } else { "" };
    let shown = &token[..token.len().min(SHOWN_BYTES + 1)];
    format!("`{}{more}`", String::from_utf8_lossy(shown).escape_debug())
}
