//! Cinema: the film that the most scientists understand by ear and, among those, the most by subtitles.
//!
//! # Method
//! Count the speakers of each language. One pass over the audio languages marks the films that tie for the most
//! listeners; one pass over the subtitles counts readers for the marked films alone. That is the lexicographic
//! maximum of (listeners, readers), and keeping the first on a tie gives the smallest index.
//!
//! # Complexity
//! O(n + m) expected time, over a hash key drawn anew for every call, so no prepared input is worse than another;
//! O((n + m) log n) whatever the key. Memory is O(distinct languages spoken), and a bit for each film.

mod census;
mod table;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};

use crate::error::{Error, InputErrorKind};
use crate::field::Field;
use crate::scan::Scanner;
use crate::scan::piece::BATCH;
use crate::simd::Cpu;
use crate::simd::lanes::set_bits;
use census::Census;

const SCIENTISTS: Field = Field::count("n");
const SPOKEN: Field = Field::list("a", 1);
const FILMS: Field = Field::count("m");
const AUDIO: Field = Field::list("b", 1);
const SUBTITLES: Field = Field::list("c", 1);

/// The index of the first best film, given each scientist's language and each film's two.
///
/// # Errors
/// A list is empty or too long, or has a value outside 1 to 2,147,483,647; or `audio` and `subtitles` differ
/// in length.
pub fn best_film(spoken: &[u32], audio: &[u32], subtitles: &[u32]) -> Result<usize, Error> {
    SPOKEN.check(SCIENTISTS, spoken)?;
    AUDIO.check(FILMS, audio)?;
    if subtitles.len() < audio.len() {
        let fault = SUBTITLES.fault(subtitles.len(), InputErrorKind::TooFew, "the end of the list");
        return Err(Error::Input(fault));
    }
    if let Some(extra) = subtitles.get(audio.len()) {
        let fault = SUBTITLES.fault(audio.len() - 1, InputErrorKind::LeftOver, &format!("`{extra}`"));
        return Err(Error::Input(fault));
    }
    SUBTITLES.check(FILMS, subtitles)?;
    let mut census = Census::new(Cpu::detect(), spoken.len(), census::random_key())?;
    spoken.chunks(BATCH).try_for_each(|batch| census.add(batch))?;
    let mut vote = Vote::new(census);
    audio.chunks(BATCH).try_for_each(|batch| vote.listen(batch))?;
    subtitles.chunks(BATCH).for_each(|batch| vote.read(batch));
    Ok(vote.best_film)
}

/// Reads `n`, `a_1 … a_n`, `m`, `b_1 … b_m`, `c_1 … c_m`, and writes a line with the first best film, from 1.
///
/// # Errors
/// The input is malformed, or reading or writing fails.
pub fn solve(input: impl Read, mut output: impl Write) -> Result<(), Error> {
    let mut scanner = Scanner::new(input);
    let scientists = scanner.count(SCIENTISTS)?;
    let mut census = Census::new(Cpu::detect(), scientists, census::random_key())?;
    scanner.list(SPOKEN, scientists, |batch| census.add(batch))?;
    let films = scanner.count(FILMS)?;
    let mut vote = Vote::new(census);
    scanner.list(AUDIO, films, |batch| vote.listen(batch))?;
    scanner.list(SUBTITLES, films, |batch| {
        vote.read(batch);
        Ok(())
    })?;
    scanner.finish()?;
    writeln!(output, "{}", vote.best_film + 1).and_then(|()| output.flush()).map_err(Error::Write)
}

/// The choice among films that arrive in batches: all audio languages, then all subtitles.
struct Vote {
    census: Census,
    films_heard: usize,
    most_listeners: u32,
    /// The first film of the batch where `most_listeners` was first reached.
    first_marked: usize,
    /// From that film on, a bit for each: whether it has `most_listeners`.
    marks: Vec<u64>,
    films_read: usize,
    most_readers: Option<u32>,
    best_film: usize,
    /// The marked films of the batch in hand, and their subtitles.
    finalists: (Vec<u16>, Vec<u32>),
}

impl Vote {
    fn new(mut census: Census) -> Vote {
        census.close();
        Vote {
            census,
            films_heard: 0,
            most_listeners: 0,
            first_marked: 0,
            marks: Vec::new(),
            films_read: 0,
            most_readers: None,
            best_film: 0,
            finalists: (vec![0; BATCH], vec![0; BATCH]),
        }
    }

    fn listen(&mut self, audio: &[u32]) -> Result<(), Error> {
        let cpu = self.census.cpu;
        let (listeners, most) = self.census.count(audio, self.most_listeners);
        if most > self.most_listeners {
            (self.most_listeners, self.first_marked) = (most, self.films_heard);
            self.marks.clear();
        }
        let first = self.films_heard - self.first_marked;
        self.films_heard += audio.len();
        let words = (first + audio.len()) / 64 + 2;
        self.marks.try_reserve(words - self.marks.len()).map_err(|_| Error::OutOfMemory)?;
        self.marks.resize(words, 0);
        if most == self.most_listeners {
            cpu.specialise(
                #[inline(always)]
                |cpu| {
                    for (block, pair) in listeners.chunks(64).zip(first / 64..) {
                        let shifted = u128::from(cpu.equal_bits(block, most)) << (first % 64);
                        self.marks[pair] |= shifted as u64;
                        self.marks[pair + 1] |= (shifted >> 64) as u64;
                    }
                },
            );
        }
        Ok(())
    }

    fn read(&mut self, subtitles: &[u32]) {
        let batch = self.films_read..self.films_read + subtitles.len();
        self.films_read = batch.end;
        let to_beat = self.most_readers.map_or(0, |most| most + 1);
        if to_beat > self.census.most_speakers() {
            return;
        }
        let (films, languages, mut marked) = (&mut self.finalists.0[..], &mut self.finalists.1[..], 0);
        for start in (batch.start.max(self.first_marked)..batch.end).step_by(64) {
            let (word, bit) = ((start - self.first_marked) / 64, (start - self.first_marked) % 64);
            let pair = u128::from(self.marks[word + 1]) << 64 | u128::from(self.marks[word]);
            let marks = (pair >> bit) as u64 & u64::MAX >> (64 - (batch.end - start).min(64));
            for offset in set_bits(marks).map(|bit| start - batch.start + bit) {
                (films[marked], languages[marked]) = (offset as u16, subtitles[offset]);
                marked += 1;
            }
        }
        let (readers, most) = self.census.count(&languages[..marked], to_beat);
        if Some(most) > self.most_readers {
            if let Some(best) = readers.iter().position(|&count| count == most) {
                (self.most_readers, self.best_film) = (Some(most), batch.start + usize::from(films[best]));
            }
        }
    }
}
