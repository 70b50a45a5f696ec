//! The plan: for each variable, all that a spec says about it by the time it is drawn.

use super::formula::{Formula, Measure};
use super::hint::Hint;
use crate::expr::{Expr, Relation};
use crate::ranges::Interval;
use crate::shape::Shape;
use crate::tree::{BlockId, Children, ColumnId, Count, Graph, Spec, Times, VariableId};

/// This is what is known about each variable and block by the time that it is drawn.
pub struct Plan {
    pub variables: Vec<Rules>,
    pub blocks: Vec<BlockPlan>,
    /// This says how many running sums and sets of seen rows there are.
    pub tallies: usize,
    /// An input would have this many values with every count at its own bound. The next field is for one case.
    pub most_values: i128,
    pub most_in_one_case: i128,
}

#[derive(Default)]
pub struct BlockPlan {
    /// This is the first variable in the block or in those within it.
    pub first_variable: VariableId,
    /// These are the single values of which this is the innermost `repeat`.
    pub repeated: Vec<VariableId>,
    /// These limit the number of rows, if they run until the end.
    pub row_limits: Vec<(Relation, Expr)>,
    /// This says whether its rows share a sum, so that the first may be far larger than the rest.
    pub has_budget: bool,
}

pub struct Rules {
    /// In every legal input, the number or the length of the word is in this range.
    pub range: Interval,
    pub role: Role,
    /// These are the bounds that stay the same through a series, each with the last variable that it needs.
    pub steady_bounds: Vec<(usize, VariableId)>,
    pub tests: Vec<Test>,
    pub budgets: Vec<Budget>,
    pub distinct: Vec<Distinct>,
    /// These are tests of every two rows.
    pub pairs: Vec<Test>,
    /// These are counts that depend on this value, each with the most that it should be whatever the size.
    pub counts: Vec<(Formula, i128)>,
    pub order: Option<Order>,
    pub structure: Option<Structure>,
    /// This says whether its values are dealt with a tree or a graph that starts with another variable.
    pub is_later_end: bool,
    /// This is what the length of a word must equal.
    pub exact_length: Option<Expr>,
    /// This says whether it is the number of test cases: all else in the input is in the `repeat` that it counts.
    pub counts_cases: bool,
    /// If it is the number of edges of a graph, how many vertices that has.
    pub vertices: Option<Expr>,
    pub rivalry: Rivalry,
    pub fed_budgets: Vec<Feed>,
}

/// These are the interesting values of a count that shares a bound with later counts.
#[derive(Clone, Copy, Default)]
pub struct Rivalry {
    /// This is the least value at which the later counts can use up the bound.
    pub filling: i128,
    /// At this value it is about as large as the later counts can be.
    pub balanced: i128,
    /// This says whether they are added, and not multiplied.
    pub is_sum: bool,
}

/// A count gives so many `rows`, each of which draws on a budget of a later variable.
pub struct Feed {
    pub variable: VariableId,
    pub budget: usize,
    pub rows: Formula,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Role {
    Value,
    /// This is a value that bounds a count from above, or that the cases share as they would a count.
    Ceiling,
    Count,
    /// This is the number of vertices of a graph that may be dense.
    Vertices,
    /// This is a count that leaves less for later counts the larger it is, as the number of cases does.
    Rival,
}

/// This says how to find the index `i` at which an expression speaks of the value being drawn.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// This is the column that the value joins. Without one, its position in its series counts.
    pub column: Option<ColumnId>,
    /// The value is the element at `i + shift`.
    pub shift: i64,
    /// The expression says nothing up to this index.
    pub behind: i64,
}

pub struct Test {
    pub expr: Expr,
    pub hint: Hint,
    pub place: Place,
    pub text: String,
    /// This says whether it stands in for a later check, which will judge it if it has no value now.
    pub is_early: bool,
}

/// This is a limit on a sum, or on how many rows pass a test, to which each value of a variable adds a term.
pub struct Budget {
    pub tally: usize,
    pub column: ColumnId,
    pub term: Term,
    /// This says whether the term is the true one. If not, the later values in it are taken at their least.
    pub is_complete: bool,
    pub term_range: Interval,
    pub relation: Relation,
    pub limit: Expr,
    /// This says whether the number of terms is known from the start.
    pub is_regular: bool,
    pub text: String,
}

pub struct Term {
    pub expr: Expr,
    pub formula: Option<Formula>,
    /// For a truth, these say what makes it false and what makes it true.
    pub hints: Option<[Hint; 2]>,
}

pub struct Distinct {
    pub tally: usize,
    pub column: ColumnId,
    pub keys: Vec<Expr>,
    pub text: String,
}

/// The values of a series rise or fall, each by at least `gap`.
#[derive(Clone, Copy)]
pub struct Order {
    pub rises: bool,
    pub gap: i128,
}

/// These are values that are all drawn together, when the series of the first of their variables starts.
pub enum Structure {
    Distinct(Vec<VariableId>),
    Permutation {
        first: i128,
    },
    Edges {
        graph: Graph,
        ends: [VariableId; 2],
        text: String,
    },
    Parents {
        first: i128,
    },
    Children(ChildTree),
    /// This is a list of children. It takes its part of the tree that was dealt with its length.
    ListOfChildren(ColumnId),
}

pub struct ChildTree {
    pub shape: Children,
    pub slots: Vec<VariableId>,
    pub count: Option<VariableId>,
    pub text: String,
}

impl Budget {
    /// Says whether it bounds a sum of numbers or lengths from above.
    pub fn limits_size(&self) -> bool {
        let is_size = self.term.formula.as_ref().is_some_and(|formula| formula.measure == Measure::Size);
        is_size && matches!(self.relation, Relation::Less | Relation::AtMost | Relation::Equal)
    }
}

impl Rules {
    /// Says whether its values are vertices of a tree or a graph.
    pub fn has_edges(&self) -> bool {
        let is_first = matches!(
            self.structure,
            Some(Structure::Edges { .. } | Structure::Parents { .. } | Structure::Children(_))
        );
        is_first || self.is_later_end
    }

    /// Returns the shape that each value must have, if it is a word.
    pub fn shape(&self) -> Option<&Shape> {
        self.tests
            .iter()
            .find_map(|test| if let Hint::Shaped(shape) = &test.hint { Some(shape) } else { None })
    }

    /// Says whether each value, or the length of each word, must be prime.
    pub fn is_prime(&self) -> bool {
        self.tests.iter().any(|test| matches!(test.hint, Hint::Prime))
    }
}

impl Plan {
    /// Returns the first variable of the line or the `repeat` that fills a column.
    pub fn start(&self, spec: &Spec, column: ColumnId) -> VariableId {
        let column = &spec.columns[column];
        let id = column.variables[0];
        let outermost = spec.blocks_between(spec.variables[id].block, column.block).last();
        outermost.map_or(id, |block| self.blocks[block].first_variable)
    }
}

/// This is what says how many values a column has.
pub enum Extent<'a> {
    Counted(&'a Count),
    UntilEnd(BlockId),
}

/// Returns the one list or `repeat` that a column runs along, and whether each of its rows gives a value.
pub fn extent(spec: &Spec, column: ColumnId) -> Option<(Extent<'_>, bool)> {
    let (variable, outer) = (spec.source(column), spec.columns[column].block);
    let between: Vec<BlockId> = spec.blocks_between(variable.block, outer).collect();
    let repeats = between.iter().filter_map(|&block| match &spec.blocks[block].times {
        Times::Counted(count) => Some(Extent::Counted(count)),
        Times::UntilEnd => Some(Extent::UntilEnd(block)),
        _ => None,
    });
    let mut extents = variable.length.iter().map(Extent::Counted).chain(repeats);
    let is_full = between.iter().all(|&block| spec.is_repeat(block));
    let only = extents.next()?;
    extents.next().is_none().then_some((only, is_full))
}

/// Returns the variable that `expr` is, if one series of it makes up the whole column.
pub fn whole_series(spec: &Spec, expr: &Expr) -> Option<VariableId> {
    let Expr::Near(column, _, 0) = *expr else { return None };
    let id = spec.columns[column].variables[0];
    (extent(spec, column)?.1 && !spec.variables[id].kind.is_word()).then_some(id)
}

/// Says whether a variable must be above or below another on its line, and by how much at least.
pub fn order_after(spec: &Spec, id: VariableId, earlier: VariableId) -> Option<Order> {
    let bound = spec.variables[id].bounds.iter().find(|bound| bound.limit == Expr::Value(earlier))?;
    Order::of(bound.relation.mirrored())
}

impl Order {
    /// Returns the order in which each value is in `relation` to the next.
    pub fn of(relation: Relation) -> Option<Order> {
        let (rises, gap) = match relation {
            Relation::Less => (true, 1),
            Relation::AtMost => (true, 0),
            Relation::AtLeast => (false, 0),
            Relation::Greater => (false, 1),
            Relation::Equal | Relation::Unequal => return None,
        };
        Some(Order { rises, gap })
    }
}
