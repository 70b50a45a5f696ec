//! Cinema: the film that the most scientists understand by ear and, among those, the most by subtitles.
//!
//! # Method
//! Count the speakers of each language. Then take the films in batches: count the listeners of each, and the
//! readers only of those that tie for the most listeners. That finds the lexicographic maximum of (listeners,
//! readers), and keeping the first on a tie gives the smallest index. Once both numbers of a film are as large as
//! any language's count, no later film can beat it, and the rest of the input is only checked.
//!
//! # Complexity
//! O(n + m) expected time, over a hash key drawn anew for every call, so no prepared input is worse than another;
//! O((n + m) log n) whatever the key. Memory is O(m + distinct languages spoken).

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
    subtitles.chunks(BATCH).for_each(|batch| vote.take(audio, batch));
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
    let audio = scanner.whole_list(AUDIO, films, 1)?;
    scanner.list(SUBTITLES, films, |batch| {
        vote.take(&audio, batch);
        Ok(())
    })?;
    scanner.finish()?;
    writeln!(output, "{}", vote.best_film + 1).and_then(|()| output.flush()).map_err(Error::Write)
}

/// The choice among films that arrive in batches.
struct Vote {
    census: Census,
    films_seen: usize,
    /// The listeners and the readers of `best_film`.
    best_score: Option<(u32, u32)>,
    best_film: usize,
    /// The subtitles of the films that have the most listeners in the batch in hand.
    finalists: Vec<u32>,
}

impl Vote {
    fn new(mut census: Census) -> Vote {
        census.close();
        Vote { census, films_seen: 0, best_score: None, best_film: 0, finalists: vec![0; BATCH + 64] }
    }

    /// Takes the next films. `audio` has the audio languages of all films.
    fn take(&mut self, audio: &[u32], subtitles: &[u32]) {
        let (first, cpu, most_speakers) = (self.films_seen, self.census.cpu, self.census.most_speakers());
        self.films_seen += subtitles.len();
        if self.best_score == Some((most_speakers, most_speakers)) {
            return;
        }
        let (best_listeners, best_readers) = self.best_score.unwrap_or_default();
        let (listeners, most_listeners) = self.census.count(&audio[first..self.films_seen], best_listeners);
        if most_listeners < best_listeners {
            return;
        }
        let (mut marks, mut picked) = ([0; BATCH.div_ceil(64)], 0);
        cpu.specialise(
            #[inline(always)]
            |cpu| {
                for (word, (listeners, subtitles)) in
                    listeners.chunks(64).zip(subtitles.chunks(64)).enumerate()
                {
                    marks[word] = cpu.equal_bits(listeners, most_listeners);
                    picked += cpu.pick(marks[word], subtitles, &mut self.finalists[picked..]);
                }
            },
        );
        let is_tie = self.best_score.is_some() && most_listeners == best_listeners;
        let (readers, most_readers) =
            self.census.count(&self.finalists[..picked], if is_tie { best_readers + 1 } else { 0 });
        if Some((most_listeners, most_readers)) > self.best_score {
            let best = readers.iter().position(|&count| count == most_readers).unwrap_or_default();
            self.best_score = Some((most_listeners, most_readers));
            let mut films =
                (0..marks.len()).flat_map(|word| set_bits(marks[word]).map(move |bit| 64 * word + bit));
            self.best_film = first + films.nth(best).unwrap_or_default();
        }
    }
}
