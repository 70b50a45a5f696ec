//! Reads limits on sums, such as that of `n` over all test cases.

use crate::page::Condition;
use crate::pattern::pattern;
use crate::prose::{is_about_total, limits};
use crate::sheet::{Field, Sheet};
use crate::stated::spelled;
use crate::statement::{Sentence, Term};

pub fn add_sums(sheet: &mut Sheet, sentence: &Sentence) -> bool {
    if !is_about_total(sentence) {
        return false;
    }
    let compared = pattern!(r"sum of @\d+ <= @\d+").find_iter(&sentence.outline);
    let compared = compared.filter_map(|found| sentence.terms_in(found.as_str()).last());
    let limits = limits(sentence);
    let bounds: Vec<&Term> =
        limits.iter().filter(|limit| limit.is_upper).map(|limit| limit.term).chain(compared).collect();
    let Some(part) = pattern!(r"(?:sum|total).*?(?:exceed|than|at most|<=|up to|$)").find(&sentence.outline)
    else {
        return false;
    };
    let parts = pattern!(r"(?:sum|total).*?(?:exceed|than|at most|<=|up to)").find_iter(&sentence.outline);
    let is_over_cases = pattern!(r"test|cases").is_match(&sentence.outline);
    let mut is_added = false;
    let shared = if part.end() == sentence.outline.len() { bounds.first() } else { None };
    for (part, bound) in parts.zip(&bounds).chain(shared.map(|bound| (part, bound))) {
        let mut summed: Vec<(Field, String)> = Vec::new();
        for term in sentence.terms_in(part.as_str()) {
            let Some(field) =
                sheet.fields.iter().rfind(|field| term.names().any(|name| field.is_named(name)))
            else {
                continue;
            };
            let text = if field.is_word {
                Some(format!("|{}|", field.name))
            } else {
                spelled(sheet, field.row, term)
            };
            summed.extend(text.map(|text| (field.clone(), text)));
        }
        if summed.is_empty() && part.as_str().contains("length") {
            let words = sheet.fields.iter().filter(|field| field.is_word);
            summed.extend(words.map(|field| (field.clone(), format!("|{}|", field.name))));
        }
        if summed.is_empty() && is_over_cases {
            let size = sheet.fields.iter().find(|field| field.is_count && !field.repeats.is_empty());
            summed.extend(size.map(|field| (field.clone(), field.name.clone())));
        }
        // "The total number of votes" can only be that of the one list.
        if let [list] =
            sheet.fields.iter().filter(|field| field.is_many(is_over_cases)).collect::<Vec<_>>()[..]
            && summed.is_empty()
            && !list.is_word
        {
            summed.push((list.clone(), list.name.clone()));
        }
        for (field, text) in summed {
            let is_of_table = field.length.is_some()
                && !sheet.statement.layout.has_cases
                && !sentence.outline.contains("each");
            let outermost =
                field.repeats.last().map(|repeat| repeat.1).filter(|_| is_over_cases || is_of_table);
            let row = if is_over_cases { outermost } else { outermost.or(field.row_of_all()) };
            if let Some((row, bound)) = row.and_then(|row| Some((row, spelled(sheet, row, bound)?))) {
                is_added |= sheet.add(row, Condition::Compare(format!("sum({text})"), "<=", bound));
            }
        }
    }
    is_added
}
