//! Tells the counts, which follow the size, from the values, which follow the style.

use super::implied;
use super::plan::{Budget, Plan, Role, Rules};
use crate::expr::{Expr, LARGEST_RESULT, Operator, Relation};
use crate::tree::{Count, ROOT, Spec, Summary, VariableId};

/// Returns the variables on which the value of `expr` depends.
pub fn sources(spec: &Spec, expr: &Expr) -> Vec<VariableId> {
    let of_part = |part: &Expr| match *part {
        Expr::Value(id) => vec![id],
        Expr::Near(column, ..) | Expr::At(column, _) => spec.columns[column].variables.clone(),
        Expr::Total(total) => match &spec.totals[total].summary {
            Summary::Fold(Operator::Add | Operator::Max, term) if !matches!(term, Expr::Compare(..)) => {
                sources(spec, term)
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    expr.parts().into_iter().flat_map(of_part).collect()
}

fn raise(plan: &mut Plan, ids: Vec<VariableId>, role: Role) {
    for id in ids {
        if plan.variables[id].role < role {
            plan.variables[id].role = role;
        }
    }
}

pub fn assign(spec: &Spec, plan: &mut Plan) {
    let repeats = spec.blocks.iter().filter_map(|block| block.count());
    let lengths = spec.variables.iter().filter_map(|variable| variable.length.as_ref());
    for Count { value, text } in repeats.chain(lengths) {
        raise(plan, sources(spec, value), Role::Count);
        implied::cap(spec, plan, value, LARGEST_RESULT);
        let is_countable = Expr::compare(Relation::AtLeast, value.clone(), Expr::Number(0));
        implied::require(spec, plan, is_countable, &format!("{text} >= 0"));
    }
    for total in &spec.totals {
        if let Summary::Graph(graph) = &total.summary {
            let is_forest = graph.acyclic && !graph.directed;
            raise(plan, sources(spec, &graph.vertices), if is_forest { Role::Count } else { Role::Vertices });
        }
    }
    for id in (0..spec.variables.len()).rev() {
        if spec.variables[id].kind.is_word() {
            raise(plan, vec![id], Role::Count);
        }
        if plan.variables[id].role >= Role::Ceiling {
            follow_limits(spec, plan, id);
        }
    }
    find_cases(spec, plan);
}

/// Finds the number of test cases. A number of which they share a sum is as good as a count to them.
fn find_cases(spec: &Spec, plan: &mut Plan) {
    let Some(block) = spec.only_repeat() else { return };
    let is_shared = |&id: &VariableId| {
        let rules = &plan.variables[id];
        rules.range.low >= 0 && rules.budgets.iter().any(Budget::limits_size)
    };
    let shared: Vec<VariableId> = plan.blocks[block].repeated.iter().copied().filter(is_shared).collect();
    // Rows of a few numbers may as well be the points or the edges of one case.
    let has_counts = plan.variables[1..].iter().any(|rules| rules.role >= Role::Count);
    let is_one_whole = plan.variables.iter().any(Rules::has_edges) && spec.blocks.len() == 2;
    let is_named_later = spec.variables.iter().any(|variable| {
        let lengths = variable.length.iter().map(|length| &length.value);
        let tests = variable.on_each.iter().map(|condition| &condition.test);
        let limits = variable.bounds.iter().map(|bound| &bound.limit);
        variable.block != ROOT && lengths.chain(tests).chain(limits).any(|expr| expr.mentions(0))
    });
    plan.variables[0].counts_cases = (has_counts || !shared.is_empty()) && !is_one_whole && !is_named_later;
    if plan.variables[0].counts_cases {
        raise(plan, shared, Role::Ceiling);
    }
}

/// What a count equals is a count too, and what it must stay below is a ceiling.
fn follow_limits(spec: &Spec, plan: &mut Plan, id: VariableId) {
    let variable = &spec.variables[id];
    let length = Expr::Length(Box::new(Expr::Value(id)));
    let on_length = variable.on_each.iter().filter_map(|condition| match &condition.test {
        Expr::Compare(relation, left, right) if **left == length => Some((*relation, &**right)),
        Expr::Compare(relation, left, right) if **right == length => Some((relation.mirrored(), &**left)),
        _ => None,
    });
    let is_count = plan.variables[id].role >= Role::Count;
    for (relation, limit) in
        variable.bounds.iter().map(|bound| (bound.relation, &bound.limit)).chain(on_length)
    {
        if relation == Relation::Equal && variable.kind.is_word() {
            plan.variables[id].exact_length = Some(limit.clone());
        }
        if relation.is_upper_bound() {
            raise(plan, sources(spec, limit), Role::Ceiling);
        } else if is_count {
            // A large lower limit would push the count beyond the size.
            raise(plan, sources(spec, limit), Role::Count);
            implied::cap(spec, plan, limit, LARGEST_RESULT);
        }
    }
}
