//! Tells words from numbers, and finds which words a field may hold.

use crate::alphabets::{guessed_alphabet, stated_alphabet};
use crate::characters::{Characters, DIGITS};
use crate::column::MOST_EXAMPLES;
use crate::condition::Condition;
use crate::field::Field;
use crate::phrases::Meaning;
use crate::sheet::Sheet;
use crate::statement::{Piece, Sentence, Term};
use crate::subjects::long_limit;

/// A spec's numbers have 18 digits, of which half may follow the point.
const MOST_DECIMALS: usize = 9;

/// Writes the conditions that set each field's kind, without which no input can be checked.
pub fn add_kinds(sheet: &mut Sheet) {
    for number in 0..sheet.fields.len() {
        sheet.fields[number].is_word |= is_word_of_digits(sheet, &sheet.fields[number]);
        let field = sheet.fields[number].clone();
        let kind = if field.is_word {
            word_kind(sheet, number)
        } else if field.column.decimals > 0 {
            decimal_kind(sheet, number)
        } else {
            continue;
        };
        sheet.outline.rows[field.row].conditions.push(kind);
    }
}

fn decimal_kind(sheet: &mut Sheet, number: usize) -> Condition {
    let (name, seen) = (sheet.fields[number].name.clone(), sheet.fields[number].column.decimals);
    for (at, sentence) in sheet.statement.sentences[..sheet.statement.rules_length()].iter().enumerate() {
        let stated =
            sentence.find(Meaning::Decimals).first().and_then(|found| sentence.number_in(found)?.value);
        if let Some(digits) =
            stated.map(|digits| digits as usize).filter(|digits| (seen..=MOST_DECIMALS).contains(digits))
        {
            sheet.understand(at, Meaning::Decimals);
            return Condition::Decimal { name, digits };
        }
    }
    let guess = Condition::Decimal { name, digits: seen };
    sheet.mark_as_guess(number, guess.clone());
    guess
}

/// Whether the statement shows a field to be a word, though the inputs show only numbers.
fn is_word_of_digits(sheet: &Sheet, field: &Field) -> bool {
    if field.is_count || field.column.decimals > 0 {
        return false;
    }
    let mention = field.mention.clone().unwrap_or_default();
    if mention.most.is_some() {
        return mention.is_too_long();
    }
    if long_limit(sheet, field).is_some() {
        return true;
    }
    let is_alone = sheet.width_at(field) == 1 && field.length.is_none();
    let is_long = field.column.lengths.is_some_and(|lengths| lengths.1 > 1);
    let is_spelled = is_alone && is_long && mention.run.is_some() && field.repeats.is_empty();
    let uses_it_as_word = |sentence: &Sentence| {
        let terms = sentence.find(Meaning::UsedAsWord).iter().flat_map(|found| sentence.terms_in(found));
        terms.filter_map(Term::name).any(|name| field.is_named(name))
    };
    let own = sheet.description(field);
    let is_used_as_word = field.length.is_none() && sheet.statement.story().iter().any(uses_it_as_word);
    let is_described_as_word = is_alone && own.iter().any(|sentence| sentence.says(Meaning::AboutWords));
    let has_length =
        is_alone && field.mention.is_none() && own.first().is_some_and(|first| first.says(Meaning::Length));
    mention.is_called_word
        || is_spelled
        || has_length
        || mention.least.is_none() && (is_used_as_word || is_described_as_word)
}

/// Gives a condition such as `op in {"add", "del"}` or `s in [a-z]`, by what the statement says, or else as a guess.
fn word_kind(sheet: &mut Sheet, number: usize) -> Condition {
    let field = sheet.fields[number].clone();
    let listed = |words: Vec<&str>| Condition::OneOfWords {
        name: field.name.clone(),
        words: words.into_iter().map(String::from).collect(),
    };
    let stated = keywords(&field, sheet.description(&field)).map(listed);
    let kind = stated.or_else(|| stated_alphabet(sheet, number)).unwrap_or_else(|| {
        let guess = vocabulary(sheet, &field).map(listed);
        let guess = guess.unwrap_or_else(|| guessed_alphabet(sheet, &field));
        sheet.mark_as_guess(number, guess.clone());
        guess
    });
    sheet.fields[number].is_listed = matches!(kind, Condition::OneOfWords { .. });
    kind
}

/// The few words of the inputs, where any other is likely to be illegal: the statement uses them all, or gives
/// them a format such as `hh:mm`, which no alphabet describes. Words that it quotes beside them join them.
fn vocabulary<'a>(sheet: &Sheet<'a>, field: &'a Field) -> Option<Vec<&'a str>> {
    let (sentences, examples) = (sheet.statement.story(), &field.column.examples);
    let quotes_one =
        |sentence: &&Sentence| sentence.quotations().any(|word| examples.iter().any(|known| known == word));
    // A list that explains each word starts each of its items with one.
    let is_item =
        |sentence: &&Sentence| matches!(sentence.pieces[..], [Piece::Quoted(_), Piece::Sign(_), ..]);
    let has_list = sentences.iter().filter(quotes_one).any(|sentence| is_item(&sentence));
    let quoted = keywords(field, sentences.iter().filter(|one| quotes_one(one) || has_list && is_item(one)));
    if let Some(words) = quoted.filter(|words| words.len() > 2) {
        return Some(words);
    }
    let is_phrase = sheet.width_at(field) > 1;
    let are_in_prose = (examples.len() > 1 || is_phrase) && sheet.statement.uses_all(examples);
    let has_signs = |word: &String| word.len() > 2 && word.contains(|c: char| c.is_ascii_punctuation());
    let has_format = examples.iter().all(has_signs)
        && sheet.description(field).iter().any(|sentence| sentence.says(Meaning::Format));
    let can_list = !field.is_text && examples.len() < MOST_EXAMPLES && !examples.concat().contains('"');
    (can_list && (are_in_prose || has_format)).then(|| examples.iter().map(String::as_str).collect())
}

/// What these sentences quote, if every value is among it.
fn keywords<'a>(field: &Field, sentences: impl IntoIterator<Item = &'a Sentence>) -> Option<Vec<&'a str>> {
    let examples = &field.column.examples;
    if field.is_text || examples.len() >= MOST_EXAMPLES || field.column.lengths?.1 < 2 {
        return None;
    }
    let mut quoted: Vec<&str> = sentences.into_iter().flat_map(Sentence::quotations).collect();
    quoted.retain(|word| word.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"'));
    // Beside the values "01" and "10", a quoted "plus-minus" is a part of the story.
    let classes = field.column.characters.with_their_classes();
    quoted.retain(|word| !DIGITS.has_all(classes) || DIGITS.has_all(Characters::of(word)));
    quoted.sort_unstable();
    quoted.dedup();
    let is_listed =
        (2..=30).contains(&quoted.len()) && examples.iter().all(|word| quoted.contains(&word.as_str()));
    is_listed.then_some(quoted)
}
