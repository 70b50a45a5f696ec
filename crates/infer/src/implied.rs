//! Finds the bounds that follow from the draft's other conditions, where the ranges of a spec do not show them.

use crate::condition::{Condition, Operand, Order, Property};
use crate::field::Field;
use crate::shape::Count;
use crate::sheet::Sheet;
use crate::statement::{Side, Sign};

/// No input holds more values, so a wider range says nothing of the true limit on their count.
const MOST_VALUES: i64 = 1_000_000;

pub fn add_implied(sheet: &mut Sheet, number: usize, side: Side) {
    let field = sheet.fields[number].clone();
    let bound = match side {
        Side::Lower => beyond(sheet, &field.measure(), side).or_else(|| as_factor(sheet, &field, side)),
        Side::Upper => beyond(sheet, &field.measure(), side)
            .or_else(|| as_factor(sheet, &field, side))
            .or_else(|| most_distinct(sheet, number))
            .or_else(|| most_edges(sheet, number)),
    };
    let Some(bound) = bound else { return };
    let (left, right) = side.in_order(field.measure(), bound);
    sheet.add(field.row, Condition::at_most(left, right));
}

/// What stands directly on this side of `operand` in the conditions that are not guessed.
fn neighbours(sheet: &Sheet, operand: &Operand, side: Side) -> Vec<Operand> {
    let mut found = Vec::new();
    for row in &sheet.outline.rows {
        for condition in row.conditions.iter().filter(|condition| !row.guesses.contains(condition)) {
            let Condition::Compare(left, sign, right) = condition else { continue };
            let (near, far) = if side == Side::Upper { (left, right) } else { (right, left) };
            if *sign != Sign::Differs && near == operand {
                found.push(far.clone());
            } else if *sign == Sign::Equal && far == operand {
                found.push(near.clone());
            }
        }
    }
    found
}

/// The constant two steps away: `n <= 2 * k <= 100` bounds `n`, and so does `n = |s| <= 100`.
fn beyond(sheet: &Sheet, operand: &Operand, side: Side) -> Option<Operand> {
    let is_constant =
        |bound: &Operand| matches!(bound, Operand::Formula(text) if text.parse::<f64>().is_ok());
    neighbours(sheet, operand, side).iter().flat_map(|next| neighbours(sheet, next, side)).find(is_constant)
}

/// No count is negative, so `1 <= n * m <= 100` gives each of two counts the same bounds.
fn as_factor(sheet: &Sheet, field: &Field, side: Side) -> Option<Operand> {
    for other in sheet.fields.iter().filter(|other| other.is_count && field.is_count) {
        for (first, second) in [(field, other), (other, field)] {
            let product = Operand::Formula(format!("{} * {}", first.name, second.name));
            if neighbours(sheet, &product, Side::Lower).contains(&Operand::constant(1)) {
                return neighbours(sheet, &product, side).into_iter().next();
            }
        }
    }
    None
}

/// The fields of which this one counts the values.
fn counted<'a>(sheet: &'a Sheet, count: usize) -> impl Iterator<Item = &'a Field> {
    sheet.fields.iter().filter(move |field| {
        field.length.or(field.repeats.first().map(|repeat| repeat.count)) == Some(Count::Linear(count, 1, 0))
    })
}

/// A list of distinct values is no longer than their range.
fn most_distinct(sheet: &Sheet, count: usize) -> Option<Operand> {
    let is_distinct = |field: &&Field| {
        sheet.outline.conditions().any(|known| match known {
            Condition::Distinct(names) => *names == [field.name.clone()],
            Condition::Ordered(name, Order::Increasing | Order::Decreasing) => *name == field.name,
            _ => false,
        })
    };
    let list = counted(sheet, count).find(is_distinct)?;
    let range = sheet.outline.spec_for(&[])?.range(&list.name)?;
    let values = range.end().checked_sub(*range.start())?.checked_add(1)?;
    (values <= MOST_VALUES).then(|| Operand::constant(values))
}

/// A simple graph has at most one edge for each pair of vertices.
fn most_edges(sheet: &Sheet, count: usize) -> Option<Operand> {
    sheet.outline.conditions().find_map(|condition| {
        let Condition::Graph(graph) = condition else { return None };
        let is_counted = counted(sheet, count).any(|field| field.name == graph.ends[0]);
        let vertices = &graph.vertices;
        let has = |property| graph.properties.contains(&property);
        let halved = if has(Property::Directed) && !has(Property::Acyclic) { "" } else { " / 2" };
        (is_counted && has(Property::Simple))
            .then(|| Operand::Formula(format!("{vertices} * ({vertices} - 1){halved}")))
    })
}
