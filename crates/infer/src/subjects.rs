//! Finds the fields that a sentence speaks of.

use crate::field::Field;
use crate::phrases::{Found, Meaning};
use crate::sheet::Sheet;
use crate::statement::{Limit, Piece, Sentence, Side, limits};

/// A sentence speaks of the fields that it names, or else of the line that it describes. Lists and rows are preferred
/// to single values.
pub fn subjects(sheet: &Sheet, at: usize) -> Vec<Field> {
    let sentence = &sheet.statement.sentences[at];
    let is_named = |field: &&Field| field.is_named_in(sentence.terms());
    let many = || sheet.repeated_fields().filter(|field| !field.is_count);
    let is_last = at + 1 >= sheet.statement.input_length();
    let last = if is_last { many().next_back().map(|field| field.row) } else { None };
    // "All points are distinct" speaks of the line of points, if the latest line is of something else.
    let tells_of_noun = |field: &&Field| {
        let first = sheet.statement.sentences.get(field.scope.start).filter(|_| field.scope.start < at);
        noun_stem(sentence).zip(first).is_some_and(|(stem, first)| first.text.contains(stem))
    };
    let told = many().rfind(tells_of_noun).map(|field| field.row);
    let choices: [Vec<&Field>; 6] = [
        many().filter(is_named).collect(),
        many().filter(|field| Some(field.row) == told).collect(),
        many().filter(|field| field.scope.contains(&at)).collect(),
        sheet.fields.iter().filter(is_named).collect(),
        many().filter(|field| Some(field.row) == last).collect(),
        sheet.fields.iter().filter(|field| field.scope.contains(&at)).collect(),
    ];
    choices.into_iter().find(|fields| !fields.is_empty()).unwrap_or_default().into_iter().cloned().collect()
}

/// Whether a later sentence with no names starts with a noun of the field's description, as "Prices are at most 9" does.
pub fn refers_back_to(sheet: &Sheet, at: usize, field: &Field) -> bool {
    let sentences = &sheet.statement.sentences;
    let sentence = &sentences[at];
    let has_names = sentence.terms().any(|term| term.value.is_none());
    if at < field.scope.end
        || has_names
        || field.is_count
        || field.is_word
        || sentence.says(Meaning::DescribesLine)
    {
        return false;
    }
    let Some(Piece::Word(noun)) = sentence.pieces.first() else { return false };
    let own = sheet.description(field).first();
    stem(&noun.to_lowercase()).zip(own).is_some_and(|(stem, own)| own.text.contains(stem))
}

/// A limit in words on this field that is too large for arithmetic, with the number of its sentence.
pub fn long_limit<'a>(sheet: &Sheet<'a>, field: &Field) -> Option<(usize, Limit<'a>)> {
    let is_bounded = field.mention.as_ref().is_some_and(|mention| mention.most.is_some());
    if is_bounded || field.is_count || field.column.range.is_some_and(|range| range.0 < 0.0) {
        return None;
    }
    for at in field.scope.clone() {
        let sentence = &sheet.statement.sentences[at];
        for limit in limits(sentence).into_iter().filter(|limit| limit.side == Side::Upper) {
            let is_long = limit.term.value.is_some_and(|most| most > i64::MAX as f64);
            if is_long && !sentence.says(Meaning::Magnitude) && may_be_about(sheet, sentence, &limit, field) {
                return Some((at, limit));
            }
        }
    }
    None
}

/// Which of "positive" and "non-negative" a sentence says of a field. One that introduces other names says nothing.
pub fn adjective_for(sheet: &Sheet, sentence: &Sentence, field: &Field) -> Option<Meaning> {
    let names = |field: &Field, place: usize| field.is_named_in(sentence.term_at(place));
    let name = (0..sentence.pieces.len()).find(|&place| names(field, place));
    let is_meant = |adjective: &Found| match name {
        None => true,
        // A later name may have words of its own, as in "a positive integer n and an integer k".
        Some(name) if adjective.end <= name => {
            let other = (adjective.end..name).find(|&place| sentence.term_at(place).is_some());
            let nouns = [Meaning::WholeNumber, Meaning::Positive, Meaning::NonNegative];
            !nouns
                .iter()
                .flat_map(|&noun| sentence.find(noun))
                .any(|noun| other.is_some_and(|other| (other..name).contains(&noun.start)))
        }
        Some(_) => !(adjective.end..adjective.end + 2)
            .any(|place| sheet.fields.iter().any(|other| other.name != field.name && names(other, place))),
    };
    [Meaning::NonNegative, Meaning::Positive]
        .into_iter()
        .find(|&meaning| sentence.find(meaning).iter().any(is_meant))
}

/// Whether a limit in words may be on this field, by the names that stand before it.
pub fn may_be_about(sheet: &Sheet, sentence: &Sentence, limit: &Limit, field: &Field) -> bool {
    let is_count = |place: usize| {
        let mut counts =
            [Meaning::ValueCount, Meaning::RowCount].into_iter().flat_map(|kind| sentence.find(kind));
        counts.any(|count| count.start == place && count.end <= limit.phrase.start)
    };
    let names = |field: &Field, place: usize| field.is_named_in(sentence.term_at(place));
    let names_any = |place: &usize| sheet.fields.iter().any(|field| names(field, *place));
    let mut before = (0..limit.phrase.start).rev().filter(names_any);
    let Some(mut last) = before.next() else { return true };
    // In "n numbers up to 100", the limit is not on `n`.
    if is_count(last) {
        return !names(field, last);
    }
    let is_of_one = limit.phrase.places.iter().any(|&at| sentence.is_in(at, Meaning::OfOneValue));
    let has_other_limit =
        limits(sentence).iter().any(|other| other.side == limit.side && other.place != limit.place);
    let is_named_before = (0..limit.phrase.start).any(|place| names(field, place));
    // A limit that follows one name says nothing of a later one.
    if !is_named_before && field.is_named_in(sentence.terms()) {
        return false;
    }
    if !(is_of_one && is_named_before || has_other_limit && field.is_named_in(sentence.terms())) {
        return true;
    }
    // It is on the nearest name, and on those that are listed with it, each a comma or a word apart.
    while !names(field, last) {
        match before.next() {
            Some(earlier) if last - earlier <= 2 => last = earlier,
            _ => return sentence.find(Meaning::Every).iter().any(|every| every.start > last),
        }
    }
    true
}

/// The stem of the noun in "all the points".
fn noun_stem(sentence: &Sentence) -> Option<&str> {
    let phrase = sentence.find(Meaning::AllThings).first()?;
    let Piece::Word(noun) = &sentence.pieces[phrase.end - 1] else { return None };
    stem(noun)
}

/// A noun without its last letter, which a plural or a case may change.
fn stem(noun: &str) -> Option<&str> {
    // A stem of under four letters would be found inside other words.
    let (end, _) = noun.char_indices().skip(4).last()?;
    Some(&noun[..end])
}
