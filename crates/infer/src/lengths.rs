//! Finds the exact lengths of words, and the lengths of numbers too long for arithmetic.

use crate::condition::{Condition, Operand};
use crate::phrases::Meaning;
use crate::sheet::{Field, Sheet};
use crate::statement::{Limit, Sentence, Side, Sign, Term, limits, squeezed};
use crate::subjects::long_limit;

/// How many of the numbers before a word are tried as its length.
const MOST_CANDIDATES: usize = 8;
/// The usual lengths that follow from a number `n`.
const DERIVED_LENGTHS: [&str; 6] = ["n - 1", "2 * n", "n + 1", "2 * n - 1", "3 * n", "2^n"];

pub fn add_lengths(sheet: &mut Sheet) {
    for (number, field) in sheet.fields.clone().iter().enumerate() {
        if !field.is_word || field.is_listed {
            continue;
        }
        add_most_digits(sheet, field);
        let is_exact = |known: &Condition| matches!(known, Condition::Compare(left, Sign::Equal, _) if *left == field.measure());
        if !sheet.page.rows[field.row].conditions.iter().any(is_exact) {
            add_exact_length(sheet, number);
        }
    }
}

/// A number below `10^100` has at most 100 digits. The bound itself is left out, unless a sample needs it.
fn add_most_digits(sheet: &mut Sheet, field: &Field) {
    let stated = field.mention.as_ref().and_then(|mention| mention.most).filter(|&most| most >= 1.0);
    let relation =
        sheet.statement.relations.iter().find(|relation| stated.is_some() && relation.right.value == stated);
    let in_words = long_limit(sheet, field);
    let bound = relation.map(|relation| &relation.right).or(in_words.as_ref().map(|(_, limit)| &limit.term));
    let Some(most) = bound.and_then(|bound| bound.value) else { return };
    // The bound may be beyond floating point too, so its exponent is read from its text.
    let written = bound.and_then(Term::constant).unwrap_or_default();
    let zeros = written.split_once('e').and_then(|(_, zeros)| zeros.parse::<u32>().ok());
    let digits = zeros.unwrap_or(most.log10().floor().min(1000.0) as u32);
    for digits in [digits, digits.saturating_add(1)] {
        if sheet.add(field.row, Condition::at_most(field.measure(), Operand::constant(digits))) {
            if let Some((at, limit)) = &in_words {
                sheet.ledger.understand(*at, limit.phrase);
            }
            return;
        }
    }
}

/// A limit on a total, or "numbered from 1 to n", leaves open whether a word has an exact length.
fn is_on_length(sentence: &Sentence, limit: &Limit) -> bool {
    let is_numbering = limit.term.name().is_some() && sentence.says(Meaning::Numbering);
    limit.side == Side::Upper && !is_numbering && !sentence.says(Meaning::Total)
}

/// `|s| = n`, where the statement says so, or where the inputs do and it gives no other length.
fn add_exact_length(sheet: &mut Sheet, number: usize) {
    let (statement, field) = (sheet.statement, sheet.fields[number].clone());
    let mention = field.mention.clone().unwrap_or_default();
    let is_count = |other: &&Field| {
        other.row <= field.row
            && !other.is_word
            && other.length.is_none()
            && other.repeats.len() <= field.repeats.len()
    };
    let counts = sheet.fields.iter().filter(is_count).rev().take(MOST_CANDIDATES);
    let mut names: Vec<String> = counts.map(|other| other.name.clone()).collect();
    // In a grid whose samples are square, the rows are counted by the other name.
    let rows = field.repeats.first().map(|repeat| repeat.0.written(&sheet.page.names));
    names.sort_by_key(|name| Some(name) == rows.as_ref());
    let is_sized =
        |known: &Condition| matches!(known, Condition::Compare(left, ..) if *left == field.measure());
    let has_limit = sheet.page.rows[field.row].conditions.iter().any(is_sized)
        || statement.sentences[field.scope.clone()]
            .iter()
            .any(|sentence| limits(sentence).iter().any(|limit| is_on_length(sentence, limit)));

    let plain: Vec<Operand> = names.iter().cloned().map(Operand::Value).collect();
    let derived = names
        .iter()
        .flat_map(|name| DERIVED_LENGTHS.map(|form| form.replace('n', name)))
        .map(Operand::Formula);
    let shortest = field.column.lengths.filter(|_| !has_limit).map(|lengths| Operand::constant(lengths.0));
    let exactly = |length: Operand| Condition::Compare(field.measure(), Sign::Equal, length);
    for length in plain.iter().cloned().chain(derived).chain(shortest.clone()) {
        let spelling = squeezed(&length.to_string());
        let ends_run = mention
            .run
            .as_ref()
            .is_some_and(|run| run.1 == spelling && (mention.is_table() || Some(&run.1) != rows.as_ref()));
        if (ends_run || statement.layout.lengths.contains(&spelling)) && sheet.add(field.row, exactly(length))
        {
            return;
        }
    }
    // One example of a length shows no rule, unless it is a single character.
    let is_regular = field.column.examples.len() > 1 || field.column.lengths == Some((1, 1));
    for length in plain.into_iter().chain(shortest.filter(|_| is_regular)) {
        if has_limit || sheet.guess(number, exactly(length)) {
            return;
        }
    }
}
