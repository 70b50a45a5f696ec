//! Finds the exact lengths of words, and the lengths of numbers too long for arithmetic.

use crate::condition::{Condition, Operand};
use crate::field::Field;
use crate::phrases::Meaning;
use crate::sheet::Sheet;
use crate::statement::{Limit, Sentence, Side, Sign, Term, limits, normalised_count};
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
        add_most_digits(sheet, number);
        let is_exact = |known: &Condition| match known {
            Condition::Compare(left, Sign::Equal, _) => *left == field.measure(),
            _ => false,
        };
        if !sheet.outline.rows[field.row].conditions.iter().any(is_exact) {
            add_exact_length(sheet, number);
        }
    }
}

/// Turns the upper bound of a long number into conditions on its digits.
fn add_most_digits(sheet: &mut Sheet, number: usize) {
    let field = sheet.fields[number].clone();
    let stated = field.mention.as_ref().and_then(|mention| mention.most).filter(|&most| most >= 1.0);
    let relation =
        sheet.statement.relations.iter().find(|relation| stated.is_some() && relation.right.value == stated);
    let in_words = long_limit(sheet, &field);
    let (sign, bound) = match (relation, &in_words) {
        (Some(relation), _) => (relation.sign, &relation.right),
        (None, Some((_, limit))) => (limit.sign, &limit.term),
        (None, None) => return,
    };
    let Some(most) = bound.value else { return };
    let at_most_digits = |digits: u32| Condition::at_most(field.measure(), Operand::constant(digits));
    let is_added = match round_bound(sign, bound) {
        // A sample may have the bound itself, though the statement leaves it out.
        Some((Sign::Less, 1, zeros)) if sheet.add(field.row, at_most_digits(zeros)) => true,
        Some((sign, first, zeros)) => {
            let sign = if first == 1 { Sign::AtMost } else { sign };
            let longest = longest_numbers(&field, sign, first, zeros);
            sheet.add(field.row, Condition::Either(vec![at_most_digits(zeros)], longest))
                && sheet.add(field.row, at_most_digits(zeros.saturating_add(1)))
        }
        // Of a bound such as `2^100`, only the length is known.
        None => {
            let zeros = most.log10().floor().min(1000.0) as u32;
            sheet.guess(number, at_most_digits(zeros)) || sheet.guess(number, at_most_digits(zeros + 1))
        }
    };
    if is_added && let Some((at, limit)) = &in_words {
        sheet.ledger.understand(*at, limit.phrase);
    }
}

/// The sign, the first digit and the count of zeros of a bound such as `5 * 10^100`.
fn round_bound(sign: Sign, bound: &Term) -> Option<(Sign, u8, u32)> {
    // The bound may be beyond floating point too, so it is read from its text.
    let written = normalised_count(&bound.constant()?);
    let (sign, round) = match written.strip_suffix("-1") {
        Some(round) if sign == Sign::AtMost => (Sign::Less, round),
        _ => (sign, written.as_str()),
    };
    let (first, zeros) = round.split_once('e')?;
    Some((sign, first.parse().ok().filter(|first| (1..=9).contains(first))?, zeros.parse().ok()?))
}

/// What holds of a number that is within a round bound and has as many digits.
fn longest_numbers(field: &Field, sign: Sign, first: u8, zeros: u32) -> Vec<Condition> {
    let starts_below = |digit: u8| {
        let digit = Operand::Formula(format!("\"{digit}\""));
        Condition::Compare(Operand::Value(field.name.clone()), Sign::Less, digit)
    };
    let is_bound = vec![
        Condition::Compare(
            Operand::Value(format!("{}[1]", field.name)),
            Sign::Equal,
            Operand::Formula(format!("\"{first}\"")),
        ),
        Condition::Compare(
            Operand::Formula(format!("count({}, \"0\")", field.name)),
            Sign::Equal,
            Operand::constant(zeros),
        ),
    ];
    match sign {
        Sign::Less => vec![starts_below(first)],
        _ if first == 1 => is_bound,
        _ => vec![Condition::Either(vec![starts_below(first)], is_bound)],
    }
}

/// A limit on a total, or "numbered from 1 to n", leaves open whether a word has an exact length.
fn is_on_length(sentence: &Sentence, limit: &Limit) -> bool {
    let is_numbering = limit.term.name().is_some() && sentence.says(Meaning::Numbering);
    limit.side == Side::Upper && !is_numbering && !sentence.says(Meaning::Total)
}

/// Adds `|s| = n` where the statement says so, or where the inputs do and it gives no other length.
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
    let rows = field.repeats.first().map(|repeat| repeat.count.written(&sheet.outline.names));
    if let Some(place) = names.iter().position(|name| Some(name) == rows.as_ref()) {
        names[place..].rotate_left(1);
    }
    let is_sized =
        |known: &Condition| matches!(known, Condition::Compare(left, ..) if *left == field.measure());
    let has_limit = sheet.outline.rows[field.row].conditions.iter().any(is_sized)
        || sheet
            .description(&field)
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
        let spelling = normalised_count(&length.to_string());
        let ends_run = mention.run.as_ref().is_some_and(|run| {
            run.last == spelling && (mention.is_table() || Some(&run.last) != rows.as_ref())
        });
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
