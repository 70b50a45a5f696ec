//! Finds the characters that a word may have.

use crate::characters::{Characters, DIGITS, LOWER, NONE, SPACE, UPPER, VISIBLE};
use crate::condition::Condition;
use crate::field::Field;
use crate::pattern::pattern;
use crate::phrases::Meaning;
use crate::sheet::Sheet;
use crate::statement::{Piece, Sentence};
use crate::subjects::long_limit;

/// What the lines of a table's `[Punctuation]` stand for.
const PUNCTUATION: [&str; 6] = [".", ",", "_", "?", "*", "()"];
/// A move in chess, such as `e2-e4`, has five characters.
const LONGEST_CODE: usize = 5;

fn alphabet(field: &Field, set: Characters) -> Condition {
    Condition::Alphabet(field.name.clone(), set & VISIBLE | if field.is_text { SPACE } else { NONE })
}

/// Takes the alphabet from the nearest sentences that account for all the characters of the inputs.
pub fn stated_alphabet(sheet: &mut Sheet, number: usize) -> Option<Condition> {
    let (field, sentences) = (sheet.fields[number].clone(), &sheet.statement.sentences);
    let seen = field.column.characters;
    let is_number = field.mention.as_ref().is_some_and(|mention| mention.most.is_some())
        || long_limit(sheet, &field).is_some();
    let is_called_number = sheet.description(&field).first().is_some_and(|first| {
        first.says(Meaning::WholeNumber) && !first.says(Meaning::Binary) && !first.says(Meaning::AboutWords)
    });
    let has_no_list = sheet.description(&field).iter().all(|one| quoted_characters(one).count() < 2);
    if (is_number || is_called_number && has_no_list) && DIGITS.has_all(seen) {
        return Some(alphabet(&field, DIGITS));
    }
    for near in sheet.sentences_near(number) {
        let union = |find: fn(&Sentence) -> Characters| {
            sentences[near.clone()].iter().fold(NONE, |set, one| set | find(one))
        };
        let (quoted, classes) = (union(quoted_characters), union(named_classes));
        // Classes of which the inputs show nothing may belong to another word.
        let unseen = classes.without(seen.with_their_classes());
        let has_others = sheet
            .fields
            .iter()
            .any(|other| other.is_word && other.row != field.row && other.column.characters.has_any(unseen));
        let is_of_all = |one: &Sentence| {
            one.says(Meaning::Every)
                && !one.says(Meaning::DescribesLine)
                && named_classes(one).has_all(classes)
        };
        let classes = if has_others && !sentences[near.clone()].iter().any(is_of_all) {
            classes.without(unseen)
        } else {
            classes
        };
        // In "lowercase letters, from 'a' to 'z'", the two quotations are no list.
        let are_examples =
            classes.has_all(LOWER) && seen.has_any(LOWER) && near == field.scope && quoted.count() < 3;
        let sets = [
            if quoted.count() > 1 && !are_examples { quoted } else { NONE },
            if near == field.scope { NONE } else { classes },
            quoted | classes,
        ];
        if let Some(set) = sets.into_iter().find(|set| set.has_any(VISIBLE) && set.has_all(seen)) {
            // The story of short words of one length may be giving letters and digits their places, as in `e2`.
            let is_code =
                field.column.lengths.is_some_and(|(least, most)| least == most && most <= LONGEST_CODE);
            let is_mixed = seen.has_any(DIGITS) && !DIGITS.has_all(seen);
            if near.start >= sheet.statement.rules_length() && is_code && is_mixed {
                return None;
            }
            for at in near {
                if named_classes(&sentences[at]).has_all(set)
                    && sheet.fields.iter().filter(|one| one.is_word).count() == 1
                {
                    sheet.understand(at, Meaning::OnlyLetters);
                }
                for meaning in [Meaning::QuotedCharacters, Meaning::CharacterRange, Meaning::Printable] {
                    sheet.understand(at, meaning);
                }
            }
            return Some(alphabet(&field, set));
        }
    }
    None
}

pub fn guessed_alphabet(sheet: &Sheet, field: &Field) -> Condition {
    let seen = field.column.characters;
    let mut set = seen;
    for sentence in sheet.description(field) {
        set |= named_classes(sentence) | quoted_characters(sentence);
    }
    // Up to two digits may be a binary code, and up to four letters may be directions.
    for (class, most_in_code) in [(LOWER, 4), (UPPER, 4), (DIGITS, 2)] {
        if (seen & class).count() > most_in_code {
            set |= class;
        }
    }
    alphabet(field, if set.has_any(VISIBLE) { set } else { LOWER })
}

/// The one character that a piece stands for, if it is a quotation, a digit or a one-letter name.
pub fn character_of(piece: &Piece) -> Option<u8> {
    let text = match piece {
        Piece::Quoted(text) => text.clone(),
        Piece::Term(term) => term.with_keys(),
        Piece::Word(_) | Piece::Sign(_) => return None,
    };
    if let [byte] = text.as_bytes() { Some(*byte) } else { None }
}

/// The characters of a set such as `{0, 1, ?}`, if the pieces start with one. Its signs show that it holds no numbers.
pub fn set_with_signs(pieces: &[Piece]) -> Option<Characters> {
    if !pieces.first()?.is_sign("{") {
        return None;
    }
    let end = pieces.iter().position(|piece| piece.is_sign("}"))?;
    let mut set = NONE;
    for member in pieces[1..end].split(|piece| piece.is_sign(",")) {
        let byte = match member {
            [Piece::Sign(sign)] if sign.len() == 1 => sign.as_bytes()[0],
            [piece] => character_of(piece)?,
            _ => return None,
        };
        set |= Characters::between(byte, byte);
    }
    (!(DIGITS | LOWER | UPPER).has_all(set)).then_some(set)
}

fn quoted_characters(sentence: &Sentence) -> Characters {
    let mut set = NONE;
    for start in 0..sentence.pieces.len() {
        set |= set_with_signs(&sentence.pieces[start..]).unwrap_or(NONE);
    }
    for text in sentence.quotations().filter(|text| text.len() == 1) {
        set |= Characters::of(text);
    }
    let pieces = |meaning| {
        sentence.find(meaning).iter().map(|found| found.places.iter().map(|&place| &sentence.pieces[place]))
    };
    for range in pieces(Meaning::CharacterRange) {
        if let [first, last] = range.filter_map(character_of).collect::<Vec<_>>()[..] {
            set |= Characters::between(first, last);
        }
    }
    for piece in pieces(Meaning::QuotedCharacters).flatten() {
        if let Piece::Quoted(text) = piece {
            set |= Characters::of(text);
        }
    }
    for character in pieces(Meaning::ListedCharacters).flatten().filter_map(character_of) {
        set |= Characters::between(character, character);
    }
    // A range such as `1-9` or `a-z` reads as a formula.
    for found in pattern!(r"\b(?:\d-\d|a-[b-z]|A-[B-Z])\b").find_iter(&sentence.text) {
        let ends = found.as_str().as_bytes();
        set |= Characters::between(ends[0], ends[2]);
    }
    if sentence.says(Meaning::Binary) {
        set |= Characters::of("01");
    }
    set
}

fn named_classes(sentence: &Sentence) -> Characters {
    let has_letters = sentence.says(Meaning::Letters);
    let lower = has_letters && sentence.says(Meaning::LowerCase);
    let upper = has_letters && sentence.says(Meaning::UpperCase);
    let any_case = sentence.says(Meaning::LatinLetters) && !lower && !upper;
    let classes = [
        (lower || any_case, LOWER),
        (upper || any_case, UPPER),
        (sentence.says(Meaning::Digits), DIGITS),
        (sentence.says(Meaning::Printable), VISIBLE),
    ];
    let mut set = classes.iter().filter(|class| class.0).fold(NONE, |set, class| set | class.1);
    for found in sentence.find(Meaning::Punctuation) {
        set |= Characters::of(PUNCTUATION.get(found.line).unwrap_or(&""));
    }
    set
}
