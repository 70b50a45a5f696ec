//! Tells the counts, which follow the size, from the values, which follow the style.

use super::formula::Measure;
use super::implied;
use super::plan::{DrawingPlan, Extent, Role, extent};
use crate::expr::{Expr, LARGEST_RESULT, Operator, Relation};
use crate::tree::{Count, Spec, Summary, Times, VariableId};

/// The variables on which the value of `expr` depends.
fn sources(spec: &Spec, expr: &Expr) -> Vec<VariableId> {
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

fn raise(plan: &mut DrawingPlan, ids: Vec<VariableId>, role: Role) {
    for id in ids {
        if plan.variables[id].role < role {
            plan.variables[id].role = role;
        }
    }
}

pub fn assign(spec: &Spec, plan: &mut DrawingPlan) {
    let repeats = spec.blocks.iter().filter_map(|block| match &block.times {
        Times::Counted(count) => Some(count),
        _ => None,
    });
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
    for id in 0..spec.variables.len() {
        if plan.variables[id].role >= Role::Count {
            find_rivals(spec, plan, id);
        }
    }
}

/// What a count equals is a count too, and what it must stay below is a ceiling.
fn follow_limits(spec: &Spec, plan: &mut DrawingPlan, id: VariableId) {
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
        let is_upper = matches!(relation, Relation::Less | Relation::AtMost);
        if is_upper {
            raise(plan, sources(spec, limit), Role::Ceiling);
        } else if is_count {
            // A large lower limit would push the count beyond the size.
            raise(plan, sources(spec, limit), Role::Count);
            implied::cap(spec, plan, limit, LARGEST_RESULT);
        }
    }
}

/// Finds the earlier counts that share a sum or a product with the count `id`.
fn find_rivals(spec: &Spec, plan: &mut DrawingPlan, id: VariableId) {
    let mut rivals = Vec::new();
    let mut shared: Vec<&Expr> = Vec::new();
    for condition in &spec.variables[id].on_each {
        let picks_character = condition.test.parts().iter().any(|part| matches!(part, Expr::Character(..)));
        if let Expr::Compare(_, left, right) = &condition.test
            && !picks_character
        {
            shared.extend([&**left, right].into_iter().filter(|side| sources(spec, side).contains(&id)));
        }
    }
    for budget in &plan.variables[id].budgets {
        if budget.term.formula.as_ref().is_none_or(|formula| formula.measure != Measure::Size) {
            continue;
        }
        shared.push(&budget.term.expr);
        for block in spec.blocks_between(spec.variables[id].block, spec.columns[budget.column].block) {
            plan.blocks[block].has_budget = true;
        }
        if let Some((Extent::Counted(count), _)) = extent(spec, budget.column) {
            shared.push(&count.value);
        }
    }
    for expr in shared {
        let earlier = sources(spec, expr).into_iter().filter(|&other| other < id);
        rivals.extend(earlier.filter(|&other| plan.variables[other].role == Role::Count));
    }
    raise(plan, rivals, Role::Rival);
}
