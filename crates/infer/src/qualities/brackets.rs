//! Finds the words that are balanced sequences of brackets.

use super::claims::{claims, kind_of_word, replace, understand_claim, word_meant};
use crate::characters::Characters;
use crate::condition::{Condition, Operand};
use crate::field::Field;
use crate::operands::operand_of;
use crate::phrases::Meaning;
use crate::quality::Quality;
use crate::sheet::Sheet;
use crate::statement::Sign;

/// What the lines of a table's `[BracketKind]` stand for.
const KINDS: [&str; 4] = ["()", "[]", "{}", "<>"];

pub fn add_brackets(sheet: &mut Sheet, at: usize) {
    for phrase in claims(&sheet.statement.sentences[at], Meaning::Balanced) {
        let Some(word) = word_meant(sheet, at, phrase) else { continue };
        add_named_kinds(sheet, &word);
        let Some(Condition::Alphabet(_, alphabet)) = kind_of_word(sheet, &word) else { continue };
        let pairs: String = KINDS.into_iter().filter(|kind| alphabet.has_all(Characters::of(kind))).collect();
        let has_only_brackets = Characters::of(&pairs) == alphabet;
        if has_only_brackets
            && sheet.add(word.row, Condition::Is(word.name.clone(), Quality::Balanced(pairs)))
        {
            understand_claim(sheet, at, phrase);
            add_number_of_pairs(sheet, &word);
        }
    }
}

/// "Round and square brackets" is an alphabet.
fn add_named_kinds(sheet: &mut Sheet, word: &Field) {
    let sentences = &sheet.statement.sentences;
    let named = word.scope.clone().flat_map(|at| sentences[at].find(Meaning::BracketKind));
    let pairs: String = named.filter_map(|phrase| KINDS.get(phrase.line).copied()).collect();
    let Some(old @ Condition::Alphabet(_, known)) = kind_of_word(sheet, word) else { return };
    let alphabet = Condition::Alphabet(word.name.clone(), known | Characters::of(&pairs));
    if !pairs.is_empty() && replace(sheet, word.row, &old, alphabet) {
        for at in word.scope.clone() {
            sheet.understand(at, Meaning::BracketKind);
        }
    }
}

/// "`n` opening brackets" gives the length.
fn add_number_of_pairs(sheet: &mut Sheet, word: &Field) {
    for at in word.scope.clone() {
        let sentence = &sheet.statement.sentences[at];
        for phrase in sentence.find(Meaning::BracketPairs) {
            let Some(Operand::Value(pairs)) =
                sentence.terms_in(phrase).find_map(|term| operand_of(sheet, word.row, term))
            else {
                continue;
            };
            let length =
                Condition::Compare(word.measure(), Sign::Equal, Operand::Formula(format!("2 * {pairs}")));
            if sheet.add(word.row, length) {
                sheet.ledger.understand(at, phrase);
            }
        }
    }
}
