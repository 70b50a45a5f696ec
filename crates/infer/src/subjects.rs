//! Finds the fields that a sentence speaks of.

use crate::phrases::Meaning;
use crate::sheet::{Field, Sheet};
use crate::statement::{Piece, Sentence};

/// Those that it names, or else those of the line that it describes. Lists and rows come before single values.
pub fn subjects(sheet: &Sheet, at: usize) -> Vec<Field> {
    let sentence = &sheet.statement.sentences[at];
    let is_named = |field: &&Field| field.is_named_in(sentence.terms());
    let many = || sheet.many().filter(|field| !field.is_count);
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

/// The noun of "all the points", without its last letter, which a plural or a case may change.
fn noun_stem(sentence: &Sentence) -> Option<&str> {
    let phrase = sentence.find(Meaning::AllThings).first()?;
    let Piece::Word(noun) = &sentence.pieces[phrase.end - 1] else { return None };
    // A stem of under four letters would be found inside other words.
    let (end, _) = noun.char_indices().skip(4).last()?;
    Some(&noun[..end])
}
