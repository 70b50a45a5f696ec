//! Makes the plan, by moving each condition from where it is checked to the values that can break it.

use super::hint::Hint;
use super::plan::{BlockPlan, Order, Place, Plan, Rivalry, Role, Rules, Test, order_after};
use super::{implied, rivals, roles};
use crate::expr::{Cursor, Expr, Relation};
use crate::ranges::Ranges;
use crate::tree::{ColumnId, ROOT, Rows, Spec, Variable, VariableId};

pub struct Planner<'a> {
    pub spec: &'a Spec,
    pub ranges: Ranges<'a>,
    pub plan: Plan,
}

pub fn plan(spec: &Spec) -> Plan {
    let ranges = Ranges::of(spec);
    let mut planner = Planner { spec, plan: blank(spec, &ranges), ranges };
    for (id, variable) in spec.variables.iter().enumerate() {
        for condition in &variable.on_each {
            let (shift, behind) = condition.rows.map_or((0, 0), |rows| (rows.ahead, rows.behind));
            let place = Place { column: None, shift, behind };
            planner.add_test(id, condition.test.clone(), place, &condition.text, false);
        }
    }

    for condition in spec.variables.iter().flat_map(|variable| &variable.on_all).chain(spec.requirements()) {
        match condition.rows {
            Some(rows) => planner.on_each_row(&condition.test, rows, &condition.text),
            None => planner.on_whole(&condition.test, &condition.text),
        }
    }
    for id in 0..spec.variables.len() {
        implied::by_shape(spec, &mut planner.plan, id);
    }
    roles::assign(spec, &mut planner.plan);
    rivals::assign(spec, &planner.ranges, &mut planner.plan);
    planner.plan
}

fn blank(spec: &Spec, ranges: &Ranges) -> Plan {
    let rules = |(variable, &range)| Rules {
        range,
        steady_bounds: steady_bounds(spec, variable),
        role: Role::Value,
        tests: Vec::new(),
        budgets: Vec::new(),
        distinct: Vec::new(),
        pairs: Vec::new(),
        counts: Vec::new(),
        order: None,
        structure: None,
        is_later_end: false,
        exact_length: None,
        counts_cases: false,
        vertices: None,
        rivalry: Rivalry::default(),
        fed_budgets: Vec::new(),
    };
    let mut blocks: Vec<BlockPlan> = spec.blocks.iter().map(|_| BlockPlan::default()).collect();
    for (id, variable) in spec.variables.iter().enumerate().rev() {
        for block in spec.outwards(variable.block) {
            blocks[block].first_variable = id;
        }
        if variable.length.is_none() {
            blocks[spec.innermost_repeat(variable.block).unwrap_or(ROOT)].repeated.insert(0, id);
        }
    }
    Plan {
        variables: spec.variables.iter().zip(&ranges.variables).map(rules).collect(),
        blocks,
        tallies: 0,
        most_values: 0,
        most_in_one_case: 0,
    }
}

fn steady_bounds(spec: &Spec, variable: &Variable) -> Vec<(usize, VariableId)> {
    let repeat = spec.innermost_repeat(variable.block).unwrap_or(ROOT);
    let steady = variable.bounds.iter().enumerate().filter(|(_, bound)| {
        variable.length.is_some()
            || matches!(bound.limit, Expr::Number(_))
            || spec.innermost_block(&bound.limit) < repeat
    });
    steady.map(|(place, bound)| (place, spec.last_variable(&bound.limit).unwrap_or(0))).collect()
}

impl Planner<'_> {
    fn add_test(&mut self, id: VariableId, expr: Expr, place: Place, text: &str, is_early: bool) {
        self.note_order(id, &expr, place.shift);
        let hint = Hint::of(self.spec, &expr, id);
        self.plan.variables[id].tests.push(Test { expr, hint, place, text: text.into(), is_early });
    }

    /// Finds `a[i - 1] < a`, and `r[i - 1] < l` where `l <= r`, so that room is left for the later rows.
    fn note_order(&mut self, id: VariableId, test: &Expr, shift: i64) {
        let Expr::Compare(relation, left, right) = test else { return };
        let (relation, other) = match (&**left, &**right) {
            (other, value) if *value == Expr::Value(id) => (*relation, other),
            (value, other) if *value == Expr::Value(id) => (relation.mirrored(), other),
            _ => return,
        };
        let (&Expr::Near(column, _, offset), Some(mut order)) = (other, Order::of(relation)) else { return };
        let other = self.spec.columns[column].variables[0];
        let within_row = order_after(self.spec, other, id).filter(|within| within.rises == order.rises);
        if offset == shift - 1 && (other == id || within_row.is_some()) {
            order.gap += within_row.map_or(0, |within| within.gap);
            for id in [id, other] {
                self.plan.variables[id].order = Some(order);
            }
        }
    }

    /// Returns the column and offset of the element of `exprs` that is read last, if all else is known by then.
    pub fn last_element(&self, exprs: &[Expr]) -> Option<(ColumnId, i64)> {
        let parts: Vec<&Expr> = exprs.iter().flat_map(Expr::parts).collect();
        let elements = parts.iter().filter_map(|part| match **part {
            Expr::Near(column, _, offset) => Some((
                self.plan.start(self.spec, column),
                offset,
                self.spec.columns[column].variables[0],
                column,
            )),
            _ => None,
        });
        let (start, offset, _, column) = elements.max()?;
        let mut fixed =
            parts.iter().filter(|part| matches!(part, Expr::Value(_) | Expr::At(..) | Expr::Total(_)));
        fixed.all(|part| self.spec.last_variable(part) < Some(start)).then_some((column, offset))
    }

    pub fn on_each_row(&mut self, test: &Expr, rows: Rows, text: &str) {
        let Some((column, shift)) = self.last_element(std::slice::from_ref(test)) else { return };
        for &id in &self.spec.columns[column].variables {
            let test = test.replaced(&Expr::Near(column, Cursor::I, shift), &Expr::Value(id));
            self.add_test(id, test, Place { column: Some(column), shift, behind: rows.behind }, text, true);
        }
    }

    fn on_whole(&mut self, test: &Expr, text: &str) {
        let totals = &self.spec.totals;
        match test {
            Expr::Total(total) => self.on_truth(&totals[*total], text),
            Expr::Compare(relation, left, right) => {
                for (relation, side, limit) in [(*relation, left, right), (relation.mirrored(), right, left)]
                {
                    if let Expr::Total(total) = **side {
                        self.on_fold(&totals[total], relation, limit, text);
                    } else if let Some((term, rows)) = self.as_one_sum(side)
                        && relation != Relation::Unequal
                    {
                        self.add_budget(&term, rows, relation, limit, text);
                    }
                }
                self.on_element(test, text);
            }
            _ => self.on_element(test, text),
        }
    }

    /// Treats `a[1] = 0` as a test of every element, which all but the first pass.
    fn on_element(&mut self, test: &Expr, text: &str) {
        let parts = test.parts();
        let last = parts
            .iter()
            .filter(|part| matches!(part, Expr::At(..)))
            .max_by_key(|part| self.spec.last_variable(part));
        let Some(&element @ Expr::At(column, place)) = last else { return };
        let elsewhere = Expr::compare(Relation::Unequal, Expr::Index(Cursor::I), (**place).clone());
        let test = Expr::Any(vec![elsewhere, test.replaced(element, &Expr::Near(*column, Cursor::I, 0))]);
        self.on_each_row(&test, Rows { column: *column, behind: 0, ahead: 0 }, text);
    }
}
