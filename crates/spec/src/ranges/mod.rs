//! Static bounds: for each number, an interval that holds it in every legal input. They start wide and are
//! narrowed by each condition in turn.

mod interval;

pub use interval::Interval;

use crate::expr::{Expr, Operator, Relation};
use crate::tree::{BlockId, Children, Count, Rows, Spec, Summary, Times, Total};

/// This is more values than any input has.
const MOST_VALUES: i128 = 1 << 40;
/// Every round's bounds are true, and conditions such as `a < b; b < a` would narrow for ever.
const MOST_ROUNDS: usize = 16;

pub struct Ranges<'a> {
    spec: &'a Spec,
    /// These bound each variable's values, scaled if it is a decimal, or its length if it is a word.
    pub variables: Vec<Interval>,
    totals: Vec<Interval>,
    most_rows: Vec<i128>,
    most_elements: Vec<i128>,
}

/// This says where a condition is known to hold: in each row of a block, and at each of `rows` if there are any.
#[derive(Clone, Copy)]
struct Context {
    block: BlockId,
    rows: Option<Rows>,
}

impl<'a> Ranges<'a> {
    pub fn of(spec: &'a Spec) -> Ranges<'a> {
        let widest = |is_word| if is_word { Interval::new(0, MOST_VALUES) } else { Interval::VALUES };
        let mut ranges = Ranges {
            spec,
            variables: spec.variables.iter().map(|variable| widest(variable.kind.is_word())).collect(),
            totals: vec![Interval::ANY; spec.totals.len()],
            most_rows: vec![MOST_VALUES; spec.blocks.len()],
            most_elements: vec![MOST_VALUES; spec.columns.len()],
        };
        for _ in 0..MOST_ROUNDS {
            let before = (ranges.variables.clone(), ranges.totals.clone(), ranges.most_elements.clone());
            ranges.apply_conditions();
            ranges.measure();
            if before == (ranges.variables.clone(), ranges.totals.clone(), ranges.most_elements.clone()) {
                break;
            }
        }
        ranges
    }

    /// Returns bounds on a number, or on the length of a word. The index runs over `rows`, if they are known.
    pub fn interval(&self, expr: &Expr, rows: Option<Rows>) -> Interval {
        match expr {
            Expr::Number(value) => Interval::point(*value),
            Expr::Word(word) => Interval::point(word.len() as i128),
            Expr::Value(variable) => self.variables[*variable],
            Expr::Near(column, ..) | Expr::At(column, _) => {
                let variables = self.spec.columns[*column].variables.iter();
                variables.map(|&id| self.variables[id]).reduce(Interval::hull).unwrap_or(Interval::VALUES)
            }
            Expr::Index(_) => {
                Interval::new(1, rows.map_or(MOST_VALUES, |rows| self.most_elements[rows.column]))
            }
            Expr::Row(block) => Interval::new(1, self.most_rows[*block]),
            Expr::Total(total) => self.totals[*total],
            Expr::Seen(column, _) => Interval::new(0, self.most_elements[*column]),
            Expr::Length(word) => self.interval(word, rows),
            Expr::Character(..) => Interval::point(1),
            Expr::Place => Interval::new(-MOST_VALUES, MOST_VALUES),
            Expr::Occurrences(inner, _) | Expr::Abs(inner) => {
                Interval::new(0, self.interval(inner, rows).magnitude())
            }
            Expr::Arithmetic(operator, left, right) => {
                self.interval(left, rows).apply(*operator, self.interval(right, rows))
            }
            Expr::InAlphabet(..)
            | Expr::Shaped(..)
            | Expr::EveryPlace { .. }
            | Expr::Prime(_)
            | Expr::Compare(..)
            | Expr::Not(_)
            | Expr::All(_)
            | Expr::Any(_) => Interval::new(0, 1),
        }
    }

    fn most(&self, count: &Count) -> i128 {
        self.interval(&count.value, None).high.clamp(0, MOST_VALUES)
    }

    /// Updates the sizes of blocks and columns, and the totals that follow from them.
    fn measure(&mut self) {
        let spec = self.spec;
        for (id, block) in spec.blocks.iter().enumerate() {
            self.most_rows[id] = match &block.times {
                Times::Counted(count) => self.most(count),
                Times::UntilEnd => MOST_VALUES,
                Times::Once | Times::Alternative { .. } => 1,
            };
        }
        for (id, column) in spec.columns.iter().enumerate() {
            let counts = column.variables.iter().map(|&variable| {
                let variable = &spec.variables[variable];
                let in_a_row = variable.length.as_ref().map_or(1, |length| self.most(length));
                let blocks = spec.blocks_between(variable.block, column.block);
                blocks.fold(in_a_row, |count, block| (count * self.most_rows[block]).min(MOST_VALUES))
            });
            self.most_elements[id] = counts.sum();
        }
        for (id, total) in spec.totals.iter().enumerate() {
            let term = |term| self.interval(term, Some(total.rows));
            let count = Interval::new(0, self.most_elements[total.rows.column]);
            self.totals[id] = match &total.summary {
                Summary::Fold(Operator::Add, value) => term(value).apply(Operator::Multiply, count),
                Summary::Fold(Operator::Gcd, value) => Interval::new(0, term(value).magnitude()),
                Summary::Fold(_, value) => term(value),
                _ => Interval::new(0, 1),
            };
        }
    }

    fn apply_conditions(&mut self) {
        let spec = self.spec;
        for (id, variable) in spec.variables.iter().enumerate() {
            for bound in &variable.bounds {
                let allowed = self.interval(&bound.limit, None).related(bound.relation);
                self.variables[id] = self.variables[id].meet(allowed);
                // A list may be empty, and then says nothing about its limits.
                if variable.length.is_none() {
                    let allowed = self.variables[id].related(bound.relation.mirrored());
                    self.narrow(&bound.limit, allowed, Context { block: variable.block, rows: None });
                }
            }
            for condition in variable.on_each.iter().chain(&variable.on_all) {
                self.assume(&condition.test, Context { block: variable.block, rows: condition.rows });
            }
        }
        for (id, block) in spec.blocks.iter().enumerate() {
            for condition in block.requirements() {
                self.assume(&condition.test, Context { block: id, rows: condition.rows });
            }
        }
    }

    fn assume(&mut self, test: &Expr, context: Context) {
        let spec = self.spec;
        match test {
            Expr::Compare(relation, left, right) if !spec.is_word(left) => {
                self.narrow(left, self.interval(right, context.rows).related(*relation), context);
                self.narrow(right, self.interval(left, context.rows).related(relation.mirrored()), context);
            }
            Expr::Prime(number) => self.narrow(number, Interval::new(2, Interval::VALUES.high), context),
            Expr::Shaped(word, shape) => {
                let (shortest, longest) = shape.lengths();
                let longest = longest.map_or(MOST_VALUES, |longest| longest as i128);
                self.narrow(word, Interval::new(shortest as i128, longest), context);
            }
            Expr::Any(options) => {
                if let Some((member, allowed)) = self.membership(options, context) {
                    self.narrow(member, allowed, context);
                }
            }
            Expr::Total(total) if context.rows.is_none() => {
                let Total { summary, rows, .. } = &spec.totals[*total];
                let (values, first, count) = match summary {
                    Summary::Permutation { value, first } => {
                        (vec![value], first, self.most_elements[rows.column])
                    }
                    Summary::Graph(graph) => {
                        (graph.ends.iter().collect(), &graph.first, self.interval(&graph.vertices, None).high)
                    }
                    Summary::Children(tree) => return self.assume_children(tree, *rows, context),
                    _ => return,
                };
                for value in values {
                    let allowed = Interval::new(*first, first + count - 1);
                    self.narrow(value, allowed, Context { rows: Some(*rows), ..context });
                }
            }
            _ => {}
        }
    }

    fn assume_children(&mut self, tree: &Children, rows: Rows, context: Context) {
        let context = Context { rows: Some(rows), ..context };
        let vertices = self.most_elements[tree.count_column().unwrap_or(rows.column)];
        let least = if tree.count.is_some() { tree.first } else { tree.none };
        for slot in &tree.slots {
            self.narrow(slot, Interval::new(least, tree.first + vertices - 1), context);
        }
        if let Some(count) = &tree.count {
            self.narrow(count, Interval::new(0, vertices - 1), context);
        }
    }

    /// Returns the `x` of `x in {1, 5, 10}`, and an interval around the set.
    fn membership<'e>(&self, options: &'e [Expr], context: Context) -> Option<(&'e Expr, Interval)> {
        let mut found: Option<(&Expr, Interval)> = None;
        for option in options {
            let Expr::Compare(Relation::Equal, member, value) = option else { return None };
            let value = self.interval(value, context.rows);
            let (first_member, allowed) = found.unwrap_or((member, value));
            if *first_member != **member {
                return None;
            }
            found = Some((member, allowed.hull(value)));
        }
        found
    }

    /// Learns that `expr` is within `allowed`. A variable is narrowed only if that covers all its values.
    fn narrow(&mut self, expr: &Expr, allowed: Interval, context: Context) {
        let spec = self.spec;
        let covers_list = context.rows.is_some_and(|rows| rows.behind == 0 && rows.ahead == 0);
        match expr {
            &Expr::Value(id) => {
                let variable = &spec.variables[id];
                let is_covered = if variable.length.is_some() { covers_list } else { context.rows.is_none() };
                if is_covered && variable.block == context.block {
                    self.variables[id] = self.variables[id].meet(allowed);
                }
            }
            &Expr::Near(column, ..) if covers_list && spec.columns[column].block == context.block => {
                for &id in &spec.columns[column].variables {
                    self.variables[id] = self.variables[id].meet(allowed);
                }
            }
            Expr::Length(word) => self.narrow(word, allowed, context),
            Expr::Abs(inner) => self.narrow(inner, Interval::new(-allowed.high, allowed.high), context),
            Expr::Arithmetic(operator, left, right) => {
                let operands = [left, right].map(|operand| self.interval(operand, context.rows));
                let [for_left, for_right] = operands_within(*operator, operands, allowed);
                self.narrow(left, for_left, context);
                self.narrow(right, for_right, context);
            }
            &Expr::Total(total) if context.rows.is_none() => {
                let Total { summary: Summary::Fold(operator, term), rows, .. } = &spec.totals[total] else {
                    return;
                };
                let relation = match operator {
                    Operator::Add if self.interval(term, Some(*rows)).low >= 0 => Relation::AtMost,
                    Operator::Max => Relation::AtMost,
                    Operator::Min => Relation::AtLeast,
                    _ => return,
                };
                self.narrow(term, allowed.related(relation), Context { rows: Some(*rows), ..context });
            }
            _ => {}
        }
    }
}

/// Returns what each operand must be within for the result to be within `result`.
fn operands_within(operator: Operator, [left, right]: [Interval; 2], result: Interval) -> [Interval; 2] {
    match operator {
        Operator::Add => [right, left].map(|other| result.apply(Operator::Subtract, other)),
        Operator::Subtract => [result.apply(Operator::Add, right), left.apply(Operator::Subtract, result)],
        Operator::Multiply if left.low > 0 && right.low > 0 => {
            [right, left].map(|other| Interval::new(1, result.high / other.low))
        }
        Operator::Max => [result.related(Relation::AtMost); 2],
        Operator::Min => [result.related(Relation::AtLeast); 2],
        _ => [Interval::ANY; 2],
    }
}
