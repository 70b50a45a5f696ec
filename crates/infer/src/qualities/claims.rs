//! Decides whether a phrase is a claim about the input, and which word it is about.

use crate::condition::Condition;
use crate::field::Field;
use crate::phrases::{Found, Meaning};
use crate::sheet::Sheet;
use crate::statement::{Piece, Section, Sentence};

/// The phrases of this meaning that a sentence asserts. The legend asserts only what it says is given.
pub fn claims(sentence: &Sentence, meaning: Meaning) -> Vec<&Found> {
    let is_claim = |phrase: &&Found| {
        let comes_before = |other| sentence.find(other).iter().any(|found| found.start < phrase.end);
        let is_denied = sentence.find(Meaning::Denial).iter().any(|denial| denial.end == phrase.start);
        let is_given = sentence.section == Section::Legend && given(sentence, phrase).is_some();
        (sentence.is_rule() || is_given)
            && !is_denied
            && !sentence.find(Meaning::Supposition).iter().any(|condition| condition.start == phrase.end)
            && !comes_before(Meaning::Question)
            && !comes_before(Meaning::Permission)
    };
    sentence.find(meaning).iter().filter(is_claim).collect()
}

/// The "you are given a prime" that overlaps a phrase.
fn given<'a>(sentence: &'a Sentence, phrase: &Found) -> Option<&'a Found> {
    phrase.places.iter().find_map(|&place| sentence.phrase_at(place, Meaning::GivenOther))
}

pub fn understand_claim(sheet: &mut Sheet, at: usize, phrase: &Found) {
    sheet.ledger.understand(at, phrase);
    if let Some(given) = given(&sheet.statement.sentences[at], phrase) {
        sheet.ledger.understand(at, given);
    }
}

/// The word that a phrase names, or else the one that its sentence names or describes, or else the only one.
/// There is none if that leaves a choice.
pub fn word_meant(sheet: &Sheet, at: usize, phrase: &Found) -> Option<Field> {
    let sentence = &sheet.statement.sentences[at];
    let words = || sheet.fields.iter().filter(|field| field.is_word && !field.is_listed);
    let choices: [Vec<&Field>; 4] = [
        words().filter(|word| word.is_named_in(sentence.terms_in(phrase))).collect(),
        words().filter(|word| word.is_named_in(sentence.terms())).collect(),
        words().filter(|word| word.scope.contains(&at) && !sentence.promises()).collect(),
        words().collect(),
    ];
    match choices.into_iter().find(|words| !words.is_empty())?[..] {
        [word] => Some(word.clone()),
        _ => None,
    }
}

/// Puts `new` in the place of `old` if the inputs meet it, and says whether they do.
pub fn replace(sheet: &mut Sheet, row: usize, old: &Condition, new: Condition) -> bool {
    let mut outline = sheet.outline.clone();
    for condition in outline.rows[row].conditions.iter_mut().filter(|condition| *condition == old) {
        *condition = new.clone();
    }
    if outline.spec_for(&sheet.inputs).is_none() {
        return false;
    }
    outline.rows[row].guesses.retain(|guess| guess != old);
    sheet.guesses.retain(|guess| guess.condition != *old || sheet.fields[guess.field].row != row);
    sheet.outline = outline;
    true
}

/// The condition that gives a word its alphabet, or lists what it may be.
pub fn kind_of_word(sheet: &Sheet, word: &Field) -> Option<Condition> {
    let is_kind = |condition: &&Condition| match condition {
        Condition::Alphabet(name, _) | Condition::OneOfWords { name, .. } => *name == word.name,
        _ => false,
    };
    sheet.outline.rows[word.row].conditions.iter().find(is_kind).cloned()
}

pub fn text_of(piece: &Piece) -> String {
    match piece {
        Piece::Word(text) | Piece::Quoted(text) | Piece::Sign(text) => text.clone(),
        Piece::Term(term) => term.with_keys(),
    }
}

/// The whole numbers of a phrase, whether they are in quotes or not.
pub fn whole_numbers(sentence: &Sentence, phrase: &Found) -> Vec<i64> {
    let number = |piece: &Piece| match piece {
        Piece::Term(term) => {
            term.value.filter(|value| value.fract() == 0.0 && value.abs() < 1e15).map(|it| it as i64)
        }
        Piece::Quoted(text) => text.parse().ok(),
        _ => None,
    };
    phrase.places.iter().filter_map(|&place| number(&sentence.pieces[place])).collect()
}
