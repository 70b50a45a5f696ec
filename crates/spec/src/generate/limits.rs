//! Applies a variable's rules: narrows its range before a value is drawn, and judges the value after.

use std::hash::Hasher;

use super::formula::Measure;
use super::generator::{DrawResult, Generator, Stop};
use super::hint::Query;
use super::plan::{Budget, Distinct, Place, Test};
use super::tally::Sharing;
use crate::expr::{Expr, Operator};
use crate::number_set::Mixer;
use crate::ranges::Interval;
use crate::tree::VariableId;

/// Says which values a limit on a sum should leave.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// The sum can still come out right.
    Possible,
    /// The later terms can be about as large as this one.
    FairShare,
}

impl<'a> Generator<'a> {
    /// Returns what the bounds allow all the values of a list, or a single value.
    pub fn bounded(&self, id: VariableId) -> DrawResult<'a, Interval> {
        let variable = &self.spec.variables[id];
        let mut allowed = Interval::VALUES;
        for bound in &variable.bounds {
            let limit = self.values.number(&bound.limit, [0, 0]).map_err(|_| Stop::Unmet(&bound.text))?;
            allowed = allowed.meet(Interval::point(limit).related(bound.relation));
            if allowed.is_empty() {
                return Err(Stop::Unmet(&bound.text));
            }
        }
        // If the two disagree, going on finds the condition to blame.
        let narrow = allowed.meet(self.plan.variables[id].range);
        Ok(if narrow.is_empty() { allowed } else { narrow })
    }

    /// Returns the index at which a test speaks of the value being drawn, which `is_added` or not yet.
    pub fn index(&self, id: VariableId, place: Place, is_added: bool) -> Option<i64> {
        let length = place.column.map(|column| self.values.length(column) as i64 + i64::from(!is_added));
        let index = length.unwrap_or(self.series[id].position) - place.shift;
        (index > place.behind).then_some(index)
    }

    /// Returns the part of `allowed` from which to draw.
    pub fn narrowed(
        &mut self,
        id: VariableId,
        query: &mut Query,
        mut allowed: Interval,
    ) -> DrawResult<'a, Interval> {
        let rules = &self.plan.variables[id];
        for test in &rules.tests {
            let Some(index) = self.index(id, test.place, false) else { continue };
            query.cursors = [index, 0];
            allowed = test.hint.narrow(&mut self.values, query, allowed);
            self.work += 16 * std::mem::take(&mut query.curves);
            if allowed.is_empty() {
                return Err(Stop::Unmet(&test.text));
            }
        }
        // Every sum gets what it needs before any gets what it would like.
        for aim in [Aim::Possible, Aim::FairShare] {
            for budget in &rules.budgets {
                let narrow = self.within_budget(id, budget, query, allowed, aim);
                if !narrow.is_empty() {
                    allowed = narrow;
                } else if aim == Aim::Possible && budget.is_complete {
                    return Err(Stop::Unmet(&budget.text));
                }
            }
        }
        Ok(allowed)
    }

    fn within_budget(
        &mut self,
        id: VariableId,
        budget: &Budget,
        query: &mut Query,
        allowed: Interval,
        aim: Aim,
    ) -> Interval {
        let done = self.values.length(budget.column);
        self.tallies[budget.tally].cut(done);
        query.cursors = [done as i64 + 1, 0];
        let target = match aim {
            Aim::Possible => self.possible_terms(id, budget),
            Aim::FairShare => self.fair_share(id, budget, query.measure),
        };
        match (&budget.term.formula, &budget.term.hints) {
            (Some(formula), _) if formula.measure == query.measure => {
                let solved = formula.solve(&mut self.values, query.cursors, target, allowed);
                if aim == Aim::FairShare && solved.is_empty() && target.low <= budget.term_range.low {
                    return Interval::point(allowed.low);
                }
                solved
            }
            (_, Some(hints)) if target.contains(0) != target.contains(1) => {
                hints[usize::from(target.contains(1))].narrow(&mut self.values, query, allowed)
            }
            _ => allowed,
        }
    }

    /// Returns what this term and the later ones must add up to, how many are later, and the range of each.
    fn still_to_come(&self, id: VariableId, budget: &Budget) -> (Interval, i128, Interval) {
        let limit = self.values.number(&budget.limit, [0, 0]);
        let sum = limit.map_or(Interval::ANY, |limit| Interval::point(limit).related(budget.relation));
        let used = self.tallies[budget.tally].sum();
        let left = Interval::new(sum.low.saturating_sub(used), sum.high.saturating_sub(used));
        let (variable, series) = (&self.spec.variables[id], &self.series[id]);
        let (mut later, mut in_row) = (0i128, 1i128);
        if variable.length.is_some() {
            (later, in_row) = ((series.length - series.position).into(), series.length.into());
        }
        for block in self.spec.blocks_between(variable.block, self.spec.columns[budget.column].block) {
            later = later
                .saturating_add(in_row.saturating_mul((self.rows[block] - self.values.row(block)).into()));
            in_row = in_row.saturating_mul(self.rows[block].into());
        }
        let is_plain =
            budget.term.expr == Expr::Value(id) && series.length > later.min(i64::MAX.into()) as i64;
        let each = if is_plain { self.range_of_series(id, id) } else { budget.term_range };
        (left, later.min(1 << 40), each)
    }

    /// Returns the terms after which the sum can still come out right.
    fn possible_terms(&self, id: VariableId, budget: &Budget) -> Interval {
        let (left, later, each) = self.still_to_come(id, budget);
        let later = if budget.is_regular { Interval::point(later) } else { Interval::new(0, 1 << 40) };
        left.apply(Operator::Subtract, each.apply(Operator::Multiply, later))
    }

    /// Returns the terms that leave the later ones about as much as this one gets.
    fn fair_share(&mut self, id: VariableId, budget: &Budget, measure: Measure) -> Interval {
        if self.values.length(budget.column) == 0 {
            let any = self.random.pick(&[Sharing::Even, Sharing::Uneven, Sharing::Greedy]);
            let sharing = if self.failures == 0 { self.design.sharing } else { any };
            self.tallies[budget.tally].sharing = sharing;
        }
        let (left, later, each) = self.still_to_come(id, budget);
        // Things that are counted should be equally likely at every place.
        let is_count = measure != Measure::Size || budget.term.hints.is_some();
        let sharing = if is_count { Sharing::Even } else { self.tallies[budget.tally].sharing };
        if later == 0 {
            return Interval::ANY;
        }
        if sharing == Sharing::Greedy {
            return Interval::new(i128::MIN, left.high.saturating_sub(each.low.max(0).saturating_mul(later)));
        }
        let (rounding, sixteenths) = (self.random.up_to(later), self.random.up_to(32));
        let share = |sum: i128| {
            let even = (sum + rounding).div_euclid(later + 1).max(each.low);
            let spare = even.saturating_sub(each.low);
            if sharing == Sharing::Even {
                even
            } else {
                each.low.saturating_add(spare.saturating_mul(sixteenths) / 16)
            }
        };
        Interval::new(share(left.low), share(left.high))
    }

    /// Judges the value that was just added, and takes it back if it breaks a rule.
    pub fn check_value(&mut self, id: VariableId) -> Result<(), &'a str> {
        self.work += 1;
        let verdict = self.broken_rule(id);
        if verdict.is_err() {
            self.values.take_back(id);
        }
        verdict
    }

    fn broken_rule(&mut self, id: VariableId) -> Result<(), &'a str> {
        let rules = &self.plan.variables[id];
        for test in &rules.tests {
            let Some(index) = self.index(id, test.place, true) else { continue };
            if !self.values.holds(&test.expr, [index, 0]).unwrap_or(test.is_early) {
                return Err(&test.text);
            }
        }
        for budget in rules.budgets.iter().filter(|budget| budget.is_complete) {
            let index = self.values.length(budget.column);
            self.tallies[budget.tally].cut(index - 1);
            let term = self.values.number(&budget.term.expr, [index as i64, 0]).unwrap_or(0);
            if !self.possible_terms(id, budget).contains(term) {
                return Err(&budget.text);
            }
            self.tallies[budget.tally].add(term);
        }
        if let Some(distinct) = rules.distinct.iter().find(|distinct| !self.is_new(distinct)) {
            return Err(&distinct.text);
        }
        match rules.pairs.iter().find(|test| !self.suits_earlier_rows(id, test)) {
            Some(test) => Err(&test.text),
            None => Ok(()),
        }
    }

    fn is_new(&mut self, distinct: &Distinct) -> bool {
        let index = self.values.length(distinct.column);
        let mut hash = Mixer::default();
        for key in &distinct.keys {
            if self.spec.is_word(key) {
                hash.write(self.values.word(key, [index as i64, 0]).unwrap_or_default());
                hash.write_u64(0);
            } else {
                hash.write_u64(self.values.number(key, [index as i64, 0]).unwrap_or(0) as u64);
            }
        }
        self.tallies[distinct.tally].cut(index - 1);
        self.tallies[distinct.tally].is_new(hash.finish())
    }

    fn suits_earlier_rows(&mut self, id: VariableId, test: &Test) -> bool {
        let Some(index) = self.index(id, test.place, true) else { return true };
        let holds = |cursors| self.values.holds(&test.expr, cursors) != Ok(false);
        let clash =
            (1 + test.place.behind..index).find(|&other| !(holds([index, other]) && holds([other, index])));
        self.work += clash.unwrap_or(index) as u64;
        clash.is_none()
    }
}
