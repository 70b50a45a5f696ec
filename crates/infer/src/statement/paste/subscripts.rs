//! Finds the subscripts in text that has lost them, so that `a1,a2,…,an` is a list again.

use std::collections::BTreeSet;

use regex_lite::Captures;

use crate::pattern::pattern;
use crate::statement::glyphs::script;

/// A longer run of letters is a word, and no name.
const LONGEST_NAME: usize = 8;
/// A sign that shows a formula comes within this many characters.
const LONGEST_FORMULA: usize = 60;
/// A text with more names than this is no statement.
const MOST_NAMES: usize = 60;

/// Whether the text has a formula such as `1 ≤ ai` or `a1, a2`.
pub fn are_flat(text: &str) -> bool {
    pattern!(r"[≤⩽<]=? ?\|?[A-Za-z][ij]\b|\b[A-Za-z][ij]\|? ?[≤⩽<]|\b[A-Za-z]1, ?[A-Za-z]2, ?(?:…|\.\.)")
        .is_match(text)
}

pub fn restored(text: &str) -> String {
    let text = &*pattern!(r"\b([A-Za-z])′([ij\d])\b", needs: ["′"]).replace_all(text, "$1′_$2");
    let lists = lists(text);
    let mut restored = String::new();
    let mut done = 0;
    for word in pattern!(r"\w+").find_iter(text) {
        let (before, rest) = text.split_at(word.start());
        if word.start() < done || before.ends_with(['{', '"', '\'']) && !before.ends_with("∈{") {
            continue;
        }
        // The longest name comes first, so that `sxi` is `sx_i` even if `s` is a list too.
        for list in lists.iter().rev().filter(|list| word.as_str().starts_with(&list.name)) {
            if let Some(subscript) = list.subscript(before, &rest[list.name.len()..]) {
                restored += &text[done..word.start()];
                restored += &list.name;
                restored += &script('_', subscript);
                done = word.start() + list.name.len() + subscript.len();
                break;
            }
        }
    }
    restored + &text[done..]
}

/// A name that has subscripts.
struct List {
    name: String,
    /// It has two, as `a_{i,j}` does.
    is_table: bool,
}

/// The names that come with `i` or `j`, or with both 1 and a number next to it, in alphabetical order.
fn lists(text: &str) -> Vec<List> {
    let words: BTreeSet<&str> = pattern!(r"\w+").find_iter(text).map(|word| word.as_str()).collect();
    let mut names = BTreeSet::new();
    for word in &words {
        if let Some(found) = pattern!(r"^([A-Za-hk-z])(?:[ij]|ij|i1)$").captures(word) {
            names.insert(found[1].to_string());
        }
        let Some(name) = word.strip_suffix('1') else { continue };
        if ["0", "2", "i"].iter().any(|other| words.contains(format!("{name}{other}").as_str())) {
            // In `ai1, ai2`, the `i` is a subscript too.
            names.insert(name.strip_suffix('i').filter(|name| name.len() == 1).unwrap_or(name).to_string());
        }
    }
    // An ordinary word may end in `i`, so a longer name counts only where it is compared or ends a formula.
    let compared =
        pattern!(r"[≤⩽<]=? ?\|?((?:[A-Za-z]+[ij], ?)*[A-Za-z]+[ij])\b|\b([A-Za-z]+[ij])\|?(?: ?[≤⩽<=∈]|\$)");
    for found in compared.captures_iter(text) {
        for word in found.iter().skip(1).flatten().flat_map(|list| list.as_str().split(',')) {
            names.insert(word.trim().trim_end_matches(['i', 'j']).to_string());
        }
    }
    let is_name = |name: &String| {
        (1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    let tables = pattern!(r"\b([A-Za-z]+?)(?:i, ?j\b|i,1,[A-Za-z]|1,1\b|ij\b|i1\b)");
    let tables: BTreeSet<String> =
        tables.captures_iter(text).map(|found: Captures| found[1].into()).collect();
    let names = names.into_iter().filter(is_name).take(MOST_NAMES);
    names.map(|name| List { is_table: tables.contains(&name), name }).collect()
}

impl List {
    /// The subscript that `rest` starts with, where the name stands between `before` and `rest`.
    fn subscript<'a>(&self, before: &str, rest: &'a str) -> Option<&'a str> {
        let start = |found: Option<regex_lite::Match<'a>>| found.map(|found| found.as_str());
        let previous = before.trim_end_matches([' ', '$', ',', '<', '=', '≤', '⩽', '>', '≥', '≠']);
        let ends_run = ["…", "...", "⋯"].iter().any(|dots| previous.ends_with(dots))
            || before.rsplit_once('\n').is_some_and(|(above, _)| above.trim_end().ends_with('⋮'));
        if self.is_table {
            let pair = pattern!(r"^(?:i, j|[A-Za-z\d]′?,(?:\d+|[A-Za-z]i?)|i[A-Za-z\d])\b′?");
            if let Some(pair) = start(pair.find(rest)) {
                return Some(pair);
            }
        }
        if ends_run {
            // The last of a run has the list's length, which may be a formula.
            return start(pattern!(r"^(?:\d+[A-Za-z]?|[A-Za-z]i?)\b(?:[-−+⋅·]\w+| [-−+] \d\b)*").find(rest));
        }
        // In `ai<ai+1`, an element is compared with the next one.
        let neighbour = format!("{}i", self.name);
        if let Some(place) = start(pattern!(r"^i ?[-−+] ?1\b").find(rest)) {
            let next = rest[place.len()..].trim_start_matches([' ', '<', '=', '≤', '⩽', '>', '≥', '≠', '−']);
            if previous.trim_end_matches('−').ends_with(&neighbour) || next.starts_with(&neighbour) {
                return Some(place);
            }
        }
        let place = start(pattern!(r"^(?:\d+|[A-Za-z])\b").find(rest))?;
        // "an" and "is" are words, unless they are in a formula.
        let is_sign = |c: char| "$≤⩽<=≥>≠∈+−⋅|".contains(c);
        let mut unbroken = rest.chars().take(LONGEST_FORMULA).take_while(|c| !c.is_whitespace());
        let is_in_formula = before.ends_with(is_sign) || unbroken.any(is_sign);
        let is_word = place.starts_with(char::is_lowercase) && !matches!(place, "i" | "j") && !is_in_formula;
        (!is_word).then_some(place)
    }
}
