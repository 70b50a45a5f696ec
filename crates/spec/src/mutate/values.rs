//! Changes that keep an input's layout, and give one or several cells another value.

use super::edit::{Edit, Hint};
use crate::shrink::input::Role;

pub fn step(edit: &mut Edit) -> Option<()> {
    let (cell, step) = (edit.any_cell()?, edit.small_step());
    edit.add(cell, step);
    Some(())
}

pub fn redraw(edit: &mut Edit) -> Option<()> {
    let cell = edit.any_cell()?;
    edit.cells[cell].value = edit.drawn_for(edit.cells[cell]);
    Some(())
}

pub fn take_from_dictionary(edit: &mut Edit) -> Option<()> {
    let (cell, number) = (edit.any_cell()?, edit.one_of(&edit.dictionary.numbers)?);
    edit.cells[cell].value = edit.value_read_as(edit.cells[cell], number)?;
    Some(())
}

/// The copy may also be of a count, and may be off by one.
pub fn copy_another(edit: &mut Edit) -> Option<()> {
    let cell = edit.any_cell()?;
    let source = if edit.random.one_in(4) {
        edit.one_of(&Vec::from_iter(&edit.input.axes))?.cell
    } else {
        edit.partner_of(cell)?
    };
    edit.cells[cell].value = edit.cells[source].value.saturating_add(edit.random.pick(&[-1, 0, 0, 0, 1]));
    Some(())
}

/// A number becomes the sum, the difference or the product of two numbers, or a multiple or a part of one.
pub fn combine_two(edit: &mut Edit) -> Option<()> {
    let numbers = edit.free_cells(&|cell| cell.role == Role::Number);
    let (cell, one, other) = (edit.one_of(&numbers)?, edit.one_of(&numbers)?, edit.one_of(&numbers)?);
    let (one, other, factor) = (edit.cells[one].value, edit.cells[other].value, edit.small_step());
    let results = [
        one.checked_add(other),
        one.checked_sub(other),
        one.checked_mul(other),
        one.checked_mul(factor),
        one.checked_div(factor),
    ];
    edit.cells[cell].value = edit.random.pick(&results)?;
    Some(())
}

pub fn swap_two(edit: &mut Edit) -> Option<()> {
    let one = edit.any_cell()?;
    let other = edit.partner_of(one)?;
    (edit.cells[one].value, edit.cells[other].value) = (edit.cells[other].value, edit.cells[one].value);
    Some(())
}

/// Two values change by the same amount, so that their sum or their difference stays.
pub fn move_an_amount(edit: &mut Edit) -> Option<()> {
    let one = edit.any_cell()?;
    let (other, amount, sign) = (edit.partner_of(one)?, edit.small_step(), edit.random.pick(&[-1, 1]));
    edit.add(one, amount);
    edit.add(other, sign * amount);
    Some(())
}

/// Values that are equal stay equal.
pub fn change_equal_values(edit: &mut Edit) -> Option<()> {
    let chosen = edit.input.cells[edit.any_cell()?];
    let value = if edit.random.one_in(2) {
        edit.drawn_for(chosen)
    } else {
        chosen.value.saturating_add(edit.small_step())
    };
    for cell in edit.free_cells(&|cell| cell.role == chosen.role && cell.value == chosen.value) {
        edit.cells[cell].value = value;
    }
    Some(())
}

/// Neighbouring values of one variable are shifted, scaled, sorted, or put at even distances.
pub fn change_a_run(edit: &mut Edit) -> Option<()> {
    let run = any_run(edit)?;
    let mut values: Vec<i64> = run.iter().map(|&cell| edit.cells[cell].value).collect();
    let (first, step) = (values[0], edit.small_step());
    match edit.random.below(6) {
        0 => values = values.iter().map(|value| value.saturating_add(step)).collect(),
        1 => values = values.iter().map(|value| value.saturating_mul(step)).collect(),
        2 => values.sort_unstable(),
        3 => values.fill(first),
        4 => values.fill(edit.drawn_for(edit.cells[run[0]])),
        _ => values = (0..run.len() as i64).map(|index| first.saturating_add(index * step)).collect(),
    }
    for (cell, value) in run.into_iter().zip(values) {
        edit.cells[cell].value = value;
    }
    Some(())
}

/// Many relations between numbers, such as that three points are on a line, still hold when all are multiplied alike.
pub fn scale_all(edit: &mut Edit) -> Option<()> {
    let numbers = edit.free_cells(&|cell| cell.role == Role::Number);
    let room = |&cell: &usize| {
        let cell = edit.cells[cell];
        edit.facts.variables[cell.id()].high.checked_div(cell.value.saturating_abs())
    };
    let largest = numbers.iter().filter_map(room).min()?;
    let factor = (i128::from(largest) - edit.random.any_scale(i128::from(largest) - 2)) as i64;
    for cell in numbers {
        edit.cells[cell].value = edit.cells[cell].value.saturating_mul(factor);
    }
    Some(())
}

/// Neighbouring values of one variable become those of any variable, of this input or of the donor.
pub fn copy_a_run(edit: &mut Edit) -> Option<()> {
    let run = any_run(edit)?;
    let (source, role) = (edit.random.pick(&[edit.input, edit.donor]), edit.cells[run[0]].role);
    let fitting: Vec<usize> = (0..source.cells.len())
        .filter(|&cell| source.is_free(cell) && source.cells[cell].role == role)
        .collect();
    let variable = source.cells[edit.one_of(&fitting)?].id();
    let mut values: Vec<i64> = source
        .cells
        .iter()
        .filter(|cell| cell.role == role && cell.id() == variable)
        .map(|cell| cell.value)
        .collect();
    match edit.random.below(4) {
        0 => values.reverse(),
        1 => edit.random.shuffle(&mut values),
        _ => {}
    }
    let start = edit.random.below(values.len().saturating_sub(run.len()) + 1);
    for (&cell, &value) in run.iter().zip(&values[start..]) {
        edit.cells[cell].value = value;
    }
    Some(())
}

/// A cell that holds one operand gets the other. If there is none, the operands' difference is added to any cell.
pub fn follow_hint(edit: &mut Edit) -> Option<()> {
    let Some(Hint::Numbers(left, right)) = edit.hint else { return None };
    let (found, wanted) = edit.random.pick(&[(left, right), (right, left)]);
    let wanted = wanted.saturating_add(edit.random.pick(&[-1, 0, 0, 0, 0, 1]));
    let holders = edit.free_cells(&|cell| edit.value_read_as(cell, found) == Some(cell.value));
    match edit.one_of(&holders) {
        Some(cell) => edit.cells[cell].value = edit.value_read_as(edit.cells[cell], wanted)?,
        None => {
            let cell = edit.any_cell()?;
            edit.add(cell, wanted.checked_sub(found)?);
        }
    }
    Some(())
}

/// Returns at least two cells of one variable that follow each other. Half of the time they are all its cells.
fn any_run(edit: &mut Edit) -> Option<Vec<usize>> {
    let variable = edit.input.cells[edit.any_cell()?].id();
    let cells = edit.free_cells(&|cell| cell.id() == variable);
    let spare = cells.len().checked_sub(2)?;
    let length = if edit.random.one_in(2) { cells.len() } else { 2 + edit.random.below(spare + 1) };
    let start = edit.random.below(cells.len() - length + 1);
    Some(cells[start..start + length].to_vec())
}
