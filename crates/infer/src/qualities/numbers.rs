//! Finds the numbers that are prime, and those with an exact number of digits after the point.

use super::claims::{claims, replace, understand_claim};
use crate::condition::Condition;
use crate::field::Field;
use crate::ledger::Mark;
use crate::phrases::Meaning;
use crate::quality::Quality;
use crate::sheet::Sheet;
use crate::subjects::subjects;

pub fn add_primes(sheet: &mut Sheet, at: usize) {
    let sentence = &sheet.statement.sentences[at];
    for phrase in claims(sentence, Meaning::Prime) {
        let named = sheet.named_in(sentence, phrase);
        let are_all_fields = sentence
            .terms_in(phrase)
            .all(|term| term.name().is_some_and(|name| named.iter().any(|field| field.is_named(name))));
        if are_all_fields && make_prime(sheet, &named) {
            understand_claim(sheet, at, phrase);
        }
    }
    for phrase in claims(sentence, Meaning::AllPrime) {
        let fields = subjects(sheet, at);
        let is_one_line = fields.iter().all(|field| field.row == fields[0].row);
        if is_one_line && make_prime(sheet, &fields) {
            // The count and "distinct" in "n distinct primes" have rules of their own.
            let is_own = |&place: &usize| {
                sentence.term_at(place).is_none() && !sentence.is_in(place, Meaning::Distinct)
            };
            sheet.ledger.mark(at, phrase.places.iter().copied().filter(is_own), Mark::Understood);
        }
    }
}

fn make_prime(sheet: &mut Sheet, fields: &[Field]) -> bool {
    let mut are_all_added = !fields.is_empty();
    for field in fields {
        are_all_added &= sheet.add(field.row, Condition::Is(field.name.clone(), Quality::Prime));
    }
    are_all_added
}

pub fn add_exact_decimals(sheet: &mut Sheet) {
    for (number, field) in sheet.fields.clone().iter().enumerate() {
        let ([own, rules, _], sentences) = (sheet.sentences_near(number), &sheet.statement.sentences);
        let Some(at) = own.chain(rules).find(|&at| sentences[at].says(Meaning::Decimals)) else { continue };
        let Some(&phrase) = claims(&sentences[at], Meaning::ExactDecimals).first() else { continue };
        let Some(digits) = sentences[at].number_in(phrase).and_then(|digits| digits.value) else { continue };
        let is_kind =
            |known: &&Condition| matches!(known, Condition::Decimal { name, .. } if *name == field.name);
        let Some(old) = sheet.outline.rows[field.row].conditions.iter().find(is_kind).cloned() else {
            continue;
        };
        if replace(
            sheet,
            field.row,
            &old,
            Condition::Is(field.name.clone(), Quality::ExactDecimals(digits as usize)),
        ) {
            sheet.ledger.understand(at, phrase);
        }
    }
}
