//! Turns sentences that promise something of many values into conditions: sums, order, distinctness.

use crate::page::Condition;
use crate::pattern::pattern;
use crate::sheet::{Field, Sheet};
use crate::stated::{is_named, spelled};
use crate::statement::{Sentence, Term};
use crate::sums::add_sums;

pub fn add_promises(sheet: &mut Sheet) {
    let statement = sheet.statement;
    for (at, sentence) in statement.sentences[..statement.rules_length()].iter().enumerate() {
        if pattern!(r"necessar|not guaranteed|\b(?:may|might)\b|can be (?:equal|the same)|can coincide")
            .is_match(&sentence.outline)
        {
            continue;
        }
        sheet.used[at] |= add_sums(sheet, sentence);
        let subjects = subjects(sheet, at);
        let rules = [arrangement, distinct, parity, occurrences, some_query, choices];
        for rule in rules {
            sheet.used[at] |= rule(sheet, sentence, &subjects);
        }
    }
    // Often only the legend says what a list is.
    for field in sheet.fields.clone().iter().filter(|field| field.length.is_some()) {
        let is_it = |sentence: &Sentence| {
            let called = pattern!(r"permutation (?:of \w+ )?@\d+").find_iter(&sentence.outline);
            called
                .flat_map(|found| sentence.terms_in(found.as_str()))
                .filter_map(Term::name)
                .any(|name| is_named(field, name))
        };
        if statement.sentences.iter().any(is_it) {
            sheet.add_text(field.row, format!("permutation({})", field.name));
        }
    }
}

fn is_many(field: &Field, has_cases: bool) -> bool {
    field.length.is_some() || field.repeats.len() > usize::from(has_cases)
}

/// The fields that a sentence speaks of: those it names, or else those of the line that it describes.
fn subjects(sheet: &Sheet, at: usize) -> Vec<Field> {
    let has_cases = sheet.statement.layout.has_cases;
    let sentence = &sheet.statement.sentences[at];
    let is_in = |field: &&Field| sentence.terms().flat_map(Term::names).any(|name| is_named(field, name));
    let many = || sheet.fields.iter().filter(|field| is_many(field, has_cases) && !field.is_count);
    let is_last = at + 1 >= sheet.statement.input_length();
    let last = if is_last { many().next_back().map(|field| field.row) } else { None };
    let choices: [Vec<&Field>; 5] = [
        many().filter(is_in).collect(),
        many().filter(|field| field.scope.contains(&at)).collect(),
        sheet.fields.iter().filter(is_in).collect(),
        many().filter(|field| Some(field.row) == last).collect(),
        sheet.fields.iter().filter(|field| field.scope.contains(&at)).collect(),
    ];
    choices.into_iter().find(|fields| !fields.is_empty()).unwrap_or_default().into_iter().cloned().collect()
}

fn arrangement(sheet: &mut Sheet, sentence: &Sentence, subjects: &[Field]) -> bool {
    let says = |pattern: &regex_lite::Regex| pattern.is_match(&sentence.outline);
    let forms: &[&str] = if says(pattern!(r"permutation|(?:each|every) .* (?:exactly|only) once")) {
        &["permutation(@)", "permutation(@, from 0)"]
    } else if says(pattern!(r"non-? ?(?:decreasing|descending)")) {
        &["sorted(@)"]
    } else if says(pattern!(r"non-? ?(?:increasing|ascending)")) {
        &["@[i + 1] <= @[i]"]
    } else if says(pattern!(
        r"(?:increasing|ascending) (?:order|sequence)|order of increasing|(?:strictly|is|are) increasing"
    )) {
        &["increasing(@)", "sorted(@)"]
    } else if says(pattern!(
        r"(?:decreasing|descending) (?:order|sequence)|order of decreasing|(?:strictly|is|are) decreasing"
    )) {
        &["decreasing(@)", "@[i + 1] <= @[i]"]
    } else if says(pattern!(r"\bsorted\b|chronological")) {
        &["sorted(@)"]
    } else {
        return false;
    };
    let (mut is_added, mut done) = (false, None);
    for field in subjects.iter().filter(|field| !field.is_word) {
        if let Some(row) = field.row_of_all()
            && done != Some(field.row)
            && forms.iter().any(|form| sheet.add_text(row, form.replace('@', &field.name)))
        {
            (is_added, done) = (true, Some(field.row));
        }
    }
    is_added
}

fn distinct(sheet: &mut Sheet, sentence: &Sentence, subjects: &[Field]) -> bool {
    let promise = pattern!(
        r"(?:are|be|all|pairwise|@\d+) (?:\w+ )?(?:distinct|different|unique)\b|\bno two\b.*(?:same|equal|coincide|identical)|(?:not|n't) coincide|at most once"
    );
    if !promise.is_match(&sentence.outline)
        || pattern!(r"number of (?:distinct|different)").is_match(&sentence.outline)
    {
        return false;
    }
    let mut is_added = false;
    for line in subjects.chunk_by(|one, other| one.row == other.row) {
        let names: Vec<&str> = line.iter().map(|field| field.name.as_str()).collect();
        let is_graph = |row: &usize| {
            sheet.rows[*row].conditions.iter().any(|known| matches!(known, Condition::Other(text) if text.starts_with("graph") || text.starts_with("tree") || text.starts_with("permutation")))
        };
        let last = &line[line.len() - 1];
        if is_many(last, sheet.statement.layout.has_cases) {
            let is_of_pairs = names.len() == 3 && sentence.outline.contains("pair");
            let keys = &names[..if is_of_pairs { 2 } else { names.len() }];
            let keys = if last.length.is_some() { last.name.clone() } else { keys.join(", ") };
            let row = last.row_of_all().filter(|row| !is_graph(row));
            is_added |= row.is_some_and(|row| sheet.add_text(row, format!("distinct({keys})")));
        } else if names.len() == 4
            && pattern!("point|position|location|cell|square").is_match(&sentence.outline)
        {
            is_added |= sheet
                .add_text(last.row, format!("{} != {} or {} != {}", names[0], names[2], names[1], names[3]));
        } else if names.len() <= 4 {
            for (place, one) in names.iter().enumerate() {
                for other in &names[place + 1..] {
                    is_added |=
                        sheet.add(last.row, Condition::Compare(one.to_string(), "!=", other.to_string()));
                }
            }
        }
    }
    is_added
}

fn parity(sheet: &mut Sheet, sentence: &Sentence, _: &[Field]) -> bool {
    let promise = pattern!(
        r"(@\d+) is (?:always |an |guaranteed to be )?(even|odd)\b|\b(even|odd) (?:\w+ )?(?:integer|number) (@\d+)|(@\d+) is (?:divisible by|a multiple of) (@\d+)"
    );
    if pattern!(r"\bif\b").is_match(&sentence.outline) {
        return false;
    }
    let mut is_added = false;
    for found in promise.captures_iter(&sentence.outline) {
        let terms: Vec<&Term> = sentence.terms_in(found.get(0).map_or("", |all| all.as_str())).collect();
        let is_meant =
            |field: &&Field| terms.iter().flat_map(|term| term.names()).any(|name| is_named(field, name));
        let Some(row) = sheet.fields.iter().rfind(is_meant).map(|field| field.row) else { continue };
        let written: Option<Vec<String>> = terms.iter().map(|term| spelled(sheet, row, term)).collect();
        is_added |= match (written.as_deref(), found.get(2).or(found.get(3))) {
            (Some([value]), Some(parity)) => sheet.add_text(row, format!("{}({value})", parity.as_str())),
            (Some([value, divisor]), None) if !format!("{value}{divisor}").contains(' ') => {
                sheet.add_text(row, format!("{value} % {divisor} = 0"))
            }
            _ => false,
        };
    }
    is_added
}

/// "There is exactly one 'S'".
fn occurrences(sheet: &mut Sheet, sentence: &Sentence, _: &[Field]) -> bool {
    let promise = pattern!(r"(exactly|at least|at most) (?:one (?:[a-z]+ ){0,3}#|once)");
    let Some(found) = promise.captures(&sentence.outline) else { return false };
    let Some(field) = sheet.fields.iter().rfind(|field| field.is_word).cloned() else { return false };
    let sign = match &found[1] {
        "exactly" => "=",
        "at least" => ">=",
        _ => "<=",
    };
    let is_per_line = pattern!(r"(?:each|every) (?:line|row|string)").is_match(&sentence.outline);
    let is_grid = is_many(&field, sheet.statement.layout.has_cases) && !is_per_line;
    let row = if is_grid { field.row_of_all().unwrap_or(field.row) } else { field.row };
    let mut is_added = false;
    for character in sentence.quotations().filter(|text| text.len() == 1) {
        is_added |= sheet.add_text(row, format!("count({}, \"{character}\") {sign} 1", field.name));
    }
    is_added
}

/// "There is at least one query of type 1".
fn some_query(sheet: &mut Sheet, sentence: &Sentence, _: &[Field]) -> bool {
    let promise = pattern!(r"at least one .*?(?:type (@\d+)|(first|second|third) (?:type|kind))");
    let Some(found) = promise.captures(&sentence.outline) else { return false };
    let tag = match found.get(2) {
        Some(word) => ["first", "second", "third"]
            .iter()
            .position(|known| *known == word.as_str())
            .map(|place| (place + 1).to_string()),
        None => sentence.terms_in(&found[1]).next().and_then(|term| term.written(&mut |_, _| None)),
    };
    let is_unique = |field: &&Field| sheet.names.iter().filter(|name| **name == field.name).count() == 1;
    let field =
        sheet.fields.iter().filter(is_unique).find(|field| tag.is_some() && field.tag == tag).cloned();
    field.is_some_and(|field| {
        field.row_of_all().is_some_and(|row| sheet.add_text(row, format!("count({}) >= 1", field.name)))
    })
}

/// "Each is either 0 or 1".
fn choices(sheet: &mut Sheet, sentence: &Sentence, subjects: &[Field]) -> bool {
    let promise = pattern!(
        r"(?:either|equals?|equal to|is|are|be|\() ((?:@\d+ , )*@\d+ (?:, )?or @\d+)|(?:@\d+ = @\d+ (?:, )?(?:or )?)+or @\d+ = @\d+|\bin \{ (@\d+(?: , @\d+)+) \}"
    );
    let Some(found) = promise.find(&sentence.outline) else { return false };
    let values: Option<Vec<String>> = sentence
        .terms_in(found.as_str())
        .filter(|term| !found.as_str().contains('=') || term.name().is_none())
        .map(|term| term.written(&mut |_, _| None))
        .collect();
    let Some(values) = values else { return false };
    let mut open = subjects.iter().filter(|field| {
        !field.is_word && field.mention.as_ref().is_none_or(|mention| mention.most.is_none())
    });
    open.any(|field| sheet.add_text(field.row, format!("{} in {{{}}}", field.name, values.join(", "))))
}
