//! Turns sentences that promise something of many values into conditions: sums, order, distinctness.

use crate::condition::{Amount, Condition, First, Operand, Order, Parity};
use crate::distinct::distinct;
use crate::exclusions::{excluded_word, leading_digit, some_query};
use crate::field::Field;
use crate::operands::operand_of;
use crate::phrases::{Found, Meaning};
use crate::sheet::Sheet;
use crate::statement::{Sentence, Sign, Term};
use crate::subjects::{long_limit, subjects};
use crate::sums::add_sums;

pub fn add_promises(sheet: &mut Sheet) {
    let statement = sheet.statement;
    for (at, sentence) in statement.sentences.iter().enumerate() {
        if !sentence.is_rule() || sentence.says(Meaning::Permission) && !sentence.promises() {
            continue;
        }
        add_sums(sheet, at);
        let subjects = subjects(sheet, at);
        let rules = [
            arrangement,
            distinct,
            positive,
            non_zero,
            parity,
            occurrences,
            some_query,
            choices,
            same_length,
            no_leading_zero,
            leading_digit,
            excluded_word,
        ];
        for rule in rules {
            rule(sheet, at, &subjects);
        }
    }
    for field in sheet.fields.clone() {
        if field.is_word && is_number(sheet, &field) && !statement.says(Meaning::AllowsLeadingZero) {
            add_first_digit(sheet, &field);
        }
        // Often only the legend says what a list is.
        let calls_it_permutation = |sentence: &Sentence| {
            let called =
                sentence.find(Meaning::CalledPermutation).iter().flat_map(|found| sentence.terms_in(found));
            called.filter_map(Term::name).any(|name| field.is_named(name))
        };
        if field.length.is_some() && statement.story().iter().any(calls_it_permutation) {
            sheet.add(field.row, Condition::Permutation(field.name.clone(), First::One));
        }
    }
}

/// Whether a word stands for a number that is too long for arithmetic.
fn is_number(sheet: &Sheet, word: &Field) -> bool {
    if word.is_long_number() || long_limit(sheet, word).is_some() {
        return true;
    }
    let Some(first) = sheet.description(word).first() else { return false };
    let is_before_noun = |adjective: &Found| {
        let mut nouns = first.find(Meaning::WholeNumber).iter();
        nouns.any(|noun| (adjective.start..=adjective.end).contains(&noun.start))
    };
    let is_called_number = first.find(Meaning::Positive).iter().any(is_before_noun)
        || first.says(Meaning::WholeNumber) && !first.says(Meaning::AboutWords);
    is_called_number && sheet.width_at(word) == 1 && !word.column.has_words
}

/// Reads promises such as "the values are increasing" and "they form a permutation".
fn arrangement(sheet: &mut Sheet, at: usize, subjects: &[Field]) {
    let sentence = &sheet.statement.sentences[at];
    let meanings = [
        Meaning::Permutation,
        Meaning::NonIncreasing,
        Meaning::Increasing,
        Meaning::Decreasing,
        Meaning::NonDecreasing,
    ];
    let Some(meaning) = meanings.into_iter().find(|&meaning| sentence.says(meaning)) else { return };
    let mut done = None;
    for field in subjects.iter().filter(|field| !field.is_word) {
        let ordered = |order| Condition::Ordered(field.name.clone(), order);
        // People also say "increasing" where equal neighbours are allowed, which a sample then shows.
        let readings = match meaning {
            Meaning::Permutation => [First::One, First::Zero]
                .map(|first| Condition::Permutation(field.name.clone(), first))
                .into(),
            Meaning::NonIncreasing => vec![ordered(Order::NonIncreasing)],
            Meaning::Increasing => vec![ordered(Order::Increasing), ordered(Order::NonDecreasing)],
            Meaning::Decreasing => vec![ordered(Order::Decreasing), ordered(Order::NonIncreasing)],
            _ => vec![ordered(Order::NonDecreasing)],
        };
        // Rows are in the order of their first value, unless the sentence names the other values too.
        if let Some(row) = field.row_of_all()
            && (done != Some(field.row) || field.is_named_in(sentence.terms()))
            && sheet.add_first(row, readings).is_some()
        {
            done = Some(field.row);
            sheet.understand(at, meaning);
        }
    }
}

/// "All `a_i` are positive" holds even where another sentence has given a lower bound.
fn positive(sheet: &mut Sheet, at: usize, _: &[Field]) {
    let sentence = &sheet.statement.sentences[at];
    for phrase in sentence.find(Meaning::ArePositive).iter().filter(|_| !sentence.says(Meaning::Question)) {
        for field in sheet.named_in(sentence, phrase).iter().filter(|field| field.column.decimals == 0) {
            sheet.add(field.row, Condition::at_most(Operand::constant(1), field.measure()));
        }
    }
}

fn non_zero(sheet: &mut Sheet, at: usize, _: &[Field]) {
    let sentence = &sheet.statement.sentences[at];
    let is_claim = !sentence.says(Meaning::Question) && !sentence.says(Meaning::Supposition);
    for phrase in sentence.find(Meaning::NonZero).iter().filter(|_| is_claim) {
        let named = sheet.named_in(sentence, phrase);
        let mut are_all_added = !named.is_empty();
        for field in named {
            are_all_added &= sheet
                .add(field.row, Condition::Compare(field.measure(), Sign::Differs, Operand::constant(0)));
        }
        if are_all_added {
            sheet.ledger.understand(at, phrase);
        }
    }
}

fn parity(sheet: &mut Sheet, at: usize, _: &[Field]) {
    let sentence = &sheet.statement.sentences[at];
    if sentence.says(Meaning::Question) {
        return;
    }
    for meaning in [Meaning::Even, Meaning::Odd, Meaning::Divisible] {
        for phrase in sentence.find(meaning) {
            let Some(row) = sheet.named_in(sentence, phrase).last().map(|field| field.row) else { continue };
            let operands: Option<Vec<Operand>> =
                sentence.terms_in(phrase).map(|term| operand_of(sheet, row, term)).collect();
            let is_simple = |operand: &Operand| !operand.to_string().contains(' ');
            let each = |values: &[Operand], parity| {
                values.iter().map(|value| Condition::Parity(value.clone(), parity)).collect()
            };
            let conditions = match (meaning, operands.as_deref()) {
                (Meaning::Even, Some(values)) => each(values, Parity::Even),
                (Meaning::Odd, Some(values)) => each(values, Parity::Odd),
                (Meaning::Divisible, Some([value, divisor])) if is_simple(value) && is_simple(divisor) => {
                    vec![Condition::Divisible(value.clone(), divisor.clone())]
                }
                _ => continue,
            };
            if sheet.add_all(row, conditions) {
                sheet.ledger.understand(at, phrase);
            }
        }
    }
}

/// Reads "There is exactly one 'S'".
fn occurrences(sheet: &mut Sheet, at: usize, _: &[Field]) {
    let sentence = &sheet.statement.sentences[at];
    let amounts = [
        (Meaning::ExactlyOnce, Amount::Exactly),
        (Meaning::AtLeastOnce, Amount::AtLeast),
        (Meaning::AtMostOnce, Amount::AtMost),
    ];
    let Some((meaning, amount)) = amounts.into_iter().find(|pair| sentence.says(pair.0)) else { return };
    let words: Vec<Field> = sheet.fields.iter().filter(|field| field.is_word).cloned().collect();
    let is_grid = |field: &Field| sheet.has_many(field) && !sentence.says(Meaning::InEachRow);
    let rows: Vec<usize> = words
        .iter()
        .map(|field| field.row_of_all().filter(|_| is_grid(field)).unwrap_or(field.row))
        .collect();
    let characters: Vec<&str> = sentence.quotations().filter(|text| text.len() == 1).collect();
    // Where it is unclear which word is meant, all that have the character in every sample are taken to.
    let mut are_all_added = !characters.is_empty();
    for character in characters {
        let mut is_added = false;
        for (field, &row) in words.iter().zip(&rows) {
            let name = field.name.clone();
            is_added |= sheet.add(row, Condition::Occurs { name, character: character.into(), amount });
        }
        are_all_added &= is_added;
    }
    if are_all_added {
        sheet.understand(at, meaning);
    }
}

/// Reads "Each is either 0 or 1", and "It is 0 if ..., and 1 if ...".
fn choices(sheet: &mut Sheet, at: usize, subjects: &[Field]) {
    let sentence = &sheet.statement.sentences[at];
    let phrases = match sentence.find(Meaning::Choices) {
        [] => sentence.find(Meaning::Case),
        lists => &lists[..1],
    };
    let terms = phrases.iter().flat_map(|phrase| sentence.terms_in(phrase));
    let numbers: Vec<String> = terms.filter_map(Term::constant).collect();
    if numbers.len() < 2 {
        return;
    }
    let named: Vec<Field> = phrases.iter().flat_map(|phrase| sheet.named_in(sentence, phrase)).collect();
    let is_open = |field: &&Field| {
        !field.is_word && field.mention.as_ref().is_none_or(|mention| mention.most.is_none())
    };
    for field in named.iter().chain(subjects).filter(is_open) {
        if sheet
            .add(field.row, Condition::OneOfNumbers { name: field.name.clone(), numbers: numbers.clone() })
        {
            for phrase in phrases {
                sheet.ledger.understand(at, phrase);
            }
            return;
        }
    }
}

/// Reads "The strings have the same length".
fn same_length(sheet: &mut Sheet, at: usize, _: &[Field]) {
    if !sheet.statement.sentences[at].says(Meaning::SameLength) {
        return;
    }
    let words: Vec<Field> =
        sheet.fields.iter().filter(|field| field.is_word && !field.is_listed).cloned().collect();
    let is_added = match &words[..] {
        [word] if sheet.has_many(word) => sheet.add(word.row, Condition::SameLengths(word.name.clone())),
        [.., one, other] => {
            sheet.add(other.row, Condition::Compare(other.measure(), Sign::Equal, one.measure()))
        }
        _ => false,
    };
    if is_added && words.len() <= 2 {
        sheet.understand(at, Meaning::SameLength);
    }
}

/// A spec's numbers have no leading zeros anyway, but a word or a list of digits may.
fn no_leading_zero(sheet: &mut Sheet, at: usize, subjects: &[Field]) {
    if !sheet.statement.sentences[at].says(Meaning::NoLeadingZero) {
        return;
    }
    let mut are_all_added = true;
    for field in subjects {
        if field.is_word {
            are_all_added &= add_first_digit(sheet, field);
        } else if field.length.is_some()
            && sheet.description(field).iter().any(|one| one.says(Meaning::Digits))
        {
            are_all_added = false;
        }
    }
    if are_all_added {
        sheet.understand(at, Meaning::NoLeadingZero);
    }
}

fn add_first_digit(sheet: &mut Sheet, word: &Field) -> bool {
    let may_be_zero = word.mention.as_ref().is_some_and(|mention| mention.least == Some(0.0))
        || sheet.description(word).iter().any(|sentence| sentence.says(Meaning::NonNegative));
    if !may_be_zero && sheet.add(word.row, Condition::PositiveWord(word.name.clone())) {
        return true;
    }
    sheet.add(word.row, Condition::NonNegativeWord(word.name.clone()))
}
