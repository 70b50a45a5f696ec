//! Reads limits on sums, such as that of `n` over all test cases.

use std::ops::Range;

use crate::condition::{Condition, Operand};
use crate::field::Field;
use crate::operands::operand_of;
use crate::phrases::{Found, Meaning};
use crate::sheet::Sheet;
use crate::statement::{Sentence, Side, Sign, Term, limits};

pub fn add_sums(sheet: &mut Sheet, at: usize) {
    let sentence = &sheet.statement.sentences[at];
    let mut bounds: Vec<(&Found, Sign)> = Vec::new();
    for limit in limits(sentence).iter().filter(|limit| limit.side == Side::Upper) {
        bounds.push((limit.phrase, limit.sign));
    }
    bounds.extend(sentence.find(Meaning::TotalCompared).iter().map(|phrase| (phrase, Sign::AtMost)));
    bounds.sort_by_key(|(phrase, _)| phrase.end);
    // Each bound limits the totals that stand between it and the bound before it.
    let mut start = 0;
    for (phrase, sign) in bounds {
        let totals =
            sentence.find(Meaning::Total).iter().filter(|total| (start..phrase.end).contains(&total.start));
        let totals: Vec<&Found> = totals.collect();
        start = phrase.end;
        let (Some(first), Some(bound)) = (totals.first(), sentence.terms_in(phrase).last()) else { continue };
        let summed = summed(sheet, sentence, first.start..phrase.end - 1);
        let mut are_all_added = !summed.is_empty();
        for (field, operand) in summed {
            are_all_added &= add_sum(sheet, sentence, &field, operand, (sign, bound));
        }
        if are_all_added {
            for understood in totals.into_iter().chain([phrase]) {
                sheet.ledger.understand(at, understood);
            }
        }
    }
}

/// What this part of the sentence adds up, each with the last field that it needs.
fn summed(sheet: &Sheet, sentence: &Sentence, places: Range<usize>) -> Vec<(Field, Operand)> {
    let mut summed = Vec::new();
    for term in places.clone().filter_map(|place| sentence.term_at(place)) {
        let Some(field) = sheet.fields.iter().rfind(|field| field.is_named_in([term])) else { continue };
        // In "the sum of `n` over all `t` test cases", `t` is not added up.
        if field.repeats.is_empty() && field.length.is_none() && !field.is_word {
            continue;
        }
        let operand = if field.is_word { Some(field.measure()) } else { operand_of(sheet, field.row, term) };
        summed.extend(operand.map(|operand| (field.clone(), operand)));
    }
    if !summed.is_empty() {
        return summed;
    }
    let is_over_cases = sentence.says(Meaning::OverCases);
    let is_of_lengths = sentence.find(Meaning::AboutLength).iter().any(|found| places.contains(&found.start));
    let mut fields: Vec<&Field> =
        sheet.fields.iter().filter(|field| field.is_word && is_of_lengths).collect();
    // "The total length of the arrays" can only be that of their one count.
    let counts = sheet.fields.iter().filter(|field| field.is_count && !field.repeats.is_empty());
    if fields.is_empty() && (is_over_cases || is_of_lengths && counts.count() == 1) {
        fields.extend(sheet.fields.iter().find(|field| field.is_count && !field.repeats.is_empty()));
    }
    // "The total number of votes" can only be that of the one list.
    let lists: Vec<&Field> = sheet.fields.iter().filter(|field| field.is_many(is_over_cases)).collect();
    if fields.is_empty() && matches!(lists[..], [list] if !list.is_word) {
        fields = lists;
    }
    fields.into_iter().map(|field| (field.clone(), field.measure())).collect()
}

fn add_sum(
    sheet: &mut Sheet,
    sentence: &Sentence,
    field: &Field,
    operand: Operand,
    (sign, bound): (Sign, &Term),
) -> bool {
    let outermost = field.repeats.last().map(|repeat| repeat.require_row);
    let is_of_table =
        field.length.is_some() && !sheet.statement.layout.has_cases && !sentence.says(Meaning::InEachRow);
    let row = if sentence.says(Meaning::OverCases) || is_of_table { outermost } else { None };
    let Some(row) = row.or(field.row_of_all()) else { return false };
    let Some(bound) = operand_of(sheet, row, bound) else { return false };
    sheet.add(row, Condition::Compare(Operand::Sum(Box::new(operand)), sign, bound))
}
