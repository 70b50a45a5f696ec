//! An input as a flat list of typed cells, with an index of what is counted and what points at it.

use std::ops::Range;

/// An axis of up to this size gets every way of renumbering, and each of its test cases is tried alone.
pub const SMALL: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// This is the start of the `repeat` that is block `id`.
    Repeat,
    /// This is the start of a row of block `id`, which is the next `value` cells.
    Row,
    /// This is the start of the list that is variable `id`.
    List,
    /// This is the start of a word of variable `id`, whose letters are the next `value` cells. If it has a format,
    /// `value` is the number of its items, and each piece of each item is a letter.
    Word,
    Number,
    /// `value` is its place among the variable's letters, or among the values of its piece.
    Letter,
    /// `value` is its place among the variable's keywords.
    Keyword,
    /// `id` is its place among the spec's literals.
    Literal,
    LineEnd,
    /// The cell was removed from a candidate. It stays, so that the index still fits.
    Gone,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub role: Role,
    id: u32,
    pub value: i64,
}

impl Cell {
    pub fn new(role: Role, id: usize, value: i64) -> Cell {
        Cell { role, id: id as u32, value }
    }

    pub fn id(self) -> usize {
        self.id as usize
    }

    pub fn is_value(self) -> bool {
        matches!(self.role, Role::Number | Role::Letter | Role::Keyword)
    }
}

/// These are the values of a list, the rows of a `repeat` or the letters of a word.
#[derive(Default)]
pub struct Sequence {
    pub cells: Range<usize>,
    pub length: usize,
    /// This says where each element starts. It is empty if each is one cell.
    pub starts: Vec<usize>,
    /// This is the size cell of the axis that counts it.
    pub owner: Option<usize>,
}

impl Sequence {
    pub fn element(&self, index: usize) -> Range<usize> {
        match self.starts.get(index) {
            Some(&start) => start..self.starts.get(index + 1).copied().unwrap_or(self.cells.end),
            None => self.cells.start + index..self.cells.start + index + 1,
        }
    }
}

/// This says how the length of a sequence follows from a size `n`.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// The length is `n` or `n - 1`. Its last element goes with the last place of the axis.
    Even,
    /// The length is `n - i`. It is like `Even`, but gets no shorter when a place before its first is removed.
    Triangle,
    /// The length is like `2 * n`, so several elements go with each place.
    Scaled,
    /// The length is anything else, and the sequence is cut to its new length.
    Other,
}

/// This is the innermost element that holds a cell.
#[derive(Clone, Copy)]
pub struct Home {
    pub sequence: usize,
    pub index: usize,
}

/// This is a number that may name a place of an axis.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub cell: usize,
    pub home: Option<Home>,
}

/// This is a graph whose vertices are the places of an axis.
pub struct Edges {
    pub ends: Vec<[Pointer; 2]>,
    pub first: i64,
    pub simple: bool,
    pub directed: bool,
    pub connected: bool,
}

impl Edges {
    /// Returns the ends of each edge, counted from 0.
    pub fn vertices(&self, cells: &[Cell]) -> Vec<[usize; 2]> {
        self.ends.iter().map(|ends| ends.map(|end| (cells[end.cell].value - self.first) as usize)).collect()
    }
}

/// This is a tree whose vertices are the places of an axis, each with the cells that name its children.
pub struct ChildTree {
    pub slots: Vec<Vec<usize>>,
    /// If the children are in lists, the cell with the length of each.
    pub counts: Vec<usize>,
    pub first: i64,
    pub none: i64,
    pub root: Root,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Root {
    First,
    /// The input says which vertex it is.
    Named,
    Any,
}

impl ChildTree {
    /// Returns the child in a slot, counted from 0.
    pub fn vertex(&self, slot: Cell) -> Option<usize> {
        usize::try_from(slot.value.checked_sub(self.first)?).ok()
    }
}

/// This is one size, with all that must change when one of its places is removed.
#[derive(Default)]
pub struct Axis {
    /// This is a count, a bound on many values, a word of free length, or the start of a `repeat until end`.
    pub cell: usize,
    pub size: usize,
    /// No legal input has fewer places.
    pub least: usize,
    pub sequences: Vec<(usize, Fit)>,
    pub pointers: Vec<Pointer>,
    pub graphs: Vec<Edges>,
    pub tree: Option<ChildTree>,
}

pub struct Input {
    pub cells: Vec<Cell>,
    /// They are in the order of reading, so each comes before those inside it.
    pub sequences: Vec<Sequence>,
    /// They are in the order of their cells.
    pub axes: Vec<Axis>,
}

impl Input {
    pub fn axis_at(&self, cell: usize) -> Option<&Axis> {
        self.axes.binary_search_by_key(&cell, |axis| axis.cell).ok().map(|found| &self.axes[found])
    }

    /// Returns the axis that counts an element, and the element's place on it.
    pub fn place(&self, home: Home) -> Option<(&Axis, usize)> {
        let sequence = &self.sequences[home.sequence];
        let axis = self.axis_at(sequence.owner?)?;
        Some((axis, (home.index + axis.size).checked_sub(sequence.length)?))
    }

    /// Says whether a cell holds a value that is not derived from the structure.
    pub fn is_free(&self, cell: usize) -> bool {
        self.cells.get(cell).is_some_and(|found| found.is_value()) && self.axis_at(cell).is_none()
    }

    /// Puts the elements of some sequences in `order`. `cells` are a copy of the input's.
    pub fn arrange(&self, cells: &mut [Cell], sequences: &[usize], order: &[usize]) {
        // The inner ones first, while they are still where the index says.
        for sequence in
            sequences.iter().rev().map(|&id| &self.sequences[id]).filter(|it| it.length == order.len())
        {
            let moved: Vec<Cell> =
                order.iter().flat_map(|&index| &cells[sequence.element(index)]).copied().collect();
            cells[sequence.cells.clone()].copy_from_slice(&moved);
        }
    }

    /// Says about how many cells depend on an axis.
    pub fn weight(&self, axis: &Axis) -> usize {
        let counted: usize = axis.sequences.iter().map(|&(id, _)| self.sequences[id].cells.len()).sum();
        let ends: usize = axis.graphs.iter().map(|graph| 2 * graph.ends.len()).sum();
        // Where nothing is counted, it is the rows with the pointers that go, but a small axis leaves many of them.
        let carried = |pointer: &Pointer| match pointer.home {
            Some(home) if counted + ends == 0 && axis.size > SMALL => {
                self.sequences[home.sequence].element(home.index).len()
            }
            _ => 1,
        };
        1 + counted + ends + axis.pointers.iter().map(carried).sum::<usize>()
    }
}
