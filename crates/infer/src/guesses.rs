//! Guesses the bounds that the statement does not give.

use crate::condition::{Condition, First, Operand};
use crate::field::Field;
use crate::operands::operand_of;
use crate::phrases::Meaning;
use crate::sheet::Sheet;
use crate::statement::{Section, Side};

pub fn guess_bound(sheet: &mut Sheet, number: usize, side: Side) {
    let is_guessed =
        guess_from_subtasks(sheet, number, side) || side == Side::Upper && guess_index(sheet, number);
    if !is_guessed {
        guess_from_samples(sheet, number, side);
    }
}

/// Where only some subtasks bound a value, the problem allows at least the loosest of their bounds.
fn guess_from_subtasks(sheet: &mut Sheet, number: usize, side: Side) -> bool {
    let (statement, field) = (sheet.statement, sheet.fields[number].clone());
    for relation in statement.relations.iter().filter(|relation| relation.sign.is_order()) {
        let sides =
            operand_of(sheet, field.row, &relation.left).zip(operand_of(sheet, field.row, &relation.right));
        let Some((left, right)) = sides else { continue };
        let is_bound = match side {
            Side::Upper => left == field.measure() && relation.right.value.is_some(),
            Side::Lower => right == field.measure() && relation.left.value.is_some(),
        };
        let is_of_subtask = statement.sentences[relation.sentence].section == Section::Subtasks;
        if is_bound && is_of_subtask && sheet.guess(number, Condition::at_most(left, right)) {
            return true;
        }
    }
    false
}

/// The number of a thing is likely to be at most the count on the first line. A cell has two such, in the same order.
fn guess_index(sheet: &mut Sheet, number: usize) -> bool {
    let field = sheet.fields[number].clone();
    let own = sheet.description(&field);
    let is_single = |size: &&Field| size.row == 0 && !size.is_word && size.length.is_none();
    let sizes: Vec<&Field> = sheet.fields[..number].iter().filter(is_single).collect();
    let says = |meaning| own.iter().any(|sentence| sentence.says(meaning));
    if field.is_word || field.is_count || sheet.statement.layout.has_cases || !says(Meaning::Index) {
        return false;
    }
    let is_cell = says(Meaning::Place) && sheet.width_at(&field) == 2;
    let place = if is_cell { number - sheet.outline.rows[field.row].fields().start } else { 0 };
    let Some(size) = sizes.get(place).map(|size| size.measure()) else { return false };
    sheet.guess(number, Condition::at_most(field.measure(), size))
}

/// An unbounded list that is a permutation in every input is most likely always one.
pub fn guess_permutation(sheet: &mut Sheet, number: usize) {
    let field = &sheet.fields[number];
    if field.length.is_some() && field.column.examples.len() > 2 {
        sheet.guess(number, Condition::Permutation(field.name.clone(), First::One));
    }
}

/// Guesses the next power of ten beyond the samples, or a usual lower bound such as 0 or 1.
fn guess_from_samples(sheet: &mut Sheet, number: usize, side: Side) {
    let field = sheet.fields[number].clone();
    let (least, most) = match field.column.lengths {
        _ if field.is_text => (1.0, field.column.widest as f64),
        Some((_, longest)) if field.is_word => (1.0, longest as f64),
        _ => field.column.range.unwrap_or((1.0, 1.0)),
    };
    let size = most.max(-least);
    let zeros = (1..=18).find(|&zeros| size <= 10f64.powi(zeros));
    let round =
        |zeros: i32| if zeros < 4 { 10i64.pow(zeros as u32).to_string() } else { format!("1e{zeros}") };
    let up_to = |bound: &str| Condition::at_most(field.measure(), Operand::constant(bound));
    let from = |bound: &str| Condition::at_most(Operand::constant(bound), field.measure());
    // Floating point rounds, so a value just above a power of ten needs the next one.
    for bound in
        zeros.into_iter().flat_map(|zeros| [round(zeros), round(zeros + 1)]).chain([i64::MAX.to_string()])
    {
        let holds = match least {
            0.0 if side == Side::Upper && most == 1.0 && field.length.is_some() => {
                sheet.guess(number, up_to("1"))
            }
            _ if side == Side::Upper => sheet.guess(number, up_to(&bound)),
            _ if field.is_word && !field.is_text => sheet.add(field.row, from("1")),
            1.0.. => sheet.guess(number, from("1")),
            0.0.. => sheet.guess(number, from("0")),
            // Among larger values, -1 is a marker.
            -1.0 if most > 1.0 && field.length.is_some() => sheet.guess(number, from("-1")),
            _ => sheet.guess(number, from(&format!("-{bound}"))),
        };
        if holds {
            return;
        }
    }
}
