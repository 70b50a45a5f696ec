//! Finds the counts that leave less for later counts the larger they are.

use super::formula::{Formula, Measure};
use super::plan::{Extent, Feed, Plan, Rivalry, Role, extent};
use super::roles::sources;
use super::volume::{Assumed, Estimate, OPEN_TOTAL, STATED_TOTAL};
use crate::eval::Values;
use crate::expr::{Expr, Operator};
use crate::ranges::Ranges;
use crate::tree::{ROOT, Spec, Summary, Times, VariableId};

pub fn assign(spec: &Spec, ranges: &Ranges, plan: &mut Plan) {
    for id in 0..spec.variables.len() {
        if plan.variables[id].role >= Role::Count {
            by_conditions(spec, ranges, plan, id);
        }
        if plan.variables[id].role >= Role::Ceiling {
            by_sums(spec, ranges, plan, id);
        }
    }
    for total in &spec.totals {
        if let Summary::Graph(graph) = &total.summary
            && let Some((Extent::Counted(count), _)) = extent(spec, total.rows.column)
            && let (&Expr::Value(vertices), &Expr::Value(edges)) = (&graph.vertices, &count.value)
            && vertices < edges
        {
            plan.variables[edges].vertices = Some(graph.vertices.clone());
            plan.variables[vertices].rivalry.balanced =
                (2 * plan.variables[edges].range.high.max(0)).isqrt() + 2;
        }
    }
    let most = |assumed| {
        Estimate { spec, plan, values: &mut Values::new(spec), first_unknown: 0, assumed }.row(ROOT)
    };
    (plan.most_values, plan.most_in_one_case) = (most(Assumed::Most), most(Assumed::MostInOneCase));
    by_total(spec, plan);
}

/// Finds the rivals in a condition such as `n * m <= 1e6`.
fn by_conditions(spec: &Spec, ranges: &Ranges, plan: &mut Plan, id: VariableId) {
    for condition in &spec.variables[id].on_each {
        let picks_character = condition.test.has_part(|part| matches!(part, Expr::Character(..)));
        if let Expr::Compare(_, left, right) = &condition.test
            && !picks_character
        {
            for (side, limit) in [(left, right), (right, left)] {
                if sources(spec, side).contains(&id) {
                    share(spec, plan, id, side, ranges.interval(limit, None).high);
                }
            }
        }
    }
}

/// Makes rivals of the counts before `id` in a sum or a product that is at most `limit`.
fn share(spec: &Spec, plan: &mut Plan, id: VariableId, shared: &Expr, limit: i128) {
    let (limit, later) = (limit.max(1), plan.variables[id].range.high.max(1));
    let rivalry = if matches!(shared, Expr::Arithmetic(Operator::Add, ..)) {
        Rivalry { filling: limit - later, balanced: (limit - later).max(limit / 2), is_sum: true }
    } else {
        let filling = (limit + later - 1) / later;
        Rivalry { filling, balanced: filling.max(limit.isqrt()), is_sum: false }
    };
    for other in sources(spec, shared) {
        if other < id {
            make_rival(plan, other, rivalry);
        }
    }
}

fn make_rival(plan: &mut Plan, id: VariableId, rivalry: Rivalry) {
    let rules = &mut plan.variables[id];
    if rules.role == Role::Count {
        (rules.role, rules.rivalry) = (Role::Rival, rivalry);
    }
}

/// Finds the rivals in `sum(n * m) <= 1e6`, which `m` shares with `n` and with the number of cases.
fn by_sums(spec: &Spec, ranges: &Ranges, plan: &mut Plan, id: VariableId) {
    let variable = &spec.variables[id];
    for place in 0..plan.variables[id].budgets.len() {
        let budget = &plan.variables[id].budgets[place];
        if budget.term.formula.as_ref().is_none_or(|formula| formula.measure != Measure::Size) {
            continue;
        }
        let (term, each) = (budget.term.expr.clone(), budget.term_range);
        let (limit, outer) =
            (ranges.interval(&budget.limit, None).high.max(1), spec.columns[budget.column].block);
        let is_fed = budget.is_complete && each.low > 0 && budget.relation.is_upper_bound();
        share(spec, plan, id, &term, limit);
        let mut counts: Vec<&Expr> = variable.length.iter().map(|length| &length.value).collect();
        for block in spec.blocks_between(variable.block, outer) {
            plan.blocks[block].has_budget = true;
            if let Times::Counted(count) = &spec.blocks[block].times {
                counts.push(&count.value);
            }
        }
        let mut filling = limit / each.high.max(1);
        for count in counts {
            let Some(last) = spec.last_variable(count) else { continue };
            if let Some(rows) = Formula::of(spec, count, last)
                && is_fed
                && spec.encloses(outer, spec.variables[last].block)
            {
                plan.variables[last].fed_budgets.push(Feed { variable: id, budget: place, rows });
            }
            let most = plan.variables[last].range.high.clamp(1, limit);
            make_rival(plan, last, Rivalry { filling, balanced: filling.max(most.isqrt()), is_sum: false });
            filling /= most;
        }
    }
}

/// Where the spec leaves the total open, a `repeat` shares it with the counts in its rows.
fn by_total(spec: &Spec, plan: &mut Plan) {
    for (block, repeat) in spec.blocks.iter().enumerate() {
        let Times::Counted(count) = &repeat.times else { continue };
        let Some(id) = spec.last_variable(&count.value) else { continue };
        let is_open = if plan.variables[id].counts_cases {
            plan.most_values > OPEN_TOTAL / 2
        } else {
            plan.most_in_one_case > STATED_TOTAL
        };
        let has_later_count = (plan.blocks[block].first_variable..repeat.variables_by_end).any(|inner| {
            let (variable, rules) = (&spec.variables[inner], &plan.variables[inner]);
            let length = variable.length.as_ref().map(|length| &length.value).or(rules.exact_length.as_ref());
            length.map_or(rules.role >= Role::Count, |length| spec.last_variable(length) > Some(id))
        });
        if is_open && has_later_count {
            let balanced = plan.variables[id].range.high.clamp(1, OPEN_TOTAL).isqrt();
            make_rival(plan, id, Rivalry { filling: 1, balanced, is_sum: false });
        }
    }
}
