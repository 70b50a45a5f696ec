//! Numbers and words from the sources of programs.

use std::sync::Arc;

use crate::random::Random;
use crate::ranges::Interval;

/// These are numbers and words from the sources of programs, which are likelier than others to matter to them. Its
/// copies share their contents, so they cost nearly nothing.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    pub numbers: Arc<[i64]>,
    pub words: Arc<[Vec<u8>]>,
}

impl Dictionary {
    /// Returns a number in `range` or next to it, if a few tries find one. Of two it takes the one farther from zero,
    /// since small numbers are common anyway.
    pub(super) fn number(&self, random: &mut Random, range: Interval) -> Option<i128> {
        if self.numbers.is_empty() {
            return None;
        }
        let near = Interval::new(range.low - 1, range.high + 1);
        let tried = (0..12).map(|_| {
            let number = i128::from(random.pick(&self.numbers));
            if range.low < 0 && random.one_in(4) { -number } else { number }
        });
        tried.filter(|&number| near.contains(number)).take(2).max_by_key(|number| number.abs())
    }

    /// Returns the largest number that is at most `most`, after `skipped` others.
    pub(super) fn largest_up_to(&self, most: i128, skipped: usize) -> Option<i128> {
        let below =
            |bound: i128| self.numbers.iter().map(|&it| i128::from(it)).filter(|&it| it < bound).max();
        (0..=skipped).try_fold(most + 1, |bound, _| below(bound))
    }

    /// Returns a word that is made of these letters, if a few tries find one. Of two it takes the longer.
    pub(super) fn word(&self, random: &mut Random, alphabet: &[u8]) -> Option<&[u8]> {
        if self.words.is_empty() {
            return None;
        }
        let tried = (0..12).map(|_| self.words[random.below(self.words.len())].as_slice());
        let fitting =
            tried.filter(|word| !word.is_empty() && word.iter().all(|byte| alphabet.contains(byte)));
        fitting.take(2).max_by_key(|word| word.len())
    }
}
