//! Corrects the letters that were typed in the wrong script, such as a Cyrillic `А` for the name `A`.

use crate::pattern::pattern;
use crate::phrases::{Meaning, Table};

/// A word of this many letters is no name, even if each of them looks Latin.
const SHORTEST_WORD: usize = 3;

/// The text with its names in Latin letters, and its words in the letters of their language.
pub fn in_own_scripts(text: &str, table: &Table) -> String {
    if table.is_in_latin() {
        return text.to_string();
    }
    let is_part = |c: char| c.is_alphanumeric() || c == '_';
    let (mut fixed, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(is_part) {
        fixed += &rest[..start];
        let length = rest[start..].find(|c| !is_part(c)).unwrap_or(rest.len() - start);
        let (word, after) = rest[start..].split_at(length);
        let own_letters = word.chars().filter(|c| !c.is_ascii()).count();
        let latin: String = word.chars().map(|c| table.latin_lookalike(c).unwrap_or(c)).collect();
        if own_letters == 0 {
            fixed += word;
        } else if own_letters < SHORTEST_WORD && latin.is_ascii() && is_name(&fixed, word, after, table) {
            fixed += &latin;
        } else {
            fixed.extend(word.chars().map(|c| table.own_lookalike(c).unwrap_or(c)));
        }
        rest = after;
    }
    fixed += rest;
    // An `x` between two sizes is a sign of multiplication.
    pattern!(r"\b([A-Z]|[1-9]\d*)x([A-Z]\b|\d)").replace_all(&fixed, "$1*$2").into_owned()
}

/// Whether a short word, all of whose letters look Latin, is a name.
fn is_name(before: &str, word: &str, after: &str, table: &Table) -> bool {
    let is_small = word.chars().all(|c| !c.is_uppercase());
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        // "5м" has a unit, but "2К" and "2х3" are products.
        return !is_small || word.ends_with(|c: char| c.is_ascii_digit());
    }
    if word.chars().count() > 1 {
        // A Latin letter that has a lookalike may be a typing mistake in a word, but any other shows a name.
        return word.chars().any(|c| c.is_ascii() && table.own_lookalike(c).is_none());
    }
    let is_ending = before.ends_with('-') && table.means(word, Meaning::OrdinalEnding);
    let is_abbreviation =
        after.starts_with('.') && before.trim_end().strip_suffix('.').is_some_and(ends_with_small_letter);
    if is_small && (is_ending || is_abbreviation) {
        return false;
    }
    !table.means(word, Meaning::Article) || !stands_as_word(before, word, after, table)
}

/// Whether the last word is one small letter, as the first half of an abbreviation is.
fn ends_with_small_letter(text: &str) -> bool {
    let mut last = text.chars().rev();
    last.next().is_some_and(char::is_lowercase) && !last.next().is_some_and(char::is_alphabetic)
}

/// A preposition of one letter stands before a word or a value, and has a capital only at the start of a sentence.
fn stands_as_word(before: &str, letter: &str, after: &str, table: &Table) -> bool {
    let previous = before.trim_end_matches(' ').chars().next_back().unwrap_or('\n');
    let is_inside = previous.is_alphanumeric() || previous == ',';
    if "<>=".contains(previous) || is_inside && letter.starts_with(char::is_uppercase) {
        return false;
    }
    let next = after.split_whitespace().next().unwrap_or_default();
    let opens_bounds = next.starts_with('(')
        && after.chars().take_while(|&c| c != ')' && c != '\n').any(|c| c == '<' || c == '>');
    after.starts_with([' ', '\n'])
        && next.starts_with(|c: char| c.is_alphanumeric() || "\"'([|".contains(c))
        && !opens_bounds
        && !table.means(next, Meaning::AfterName)
}
