//! Builds the axes of an input as it is read: which size counts each sequence, and what points at it.

use super::facts::{Facts, Target};
use super::input::{Axis, Cell, ChildTree, Edges, Fit, Input, Pointer, Role, Root, Sequence};
use crate::eval::Values;
use crate::expr::{Expr, Operator, Relation};
use crate::tree::{BlockId, Children, Summary, VariableId};

/// A size further than this above the number of cells is shrunk as a plain value, which needs no memory.
const MOST_EMPTY_PLACES: usize = 1 << 20;

/// Says whether so many values point at a size that counts nothing, such as the width of a grid that is given only by
/// queries, that it pays to remove its places and not just to lower it.
fn is_crowded(axis: &Axis, size: usize) -> bool {
    axis.pointers.len() >= 4.max(size / 8)
}

pub struct Index<'a> {
    facts: &'a Facts<'a>,
    pub sequences: Vec<Sequence>,
    /// This holds the cell of each variable's latest value. For a word, it is the cell that decides its length.
    pub latest: Vec<Option<usize>>,
    /// For each cell that is a size, this holds its axis.
    axes: Vec<Option<Box<Axis>>>,
    columns: Vec<Vec<Pointer>>,
    kept_in: Vec<Vec<usize>>,
}

impl<'a> Index<'a> {
    pub fn new(facts: &'a Facts) -> Index<'a> {
        let spec = facts.spec;
        Index {
            facts,
            sequences: Vec::new(),
            latest: vec![None; spec.variables.len()],
            axes: Vec::new(),
            columns: vec![Vec::new(); spec.columns.len()],
            kept_in: (0..spec.variables.len()).map(|id| spec.kept_columns(id).collect()).collect(),
        }
    }

    pub fn finish(self, cells: Vec<Cell>) -> Input {
        let mut axes = Vec::new();
        for (cell, axis) in self.axes.into_iter().enumerate() {
            let Some(axis) = axis else { continue };
            let Ok(size) = usize::try_from(cells[cell].value) else { continue };
            let is_variable = cells[cell].role != Role::Repeat;
            let least =
                if is_variable { self.facts.variables[cells[cell].id()].low.max(0) as usize } else { 0 };
            let counts = !axis.sequences.is_empty() || !axis.graphs.is_empty() || is_crowded(&axis, size);
            if counts && size <= cells.len() + MOST_EMPTY_PLACES {
                axes.push(Axis { cell, size, least, ..*axis });
            }
        }
        Input { axes, cells, sequences: self.sequences }
    }

    fn axis_at(&mut self, cell: usize) -> &mut Axis {
        if self.axes.len() <= cell {
            self.axes.resize_with(cell + 1, || None);
        }
        self.axes[cell].get_or_insert_default()
    }

    pub fn start_row(&mut self, block: BlockId) {
        for (column, cells) in self.facts.spec.columns.iter().zip(&mut self.columns) {
            if column.block == block {
                cells.clear();
            }
        }
    }

    pub fn note_value(&mut self, id: VariableId, pointer: Pointer) {
        let facts = &self.facts.variables[id];
        for &column in &self.kept_in[id] {
            self.columns[column].push(pointer);
        }
        self.latest[id] = Some(pointer.cell);
        let size = match facts.target {
            Some(Target::Size(size)) if size < id => self.latest[size],
            Some(Target::Size(_)) | None => None,
            Some(_) => pointer.home.and_then(|home| self.sequences[home.sequence].owner),
        };
        if let Some(size) = size
            && !facts.is_edge_end
        {
            self.axis_at(size).pointers.push(pointer);
        }
        // In `k n : k <= n`, the bound is on `n`, but it is `k` that must give way.
        for bound in &self.facts.spec.variables[id].bounds {
            if facts.is_count
                && let (Relation::AtLeast | Relation::Greater, &Expr::Value(earlier)) =
                    (bound.relation, &bound.limit)
            {
                let earlier = self.latest[earlier].map(|cell| Pointer { cell, home: None });
                self.axis_at(pointer.cell).pointers.extend(earlier);
            }
        }
    }

    /// Starts a sequence. If it has no count, its `marker` stands for its size.
    pub fn open(&mut self, count: Option<&Expr>, marker: usize, values: &Values) -> usize {
        let (id, mut sizes) = (self.sequences.len(), Vec::new());
        match count {
            Some(count) if count.has_part(|part| matches!(part, Expr::Row(_))) => {
                self.find_sizes(count, Fit::Triangle, values, &mut sizes);
            }
            Some(count) => self.find_sizes(count, Fit::Even, values, &mut sizes),
            None => sizes.push((marker, Fit::Even)),
        }
        for &(size, fit) in &sizes {
            // `n * n` names its size twice, and only cutting gives it the right length.
            let is_single = sizes.iter().filter(|other| other.0 == size).count() == 1;
            self.axis_at(size).sequences.push((id, if is_single { fit } else { Fit::Other }));
        }
        let owner = sizes.first().map(|&(size, _)| size);
        self.sequences.push(Sequence { cells: marker + 1..marker + 1, owner, ..Sequence::default() });
        id
    }

    pub fn close(&mut self, sequence: usize, length: usize, end: usize) {
        (self.sequences[sequence].cells.end, self.sequences[sequence].length) = (end, length);
    }

    /// Adds the cells from which `count` is worked out.
    fn find_sizes(&self, count: &Expr, fit: Fit, values: &Values, sizes: &mut Vec<(usize, Fit)>) {
        match count {
            Expr::Value(id) => sizes.extend(self.latest[*id].map(|cell| (cell, fit))),
            Expr::Length(word) if matches!(**word, Expr::Value(_)) => {
                self.find_sizes(word, fit, values, sizes)
            }
            Expr::At(column, _) => {
                let index = values.place(count, [0, 0]).ok().and_then(|at| usize::try_from(at - 1).ok());
                sizes.extend(
                    index.and_then(|index| self.columns[*column].get(index)).map(|at| (at.cell, fit)),
                );
            }
            Expr::Arithmetic(operator, left, right) => {
                let fit = match operator {
                    Operator::Add | Operator::Subtract => fit,
                    Operator::Multiply if fit != Fit::Other => Fit::Scaled,
                    _ => Fit::Other,
                };
                self.find_sizes(left, fit, values, sizes);
                if *operator != Operator::Subtract {
                    self.find_sizes(right, fit, values, sizes);
                }
            }
            _ => {}
        }
    }

    fn note_children(&mut self, tree: &Children, cells: &[Cell]) {
        let columns: Vec<&[Pointer]> =
            tree.slot_columns().into_iter().map(|id| &self.columns[id][..]).collect();
        let counts = tree.count_column().map_or(&[][..], |column| &self.columns[column]);
        let (mut slots, mut listed) = (Vec::new(), columns[0].iter().map(|child| child.cell));
        let rows = if tree.count.is_some() { counts } else { columns[0] };
        for (vertex, row) in rows.iter().enumerate() {
            slots.push(match tree.count {
                Some(_) => listed.by_ref().take(cells[row.cell].value as usize).collect(),
                None => columns.iter().filter_map(|column| Some(column.get(vertex)?.cell)).collect(),
            });
        }
        let Some(size) = rows.first().and_then(|row| self.sequences[row.home?.sequence].owner) else {
            return;
        };
        let root = match tree.root {
            None => Root::Any,
            Some(Expr::Number(root)) if root == tree.first => Root::First,
            Some(_) => Root::Named,
        };
        if cells[size].value == rows.len() as i64 {
            let counts = counts.iter().map(|count| count.cell).collect();
            let (first, none) = (tree.first as i64, tree.none as i64);
            self.axis_at(size).tree = Some(ChildTree { slots, counts, first, none, root });
        }
    }

    /// Gives each graph that ends with this row to the axis of its vertices.
    pub fn note_graphs(&mut self, block: BlockId, cells: &[Cell]) {
        for total in self.facts.spec.totals.iter().filter(|total| total.block == block) {
            if let Summary::Children(tree) = &total.summary {
                self.note_children(tree, cells);
            }
            let Summary::Graph(graph) = &total.summary else { continue };
            let [Expr::Near(from, _, 0), Expr::Near(to, _, 0)] = graph.ends else { continue };
            let Expr::Value(vertices) = graph.vertices else { continue };
            let (Some(size), Ok(first)) = (self.latest[vertices], i64::try_from(graph.first)) else {
                continue;
            };
            let ends = self.columns[from].iter().zip(&self.columns[to]);
            let ends: Vec<_> = ends.map(|(&from, &to)| [from, to]).collect();
            // A graph under `or` or `not` may be broken in a legal input.
            let allowed = graph.first..graph.first + i128::from(cells[size].value);
            if ends.as_flattened().iter().all(|end| allowed.contains(&cells[end.cell].value.into())) {
                let (simple, directed, connected) = (graph.simple, graph.directed, graph.connected);
                let edges = Edges { ends, first, simple, directed, connected };
                self.axis_at(size).graphs.push(edges);
            }
        }
    }
}
