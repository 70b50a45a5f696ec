//! Finds the rules on single characters of a word: its first, its last, its neighbours and its mirror image.

use super::claims::{claims, understand_claim, word_meant};
use crate::alphabets::character_of;
use crate::condition::{Condition, Operand, Parity};
use crate::field::Field;
use crate::phrases::{Found, Meaning};
use crate::quality::Quality;
use crate::sheet::Sheet;
use crate::statement::{Name, Piece, Sentence};

/// Adds a rule on the characters of a word. In a list, a first subscript must pick the word.
fn add(sheet: &mut Sheet, word: &Field, quality: Quality) -> bool {
    sheet.add(word.row, Condition::Is(subject(word), quality))
}

fn subject(word: &Field) -> String {
    if word.length.is_some() { format!("{}[i]", word.name) } else { word.name.clone() }
}

pub fn add_rules(sheet: &mut Sheet, at: usize) {
    let sentence = &sheet.statement.sentences[at];
    let meanings =
        [Meaning::EndCharacter, Meaning::NeighboursDiffer, Meaning::Palindrome, Meaning::ParityOfLength];
    for meaning in meanings {
        for phrase in claims(sentence, meaning) {
            let Some(word) = word_meant(sheet, at, phrase) else { continue };
            let is_added = match meaning {
                Meaning::NeighboursDiffer => add(sheet, &word, Quality::NeighboursDiffer),
                Meaning::Palindrome => add(sheet, &word, Quality::Palindrome),
                Meaning::ParityOfLength => {
                    let parity = if phrase.line == 0 { Parity::Even } else { Parity::Odd };
                    sheet.add(word.row, Condition::Parity(word.measure(), parity))
                }
                _ => add_end_character(sheet, sentence, phrase, &word),
            };
            if is_added {
                understand_claim(sheet, at, phrase);
            }
        }
    }
}

fn add_end_character(sheet: &mut Sheet, sentence: &Sentence, phrase: &Found, word: &Field) -> bool {
    let Some(character) = character(&sentence.pieces[phrase.end - 1]) else { return false };
    let place = if phrase.line < 2 { "1".into() } else { format!("|{}|", subject(word)) };
    let is_equal = phrase.line.is_multiple_of(2);
    let is_known = place == "1"
        && character == '0'
        && !is_equal
        && sheet.outline.rows[word.row].conditions.contains(&Condition::PositiveWord(word.name.clone()));
    is_known || add(sheet, word, Quality::Character { place, character, is_equal })
}

/// A name such as `c` could stand for any character, so only a quotation or a digit is one.
fn character(piece: &Piece) -> Option<char> {
    let is_name = matches!(piece, Piece::Term(term) if term.value.is_none());
    character_of(piece).filter(|&byte| !is_name && byte != b'"').map(char::from)
}

/// Reads `s_1 != 0`, `s_n = "a"` and `s_i != s_{i+1}`.
pub fn add_compared_characters(sheet: &mut Sheet) {
    for (at, sentence) in sheet.statement.sentences.iter().enumerate() {
        if sentence.says(Meaning::Supposition) {
            continue;
        }
        for phrase in claims(sentence, Meaning::CharacterCompared) {
            let Some(name) = sentence.term_at(phrase.start).and_then(|term| term.name()) else { continue };
            // Among several words, a subscript picks a word.
            let is_it = |field: &&Field| field.is_word && field.name == name.base && !sheet.has_many(field);
            let Some(word) = sheet.fields.iter().find(is_it).cloned() else { continue };
            if let Some(quality) = compared(sheet, &word, name, sentence, phrase)
                && add(sheet, &word, quality)
            {
                sheet.ledger.understand(at, phrase);
            }
        }
    }
}

fn compared(
    sheet: &Sheet,
    word: &Field,
    name: &Name,
    sentence: &Sentence,
    phrase: &Found,
) -> Option<Quality> {
    let (is_equal, last) = (sentence.pieces[phrase.start + 1].is_sign("="), phrase.end - 1);
    if let Some(other) = sentence.term_at(last).and_then(|term| term.name()) {
        let places = [name.subscript.as_str(), other.subscript.as_str()];
        let are_neighbours =
            other.base == name.base && matches!(places, ["i", "i+1" | "i-1"] | ["i+1" | "i-1", "i"]);
        return (are_neighbours && !is_equal).then_some(Quality::NeighboursDiffer);
    }
    let counts_from_zero =
        word.mention.as_ref().and_then(|it| it.run.as_ref()).is_some_and(|run| run.first == "0");
    let is_count =
        |field: &Field| field.row < word.row && field.measure() == Operand::Value(name.subscript.clone());
    let is_fixed =
        name.subscript.parse::<u32>().is_ok() || (!name.is_indexed() && sheet.fields.iter().any(is_count));
    let character = character(&sentence.pieces[last])?;
    (is_fixed && !counts_from_zero).then(|| Quality::Character {
        place: name.subscript.clone(),
        character,
        is_equal,
    })
}
