//! Changes that add, remove or move the elements of lists, rows and letters. Their counts follow.

use std::ops::Range;

use super::edit::Edit;
use crate::shrink::input::{Axis, Cell, Fit, Input, Role, Sequence};
use crate::shrink::remove;

/// Adds one place, whose values are new.
pub fn insert(edit: &mut Edit) -> Option<()> {
    let axis = any_axis(edit)?;
    // A new vertex or a new value of a permutation comes last, so that no other needs a new number.
    let is_named = (!axis.graphs.is_empty() || !axis.pointers.is_empty()) && edit.random.one_in(2);
    let mut order: Vec<usize> = (0..axis.size).collect();
    let place = if is_named { axis.size } else { edit.random.below(axis.size + 1) };
    order.insert(place, edit.random.below(axis.size));
    let origins = lay_out(edit, axis, &order);
    let (mut is_seen, mut copies) = (vec![false; edit.input.cells.len()], Vec::new());
    for (cell, &origin) in origins.iter().enumerate() {
        if is_seen[origin] && edit.input.is_free(origin) {
            copies.push(cell);
        }
        is_seen[origin] = true;
    }
    if is_named {
        let cell = edit.one_of(&copies)?;
        let first = axis
            .graphs
            .first()
            .map_or(edit.facts.variables[edit.cells[cell].id()].first, |graph| graph.first);
        edit.cells[cell].value = first + axis.size as i64;
        return Some(());
    }
    for cell in copies {
        edit.cells[cell].value = match edit.random.below(3) {
            0 => edit.cells[cell].value.saturating_add(edit.small_step()),
            1 => edit.input.cells[edit.partner_of(origins[cell]).unwrap_or(origins[cell])].value,
            _ => edit.drawn_for(edit.cells[cell]),
        };
    }
    Some(())
}

/// Repeats some neighbouring places once or several times.
pub fn duplicate(edit: &mut Edit) -> Option<()> {
    let axis = any_axis(edit)?;
    let part = any_part(edit, axis);
    let times = edit.random.pick(&[1, 1, 1, 2, 3, 8]);
    let copies = part.clone().cycle().take(times * part.len());
    let order: Vec<usize> = (0..part.end).chain(copies).chain(part.end..axis.size).collect();
    lay_out(edit, axis, &order);
    Some(())
}

pub fn remove(edit: &mut Edit) -> Option<()> {
    let axis = any_axis(edit)?;
    let part = any_part(edit, axis);
    if axis.size - part.len() < axis.least.max(1) {
        return None;
    }
    let gone: Vec<bool> = (0..axis.size).map(|place| part.contains(&place)).collect();
    let way = edit.random.pick(remove::ways(edit.facts, edit.input, axis));
    remove::remove(edit.facts, edit.input, &mut edit.cells, axis, &gone, way);
    Some(())
}

/// Swaps two places, turns a part round, or moves its first place to its end.
pub fn reorder(edit: &mut Edit) -> Option<()> {
    let axis = any_axis(edit)?;
    let mut order: Vec<usize> = (0..axis.size).collect();
    let part = &mut order[any_part(edit, axis)];
    match edit.random.below(3) {
        0 => part.swap(0, part.len() - 1),
        1 => part.reverse(),
        _ => part.rotate_left(1),
    }
    lay_out(edit, axis, &order);
    Some(())
}

/// Replaces one row with a row of the donor, which may be another kind of query or a whole other case.
pub fn splice(edit: &mut Edit) -> Option<()> {
    let own = edit.one_of(&rows(edit.input))?;
    let block = edit.input.cells[own].id();
    let mut fitting = rows(edit.donor);
    fitting.retain(|&row| edit.donor.cells[row].id() == block);
    let given = &edit.donor.cells[row_at(&edit.donor.cells, edit.one_of(&fitting)?)];
    let replaced = row_at(&edit.cells, own);
    for outer in 0..own {
        if edit.cells[outer].role == Role::Row && row_at(&edit.cells, outer).contains(&own) {
            edit.cells[outer].value += given.len() as i64 - replaced.len() as i64;
        }
    }
    edit.cells.splice(replaced, given.iter().copied());
    Some(())
}

/// Returns the first cell of each row of a `repeat`.
fn rows(input: &Input) -> Vec<usize> {
    let starts = input.sequences.iter().flat_map(|sequence| &sequence.starts).copied();
    starts.filter(|&start| input.cells[start].role == Role::Row).collect()
}

fn row_at(cells: &[Cell], start: usize) -> Range<usize> {
    start..start + 1 + cells[start].value as usize
}

fn any_axis<'a>(edit: &mut Edit<'a>) -> Option<&'a Axis> {
    let input = edit.input;
    let axes: Vec<&Axis> =
        input.axes.iter().filter(|axis| (1..=input.cells.len()).contains(&axis.size)).collect();
    edit.one_of(&axes)
}

/// Returns at least one place.
fn any_part(edit: &mut Edit, axis: &Axis) -> Range<usize> {
    let length = if edit.random.one_in(3) { 1 } else { 1 + edit.random.below(axis.size) };
    let start = edit.random.below(axis.size - length + 1);
    start..start + length
}

/// Rebuilds the cells so that the axis has the places in `order`, where one may come twice or not at all. Gives the
/// cell of the input from which each new cell was copied.
pub fn lay_out(edit: &mut Edit, axis: &Axis, order: &[usize]) -> Vec<usize> {
    let mut copier = Copier { input: edit.input, axis, order, cells: Vec::new(), origins: Vec::new() };
    copier.copy(0..edit.input.cells.len());
    edit.cells = copier.cells;
    copier.origins
}

struct Copier<'a> {
    input: &'a Input,
    axis: &'a Axis,
    order: &'a [usize],
    cells: Vec<Cell>,
    origins: Vec<usize>,
}

impl Copier<'_> {
    fn copy(&mut self, mut range: Range<usize>) {
        let (input, axis) = (self.input, self.axis);
        while let Some(origin) = range.next() {
            let copy = self.cells.len();
            self.cells.push(input.cells[origin]);
            self.origins.push(origin);
            let counted =
                axis.sequences.iter().find(|&&(id, _)| input.sequences[id].cells.start == origin + 1);
            if let Some(&(id, fit)) = counted {
                let sequence = &input.sequences[id];
                let elements = self.elements_of(sequence, fit);
                for &index in &elements {
                    self.copy(sequence.element(index));
                }
                self.cells[copy].value = elements.len() as i64;
                range.start = sequence.cells.end;
            } else if input.cells[origin].role == Role::Row {
                range.start = row_at(&input.cells, origin).end;
                self.copy(origin + 1..range.start);
                self.cells[copy].value = (self.cells.len() - copy - 1) as i64;
            } else if origin == axis.cell {
                self.cells[copy].value = self.order.len() as i64;
            }
        }
    }

    /// There may be too many, since the writer cuts each sequence to its count.
    fn elements_of(&self, sequence: &Sequence, fit: Fit) -> Vec<usize> {
        let (length, size, order) = (sequence.length, self.axis.size, self.order.iter());
        match fit {
            _ if length == 0 => Vec::new(),
            Fit::Even if length <= size => {
                order.skip(size - length).map(|place| place.saturating_sub(size - length)).collect()
            }
            Fit::Scaled if length % size == 0 => {
                order.flat_map(|place| place * length / size..(place + 1) * length / size).collect()
            }
            _ => (0..length).cycle().take(length + 2 * order.len()).collect(),
        }
    }
}
