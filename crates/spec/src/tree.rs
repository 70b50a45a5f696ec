//! The syntax tree: blocks of lines, the variables on them, and the conditions on each. Its parts refer
//! to each other by their index in the [`Spec`]'s lists.

pub use crate::expr::{BlockId, ColumnId, TotalId, VariableId};
use crate::expr::{Expr, Operator, Relation, unscaled, with_all_decimals};

/// This is the layout of an input and the conditions on its values.
#[derive(Clone, Debug)]
pub struct Spec {
    pub(crate) text: String,
    pub(crate) written_conditions: Vec<String>,
    /// The whole input comes first, and every block comes after the one around it.
    pub(crate) blocks: Vec<Block>,
    /// They are in the order of reading.
    pub(crate) variables: Vec<Variable>,
    pub(crate) columns: Vec<Column>,
    /// Each comes after those that it uses.
    pub(crate) totals: Vec<Total>,
    /// This says how many conditions there are once chains and lists of names are taken apart.
    pub(crate) placed_conditions: usize,
}

/// This is the block that is the whole input.
pub const ROOT: BlockId = 0;

#[derive(Clone, Debug)]
pub struct Block {
    pub parent: Option<BlockId>,
    pub times: Times,
    pub items: Vec<Item>,
    /// This says how many variables are declared by the end of this block, or of its whole `either`.
    pub variables_by_end: usize,
}

impl Block {
    /// Returns the count of a `repeat` that has one.
    pub fn count(&self) -> Option<&Count> {
        if let Times::Counted(count) = &self.times { Some(count) } else { None }
    }

    /// Returns the word with which an alternative starts.
    pub fn tag(&self) -> Option<&str> {
        if let Times::Alternative { tag, .. } = &self.times { Some(tag) } else { None }
    }

    /// Returns the first alternative of the `either` that this block is an alternative of.
    pub fn first_alternative(&self) -> Option<BlockId> {
        if let Times::Alternative { first, .. } = self.times { Some(first) } else { None }
    }

    /// Lists the conditions that wait for the end of an inner block.
    pub fn requirements(&self) -> Vec<&Condition> {
        let mut conditions = Vec::new();
        for item in &self.items {
            if let Item::Require(condition) = item {
                conditions.push(condition);
            }
        }
        conditions
    }
}

/// This says how often a block is read. Each reading is a row.
#[derive(Clone, Debug, PartialEq)]
pub enum Times {
    Once,
    Counted(Count),
    UntilEnd,
    /// The block is read when its line starts with `tag`. The alternatives of one `either` have the same `first`.
    Alternative {
        tag: String,
        first: BlockId,
    },
}

/// This is the length of a list, or the number of rows of a `repeat`.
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
    /// This is a condition that waits for the end of an inner block.
    Require(Condition),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Literal(String),
    Variable(VariableId),
}

/// This is one declaration of a name, with the conditions of which it is the last name to be read.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub kind: Kind,
    pub block: BlockId,
    /// Only a list has this.
    pub length: Option<Count>,
    pub bounds: Vec<Bound>,
    /// These are checked as each value is read.
    pub on_each: Vec<Condition>,
    /// These are checked once the whole list is read.
    pub on_all: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Whole,
    /// It has at most this many digits after the point, and is held scaled by that power of ten.
    Decimal(u32),
    /// It is like `Decimal`, but has exactly this many digits.
    FixedDecimal(u32),
    Word,
    /// This is a word from a set, so that `count` counts whole words and not characters.
    Keyword,
    /// This is the rest of the line, spaces included.
    Text,
}

impl Kind {
    pub fn is_word(self) -> bool {
        matches!(self, Kind::Word | Kind::Keyword | Kind::Text)
    }

    pub fn decimals(self) -> u32 {
        if let Kind::Decimal(decimals) | Kind::FixedDecimal(decimals) = self { decimals } else { 0 }
    }

    /// Says how a number of this kind stands in an input.
    pub fn written(self, value: i128) -> String {
        match self {
            Kind::FixedDecimal(decimals) => with_all_decimals(value, decimals),
            _ => unscaled(value, self.decimals()),
        }
    }
}

/// This is a link of a comparison chain, as `variable relation limit`. The limit is known before the variable is read,
/// and is the same for all of a list. The relation is never `Unequal`.
#[derive(Clone, Debug)]
pub struct Bound {
    pub relation: Relation,
    pub limit: Expr,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub test: Expr,
    /// This is present if the test must hold at each index.
    pub rows: Option<Rows>,
    /// This is the whole condition of which this is a part, as it was written.
    pub text: String,
}

/// These are the indices of a column, without those at its ends that lack a neighbour that is named.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rows {
    pub column: ColumnId,
    pub behind: i64,
    pub ahead: i64,
}

/// These are all the values read under one name during the current row of `block`.
#[derive(Clone, Debug)]
pub struct Column {
    /// There are several if alternatives of an `either` share the name.
    pub variables: Vec<VariableId>,
    pub block: BlockId,
    /// This says whether anything looks at the values after they are read.
    pub kept: bool,
    /// This says whether `seen` counts those that equal some value.
    pub is_tallied: bool,
}

/// This is a fact about whole columns. It is worked out at most once in each row of `block`.
#[derive(Clone, Debug, PartialEq)]
pub struct Total {
    pub summary: Summary,
    pub rows: Rows,
    pub block: BlockId,
    pub last_variable: VariableId,
    /// This says how its value is scaled, and is `None` for a truth.
    pub decimals: Option<u32>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Summary {
    /// This is `sum`, `count`, `min`, `max` or `gcd`.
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

/// This is a graph with an edge in each row. A tree is one that is connected and acyclic.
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

/// This is a tree with a vertex in each row, which names its children.
#[derive(Clone, Debug, PartialEq)]
pub struct Children {
    /// These are the columns with the left and the right child, or the one with the lists of all rows.
    pub slots: Vec<Expr>,
    /// For lists, this is the column with their lengths.
    pub count: Option<Expr>,
    pub first: i128,
    /// This is what stands for a missing child. A list has no such value.
    pub none: i128,
    /// This is absent if any vertex may be the root.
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
