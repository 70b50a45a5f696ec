//! Bytes as saved to UTF-8: drops a byte order mark, and transcodes UTF-16.

use std::io::{self, ErrorKind, Read};

/// A reader of the same text in UTF-8. Bytes without a UTF-16 mark pass unchanged.
pub struct Decoder<R> {
    input: R,
    encoding: Encoding,
    input_ended: bool,
    /// Read, but not yet a whole character.
    raw: Vec<u8>,
    decoded: io::Cursor<Vec<u8>>,
}

enum Encoding {
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl<R: Read> Decoder<R> {
    /// At the start of `input`.
    pub fn new(input: R) -> Self {
        let decoded = io::Cursor::default();
        Decoder { input, encoding: Encoding::Unknown, input_ended: false, raw: Vec::new(), decoded }
    }

    /// Never reads past an end, since a terminal would wait for another.
    fn read_input(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.input_ended {
            match self.input.read(buffer) {
                Ok(0) => self.input_ended = true,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result,
            }
        }
        Ok(0)
    }

    fn read_raw(&mut self, scratch: &mut [u8]) -> io::Result<()> {
        let read = self.read_input(scratch)?;
        self.raw.extend_from_slice(&scratch[..read]);
        Ok(())
    }

    fn detect(&mut self, scratch: &mut [u8]) -> io::Result<()> {
        let short = scratch.len().min(4096);
        while self.raw.len() < 3 && !self.input_ended {
            self.read_raw(&mut scratch[..short])?;
        }
        let (encoding, mark) = match self.raw[..] {
            [0xff, 0xfe, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
            [0xfe, 0xff, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
            [0xef, 0xbb, 0xbf, ..] => (Encoding::Bytes, 3),
            _ => (Encoding::Bytes, 0),
        };
        self.raw.drain(..mark);
        if let Encoding::Bytes = encoding {
            self.decoded = io::Cursor::new(std::mem::take(&mut self.raw));
        }
        self.encoding = encoding;
        Ok(())
    }

    fn transcode(&mut self, unit: fn([u8; 2]) -> u16) {
        let mut units: Vec<u16> = self.raw.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        if !self.input_ended && units.last().is_some_and(|last| (0xd800..0xdc00).contains(last)) {
            units.pop();
        }
        self.raw.drain(..2 * units.len());
        let mut text = String::from_utf16_lossy(&units);
        if self.input_ended {
            // An odd last byte is a Ctrl-Z that `copy` appended, or a cut-off character.
            text.extend(self.raw.pop().map(|byte| if byte == 0x1a { '\x1a' } else { '\u{fffd}' }));
        }
        self.decoded = io::Cursor::new(text.into_bytes());
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let copied = self.decoded.read(buffer)?;
            if copied > 0 || buffer.is_empty() {
                return Ok(copied);
            }
            match self.encoding {
                Encoding::Unknown => self.detect(buffer)?,
                Encoding::Bytes => return self.read_input(buffer),
                Encoding::Utf16(_) if self.input_ended && self.raw.is_empty() => return Ok(0),
                Encoding::Utf16(unit) => {
                    self.read_raw(buffer)?;
                    self.transcode(unit);
                }
            }
        }
    }
}
