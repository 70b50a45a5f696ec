//! The syntax tree: blocks of lines, the variables on them, and the conditions on each. Its parts refer
//! to each other by their index in the [`Spec`]'s lists.

use std::iter::successors;

pub use crate::expr::{BlockId, ColumnId, TotalId, VariableId};
use crate::expr::{Expr, Operator, Relation, unscaled, with_all_decimals};

/// The layout of an input and the conditions on its values.
#[derive(Clone, Debug)]
pub struct Spec {
    pub(crate) text: String,
    pub(crate) written_conditions: Vec<String>,
    /// The whole input first, and every block after the one around it.
    pub(crate) blocks: Vec<Block>,
    /// In the order of reading.
    pub(crate) variables: Vec<Variable>,
    pub(crate) columns: Vec<Column>,
    /// Each after those that it uses.
    pub(crate) totals: Vec<Total>,
    /// How many conditions there are once chains and lists of names are taken apart.
    pub(crate) placed_conditions: usize,
}

/// The block that is the whole input.
pub const ROOT: BlockId = 0;

#[derive(Clone, Debug)]
pub struct Block {
    pub parent: Option<BlockId>,
    pub times: Times,
    pub items: Vec<Item>,
    /// How many variables are declared by the end of this block, or of its whole `either`.
    pub variables_by_end: usize,
}

/// How often a block is read. Each reading is a row.
#[derive(Clone, Debug, PartialEq)]
pub enum Times {
    Once,
    Counted(Count),
    UntilEnd,
    /// When its line starts with `tag`. The alternatives of one `either` have the same `first`.
    Alternative {
        tag: String,
        first: BlockId,
    },
}

/// The length of a list, or the number of rows of a `repeat`.
#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub value: Expr,
    pub text: String,
}

#[derive(Clone, Debug)]
pub enum Item {
    Line(Vec<Field>),
    Repeat(BlockId),
    Either(Vec<BlockId>),
    /// A condition that waits for the end of an inner block.
    Require(Condition),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Literal(String),
    Variable(VariableId),
}

/// One declaration of a name, with the conditions of which it is the last name to be read.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub kind: Kind,
    pub block: BlockId,
    /// Present for a list.
    pub length: Option<Count>,
    pub bounds: Vec<Bound>,
    /// Checked as each value is read.
    pub on_each: Vec<Condition>,
    /// Checked once the whole list is read.
    pub on_all: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Whole,
    /// With at most this many digits after the point, and held scaled by that power of ten.
    Decimal(u32),
    /// The same, but with exactly this many digits.
    FixedDecimal(u32),
    Word,
    /// A word from a set, so that `count` counts whole words and not characters.
    Keyword,
    /// The rest of the line, spaces included.
    Text,
}

impl Kind {
    pub fn is_word(self) -> bool {
        matches!(self, Kind::Word | Kind::Keyword | Kind::Text)
    }

    pub fn decimals(self) -> u32 {
        if let Kind::Decimal(decimals) | Kind::FixedDecimal(decimals) = self { decimals } else { 0 }
    }

    /// How a number of this kind stands in an input.
    pub fn written(self, value: i128) -> String {
        match self {
            Kind::FixedDecimal(decimals) => with_all_decimals(value, decimals),
            _ => unscaled(value, self.decimals()),
        }
    }
}

/// A link of a comparison chain, as `variable relation limit`. The limit is known before the variable is
/// read, and is the same for all of a list. The relation is never `Unequal`.
#[derive(Clone, Debug)]
pub struct Bound {
    pub relation: Relation,
    pub limit: Expr,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub test: Expr,
    /// Present if the test must hold at each index.
    pub rows: Option<Rows>,
    /// The whole condition of which this is a part, as it was written.
    pub text: String,
}

/// The indices of a column, without those at its ends that lack a neighbour that is named.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rows {
    pub column: ColumnId,
    pub behind: i64,
    pub ahead: i64,
}

/// All the values read under one name during the current row of `block`.
#[derive(Clone, Debug)]
pub struct Column {
    /// Several, if alternatives of an `either` share the name.
    pub variables: Vec<VariableId>,
    pub block: BlockId,
    /// Whether anything looks at the values after they are read.
    pub kept: bool,
    /// Whether `seen` counts those that equal some value.
    pub is_tallied: bool,
}

/// A fact about whole columns. It is worked out at most once in each row of `block`.
#[derive(Clone, Debug, PartialEq)]
pub struct Total {
    pub summary: Summary,
    pub rows: Rows,
    pub block: BlockId,
    pub last_variable: VariableId,
    /// Of its value, or `None` if it is a truth.
    pub decimals: Option<u32>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Summary {
    /// `sum`, `count`, `min`, `max` or `gcd`.
    Fold(Operator, Expr),
    SomeRow(Expr),
    EveryPair(Expr),
    Distinct(Vec<Expr>),
    /// Each row is in this relation to the next.
    Ordered(Relation, Vec<Expr>),
    Permutation {
        value: Expr,
        first: i128,
    },
    Graph(Graph),
    Children(Children),
}

impl Summary {
    pub fn arguments(&self) -> Vec<&Expr> {
        match self {
            Summary::Fold(_, value)
            | Summary::SomeRow(value)
            | Summary::EveryPair(value)
            | Summary::Permutation { value, .. } => vec![value],
            Summary::Distinct(keys) | Summary::Ordered(_, keys) => keys.iter().collect(),
            Summary::Graph(Graph { vertices, ends: [from, to], .. }) => vec![vertices, from, to],
            Summary::Children(tree) => tree.slots.iter().chain(&tree.count).chain(&tree.root).collect(),
        }
    }
}

/// A graph with an edge in each row. A tree is one that is connected and acyclic.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub vertices: Expr,
    pub first: i128,
    pub ends: [Expr; 2],
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
}

/// A tree with a vertex in each row, which names its children.
#[derive(Clone, Debug, PartialEq)]
pub struct Children {
    /// The columns with the left and the right child, or the one with the lists of all rows.
    pub slots: Vec<Expr>,
    /// For lists, the column with their lengths.
    pub count: Option<Expr>,
    pub first: i128,
    /// What stands for a missing child. A list has no such value.
    pub none: i128,
    /// Absent if any vertex may be the root.
    pub root: Option<Expr>,
}

impl Children {
    pub fn slot_columns(&self) -> Vec<ColumnId> {
        self.slots.iter().filter_map(column_of).collect()
    }

    pub fn count_column(&self) -> Option<ColumnId> {
        self.count.as_ref().and_then(column_of)
    }
}

fn column_of(expr: &Expr) -> Option<ColumnId> {
    if let Expr::Near(column, ..) = *expr { Some(column) } else { None }
}

impl Spec {
    /// The length of each list, and then the count of each `repeat`.
    pub(crate) fn counts(&self) -> Vec<&Count> {
        let mut counts: Vec<&Count> = self.variables.iter().filter_map(|list| list.length.as_ref()).collect();
        for block in &self.blocks {
            if let Times::Counted(count) = &block.times {
                counts.push(count);
            }
        }
        counts
    }

    /// `block` and the blocks around it, from the inside out.
    pub(crate) fn outwards(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        successors(Some(block), |&block| self.blocks[block].parent)
    }

    pub(crate) fn encloses(&self, outer: BlockId, inner: BlockId) -> bool {
        self.outwards(inner).any(|block| block == outer)
    }

    /// The blocks from `inner` out to `outer`, which is left out.
    pub(crate) fn blocks_between(&self, inner: BlockId, outer: BlockId) -> impl Iterator<Item = BlockId> {
        self.outwards(inner).take_while(move |&block| block != outer)
    }

    pub(crate) fn is_repeat(&self, block: BlockId) -> bool {
        matches!(self.blocks[block].times, Times::Counted(_) | Times::UntilEnd)
    }

    pub(crate) fn innermost_repeat(&self, block: BlockId) -> Option<BlockId> {
        self.outwards(block).find(|&block| self.is_repeat(block))
    }

    /// A variable that has the name and the kind of all the column's values.
    pub(crate) fn source(&self, column: ColumnId) -> &Variable {
        &self.variables[self.columns[column].variables[0]]
    }

    pub(crate) fn is_word(&self, expr: &Expr) -> bool {
        match *expr {
            Expr::Word(_) | Expr::Character(..) => true,
            Expr::Value(variable) => self.variables[variable].kind.is_word(),
            Expr::Near(column, ..) | Expr::At(column, _) => self.source(column).kind.is_word(),
            _ => false,
        }
    }

    /// The last variable that must be read before `expr` has a value.
    pub(crate) fn last_variable(&self, expr: &Expr) -> Option<VariableId> {
        let needed = expr.parts().into_iter().filter_map(|part| match *part {
            Expr::Value(variable) => Some(variable),
            Expr::Near(column, ..) | Expr::At(column, _) | Expr::Seen(column, _) => {
                self.columns[column].variables.last().copied()
            }
            Expr::Total(total) => Some(self.totals[total].last_variable),
            _ => None,
        });
        needed.max()
    }

    /// The innermost block whose next row can change the value of `expr`.
    pub(crate) fn innermost_block(&self, expr: &Expr) -> BlockId {
        let blocks = expr.parts().into_iter().map(|part| match *part {
            Expr::Value(variable) => self.variables[variable].block,
            Expr::Near(column, ..) | Expr::At(column, _) | Expr::Seen(column, _) => {
                self.columns[column].block
            }
            Expr::Total(total) => self.totals[total].block,
            Expr::Row(block) => block,
            _ => ROOT,
        });
        blocks.max().unwrap_or(ROOT)
    }

    /// The columns to which a variable's values are added.
    pub(crate) fn kept_columns(&self, variable: VariableId) -> impl Iterator<Item = ColumnId> {
        (0..self.columns.len())
            .filter(move |&id| self.columns[id].kept && self.columns[id].variables.contains(&variable))
    }
}
