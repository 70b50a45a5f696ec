//! Picks counts and lengths, mostly at the size, and at the largest size at their upper bounds.

use super::formula::{Measure, is_empty};
use super::generator::{DrawResult, Generator, MOST_BYTES, Stop};
use super::plan::Role;
use crate::expr::LARGEST_RESULT;
use crate::ranges::Interval;
use crate::tree::{BlockId, VariableId};

/// A count that may be this large has no real bound.
const UNBOUNDED: i128 = 1 << 40;

fn unbounded<'a>(name: &str) -> Stop<'a> {
    Stop::Hopeless(format!(
        "there is no largest input, because `{name}` has no upper bound that fits in 256 MB"
    ))
}

impl<'a> Generator<'a> {
    pub fn is_largest(&self) -> bool {
        self.size == u64::MAX
    }

    pub fn cap(&self) -> i128 {
        i128::from(self.size) + self.slack
    }

    /// A count, or the length of a word, after `refused` others.
    pub fn draw_count(&mut self, id: VariableId, allowed: Interval, refused: u32) -> DrawResult<'a, i128> {
        let (rules, cap) = (&self.plan.variables[id], self.cap());
        let mut wanted = allowed.meet(Interval::new(0, cap));
        for (count, most) in rules.counts.iter().filter(|(count, _)| count.measure == Measure::Size) {
            let target = Interval::new(-LARGEST_RESULT, cap.min(*most));
            if !is_empty(wanted) {
                wanted = count.solve(&mut self.values, [0, 0], target, wanted);
            }
        }
        if is_empty(wanted) {
            wanted = Interval::point(0.clamp(allowed.low, allowed.high));
        }
        let variable = &self.spec.variables[id];
        if self.is_largest() && wanted.high >= UNBOUNDED - 1 && rules.role != Role::Vertices {
            let name = &variable.name;
            return Err(unbounded(&if variable.kind.is_word() { format!("|{name}|") } else { name.clone() }));
        }
        // A word that is refused is seldom refused for its length.
        let step = i128::from(if variable.kind.is_word() { refused / 4 } else { refused });
        let count = self.near_top(wanted, rules.role) - step;
        Ok(if count >= wanted.low { count } else { (wanted.low + step / 2).min(allowed.high) })
    }

    fn near_top(&mut self, wanted: Interval, role: Role) -> i128 {
        let Interval { low, high } = wanted;
        let (is_largest, random) = (self.is_largest(), &mut self.random);
        // Smaller parts meet most conditions more easily, and cost less to try.
        if self.failures >= 2 && (self.failures >= 4 || random.one_in(2)) && !random.one_in(4) {
            return low + random.any_scale(high - low);
        }
        match (role, random.below(12)) {
            (Role::Rival, _) if self.recipe.is_one_case => low.max(1).min(high),
            _ if self.recipe.is_one_case => high,
            (Role::Rival, 0..=2) => low.max(1).min(high),
            (Role::Rival, 3..=5) => low + random.any_scale(high - low),
            (Role::Rival, 6) => high.isqrt().max(low),
            _ if is_largest => high,
            (Role::Vertices, 0..=2) => ((2 * high).isqrt() + 1 + random.up_to(2)).clamp(low, high),
            (Role::Vertices, 3..=5) => high - random.up_to((high - low) / 2),
            (_, 7) => high - random.up_to((high - low).min(2)),
            (_, 8 | 9) => random.within(wanted),
            (_, 10) => low + random.any_scale(high - low),
            _ => high,
        }
    }

    pub fn rows_until_end(&mut self, block: BlockId) -> DrawResult<'a, i64> {
        let mut allowed = Interval::new(0, UNBOUNDED);
        for (relation, limit) in &self.plan.blocks[block].row_limits {
            if let Ok(limit) = self.values.number(limit, [0, 0]) {
                allowed = allowed.meet(Interval::point(limit).related(*relation));
            }
        }
        let wanted = Interval { high: allowed.high.min(self.cap()).max(allowed.low), ..allowed };
        if wanted.high > MOST_BYTES as i128 / 2 {
            return Err(unbounded("repeat until end"));
        }
        let role = if self.plan.blocks[block].has_budget { Role::Rival } else { Role::Count };
        Ok(self.near_top(wanted, role) as i64)
    }
}
