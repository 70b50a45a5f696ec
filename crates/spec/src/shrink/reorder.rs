//! The steps that keep an input's values but arrange them more simply, or change the kind of a line.

use super::input::{Cell, Role};
use super::search::{Outcome, Search, Step};
use super::write::number_rank;
use crate::sorting::{sort_by_key, sorted_places};
use crate::tree::{BlockId, Field, Item};

/// Up to this many elements or vertices, every two are swapped.
const MOST_SWAPPED: usize = 12;

/// Sorts every list of numbers in one try. Where the order does not matter, values that belong together then
/// lie side by side, and can be cut together.
pub fn all_lists(search: &mut Search) -> Step {
    let mut cells = search.best.cells.clone();
    for sequence in search.best.sequences.iter().filter(|sequence| sequence.starts.is_empty()) {
        let list = &mut cells[sequence.cells.clone()];
        if list.iter().all(|cell| cell.role == Role::Number) {
            sort_by_key(list, |cell| number_rank(cell.value, 0));
        }
    }
    search.attempt(&cells).map(drop)
}

/// Sorts each sequence, or else swaps its elements, with those parallel to it and then alone.
pub fn elements(search: &mut Search) -> Step {
    let mut id = 0;
    while let Some(length) = search.best.sequences.get(id).map(|sequence| sequence.length) {
        let input = search.best.clone();
        let rank = |cell: &Cell| number_rank(cell.value, 0);

        let element = |index| input.cells[input.sequences[id].element(index)].iter().map(rank);
        let order = sorted_places(length, &|one, other| element(one).cmp(element(other)));
        if !order.is_sorted() && !arrange(search, id, &order)? && length <= MOST_SWAPPED {
            for (one, other) in every_two(length) {
                let mut swapped: Vec<usize> = (0..length).collect();
                swapped.swap(one, other);
                arrange(search, id, &swapped)?;
            }
        }
        id += 1;
    }
    Ok(())
}

fn every_two(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |one| (one + 1..count).map(move |other| (one, other)))
}

fn arrange(search: &mut Search, id: usize, order: &[usize]) -> Step<bool> {
    let input = search.best.clone();
    let Some(sequence) = input.sequences.get(id) else { return Ok(false) };
    let axis = sequence.owner.and_then(|cell| input.axis_at(cell));
    let parallel: Vec<usize> = axis.iter().flat_map(|axis| &axis.sequences).map(|&(id, _)| id).collect();
    for ids in [&parallel[..], &[id]] {
        let mut cells = input.cells.clone();
        input.arrange(&mut cells, ids, order);
        if search.attempt(&cells)? == Outcome::Kept {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Turns edges round, and swaps the numbers of two vertices.
pub fn vertices(search: &mut Search) -> Step {
    let input = search.best.clone();
    let value = |search: &Search, cell: usize| search.best.cells.get(cell).map_or(0, |cell| cell.value);
    for axis in input.axes.iter().filter(|axis| axis.size <= MOST_SWAPPED) {
        for graph in &axis.graphs {
            for (one, other) in every_two(axis.size) {
                let [one, other] = [one, other].map(|vertex| graph.first + vertex as i64);
                let cells =
                    graph.ends.as_flattened().iter().chain(&axis.pointers).map(|pointer| pointer.cell);
                let swapped = cells.filter_map(|cell| match value(search, cell) {
                    vertex if vertex == one => Some((cell, other)),
                    vertex => (vertex == other).then_some((cell, one)),
                });
                search.set(&swapped.collect::<Vec<_>>())?;
            }
            for [from, to] in &graph.ends {
                search.set(&[(from.cell, value(search, to.cell)), (to.cell, value(search, from.cell))])?;
            }
        }
    }
    Ok(())
}

/// Replaces a row of an `either` with another alternative, which takes over its numbers.
pub fn alternatives(search: &mut Search) -> Step {
    let blocks = &search.facts.spec.blocks;
    let first = |block: BlockId| blocks[block].first_alternative();
    for start in (0..search.best.cells.len()).rev() {
        let Some(row) = search.best.cells.get(start).filter(|cell| cell.role == Role::Row) else { continue };
        let own = row.id();
        let is_sibling =
            |&other: &BlockId| other != own && first(own).is_some() && first(other) == first(own);
        for other in (0..blocks.len()).filter(is_sibling) {
            let Some(cells) = replaced(search, start, other) else { continue };
            if search.attempt(&cells)? == Outcome::Kept {
                break;
            }
        }
    }
    Ok(())
}

/// Returns the best input with the row at `start` read as `block`, if that is one line of single numbers.
fn replaced(search: &Search, start: usize, block: BlockId) -> Option<Vec<Cell>> {
    let (facts, old) = (search.facts, &search.best.cells);
    let [Item::Line(fields)] = &facts.spec.blocks[block].items[..] else { return None };
    let end = start + 1 + old[start].value as usize;
    let mut numbers = old[start..end].iter().filter(|cell| cell.role == Role::Number).map(|cell| cell.value);
    let mut row = vec![Cell::new(Role::Row, block, fields.len() as i64 + 1)];
    for field in fields {
        row.push(match *field {
            Field::Literal(ref text) => Cell::new(Role::Literal, facts.literal(text), 0),
            Field::Variable(id) => {
                let variable = &facts.spec.variables[id];
                let is_number = variable.length.is_none() && !variable.kind.is_word();
                is_number.then(|| Cell::new(Role::Number, id, numbers.next().unwrap_or(0)))?
            }
        });
    }
    row.push(Cell::new(Role::LineEnd, 0, 0));
    // Padding keeps the rows around it as long as they say they are.
    let padding = (end - start).checked_sub(row.len())?;
    row.extend(vec![Cell::new(Role::Gone, 0, 0); padding]);
    Some([&old[..start], &row, &old[end..]].concat())
}
