//! Decides which name of the statement belongs to which field.

use super::places::Place;
use crate::column::Column;
use crate::shape::Tail;
use crate::statement::Mention;

// The costs are in one unit: a field for which the statement has no name. Only their order and rough ratios matter.
pub const UNNAMED: f64 = 1.0;
/// A name that is introduced and bounded is nearly sure to be in the input.
const SKIPPED_SURE_NAME: f64 = 3.0;
/// A name that is only bounded may be an index or a total.
const SKIPPED_BOUNDED_NAME: f64 = 1.5;
/// A name that is only introduced often belongs to the story, so skipping it is cheaper than an unnamed field.
const SKIPPED_DECLARED_NAME: f64 = 0.75;
/// A sample never breaks a bound, so this costs more than skipping the name and leaving the field unnamed.
const OUTSIDE_BOUNDS: f64 = 4.5;
/// A word under the name of a number is at least as impossible.
const WORD_FOR_NUMBER: f64 = 5.0;
/// A word may well consist of digits.
const NUMBER_FOR_WORD: f64 = 0.5;
/// `a_i` is hardly ever a single value.
const SINGLE_FOR_ELEMENT: f64 = 2.5;
/// A list is sometimes named without an index.
const LIST_FOR_SINGLE: f64 = 1.0;
/// This only breaks a tie in favour of the name that the prose introduces.
const NOT_DECLARED: f64 = 0.25;
/// `i` names a field only if it is introduced and bounded like one. Otherwise no name is better.
const INDEX_AS_SURE_NAME: f64 = 0.75;
const INDEX_AS_NAME: f64 = 1.25;

#[derive(Clone, Copy)]
enum Move {
    Match,
    SkipMention,
    SkipField,
}

/// Matches fields and mentions in order, at the least cost, as a diff does.
pub fn align<'a>(
    fields: &[(usize, &Place)],
    free: &[(&'a Mention, bool)],
    columns: &[Column],
    chosen: &mut [Option<&'a Mention>],
) -> f64 {
    // For each field and mention, this has the least cost of aligning all from them on, and the move that starts it.
    let mut best = vec![vec![(0.0, Move::Match); free.len() + 1]; fields.len() + 1];
    for at_field in (0..=fields.len()).rev() {
        for at_mention in (0..=free.len()).rev() {
            let mut cheapest: Option<(f64, Move)> = None;
            let mut consider = |cost: f64, step: Move| {
                if cheapest.is_none_or(|(least, _)| cost < least) {
                    cheapest = Some((cost, step));
                }
            };
            if let Some(&(mention, is_in_query)) = free.get(at_mention) {
                if let Some(&(field, place)) = fields.get(at_field) {
                    let cost = match_cost(field, place, &columns[field], mention);
                    consider(cost + best[at_field + 1][at_mention + 1].0, Move::Match);
                }
                let cost = if is_in_query { 0.0 } else { skip_cost(mention) };
                consider(cost + best[at_field][at_mention + 1].0, Move::SkipMention);
            }
            if at_field < fields.len() {
                consider(UNNAMED + best[at_field + 1][at_mention].0, Move::SkipField);
            }
            best[at_field][at_mention] = cheapest.unwrap_or((0.0, Move::Match));
        }
    }
    let (mut at_field, mut at_mention) = (0, 0);
    while at_field < fields.len() {
        match best[at_field][at_mention].1 {
            Move::Match => {
                chosen[fields[at_field].0] = Some(free[at_mention].0);
                at_field += 1;
                at_mention += 1;
            }
            Move::SkipMention => at_mention += 1,
            Move::SkipField => at_field += 1,
        }
    }
    best[0][0].0
}

fn is_index(mention: &Mention) -> bool {
    matches!(mention.key.as_str(), "i" | "j")
}

fn skip_cost(mention: &Mention) -> f64 {
    match (mention.is_declared, mention.is_bounded) {
        _ if is_index(mention) => 0.0,
        (true, true) => SKIPPED_SURE_NAME,
        (false, true) => SKIPPED_BOUNDED_NAME,
        (true, false) => SKIPPED_DECLARED_NAME,
        (false, false) => 0.0,
    }
}

fn match_cost(field: usize, place: &Place, column: &Column, mention: &Mention) -> f64 {
    let is_list = matches!(place.line.tail, Tail::List(_)) && field == place.line.first + place.line.singles;
    let is_outside = column.range.is_some_and(|(least, most)| {
        mention.least.is_some_and(|bound| least < bound) || mention.most.is_some_and(|bound| most > bound)
    });
    let is_number = mention.most.map_or(mention.least.is_some(), |most| most < 9e18);
    let is_spelled_out =
        (mention.run.is_some() || mention.is_called_word) && place.line.singles == 1 && !is_number;
    let faults = [
        (is_outside, OUTSIDE_BOUNDS),
        (column.has_words && is_number, WORD_FOR_NUMBER),
        (mention.is_called_word && !column.has_words, NUMBER_FOR_WORD),
        (mention.is_indexed && !is_list && place.rows.is_none() && !is_spelled_out, SINGLE_FOR_ELEMENT),
        (!mention.is_indexed && is_list, LIST_FOR_SINGLE),
        (!mention.is_declared, NOT_DECLARED),
        (
            is_index(mention),
            if mention.is_bounded && mention.is_declared && !is_list {
                INDEX_AS_SURE_NAME
            } else {
                INDEX_AS_NAME
            },
        ),
    ];
    faults.iter().filter(|fault| fault.0).map(|fault| fault.1).sum()
}
