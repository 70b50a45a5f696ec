//! Keeps a count so small that what it counts has room: in a sum that the spec bounds, and in the input.

use super::generator::Generator;
use super::plan::Role;
use super::volume::{Assumed, Estimate, OPEN_TOTAL, STATED_TOTAL};
use crate::ranges::Interval;
use crate::tree::{BlockId, ROOT, VariableId};

impl Generator<'_> {
    /// Says how often a row of `block` comes in all, if every `repeat` around it stays as long as it is now.
    fn times(&self, block: BlockId) -> i128 {
        self.spec
            .outwards(block)
            .map(|block| i128::from(self.rows[block].max(1)))
            .fold(1, i128::saturating_mul)
    }

    /// Estimates the values in one row, with the least counts from `first_unknown` on.
    fn values_in_row(&mut self, block: BlockId, first_unknown: VariableId) -> i128 {
        let (spec, plan) = (self.spec, self.plan);
        Estimate { spec, plan, values: &mut self.values, first_unknown, assumed: Assumed::Least }.row(block)
    }

    /// Returns the part of `wanted` that leaves every row that `id` counts its least part of a sum, and leaves the
    /// later cases as much.
    pub fn within_sums(&mut self, id: VariableId, mut wanted: Interval) -> Interval {
        for feed in &self.plan.variables[id].fed_budgets {
            let budget = &self.plan.variables[feed.variable].budgets[feed.budget];
            let Ok(limit) = self.values.number(&budget.limit, [0, 0]) else { continue };
            let tally = &mut self.tallies[budget.tally];
            tally.cut(self.values.length(budget.column));
            let left = Interval::point(limit).related(budget.relation).high - tally.sum();
            let (mut cases, mut in_row) = (1i128, 1i128);
            for block in self
                .spec
                .blocks_between(self.spec.variables[id].block, self.spec.columns[budget.column].block)
            {
                cases += in_row * i128::from(self.rows[block] - self.values.row(block));
                in_row *= i128::from(self.rows[block]);
            }
            let rows = Interval::new(i128::MIN, left / cases / budget.term_range.low);
            let solved = feed.rows.solve(&mut self.values, [0, 0], rows, wanted);
            wanted = if solved.is_empty() { Interval::point(wanted.low) } else { solved };
        }
        wanted
    }

    /// Returns the part of `wanted` with which the input does not get too large, or else its least value.
    pub fn within_total(&mut self, id: VariableId, wanted: Interval) -> Interval {
        if self.plan.most_values <= OPEN_TOTAL || wanted.high - wanted.low < 2 {
            return wanted;
        }
        let block = self.spec.innermost_repeat(self.spec.variables[id].block).unwrap_or(ROOT);
        let room = self.room_for(id, block);
        let mut values_with = |count: i128| {
            self.values.suppose(id, count as i64);
            self.values_in_row(block, id + 1)
        };
        let most = values_with(wanted.low) + room;
        if values_with(wanted.high) <= most {
            return wanted;
        }
        let (mut fits, mut too_large) = (wanted.low, wanted.high.min(wanted.low + 16 * room + 16));
        while too_large - fits > 1 {
            let middle = fits + (too_large - fits) / 2;
            if values_with(middle) <= most { fits = middle } else { too_large = middle }
        }
        Interval { high: fits, ..wanted }
    }

    /// Says how many values the count `id` may add to one row of `block`.
    fn room_for(&self, id: VariableId, block: BlockId) -> i128 {
        let (rules, times) = (&self.plan.variables[id], self.times(block));
        let is_one_case = times == 1 && !rules.counts_cases && self.plan.most_in_one_case <= STATED_TOTAL;
        if is_one_case || rules.budgets.iter().any(|budget| budget.limits_size()) {
            return (STATED_TOTAL - self.text.len() as i128 / 8).max(0);
        }
        let is_count = |other: &&VariableId| {
            let rules = &self.plan.variables[**other];
            rules.role >= Role::Count && rules.exact_length.is_none()
        };
        OPEN_TOTAL / times / self.plan.blocks[block].repeated.iter().filter(is_count).count().max(1) as i128
    }

    /// Says how many rows a `repeat until end` has room for. If nothing at all bounds them, a jury would write fewer,
    /// and would let each be as large as it can be.
    pub fn room_for_rows(&mut self, block: BlockId, allowed: Interval) -> i128 {
        let (spec, plan, own) = (self.spec, self.plan, &self.plan.blocks[block]);
        let is_bounded = own.has_budget || allowed.high <= STATED_TOTAL;
        let (total, assumed) = if is_bounded || !self.is_largest() {
            (OPEN_TOTAL, Assumed::Least)
        } else {
            (OPEN_TOTAL / 10, Assumed::Most)
        };
        let mut estimate =
            Estimate { spec, plan, values: &mut self.values, first_unknown: own.first_variable, assumed };
        (total / estimate.row(block).max(1)).max(1)
    }
}
