//! Reads promises that rule out a few inputs: one word, a first digit, or a lack of queries.

use crate::condition::{Condition, Operand};
use crate::field::Field;
use crate::phrases::Meaning;
use crate::sheet::Sheet;
use crate::statement::{Piece, Sign};

/// The word of the input, if it has only one.
fn only_word(sheet: &Sheet) -> Option<Field> {
    let mut words = sheet.fields.iter().filter(|field| field.is_word);
    words.next().filter(|_| words.next().is_none()).cloned()
}

/// Reads "The word is not "END"".
pub fn excluded_word(sheet: &mut Sheet, at: usize, _: &[Field]) {
    let sentence = &sheet.statement.sentences[at];
    let (Some(phrase), Some(word)) = (sentence.find(Meaning::ExcludedWord).first(), only_word(sheet)) else {
        return;
    };
    for piece in &sentence.pieces[phrase.start..phrase.end] {
        if let Piece::Quoted(text) = piece {
            let (value, excluded) =
                (Operand::Value(word.name.clone()), Operand::Formula(format!("\"{text}\"")));
            if sheet.add(word.row, Condition::Compare(value, Sign::Differs, excluded)) {
                sheet.ledger.understand(at, phrase);
            }
        }
    }
}

/// Reads "There are no leading zeros", of numbers that are given as lists of digits.
pub fn leading_digit(sheet: &mut Sheet, at: usize, _: &[Field]) {
    let sentences = &sheet.statement.sentences;
    if !sentences[at].says(Meaning::NoLeadingZero) || sheet.fields.iter().any(|field| field.is_word) {
        return;
    }
    let is_of_digits = |field: &&Field| {
        field.length.is_some() && sheet.description(field).iter().any(|one| one.says(Meaning::Digits))
    };
    let lists: Vec<Field> = sheet.fields.iter().filter(is_of_digits).cloned().collect();
    let mut are_all_added = !lists.is_empty();
    for list in lists {
        let first = Operand::Value(format!("{}[1]", list.name));
        are_all_added &= sheet.add(list.row, Condition::Compare(first, Sign::Differs, Operand::constant(0)));
    }
    if are_all_added {
        sheet.understand(at, Meaning::NoLeadingZero);
    }
}

/// Reads "There is at least one query of type 1".
pub fn some_query(sheet: &mut Sheet, at: usize, _: &[Field]) {
    let sentence = &sheet.statement.sentences[at];
    let Some(phrase) = sentence.find(Meaning::SomeQuery).first() else { return };
    let ordinal = phrase.places.iter().find_map(|&place| sentence.phrase_at(place, Meaning::Ordinal));
    let tag = match (ordinal, &sentence.pieces[phrase.end - 1]) {
        (Some(word), _) => Some((word.line + 1).to_string()),
        (None, Piece::Quoted(tag)) => Some(tag.clone()),
        _ => sentence.number_in(phrase).and_then(|number| number.constant()),
    };
    if let Some((row, condition)) = tag.and_then(|tag| has_query(sheet, &tag))
        && sheet.add(row, condition)
    {
        sheet.ledger.understand(at, phrase);
    }
}

/// A spec counts the queries of a kind by a name that only they have, or by what is left of a shared name.
fn has_query(sheet: &Sheet, tag: &str) -> Option<(usize, Condition)> {
    let of_kind = |row: usize| sheet.fields.iter().filter(move |field| field.row == row);
    let is_unique =
        |field: &&Field| sheet.outline.names.iter().filter(|name| **name == field.name).count() == 1;
    let first = sheet.fields.iter().find(|field| field.tag.as_deref() == Some(tag))?;
    let row = first.row_of_all()?;
    if let Some(own) = of_kind(first.row).find(is_unique) {
        return Some((row, Condition::IsRead(own.name.clone())));
    }
    let mut others = Vec::new();
    for other in sheet.fields.iter().filter(|other| other.name == first.name && other.row != first.row) {
        others.push(format!("count({})", of_kind(other.row).find(is_unique)?.name));
    }
    let all = Operand::Formula(format!("count({})", first.name));
    Some((row, Condition::Compare(Operand::Formula(others.join(" + ")), Sign::Less, all)))
}
