//! Limits on counts that a spec implies without stating them: a simple graph has only so many edges, and a
//! range only so many distinct values.

use super::formula::Formula;
use super::hint::Hint;
use super::plan::{Extent, Place, Plan, Test, extent, whole_series};
use crate::expr::Operator::{Add, Divide, Max, Min, Multiply, Remainder, Subtract};
use crate::expr::{Expr, Relation};
use crate::primes::count_primes;
use crate::ranges::Interval;
use crate::shape::Shape;
use crate::tree::{ColumnId, Graph, Spec, Summary, Total, VariableId};

/// With more rows, checking every two of them takes seconds.
const MOST_PAIRED_ROWS: i128 = 3000;

fn plus(expr: &Expr, number: i128) -> Expr {
    Expr::arithmetic(Add, expr.clone(), Expr::Number(number))
}

/// Adds a test to the last variable that it names, if that is a single value.
pub fn require(spec: &Spec, plan: &mut Plan, expr: Expr, text: &str) {
    let Some(id) = spec.last_variable(&expr) else { return };
    let has_row = expr.has_part(|part| matches!(part, Expr::Row(_)));
    if spec.variables[id].length.is_none()
        && spec.innermost_block(&expr) == spec.variables[id].block
        && !has_row
    {
        let hint = Hint::of(spec, &expr, id);
        let test = Test { expr, hint, place: Place::default(), text: text.into(), is_early: true };
        plan.variables[id].tests.push(test);
    }
}

/// Says how many values a column may have.
fn limit_length(spec: &Spec, plan: &mut Plan, column: ColumnId, relation: Relation, limit: Expr, text: &str) {
    let Some((extent, is_full)) = extent(spec, column) else { return };
    match extent {
        // Rows of other kinds do not count towards the most.
        _ if !is_full && relation == Relation::AtMost => {}
        Extent::UntilEnd(block) => plan.blocks[block].row_limits.push((relation, limit)),
        Extent::Counted(count) => {
            let test = Expr::compare(relation, count.value.clone(), limit);
            // What one kind of line needs must not bind an input that has none of them.
            let outer = spec.innermost_block(&test);
            if spec.blocks_between(spec.columns[column].block, outer).all(|block| spec.is_repeat(block)) {
                require(spec, plan, test, text);
            }
        }
    }
}

pub fn by_sum(
    spec: &Spec,
    plan: &mut Plan,
    column: ColumnId,
    term: Interval,
    relation: Relation,
    limit: &Expr,
    text: &str,
) {
    let margin = Interval::point(0).related(relation);
    if margin.high <= 0 && term.low > 0 {
        let most = Expr::arithmetic(Divide, plus(limit, margin.high), Expr::Number(term.low));
        limit_length(spec, plan, column, Relation::AtMost, most, text);
    }
    if margin.low >= 0 && term.high > 0 {
        let least =
            Expr::arithmetic(Divide, plus(limit, margin.low + term.high - 1), Expr::Number(term.high));
        limit_length(spec, plan, column, Relation::AtLeast, least, text);
    }
}

pub fn by_truth(spec: &Spec, plan: &mut Plan, total: &Total, text: &str) {
    let column = total.rows.column;
    match &total.summary {
        Summary::Distinct(keys) | Summary::Ordered(Relation::Less | Relation::Greater, keys) => {
            let start = plan.start(spec, column);
            let widths = keys.iter().map(|key| choices(spec, plan, key, start));
            let product = widths.reduce(|left, right| Some(Expr::arithmetic(Multiply, left?, right?)));
            if let Some(most) = product.flatten() {
                limit_length(spec, plan, column, Relation::AtMost, most, text);
            }
        }
        Summary::Graph(graph) => by_graph(spec, plan, graph, column, text),
        Summary::EveryPair(_) => {
            if let Some((Extent::Counted(count), _)) = extent(spec, column) {
                cap(spec, plan, &count.value, MOST_PAIRED_ROWS);
            }
        }
        _ => {}
    }
}

/// Keeps a count within the size and within `most`, where the spec allows.
pub fn cap(spec: &Spec, plan: &mut Plan, count: &Expr, most: i128) {
    if let Some(id) = spec.last_variable(count)
        && let Some(formula) = Formula::of(spec, count, id)
    {
        plan.variables[id].counts.push((formula, most));
    }
}

/// A word whose length is even, or leaves some other remainder, needs the same of `n` in `|s| = n`.
pub fn by_shape(spec: &Spec, plan: &mut Plan, id: VariableId) {
    let Some((divisor, remainder)) = plan.variables[id].shape().and_then(Shape::length_remainder) else {
        return;
    };
    let length = Expr::Length(Box::new(Expr::Value(id)));
    for condition in &spec.variables[id].on_each {
        let Expr::Compare(Relation::Equal, left, right) = &condition.test else { continue };
        for (side, count) in [(left, right), (right, left)] {
            if **side == length && matches!(**count, Expr::Value(_)) {
                let rest = Expr::arithmetic(Remainder, (**count).clone(), Expr::Number(divisor as i128));
                let test = Expr::compare(Relation::Equal, rest, Expr::Number(remainder as i128));
                require(spec, plan, test, &condition.text);
            }
        }
    }
}

/// Says how many different values a key can have.
fn choices(spec: &Spec, plan: &Plan, key: &Expr, start: VariableId) -> Option<Expr> {
    if let Expr::Near(column, ..) = *key
        && let [id] = spec.columns[column].variables[..]
        && let Some(Shape::Format(format)) = plan.variables[id].shape()
    {
        return Some(Expr::Number(format.count_words()?.into()));
    }
    let id = whole_series(spec, key)?;
    let (width, rules) = (width(spec, plan, id, start), &plan.variables[id]);
    if !rules.is_prime() {
        return Some(width);
    }
    Some(Expr::arithmetic(Min, width, Expr::Number(count_primes(rules.range.low, rules.range.high))))
}

/// Says how many values a variable can take, going by what is read before `start`.
fn width(spec: &Spec, plan: &Plan, id: VariableId, start: VariableId) -> Expr {
    let range = plan.variables[id].range;
    let (mut low, mut high) = (Expr::Number(range.low), Expr::Number(range.high));
    let is_known = |limit: &Expr| {
        spec.last_variable(limit).is_some_and(|last| last < start)
            && !limit.has_part(|part| matches!(part, Expr::Row(_)))
    };
    for bound in spec.variables[id].bounds.iter().filter(|bound| is_known(&bound.limit)) {
        let margin = Interval::point(0).related(bound.relation);
        if margin.low >= 0 {
            low = Expr::arithmetic(Max, low, plus(&bound.limit, margin.low));
        }
        if margin.high <= 0 {
            high = Expr::arithmetic(Min, high, plus(&bound.limit, margin.high));
        }
    }
    Expr::arithmetic(Max, plus(&Expr::arithmetic(Subtract, high, low), 1), Expr::Number(0))
}

fn by_graph(spec: &Spec, plan: &mut Plan, graph: &Graph, column: ColumnId, text: &str) {
    let in_tree = plus(&graph.vertices, -1);
    require(spec, plan, Expr::compare(Relation::AtLeast, graph.vertices.clone(), Expr::Number(0)), text);
    if graph.connected {
        limit_length(spec, plan, column, Relation::AtLeast, in_tree.clone(), text);
    }
    if graph.acyclic && !graph.directed {
        limit_length(spec, plan, column, Relation::AtMost, in_tree, text);
    } else if graph.simple {
        let ordered = Expr::arithmetic(Multiply, graph.vertices.clone(), in_tree);
        let ways = if graph.directed && !graph.acyclic { 1 } else { 2 };
        let most = Expr::arithmetic(Divide, ordered, Expr::Number(ways));
        limit_length(spec, plan, column, Relation::AtMost, most, text);
    }
}
