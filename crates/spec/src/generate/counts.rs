//! Picks counts and lengths, mostly at the size, and at the largest size at their upper bounds.

use super::amount::Amount;
use super::formula::Measure;
use super::generator::Generator;
use super::look::Lasting;
use super::plan::Role;
use crate::expr::LARGEST_RESULT;
use crate::random::Random;
use crate::ranges::Interval;
use crate::tree::{BlockId, VariableId};

impl Generator<'_> {
    pub fn is_largest(&self) -> bool {
        self.size == u64::MAX
    }

    pub fn cap(&self) -> i128 {
        i128::from(self.size) + self.slack
    }

    /// Returns a count, or the length of a word, after `refused` others.
    pub fn draw_count(&mut self, id: VariableId, allowed: Interval, refused: u32) -> i128 {
        if allowed.low == allowed.high {
            return allowed.low;
        }
        let (rules, cap) = (&self.plan.variables[id], self.cap());
        let mut wanted = allowed.meet(Interval::new(0, cap));
        for (count, most) in rules.counts.iter().filter(|(count, _)| count.measure == Measure::Size) {
            let target = Interval::new(-LARGEST_RESULT, cap.min(*most));
            if !wanted.is_empty() {
                wanted = count.solve(&mut self.values, [0, 0], target, wanted);
            }
        }
        if wanted.is_empty() {
            wanted = Interval::point(0.clamp(allowed.low, allowed.high));
        }
        wanted = self.within_sums(id, wanted);
        wanted = self.within_total(id, wanted);
        // A word that is refused is seldom refused for its length.
        let step = i128::from(if self.spec.variables[id].kind.is_word() { refused / 4 } else { refused });
        let amount = self.amount(id);
        if amount == Amount::Sparse
            && let Some(Ok(vertices)) = rules.vertices.as_ref().map(|count| self.values.number(count, [0, 0]))
        {
            wanted.high = (vertices - 1).clamp(wanted.low, wanted.high);
        }
        let count = self.after_failures(amount).of(wanted, Some(rules), self.context.dictionary) - step;
        if count >= wanted.low { count } else { (wanted.low + step / 2).min(allowed.high) }
    }

    fn amount(&self, id: VariableId) -> Amount {
        let series = &self.series[id];
        let mut amount = series.look.amount;
        if series.position > 1 && series.look.lasting != Lasting::Everything {
            let mut source = series.pattern.source(series.position as usize - 1);
            amount = self.context.amount(&mut source, self.design.theme, id);
        }
        let is_firm = self.design.has_firm_amounts || amount.suits_largest(self.plan.variables[id].role);
        if self.is_largest() && !is_firm { Amount::Top } else { amount }
    }

    /// Smaller parts meet most conditions more easily, and cost less to try.
    fn after_failures(&mut self, amount: Amount) -> Amount {
        let random = &mut self.random;
        if self.failures >= 2 && (self.failures >= 4 || random.one_in(2)) && !random.one_in(4) {
            return Amount::Digits(random.next_u64() as u8);
        }
        amount
    }

    pub fn rows_until_end(&mut self, block: BlockId) -> i64 {
        let mut allowed = Interval::new(0, i64::MAX.into());
        for (relation, limit) in &self.plan.blocks[block].row_limits {
            if let Ok(limit) = self.values.number(limit, [0, 0]) {
                allowed = allowed.meet(Interval::point(limit).related(*relation));
            }
        }
        let most = allowed.high.min(self.cap()).min(self.room_for_rows(block, allowed));
        let wanted = Interval { high: most.max(allowed.low), ..allowed };
        let role = if self.plan.blocks[block].has_budget { Role::Rival } else { Role::Count };
        let mut amount = Amount::plain(&mut Random(self.design.seed), role);
        if role == Role::Count && self.design.has_firm_amounts
            || self.is_largest() && !amount.suits_largest(role)
        {
            amount = Amount::Top;
        }
        self.after_failures(amount).of(wanted, None, self.context.dictionary).min(i64::MAX.into()) as i64
    }
}
