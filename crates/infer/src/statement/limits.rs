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

pub struct Limit<'a> {
    pub side: Side,
    pub sign: Sign,
    pub term: &'a Term,
    pub phrase: &'a Found,
}

pub fn limits(sentence: &Sentence) -> Vec<Limit<'_>> {
    let mut limits = Vec::new();
    for phrase in sentence.find(Meaning::Range) {
        // "Digits from 1 to 9" bounds no value and no length.
        if sentence.phrase_at(phrase.start, Meaning::CharacterRange).is_none() {
            for (side, term) in [Side::Lower, Side::Upper].into_iter().zip(sentence.terms_in(phrase)) {
                limits.push(Limit { side, sign: Sign::AtMost, term, phrase });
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
            limits.extend(sentence.terms_in(phrase).last().map(|term| Limit { side, sign, term, phrase }));
        }
    }
    limits
}
