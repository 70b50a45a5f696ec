//! The letters of a word whose length and alphabet are settled.

use super::dictionary::Dictionary;
use super::spread::Spread;
use super::style::Style;
use crate::random::Random;
use crate::ranges::Interval;

#[derive(Clone, Copy, PartialEq)]
pub struct Spelling {
    pub letters: Letters,
    pub form: Form,
}

/// This says which part of an alphabet is used. The same few letters in all words let them match each other.
#[derive(Clone, Copy, PartialEq)]
pub struct Letters {
    pub count: usize,
    /// This says where they start, from 0 for the first letters to 255 for the last.
    pub start: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The letters are a list in this style.
    Styled(Style),
    /// Most letters are the same.
    Skewed,
    /// The word starts like `abaababa`.
    Fibonacci,
    /// The word starts like `abacabad`.
    Ruler,
    /// This is one word of the dictionary, at its own length if that is allowed.
    KnownWord,
    /// These are words of the dictionary: whole, cut, overlapping or with a letter changed.
    KnownPieces,
}

impl Default for Spelling {
    fn default() -> Spelling {
        Spelling { letters: Letters::ALL, form: Form::Styled(Style::default()) }
    }
}

impl Letters {
    pub const ALL: Letters = Letters { count: 128, start: 0 };

    pub fn any(random: &mut Random) -> Letters {
        let anywhere = random.next_u64() as u8;
        Letters {
            count: random.pick(&[1, 2, 2, 2, 2, 3, 3, 4, 128, 128, 128]),
            start: random.pick(&[0, 0, 0, 0, u8::MAX, anywhere]),
        }
    }

    fn of(self, alphabet: &[u8]) -> &[u8] {
        let count = self.count.min(alphabet.len());
        let start = (alphabet.len() - count + 1) * usize::from(self.start) / 256;
        &alphabet[start..start + count]
    }
}

impl Form {
    pub fn plain(random: &mut Random, dictionary: &Dictionary) -> Form {
        match random.below(5) {
            0 => Form::Skewed,
            _ => Form::Styled(Style::any(random, dictionary, Spread::Uniform, 7)),
        }
    }

    /// Becomes `other`, or takes one part of its style.
    pub fn vary(&mut self, random: &mut Random, other: Form) {
        match (&mut *self, other) {
            (Form::Styled(style), Form::Styled(other)) => style.vary(random, other),
            _ => *self = other,
        }
    }

    pub fn rare(random: &mut Random, dictionary: &Dictionary) -> Form {
        match random.below(12) {
            0 if !dictionary.words.is_empty() => Form::KnownWord,
            1..=4 if !dictionary.words.is_empty() => Form::KnownPieces,
            5 => Form::Fibonacci,
            6 => Form::Ruler,
            _ => {
                let spread = random.pick(&[Spread::Uniform, Spread::Uniform, Spread::Low(0)]);
                Form::Styled(Style::any(random, dictionary, spread, 2))
            }
        }
    }
}

impl Spelling {
    pub fn word(
        &self,
        random: &mut Random,
        dictionary: &Dictionary,
        alphabet: &[u8],
        length: usize,
    ) -> Vec<u8> {
        let letters = self.letters.of(alphabet);
        let letter = |number: usize| letters[number.min(letters.len() - 1)];
        match self.form {
            Form::Styled(style) if style == Style::default() => {
                (0..length).map(|_| random.pick(letters)).collect()
            }
            Form::Styled(style) => {
                let numbers = Interval::new(0, letters.len() as i128 - 1);
                let deck = style.pattern(length, random.next_u64()).deck(numbers);
                deck.iter().map(|&number| letters[number as usize]).collect()
            }
            Form::Skewed => {
                let common = random.pick(letters);
                (0..length).map(|_| if random.one_in(5) { random.pick(letters) } else { common }).collect()
            }
            Form::Fibonacci => {
                let (mut word, mut previous) = (vec![letter(0), letter(1)], 1);
                while word.len() < length {
                    word.extend_from_within(..previous);
                    previous = word.len() - previous;
                }
                word.truncate(length);
                word
            }
            Form::Ruler => (1..=length).map(|place| letter(place.trailing_zeros() as usize)).collect(),
            Form::KnownWord | Form::KnownPieces => {
                let mut known = || dictionary.word(random, alphabet).unwrap_or(letters);
                pieces([known(), known()], random, letters, length)
            }
        }
    }
}

/// Returns a word that is put together from two others and a few `letters`.
fn pieces(known: [&[u8]; 2], random: &mut Random, letters: &[u8], length: usize) -> Vec<u8> {
    let mut word = Vec::new();
    while word.len() < length {
        let piece = random.pick(&[known[0], known[0], known[1]]);
        match random.below(10) {
            0..=2 => word.extend_from_slice(piece),
            3..=5 => {
                let overlap = (0..piece.len()).rev().find(|&shared| word.ends_with(&piece[..shared]));
                word.extend_from_slice(&piece[overlap.unwrap_or(0)..]);
            }
            6 => word.extend_from_slice(&piece[..=random.below(piece.len())]),
            7 => word.extend_from_slice(&piece[random.below(piece.len())..]),
            8 => {
                let place = word.len() + random.below(piece.len());
                word.extend_from_slice(piece);
                word[place] = random.pick(letters);
            }
            _ => word.push(random.pick(letters)),
        }
    }
    // Either end may be the one that is whole.
    if random.one_in(3) {
        word.drain(..word.len() - length);
    }
    word.truncate(length);
    word
}
