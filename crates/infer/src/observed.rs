//! Lists what the values of a field may have in common in all the samples.

use crate::condition::{Condition, First, Operand, Order, Parity};
use crate::field::Field;
use crate::sheet::Sheet;
use crate::statement::{Side, Sign};

/// A condition, and the row that it belongs on.
pub type Placed = (usize, Condition);

/// The least or the greatest value or length that the samples have.
pub fn extreme(field: &Field, side: Side) -> Option<Placed> {
    let (least, most) = match field.column.lengths? {
        _ if field.is_listed => return None,
        (shortest, _) if field.is_text => (shortest.to_string(), field.column.widest.to_string()),
        (shortest, longest) if field.is_word => (shortest.to_string(), longest.to_string()),
        _ => field.column.extremes.clone()?,
    };
    let condition = match side {
        Side::Lower => Condition::at_most(Operand::Formula(least), field.measure()),
        Side::Upper => Condition::at_most(field.measure(), Operand::Formula(most)),
    };
    Some((field.row, condition))
}

pub fn range(field: &Field) -> impl Iterator<Item = Placed> {
    [Side::Lower, Side::Upper].into_iter().filter_map(|side| extreme(field, side))
}

/// The numbers that are read before this field, once for each of its values.
fn singles_before<'a>(sheet: &'a Sheet, field: &'a Field) -> impl Iterator<Item = &'a Field> {
    let before = sheet.fields.iter().take_while(|other| other.name != field.name);
    before.filter(|other| !other.is_word && other.length.is_none() && field.repeats.ends_with(&other.repeats))
}

/// A number may be an index into something that an earlier count is the size of.
pub fn within_counts(sheet: &Sheet, field: &Field) -> Vec<Placed> {
    let is_size = |other: &&Field| other.is_count && !(sheet.statement.layout.has_cases && other.row == 0);
    let counts = singles_before(sheet, field).filter(is_size).filter(|_| !field.is_word && !field.is_count);
    counts.map(|count| (field.row, Condition::at_most(field.measure(), count.measure()))).collect()
}

/// How a number may compare with those before it on its line.
pub fn orders_on_line(sheet: &Sheet, field: &Field) -> Vec<Placed> {
    let mut orders = Vec::new();
    for other in singles_before(sheet, field).filter(|other| other.row == field.row && !field.is_word) {
        for sign in [Sign::Less, Sign::AtMost] {
            orders.push((field.row, Condition::Compare(other.measure(), sign, field.measure())));
            orders.push((field.row, Condition::Compare(field.measure(), sign, other.measure())));
        }
    }
    orders
}

/// Makes a condition on all the values of a field within one test case, if it has many.
fn of_all(sheet: &Sheet, field: &Field, make: impl Fn(String) -> Condition) -> Option<Placed> {
    let row = field.row_of_all().filter(|_| sheet.has_many(field))?;
    Some((row, make(field.name.clone())))
}

/// Its values may differ, and so may the whole rows that it ends.
pub fn distinct(sheet: &Sheet, field: &Field) -> Vec<Placed> {
    let line = &sheet.outline.names[sheet.outline.rows[field.row].fields()];
    let ends_row = field.length.is_none() && line.len() > 1 && line.last() == Some(&field.name);
    let rows = of_all(sheet, field, |_| Condition::Distinct(line.to_vec())).filter(|_| ends_row);
    of_all(sheet, field, |name| Condition::Distinct(vec![name])).into_iter().chain(rows).collect()
}

pub fn permutation(sheet: &Sheet, field: &Field) -> Vec<Placed> {
    let from = |first| of_all(sheet, field, |name| Condition::Permutation(name, first));
    [First::One, First::Zero].into_iter().filter_map(from).collect()
}

pub fn sorted(sheet: &Sheet, field: &Field) -> Vec<Placed> {
    let ordered = |order| of_all(sheet, field, |name| Condition::Ordered(name, order));
    [Order::NonDecreasing, Order::NonIncreasing].into_iter().filter_map(ordered).collect()
}

/// The characters or the words that the samples have.
pub fn seen_words(field: &Field) -> Option<Placed> {
    let name = field.name.clone();
    let condition = if field.is_listed {
        Condition::OneOfWords { name, words: field.column.examples.clone() }
    } else {
        Condition::Alphabet(name, field.column.characters)
    };
    (field.is_word && !field.is_text).then_some((field.row, condition))
}

/// A time is from the first to the last hour that the samples have. Words compare as in a dictionary.
pub fn seen_hours(time: &Field) -> Option<Vec<Placed>> {
    let hours = || time.column.examples.iter().filter_map(|word| word.get(..2));
    let (first, last) = (format!("\"{}\"", hours().min()?), format!("\"{}~\"", hours().max()?));
    let word = Operand::Value(time.name.clone());
    let bounds = [
        Condition::at_most(Operand::Formula(first), word.clone()),
        Condition::at_most(word, Operand::Formula(last)),
    ];
    Some(bounds.map(|bound| (time.row, bound)).into())
}

/// Everything that is worth trying, the most telling first.
pub fn all(sheet: &Sheet, field: &Field) -> Vec<Placed> {
    let mut all: Vec<Placed> = range(field).chain(seen_words(field)).collect();
    for candidates in [permutation, distinct, sorted, within_counts, orders_on_line] {
        all.extend(candidates(sheet, field));
    }
    for parity in [Parity::Even, Parity::Odd] {
        all.push((field.row, Condition::Parity(field.measure(), parity)));
    }
    all
}
