//! What the two sides of a dialogue said to each other: its first lines and its last.

use std::fs::File;
use std::io::{Read, Write};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

const FIRST_LINES: usize = 4;
const LAST_LINES: usize = 12;
const LINE_BYTES: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Transcript {
    pub first: Vec<Line>,
    /// How many lines lie between the two.
    pub left_out: usize,
    pub last: Vec<Line>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    pub speaker: Speaker,
    /// This is the start of the line, without the line's end.
    pub bytes: Vec<u8>,
    /// The line is longer than `bytes`.
    pub is_cut: bool,
    is_ended: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Speaker {
    Jury,
    Solution,
}

impl Transcript {
    fn add(&mut self, speaker: Speaker, said: &[u8]) {
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            let is_open = |line: &mut Line| line.speaker == speaker && !line.is_ended;
            if !self.latest().is_some_and(is_open) {
                self.begin_line(speaker);
            }
            let Some(line) = self.latest() else { return };
            line.is_ended = piece.ends_with(b"\n");
            let room = LINE_BYTES - line.bytes.len();
            let text = piece.strip_suffix(b"\n").unwrap_or(piece);
            line.is_cut |= text.len() > room;
            line.bytes.extend(text.iter().take(room));
        }
    }

    fn latest(&mut self) -> Option<&mut Line> {
        self.last.last_mut().or(self.first.last_mut())
    }

    fn begin_line(&mut self, speaker: Speaker) {
        if self.last.len() == LAST_LINES {
            self.last.remove(0);
            self.left_out += 1;
        }
        let part = if self.first.len() < FIRST_LINES { &mut self.first } else { &mut self.last };
        part.push(Line { speaker, bytes: Vec::new(), is_cut: false, is_ended: false });
    }
}

/// Passes on and notes down all that `speaker` says, until either side leaves.
pub(crate) fn relay(speaker: Speaker, mut from: File, mut to: File, transcript: &Mutex<Transcript>) {
    let mut buffer = [0; 1 << 14];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        transcript.lock().unwrap_or_else(PoisonError::into_inner).add(speaker, &buffer[..length]);
        if to.write_all(&buffer[..length]).is_err() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_dialogue_keeps_its_ends_and_joins_the_pieces_of_a_line() {
        let mut transcript = Transcript::default();
        for number in 1..=50 {
            transcript.add(Speaker::Solution, b"? ");
            transcript.add(Speaker::Solution, format!("{number}\n").as_bytes());
            transcript.add(Speaker::Jury, &[&[b'x'; 999][..], b"\n"].concat());
        }
        let Transcript { first, left_out, last } = transcript;
        assert_eq!((&first[2].bytes[..], left_out, &last[10].bytes[..]), (&b"? 2"[..], 84, &b"? 50"[..]));
        assert!(last[11].speaker == Speaker::Jury && last[11].bytes.len() == LINE_BYTES);
        assert!(last[11].is_cut && !last[10].is_cut);
    }
}
