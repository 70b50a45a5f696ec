//! Finds bounds that a sentence gives in words, such as "does not exceed 100" and "from 1 to n".

use crate::pattern::pattern;
use crate::statement::{Sentence, Term};

pub struct Limit<'a> {
    pub is_upper: bool,
    pub is_strict: bool,
    pub term: &'a Term,
}

impl Limit<'_> {
    pub fn sign(&self) -> &'static str {
        if self.is_strict { "<" } else { "<=" }
    }
}

pub fn limits(sentence: &Sentence) -> Vec<Limit<'_>> {
    let range = pattern!(
        r"(?:from|between|range(?: of)?|interval|within) (?:[\[(] )?(@\d+) (?:to|and|up to|till|through|,|\.\.\.) (@\d+)"
    );
    let upper = pattern!(
        r"(?:(?:not|n't|never|no|none|neither)\b[a-z ]{0,30}? (?:exceeds?|exceeding|(?:more|greater|larger|longer|bigger|higher)(?: [a-z]+)? than)|at most|up to|(?:less|smaller) (?:than )?or equal(?: to)?|maximum(?: of| is)?) (?:[a-z]+ ){0,4}?(@\d+)"
    );
    let lower = pattern!(
        r"(?:(?:not|n't|no) (?:be )?(?:less|fewer|smaller|shorter) than|at least|(?:greater|more) (?:than )?or equal(?: to)?) (@\d+)"
    );
    let strict = pattern!(
        r"(?:is|are|strictly|and|integers?|numbers?|contains) (?:(less|smaller|shorter)|greater|larger|more) than (@\d+)"
    );
    let mut limits = Vec::new();
    let mut add = |word: Option<regex_lite::Match>, is_upper, is_strict| {
        let part = word.map_or("", |word| &sentence.outline[word.range()]);
        limits.extend(sentence.terms_in(part).map(|term| Limit { is_upper, is_strict, term }));
    };
    for found in range.captures_iter(&sentence.outline) {
        add(found.get(1), false, false);
        add(found.get(2), true, false);
    }
    upper.captures_iter(&sentence.outline).for_each(|found| add(found.get(1), true, false));
    lower.captures_iter(&sentence.outline).for_each(|found| add(found.get(1), false, false));
    strict.captures_iter(&sentence.outline).for_each(|found| add(found.get(2), found.get(1).is_some(), true));
    limits
}

pub fn is_about_length(sentence: &Sentence) -> bool {
    pattern!(r"length|long|short|characters|letters|symbols|digits|string|word").is_match(&sentence.outline)
}

pub fn is_about_total(sentence: &Sentence) -> bool {
    pattern!(r"\bsum of|\btotal (?:length|number|sum|size)|in total|over all").is_match(&sentence.outline)
}
