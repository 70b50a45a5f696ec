//! The steps that make a small input shorter when no single element can simply go.

use std::ops::Range;

use super::cuts::drop_places;
use super::facts::Facts;
use super::input::{Axis, Cell, Input, Pointer, Role};
use super::remove::{Way, remove, ways};
use super::search::{Outcome, Search, Step};

/// This is the largest axis on which each element or edge gets tries of its own here.
const MOST_PLACES: usize = 64;
/// Up to this many places, every two are tried.
const MOST_PAIRED: usize = 24;
/// One of at most this many values is chosen to take over a removed value.
const MOST_FREE_VALUES: usize = 32;
/// This is the largest axis of which every subset is tried.
const MOST_IN_SUBSETS: usize = 6;

/// Removes an element and adds its amounts to a neighbour, which keeps a sum that overflows or is fixed.
pub fn absorb(search: &mut Search) -> Step {
    let mut id = 0;
    while let Some(size) = search.best.axes.get(id).map(|axis| axis.size) {
        let places = if size <= MOST_PLACES { size } else { 0 };
        for place in (1..places).rev() {
            let input = search.best.clone();
            let Some(axis) = input.axes.get(id) else { break };
            if place >= axis.size || axis.size <= axis.least || !axis.graphs.is_empty() {
                continue;
            }
            search.spend(input.cells.len())?;
            let (mut cells, mut has_added) = (input.cells.clone(), false);
            let gone = only(place, axis.size);
            remove(search.facts, &input, &mut cells, axis, &gone, ways(search.facts, &input, axis)[0]);
            let sequences = axis.sequences.iter().map(|&(id, _)| &input.sequences[id]);
            for sequence in sequences.filter(|sequence| sequence.length == axis.size) {
                let [from, to] = [place, place - 1].map(|index| sequence.element(index));
                has_added |= add_amounts(search.facts, &input, &mut cells, from, to);
            }
            if has_added {
                search.attempt(&cells)?;
            }
        }
        id += 1;
    }
    Ok(())
}

fn only(place: usize, size: usize) -> Vec<bool> {
    (0..size).map(|other| other == place).collect()
}

/// Adds the amounts of one element to those of another, and returns whether there are any.
fn add_amounts(
    facts: &Facts,
    input: &Input,
    cells: &mut [Cell],
    from: Range<usize>,
    to: Range<usize>,
) -> bool {
    let mut has_added = false;
    for (from, to) in from.zip(to).filter(|&(from, to)| input.is_free(from) && input.is_free(to)) {
        let (added, old) = (input.cells[from], input.cells[to]);
        if added.role == Role::Number && added.id() == old.id() && facts.is_amount(old.id()) {
            cells[to].value = old.value.saturating_add(added.value);
            has_added = true;
        }
    }
    has_added
}

/// Contracts each edge into each of its ends.
pub fn contract_edges(search: &mut Search) -> Step {
    let mut id = 0;
    while let Some(axis) = search.best.axes.get(id) {
        let edges = axis.graphs.first().map_or(0, |graph| graph.ends.len());
        let places = if edges <= MOST_PLACES { edges } else { 0 };
        for edge in (0..places).rev() {
            for (side, keeps_lengths) in [(0, false), (1, false), (0, true), (1, true)] {
                let cells = contracted(search.facts, &search.best, id, edge, side, keeps_lengths);
                if cells.map_or(Ok(Outcome::Useless), |cells| search.attempt(&cells))? == Outcome::Kept {
                    break;
                }
            }
        }
        id += 1;
    }
    Ok(())
}

/// With `keeps_lengths`, the other edges of the lost vertex gain the weights of the contracted one.
fn contracted(
    facts: &Facts,
    input: &Input,
    axis: usize,
    edge: usize,
    side: usize,
    keeps_lengths: bool,
) -> Option<Vec<Cell>> {
    let axis = input.axes.get(axis)?;
    let graph = axis.graphs.first()?;
    let edges = graph.vertices(&input.cells);
    let [lost, to] = edges.get(edge).map(|ends| [ends[side], ends[1 - side]]).filter(|[a, b]| a != b)?;
    let mut cells = input.cells.clone();
    remove(facts, input, &mut cells, axis, &only(lost, axis.size), Way::Join(to));
    let row = |end: Pointer| end.home.map(|home| input.sequences[home.sequence].element(home.index));
    for other in (0..edges.len()).filter(|&other| keeps_lengths && edges[other].contains(&lost)) {
        add_amounts(facts, input, &mut cells, row(graph.ends[edge][0])?, row(graph.ends[other][0])?);
    }
    Some(cells)
}

/// Removes several places together: any of a tiny axis, or any two of a small input. It ends at the first
/// gain, after which cheaper steps may work again.
pub fn few_at_once(search: &mut Search) -> Step {
    let input = search.best.clone();
    let axes = || input.axes.iter().enumerate().filter(|(_, axis)| axis.size > axis.least);
    if axes().map(|(_, axis)| axis.size).sum::<usize>() > MOST_PAIRED {
        return Ok(());
    }
    let places: Vec<_> = axes().flat_map(|(id, axis)| (0..axis.size).map(move |place| (id, place))).collect();
    for (next, &one) in places.iter().enumerate() {
        for &other in &places[next + 1..] {
            let has_gained = if one.0 == other.0 {
                drop_places(search, one.0, &|place| place == one.1 || place == other.1)?
            } else {
                let mut cells = input.cells.clone();
                for (axis, place) in [one, other].map(|(id, place)| (&input.axes[id], place)) {
                    let way = ways(search.facts, &input, axis)[0];
                    remove(search.facts, &input, &mut cells, axis, &only(place, axis.size), way);
                }
                search.attempt(&cells)? == Outcome::Kept
            };
            if has_gained {
                return Ok(());
            }
        }
    }
    for (id, axis) in axes().filter(|(_, axis)| axis.size <= MOST_IN_SUBSETS) {
        for subset in (1..1u32 << axis.size).rev() {
            if drop_places(search, id, &|place| subset >> place & 1 == 1)? {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Removes a place and writes one of its values elsewhere, as when an update becomes part of the first array.
pub fn remove_but_keep_a_value(search: &mut Search) -> Step {
    let (facts, input) = (search.facts, search.best.clone());
    let of = |cell: usize| &facts.variables[input.cells[cell].id()];
    let free = (0..input.cells.len()).filter(|&cell| input.is_free(cell) && !of(cell).is_edge_end);
    let free: Vec<usize> = free.take(MOST_FREE_VALUES + 1).collect();
    let is_small =
        |axis: &&Axis| free.len() <= MOST_FREE_VALUES && (axis.least + 1..=MOST_PAIRED).contains(&axis.size);
    for axis in input.axes.iter().filter(is_small) {
        for place in 0..axis.size {
            let mut cells = input.cells.clone();
            remove(facts, &input, &mut cells, axis, &only(place, axis.size), ways(facts, &input, axis)[0]);
            let (lost, kept): (Vec<usize>, Vec<_>) =
                free.iter().partition(|&&cell| cells[cell].role == Role::Gone);
            for from in lost {
                for &to in kept.iter().filter(|&&to| of(to).family == of(from).family) {
                    let mut cells = cells.clone();
                    cells[to].value = input.cells[from].value;
                    if search.attempt(&cells)? == Outcome::Kept {
                        return Ok(());
                    }
                }
            }
        }
    }
    Ok(())
}
