//! Turns sentences that promise something of many values into conditions: sums, order, distinctness.

use crate::distinct::distinct;
use crate::page::Condition;
use crate::pattern::pattern;
use crate::sheet::{Field, Sheet};
use crate::stated::spelled;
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
        let rules =
            [arrangement, distinct, parity, occurrences, some_query, choices, same_length, no_leading_zero];
        for rule in rules {
            sheet.used[at] |= rule(sheet, sentence, &subjects);
        }
    }
    for field in sheet.fields.clone().iter().filter(|field| field.is_word) {
        let is_long_number = field.mention.as_ref().is_some_and(|mention| mention.most > Some(9e18));
        if is_long_number && !statement.says(pattern!(r"(?:may|can) \w+ leading")) {
            add_first_digit(sheet, field);
        }
    }
    // Often only the legend says what a list is.
    for field in sheet.fields.clone().iter().filter(|field| field.length.is_some()) {
        let is_it = |sentence: &Sentence| {
            let called = pattern!(r"permutation (?:of \w+ )?@\d+").find_iter(&sentence.outline);
            called
                .flat_map(|found| sentence.terms_in(found.as_str()))
                .filter_map(Term::name)
                .any(|name| field.is_named(name))
        };
        if statement.sentences.iter().any(is_it) {
            sheet.add_text(field.row, format!("permutation({})", field.name));
        }
    }
}

/// The fields that a sentence speaks of: those it names, or else those of the line that it describes.
fn subjects(sheet: &Sheet, at: usize) -> Vec<Field> {
    let has_cases = sheet.statement.layout.has_cases;
    let sentence = &sheet.statement.sentences[at];
    let is_in = |field: &&Field| sentence.terms().flat_map(Term::names).any(|name| field.is_named(name));
    let many = || sheet.fields.iter().filter(|field| field.is_many(has_cases) && !field.is_count);
    let is_last = at + 1 >= sheet.statement.input_length();
    let last = if is_last { many().next_back().map(|field| field.row) } else { None };
    // "All points are distinct" speaks of the line of points, if the latest line is of something else.
    let noun = pattern!(r"(?:all|no two) (?:(?:of|the|given|these|@\d+) )*([a-z]{4,})s\b")
        .captures(&sentence.outline);
    let tells_of_noun = |field: &&Field| {
        let first = sheet.statement.sentences.get(field.scope.start).filter(|_| field.scope.start < at);
        noun.as_ref().zip(first).is_some_and(|(noun, first)| first.outline.contains(&noun[1]))
    };
    let told = many().rfind(tells_of_noun).map(|field| field.row);
    let choices: [Vec<&Field>; 6] = [
        many().filter(is_in).collect(),
        many().filter(|field| Some(field.row) == told).collect(),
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
            |field: &&Field| terms.iter().flat_map(|term| term.names()).any(|name| field.is_named(name));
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
    let is_grid = field.is_many(sheet.statement.layout.has_cases) && !is_per_line;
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
        r"(?:either|equals?|equal to|is|are|be|\() ((?:@\d+ , )*@\d+ (?:, )?or @\d+)|(?:@\d+ = @\d+ (?:, )?(?:or )?)+or @\d+ = @\d+|\bin \{ (@\d+(?: , @\d+)+) \}|\( @\d+ = @\d+(?: , @\d+)+ \)"
    );
    // "It is 0 if ..., and 1 if ...".
    let cases = pattern!(r"@\d+ (?:, )?if\b").find_iter(&sentence.outline).map(|found| found.as_str());
    let part = promise
        .find(&sentence.outline)
        .map_or_else(|| cases.collect::<Vec<_>>().join(" "), |found| found.as_str().into());
    let values: Option<Vec<String>> = sentence
        .terms_in(&part)
        .filter(|term| !part.contains('=') || term.name().is_none())
        .map(|term| term.written(&mut |_, _| None))
        .collect();
    let Some(values) = values.filter(|values| values.len() > 1) else { return false };
    let mut open = subjects.iter().filter(|field| {
        !field.is_word && field.mention.as_ref().is_none_or(|mention| mention.most.is_none())
    });
    open.any(|field| sheet.add_text(field.row, format!("{} in {{{}}}", field.name, values.join(", "))))
}

/// "The strings have the same length".
fn same_length(sheet: &mut Sheet, sentence: &Sentence, _: &[Field]) -> bool {
    if !pattern!(r"(?:same|equal) length|lengths? .*(?:are|is) (?:equal\b|the same)(?: [,.]|$)")
        .is_match(&sentence.outline)
    {
        return false;
    }
    let words: Vec<Field> =
        sheet.fields.iter().filter(|field| field.is_word && !field.is_listed).cloned().collect();
    match &words[..] {
        [word] if word.is_many(sheet.statement.layout.has_cases) => {
            sheet.add_text(word.row, format!("|{0}| = |{0}[i - 1]|", word.name))
        }
        [.., one, other] => sheet
            .add(other.row, Condition::Compare(format!("|{}|", other.name), "=", format!("|{}|", one.name))),
        _ => false,
    }
}

/// Whole numbers have none anyway. Words compare as in a dictionary, so one from "1" on has none.
fn no_leading_zero(sheet: &mut Sheet, sentence: &Sentence, subjects: &[Field]) -> bool {
    let promise = pattern!(
        r"(?:\bno|\bnot|n't|without)\b.*(?:leading zero|(?:start|begin)s? (?:with|from) (?:a |the )?(?:digit |zero))|first digit .*(?:be|is) (?:@|not)"
    );
    if !promise.is_match(&sentence.outline) {
        return false;
    }
    let words: Vec<&Field> = subjects.iter().filter(|field| field.is_word).collect();
    words.into_iter().filter(|word| !add_first_digit(sheet, word)).count() == 0
}

fn add_first_digit(sheet: &mut Sheet, word: &Field) -> bool {
    let may_be_zero = word.mention.as_ref().is_some_and(|mention| mention.least == Some(0.0))
        || sheet.statement.sentences[word.scope.clone()]
            .iter()
            .any(|sentence| pattern!("non-? ?negative").is_match(&sentence.outline));
    let positive = format!("{} >= \"1\"", word.name);
    !may_be_zero && sheet.add_text(word.row, positive.clone())
        || sheet.add_text(word.row, format!("{} = \"0\" or {positive}", word.name))
}
