//! Tells words from numbers, and finds which words a field may hold.

use crate::alphabets::{guessed_alphabet, stated_alphabet};
use crate::column::MOST_EXAMPLES;
use crate::page::Condition;
use crate::pattern::pattern;
use crate::sheet::{Field, Sheet};
use crate::statement::Sentence;

/// Writes the conditions that set each field's kind, without which no input can be checked.
pub fn add_kinds(sheet: &mut Sheet) {
    for number in 0..sheet.fields.len() {
        sheet.fields[number].is_word |= is_word_of_digits(sheet, &sheet.fields[number]);
        let field = sheet.fields[number].clone();
        let text = if field.is_word {
            word_kind(sheet, number)
        } else if field.column.decimals > 0 {
            let stated = stated_decimals(sheet).filter(|&digits| digits >= field.column.decimals);
            if stated.is_none() {
                sheet.rows[field.row].guesses.push(format!("the digits after the point in {}", field.name));
            }
            format!("decimal({}, {})", field.name, stated.unwrap_or(field.column.decimals))
        } else {
            continue;
        };
        sheet.rows[field.row].conditions.push(Condition::Other(text));
    }
}

fn stated_decimals(sheet: &Sheet) -> Option<usize> {
    sheet.statement.sentences[..sheet.statement.rules_length()].iter().find_map(|sentence| {
        let found = pattern!(r"(\S+) (?:digits after|decimal (?:digits|places)|characters after)")
            .captures(&sentence.outline)?;
        let named = ["one", "two", "three", "four", "five", "six"].iter().position(|word| *word == &found[1]);
        let digits = named
            .map(|place| place + 1)
            .or_else(|| Some(sentence.terms_in(&found[1]).next()?.value? as usize));
        digits.filter(|&digits| digits <= 9)
    })
}

/// Whether the statement shows a field to be a word, though the inputs show only numbers.
fn is_word_of_digits(sheet: &Sheet, field: &Field) -> bool {
    if field.is_count || field.column.decimals > 0 {
        return false;
    }
    let mention = field.mention.clone().unwrap_or_default();
    if let Some(most) = mention.most {
        return most > 9.23e18;
    }
    let is_alone = sheet.rows[field.row].names.len() == 1 && field.length.is_none();
    let says = |pattern: &regex_lite::Regex| {
        field.scope.clone().any(|at| pattern.is_match(&sheet.statement.sentences[at].outline))
    };
    let is_long = field.column.lengths.is_some_and(|lengths| lengths.1 > 1);
    let is_spelled = is_alone && is_long && mention.run.is_some() && field.repeats.is_empty();
    let calls_it_word = |sentence: &Sentence| {
        let called = pattern!(r"string @\d+|@\d+ (?:is an? (?:[a-z-]+ )?string|consists of)|length of @\d+");
        let mut terms =
            called.find_iter(&sentence.outline).flat_map(|found| sentence.terms_in(found.as_str()));
        terms.any(|term| term.name().is_some_and(|name| field.is_named(name)))
    };
    mention.is_called_word
        || field.length.is_none()
            && mention.least.is_none()
            && sheet.statement.sentences.iter().any(calls_it_word)
        || is_spelled
        || is_alone && mention.least.is_none() && says(pattern!(r"string|characters|digits|symbols|binary"))
}

/// `op in {"add", "del"}` or `s in [a-z]`, by what the statement says, or else as a guess.
fn word_kind(sheet: &mut Sheet, number: usize) -> String {
    let field = sheet.fields[number].clone();
    let listed = |words: Vec<&str>| format!("{} in {{\"{}\"}}", field.name, words.join("\", \""));
    let stated = keywords(&field, &sheet.statement.sentences[field.scope.clone()]).map(listed);
    let text = stated.or_else(|| stated_alphabet(sheet, number)).unwrap_or_else(|| {
        let guess = vocabulary(sheet, &field).map(listed);
        let guess = guess.unwrap_or_else(|| guessed_alphabet(sheet, &field));
        sheet.rows[field.row].guesses.push(guess.clone());
        guess
    });
    sheet.fields[number].is_listed = text.starts_with(&format!("{} in {{", field.name));
    text
}

/// The few words of the inputs, where any other is likely to be illegal: the statement uses them all, or gives
/// them a format such as `hh:mm`, which no alphabet describes. Words that it quotes beside them join them.
fn vocabulary<'a>(sheet: &Sheet<'a>, field: &'a Field) -> Option<Vec<&'a str>> {
    let (sentences, examples) = (&sheet.statement.sentences, &field.column.examples);
    let quotes_one =
        |sentence: &&Sentence| sentence.quotations().any(|word| examples.iter().any(|known| known == word));
    keywords(field, sentences.iter().filter(quotes_one)).filter(|words| words.len() > 2).or_else(|| {
        let is_phrase = sheet.rows[field.row].names.len() > 1;
        let are_terms = (examples.len() > 1 || is_phrase) && sheet.statement.uses_all(examples);
        let format = pattern!(r"(?:the|with|in) format|looks like");
        let has_format =
            examples.iter().all(|word| word.len() > 2 && word.contains(|c: char| c.is_ascii_punctuation()))
                && sentences[field.scope.clone()].iter().any(|sentence| format.is_match(&sentence.outline));
        let can_list = !field.is_text && examples.len() < MOST_EXAMPLES && !examples.concat().contains('"');
        (can_list && (are_terms || has_format)).then(|| examples.iter().map(String::as_str).collect())
    })
}

/// What these sentences quote, if every value is among it.
fn keywords<'a>(field: &Field, sentences: impl IntoIterator<Item = &'a Sentence>) -> Option<Vec<&'a str>> {
    let examples = &field.column.examples;
    if field.is_text || examples.len() >= MOST_EXAMPLES || field.column.lengths?.1 < 2 {
        return None;
    }
    let mut quoted: Vec<&str> = sentences.into_iter().flat_map(Sentence::quotations).collect();
    quoted.retain(|word| word.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"'));
    quoted.sort();
    quoted.dedup();
    let is_listed =
        (2..=30).contains(&quoted.len()) && examples.iter().all(|word| quoted.contains(&word.as_str()));
    is_listed.then_some(quoted)
}
