//! Finds the exact lengths of words, and the lengths of numbers too long for arithmetic.

use crate::page::Condition;
use crate::pattern::pattern;
use crate::prose::{Limit, is_about_total, limits};
use crate::sheet::{Field, Sheet};
use crate::statement::{Sentence, squeezed};

/// A limit on a total, or "numbered from 1 to n", leaves open whether a word has an exact length.
fn is_on_length(sentence: &Sentence, limit: &Limit) -> bool {
    let is_numbering =
        limit.term.name().is_some() && pattern!(r"numbered|indexed").is_match(&sentence.outline);
    !is_numbering && !is_about_total(sentence)
}

/// `|s| = n`, where the statement says so, or where the inputs do and it gives no other length.
pub fn add_lengths(sheet: &mut Sheet) {
    let statement = sheet.statement;
    for field in sheet.fields.clone().iter().filter(|field| field.is_word && !field.is_listed) {
        let size = format!("|{}|", field.name);
        let mention = field.mention.clone().unwrap_or_default();
        if let Some(most) = mention.most.filter(|most| (1.0..).contains(most)) {
            // A number too long for arithmetic. Its bound may be beyond floating point too.
            let bound = statement.relations.iter().find(|relation| relation.right.value == Some(most));
            let written =
                bound.and_then(|relation| relation.right.written(&mut |_, _| None)).unwrap_or_default();
            let zeros = written.strip_prefix("1e").and_then(|zeros| zeros.parse::<u32>().ok());
            let digits = zeros.unwrap_or(most.log10().ceil().min(1000.0) as u32);
            let mut lengths = [digits, digits.saturating_add(1)]
                .into_iter()
                .skip(usize::from(bound.is_some_and(|relation| relation.sign == "<=") && zeros.is_some()));
            lengths.any(|digits| {
                sheet.add(field.row, Condition::Compare(size.clone(), "<=", digits.to_string()))
            });
        }
        let is_sized =
            |condition: &Condition| matches!(condition, Condition::Compare(left, ..) if *left == size);
        if sheet.rows[field.row].conditions.iter().any(is_sized) {
            continue;
        }
        let is_count = |other: &&Field| {
            other.row <= field.row
                && !other.is_word
                && other.length.is_none()
                && other.repeats.len() <= field.repeats.len()
        };
        let names: Vec<String> =
            sheet.fields.iter().filter(is_count).rev().take(8).map(|other| other.name.clone()).collect();
        let mut lengths = names.clone();
        // In a grid whose samples are square, the rows are counted by the other name.
        let rows = field.repeats.first().map(|repeat| repeat.0.written(&sheet.names));
        lengths.sort_by_key(|name| Some(name) == rows.as_ref());
        let plain = lengths.len();
        lengths.extend(names.iter().flat_map(|name| [format!("{name} - 1"), format!("2 * {name}")]));
        lengths.extend(field.column.lengths.map(|lengths| lengths.0.to_string()));
        let is_stated = |length: &&String| {
            let length = squeezed(length);
            statement.layout.lengths.contains(&length)
                || mention.run.as_ref().is_some_and(|run| {
                    run.1 == length && (mention.is_table() || Some(&run.1) != rows.as_ref())
                })
        };
        let has_limit = statement.sentences[field.scope.clone()].iter().any(|sentence| {
            limits(sentence).iter().any(|limit| limit.is_upper && is_on_length(sentence, limit))
        });
        let mut stated =
            lengths.iter().filter(is_stated).filter(|length| !has_limit || length.parse::<u32>().is_err());
        if stated.any(|length| sheet.add(field.row, Condition::Compare(size.clone(), "=", length.clone())))
            || has_limit
        {
            continue;
        }
        if lengths[..plain].iter().any(|length| sheet.guess(field.row, &size, "=", length)) {
            continue;
        }
        let is_even = field.column.examples.len() > 1 || field.column.lengths == Some((1, 1));
        if let Some((length, _)) = field.column.lengths.filter(|lengths| is_even && lengths.0 == lengths.1) {
            sheet.guess(field.row, &size, "=", &length.to_string());
        }
    }
}
