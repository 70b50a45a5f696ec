//! Plans for limits on sums, counts and extremes, as a budget that each value draws on.

use super::formula::Formula;
use super::hint::Hint;
use super::implied;
use super::plan::{Budget, Term};
use super::planner::Planner;
use crate::expr::{Cursor, Expr, Operator, Relation};
use crate::ranges::Interval;
use crate::sorting::sort_by_key;
use crate::tree::{ColumnId, Rows, Summary, Times, Total, VariableId};

impl Planner<'_> {
    pub fn on_fold(&mut self, total: &Total, relation: Relation, limit: &Expr, text: &str) {
        let Summary::Fold(operator, term) = &total.summary else { return };
        let compared = |relation| Expr::compare(relation, term.clone(), limit.clone());
        match (operator, relation) {
            (_, Relation::Unequal) | (Operator::Gcd, _) => {}
            (Operator::Add, _) => self.add_budget(term, total.rows, relation, limit, text),
            (Operator::Max, Relation::Less | Relation::AtMost)
            | (Operator::Min, Relation::Greater | Relation::AtLeast) => {
                self.on_each_row(&compared(relation), total.rows, text);
            }
            _ => {
                if relation == Relation::Equal {
                    let side = if *operator == Operator::Max { Relation::AtMost } else { Relation::AtLeast };
                    self.on_each_row(&compared(side), total.rows, text);
                }
                self.add_budget(&compared(relation), total.rows, Relation::AtLeast, &Expr::Number(1), text);
            }
        }
    }

    /// Reads `sum(n) + sum(m)` as `sum(n + m)`, if they run over the same rows.
    pub fn as_one_sum(&self, expr: &Expr) -> Option<(Expr, Rows)> {
        match expr {
            Expr::Total(total) => match &self.spec.totals[*total] {
                Total { summary: Summary::Fold(Operator::Add, term), rows, .. } => {
                    Some((term.clone(), *rows))
                }
                _ => None,
            },
            Expr::Arithmetic(Operator::Add, left, right) => {
                let ((left, rows), (right, other)) = (self.as_one_sum(left)?, self.as_one_sum(right)?);
                let place = |rows: Rows| {
                    let variable = self.spec.source(rows.column);
                    let is_plain = variable.length.is_none() && rows.behind == 0 && rows.ahead == 0;
                    is_plain.then_some((variable.block, self.spec.columns[rows.column].block))
                };
                (place(rows)? == place(other)?).then(|| (Expr::arithmetic(Operator::Add, left, right), rows))
            }
            _ => None,
        }
    }

    pub fn add_budget(&mut self, term: &Expr, rows: Rows, relation: Relation, limit: &Expr, text: &str) {
        let spec = self.spec;
        let counted = Expr::Near(rows.column, Cursor::I, 0);
        let parts = if matches!(term, Expr::Number(_)) {
            [counted, limit.clone()]
        } else {
            [term.clone(), limit.clone()]
        };
        let (Some((last, 0)), 0) = (self.last_element(&parts), rows.behind) else { return };
        let term_range = self.ranges.interval(term, Some(rows));
        implied::by_sum(spec, &mut self.plan, last, term_range, relation, limit, text);
        let mut columns = vec![last];
        for part in term.parts() {
            // In `sum(n * m) <= 1e6`, `n` must leave room for the least `m`.
            if let Expr::Near(column, ..) = *part
                && relation.is_upper_bound()
                && matches!(term, Expr::Arithmetic(Operator::Add | Operator::Multiply, ..))
                && self.plan.start(spec, column) == self.plan.start(spec, last)
                && !columns.contains(&column)
            {
                columns.push(column);
            }
        }
        sort_by_key(&mut columns, |&column| std::cmp::Reverse(spec.columns[column].variables[0]));
        let mut term = term.clone();
        for column in columns {
            let element = Expr::Near(column, Cursor::I, 0);
            for &id in &spec.columns[column].variables {
                let term = self.term(term.replaced(&element, &Expr::Value(id)), id);
                let budget = Budget {
                    tally: self.plan.tallies,
                    column,
                    term,
                    is_complete: column == last,
                    term_range,
                    relation,
                    limit: limit.clone(),
                    is_regular: self.is_regular(column),
                    text: text.into(),
                };
                self.plan.variables[id].budgets.push(budget);
            }
            let Interval { low, .. } = self.ranges.interval(&element, None);
            let size = if spec.is_word(&element) { Expr::Length(Box::new(element)) } else { element };
            term = term.replaced(&size, &Expr::Number(low));
        }
        self.plan.tallies += 1;
    }

    fn term(&self, expr: Expr, id: VariableId) -> Term {
        let is_truth = matches!(expr, Expr::Compare(..) | Expr::Not(_) | Expr::All(_) | Expr::Any(_));
        let both =
            || [Expr::Not(Box::new(expr.clone())), expr.clone()].map(|test| Hint::of(self.spec, &test, id));
        Term { formula: Formula::of(self.spec, &expr, id), hints: is_truth.then(both), expr }
    }

    fn is_regular(&self, column: ColumnId) -> bool {
        let (spec, outer) = (self.spec, self.spec.columns[column].block);
        let is_fixed = |count: &Expr| spec.innermost_block(count) <= outer;
        let variable = spec.source(column);
        variable.length.iter().all(|length| is_fixed(&length.value))
            && spec.blocks_between(variable.block, outer).all(|block| match &spec.blocks[block].times {
                Times::Counted(count) => is_fixed(&count.value),
                times => *times == Times::UntilEnd,
            })
    }
}
