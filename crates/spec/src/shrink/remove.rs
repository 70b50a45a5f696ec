//! Removes places from an axis: their elements go from every parallel sequence, and pointers are renumbered.

use super::children;
use super::facts::{Facts, Target};
use super::graph::{self, Heirs};
use super::input::{Axis, Cell, Fit, Home, Input, Pointer, Role, Sequence};
use crate::sorting::sort_by_key;

/// This is what becomes of the numbers that may point at the axis. A spec does not say whether `a <= n` is an index, so
/// several ways are tried.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// They follow edges or parents to a place that stays.
    Merge,
    /// They all go to this place.
    Join(usize),
    /// They go to the place beside the removed one.
    Nearest,
    /// They are spread over the places that stay, so different ones mostly still differ.
    Scatter,
    /// The rows that point at a removed place go too.
    Cascade,
    /// Those in the axis's own elements keep only their order.
    Rank,
    /// They stay, as far as their bounds allow.
    Clamp,
}

/// Returns the ways that suit an axis, the likeliest first.
pub fn ways(facts: &Facts, input: &Input, axis: &Axis) -> &'static [Way] {
    let own = axis.pointers.iter().find(|pointer| own_place(input, axis, pointer).is_some());
    let is_parent = |home: Home| input.sequences[home.sequence].length + 1 == axis.size;
    match own.map(|own| (facts.variables[input.cells[own.cell].id()].target, own.home.is_some_and(is_parent)))
    {
        _ if !axis.graphs.is_empty() => &[Way::Merge, Way::Cascade],
        _ if axis.pointers.is_empty() => &[Way::Clamp],
        None if axis.sequences.is_empty() => &[Way::Cascade, Way::Scatter, Way::Nearest, Way::Clamp],
        None => &[Way::Nearest, Way::Cascade, Way::Clamp],
        Some((Some(Target::Permutation), _)) => &[Way::Rank, Way::Merge],
        Some((Some(Target::Earlier), _) | (_, true)) => &[Way::Merge, Way::Nearest],
        Some(_) => &[Way::Rank, Way::Merge, Way::Nearest, Way::Clamp],
    }
}

/// Returns the place of the element that holds a pointer, if it is on the axis that it points at.
fn own_place(input: &Input, axis: &Axis, pointer: &Pointer) -> Option<usize> {
    let home = pointer.home.filter(|home| input.sequences[home.sequence].owner == Some(axis.cell))?;
    (home.index + axis.size).checked_sub(input.sequences[home.sequence].length)
}

/// Edits `cells`, a copy of the input's, so that the places marked in `gone` are removed.
pub fn remove(facts: &Facts, input: &Input, cells: &mut [Cell], axis: &Axis, gone: &[bool], way: Way) {
    let mut kept_before = vec![0; gone.len() + 1];
    for (place, &is_gone) in gone.iter().enumerate() {
        kept_before[place + 1] = kept_before[place] + i64::from(!is_gone);
    }
    let mut removal = Removal { facts, input, cells, axis, gone, kept_before, orphans: Vec::new() };
    let heirs = removal.move_edges(way);
    if way != Way::Clamp {
        removal.renumber(way, heirs);
    }
    if way == Way::Rank {
        removal.rank();
    }
    removal.erase_all();
    if let Some(tree) = &axis.tree {
        children::relink(input, cells, axis, tree, gone);
    }
}

struct Removal<'a> {
    facts: &'a Facts<'a>,
    input: &'a Input,
    cells: &'a mut [Cell],
    axis: &'a Axis,
    gone: &'a [bool],
    kept_before: Vec<i64>,
    /// These are the edges and rows that go with the removed places.
    orphans: Vec<Home>,
}

impl Removal<'_> {
    /// Returns the heirs in the first graph, for the other pointers to follow.
    fn move_edges(&mut self, way: Way) -> Option<Heirs> {
        let mut first_heirs = None;
        for graph in &self.axis.graphs {
            let edges = graph.vertices(&self.input.cells);
            let heirs = match way {
                Way::Merge => graph::nearest_heirs(&edges, self.gone),
                Way::Join(to) => graph::no_heirs(self.gone).iter().map(|own| own.or(Some(to))).collect(),
                _ => graph::no_heirs(self.gone),
            };
            for (ends, moved) in graph.ends.iter().zip(graph::moved_edges(graph, &edges, &heirs)) {
                for (side, end) in ends.iter().enumerate() {
                    match moved {
                        Some(moved) => {
                            self.cells[end.cell].value = graph.first + self.kept_before[moved[side]]
                        }
                        None => self.orphans.extend(end.home),
                    }
                }
            }
            first_heirs.get_or_insert(heirs);
        }
        first_heirs
    }

    /// Returns the place that a pointer names, if it names one.
    fn named(&self, pointer: &Pointer) -> Option<usize> {
        let cell = self.input.cells[pointer.cell];
        let place = usize::try_from(cell.value.checked_sub(self.facts.variables[cell.id()].first)?).ok()?;
        (place < self.axis.size && self.input.is_free(pointer.cell)).then_some(place)
    }

    fn renumber(&mut self, way: Way, mut heirs: Option<Heirs>) {
        if way == Way::Merge && heirs.is_none() {
            let mut next = vec![None; self.axis.size];
            for pointer in &self.axis.pointers {
                if let Some(place) = own_place(self.input, self.axis, pointer) {
                    next[place] = next[place].or(self.named(pointer));
                }
            }
            heirs = Some(graph::followed_heirs(&next, self.gone));
        }
        let last = (self.kept_before[self.axis.size] - 1).max(0);
        for pointer in &self.axis.pointers {
            let Some(named) = self.named(pointer) else { continue };
            let facts = &self.facts.variables[self.cells[pointer.cell].id()];
            let place = heirs.as_ref().and_then(|heirs| heirs[named]).unwrap_or(named);
            if way == Way::Cascade && self.gone[place] && own_place(self.input, self.axis, pointer).is_none()
            {
                self.orphans.extend(pointer.home);
            }
            let new = match way {
                Way::Scatter if self.gone[place] => place as i64 % (last + 1),
                _ => self.kept_before[place] - i64::from(self.gone[place] && !facts.starts_range),
            };
            self.cells[pointer.cell].value = facts.first + new.clamp(0, last);
        }
    }

    fn rank(&mut self) {
        // Each entry has the variable of a pointer, the place that it names, and its cell.
        let mut pointers = Vec::new();
        for pointer in &self.axis.pointers {
            let stays = own_place(self.input, self.axis, pointer).is_some_and(|place| !self.gone[place]);
            if stays && let Some(named) = self.named(pointer) {
                pointers.push((self.cells[pointer.cell].id(), named, pointer.cell));
            }
        }
        sort_by_key(&mut pointers, |&pointer| pointer);
        for of_variable in pointers.chunk_by(|one, other| one.0 == other.0) {
            for (equal, rank) in of_variable.chunk_by(|one, other| one.1 == other.1).zip(0..) {
                for &(id, _, cell) in equal {
                    self.cells[cell].value = self.facts.variables[id].first + rank;
                }
            }
        }
    }

    fn erase_all(self) {
        let Removal { input, cells, axis, gone, orphans, .. } = self;
        let (mut lost_edges, mut on_other_axes) = (Vec::new(), Vec::new());
        for home in orphans {
            match input.place(home) {
                Some((other, place)) if other.cell != axis.cell => on_other_axes.push((other, place)),
                _ if !axis.graphs.is_empty() => {
                    erase(cells, &input.sequences[home.sequence], home.index);
                    lost_edges.push(home.index);
                }
                _ => {}
            }
        }
        // A tree's edges are counted by its vertices, but do not line up with them.
        let first_edges = axis.graphs.iter().filter_map(|graph| graph.ends.first()).flatten();
        let of_edges: Vec<usize> = first_edges.filter_map(|end| Some(end.home?.sequence)).collect();
        let is_one_tree =
            axis.graphs.len() == 1 && axis.sequences.iter().any(|(id, _)| of_edges.contains(id));
        for &(id, fit) in axis.sequences.iter().filter(|(id, _)| !of_edges.contains(id)) {
            let sequence = &input.sequences[id];
            if is_one_tree && sequence.length + 1 == axis.size {
                for &index in &lost_edges {
                    erase(cells, sequence, index);
                }
            } else {
                erase_places(cells, sequence, fit, gone);
            }
        }
        recount(cells, axis, gone);
        sort_by_key(&mut on_other_axes, |(other, _)| other.cell);
        for places in on_other_axes.chunk_by(|one, next| one.0.cell == next.0.cell) {
            let (other, _) = places[0];
            let mut gone = vec![false; other.size];
            for &(_, place) in places {
                gone[place] = true;
            }
            for &(id, fit) in &other.sequences {
                erase_places(cells, &input.sequences[id], fit, &gone);
            }
            recount(cells, other, &gone);
        }
    }
}

fn recount(cells: &mut [Cell], axis: &Axis, gone: &[bool]) {
    if cells[axis.cell].role == Role::Number {
        cells[axis.cell].value -= gone.iter().filter(|&&is_gone| is_gone).count() as i64;
    }
}

fn erase(cells: &mut [Cell], sequence: &Sequence, index: usize) {
    if index < sequence.length {
        for cell in &mut cells[sequence.element(index)] {
            cell.role = Role::Gone;
        }
    }
}

fn erase_places(cells: &mut [Cell], sequence: &Sequence, fit: Fit, gone: &[bool]) {
    let (length, size) = (sequence.length, gone.len());
    match fit {
        Fit::Scaled if size > 0 && length % size == 0 => {
            for index in (0..length).filter(|index| gone[index / (length / size)]) {
                erase(cells, sequence, index);
            }
        }
        Fit::Even | Fit::Triangle => {
            // When the root goes, the first vertex that stays loses its parent.
            let head = if fit == Fit::Even { &gone[..size.saturating_sub(length)] } else { &[] };
            let mut owed = head.iter().filter(|&&is_gone| is_gone).count();
            for index in 0..length {
                if (index + size).checked_sub(length).is_some_and(|place| gone[place]) {
                    erase(cells, sequence, index);
                } else if owed > 0 {
                    erase(cells, sequence, index);
                    owed -= 1;
                }
            }
        }
        _ => {}
    }
}
