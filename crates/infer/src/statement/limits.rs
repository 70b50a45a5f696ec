//! Finds bounds that a sentence gives in words, such as "does not exceed 100" and "from 1 to n".

use super::relations::Sign;
use super::sentence::Sentence;
use super::term::Term;
use crate::phrases::{Found, Meaning};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Lower,
    Upper,
}

impl Side {
    /// A value and its bound on this side, with the smaller one first.
    pub fn in_order<T>(self, value: T, bound: T) -> (T, T) {
        match self {
            Side::Lower => (bound, value),
            Side::Upper => (value, bound),
        }
    }
}

pub struct Limit<'a> {
    pub side: Side,
    pub sign: Sign,
    pub term: Term,
    /// The place of the term in its sentence.
    pub place: usize,
    pub phrase: &'a Found,
}

/// The formulas and the numbers in words that a phrase has, with their places.
fn numbers(sentence: &Sentence, phrase: &Found) -> impl Iterator<Item = (usize, Term)> {
    let is_factor = |place: usize| sentence.is_in(place + 1, Meaning::PowerOfTen);
    phrase
        .places
        .iter()
        .filter(move |&&place| !is_factor(place))
        .filter_map(|&place| Some((place, sentence.number_at(place)?)))
}

pub fn limits(sentence: &Sentence) -> Vec<Limit<'_>> {
    let mut limits = Vec::new();
    for phrase in sentence.find(Meaning::Range) {
        // "Digits from 1 to 9" bounds no value and no length.
        if !sentence.is_in(phrase.start, Meaning::CharacterRange) {
            for (side, (place, term)) in [Side::Lower, Side::Upper].into_iter().zip(numbers(sentence, phrase))
            {
                limits.push(Limit { side, sign: Sign::AtMost, term, place, phrase });
            }
        }
    }
    let kinds = [
        (Meaning::AtMost, Side::Upper, Sign::AtMost),
        (Meaning::AtLeast, Side::Lower, Sign::AtMost),
        (Meaning::Below, Side::Upper, Sign::Less),
        (Meaning::Above, Side::Lower, Sign::Less),
    ];
    for (meaning, side, sign) in kinds {
        for phrase in sentence.find(meaning) {
            if let Some((place, term)) = numbers(sentence, phrase).last() {
                limits.push(Limit { side, sign, term, place, phrase });
            }
        }
    }
    limits
}
