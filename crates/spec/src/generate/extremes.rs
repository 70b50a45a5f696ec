//! Chooses the few dozen largest inputs that are most worth trying on a spec.

use super::amount::Amount;
use super::chooser::{Chooser, Extreme};
use super::look::{Context, Look};
use super::plan::Role;
use super::spread::Spread;
use super::tally::Sharing;
use crate::random::{Random, mixed};
use crate::tree::VariableId;

/// This says how many inputs take their patterns from the catalogue.
const PATTERNED: usize = 24;
/// This says how many counts or single numbers are taken to their bounds one by one.
const MOST_SINGLED_OUT: usize = 6;

pub fn extremes(context: Context, seed: u64) -> Vec<Extreme> {
    let mut chooser = Chooser { context, random: Random(mixed(seed)) };
    let mut others = chooser.splits_of_cases();
    others.extend(chooser.splits_of_counts());
    others.extend(chooser.corners());
    let mut others = others.into_iter();
    let mut extremes = Vec::new();
    for turn in 0..PATTERNED {
        extremes.push(chooser.patterned(turn));
        if turn % 2 == 0 {
            extremes.extend(others.next());
        }
    }
    extremes.extend(others);
    let counts = chooser.counts();
    extremes.extend(chooser.with_amount(&counts, "counts just below their largest", Amount::Below(1)));
    let above = Amount::PowerOfTwo { offset: 1 };
    extremes.extend(chooser.with_amount(&counts, "counts just above a power of two", above));
    // A spec that has no use for most of the catalogue gets the same few again and again.
    let mut different: Vec<Extreme> = Vec::new();
    for extreme in extremes {
        if different.iter().all(|earlier| earlier.phrases != extreme.phrases) {
            different.push(extreme);
        }
    }
    different
}

impl Chooser<'_> {
    /// Returns the counts and lengths that can be chosen, but for the number of cases.
    fn counts(&self) -> Vec<VariableId> {
        self.variables_where(&|id| {
            let rules = &self.context.plan.variables[id];
            let is_fixed = rules.exact_length.is_some() || rules.range.low == rules.range.high;
            rules.role >= Role::Count && !is_fixed && !rules.counts_cases
        })
    }

    fn with_amount(&mut self, ids: &[VariableId], phrase: &str, amount: Amount) -> Option<Extreme> {
        let mut extreme = self.start();
        extreme.set(ids, phrase, &|look| look.amount = amount);
        (!ids.is_empty()).then_some(extreme)
    }

    fn splits_of_cases(&mut self) -> Vec<Extreme> {
        let plan = self.context.plan;
        let (cases, all) =
            (self.variables_where(&|id| plan.variables[id].counts_cases), self.variables_where(&|_| true));
        let mut splits = Vec::new();
        splits.extend(self.with_amount(&cases, "the most cases", Amount::Top));
        splits.extend(self.with_amount(&cases, "the largest single case", Amount::Least));
        splits.extend(self.with_amount(&cases, "cases of a middle size", Amount::Balanced));
        if let Some(mut split) = self.with_amount(&cases, "the most cases", Amount::Top) {
            split.set(&all, "all values at their largest", &|look| look.style.spread = Spread::High(0));
            splits.push(split);
        }
        if plan.blocks.iter().any(|block| block.has_budget)
            && let Some(mut split) = self.with_amount(&cases, "one large case, then small ones", Amount::Top)
        {
            split.design.sharing = Sharing::Greedy;
            splits.push(split);
        }
        splits
    }

    fn splits_of_counts(&mut self) -> Vec<Extreme> {
        let vertices = self.variables_where(&|id| self.context.plan.variables[id].role == Role::Vertices);
        let mut splits = Vec::from_iter(self.with_amount(&vertices, "a dense graph", Amount::Dense(0)));
        let counts = self.counts();
        if counts.len() < 2 {
            return splits;
        }
        for &id in counts.iter().take(MOST_SINGLED_OUT) {
            let (mut split, name) = (self.start(), &self.context.spec.variables[id].name);
            split.set(&counts, "", &|look| look.amount = Amount::Least);
            let phrase = format!("`{name}` as large as it can be while the other counts are smallest");
            split.set(&[id], &phrase, &|look| look.amount = Amount::Top);
            splits.push(split);
        }
        splits
    }

    /// Puts each single number at one end of its range, while the others are at the other end.
    fn corners(&mut self) -> Vec<Extreme> {
        let singles = self.variables_where(&|id| self.is_free(id) && self.is_single(id));
        let (low, high) = (("smallest", Spread::Low(0)), ("largest", Spread::High(0)));
        let mut corners = Vec::new();
        for &id in singles.iter().take(MOST_SINGLED_OUT).filter(|_| singles.len() > 1) {
            for (own, others) in [(high, low), (low, high)] {
                let (mut corner, name) = (self.start(), &self.context.spec.variables[id].name);
                corner.set(&singles, "", &|look| *look = Look::spread(others.1));
                let phrase = format!("`{name}` at its {}, the other numbers at their {}", own.0, others.0);
                corner.set(&[id], &phrase, &|look| *look = Look::spread(own.1));
                corners.push(corner);
            }
        }
        corners
    }
}
