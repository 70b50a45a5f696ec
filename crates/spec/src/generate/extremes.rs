//! Chooses the few dozen largest inputs that are most worth trying on a spec.

use super::amount::Amount;
use super::chooser::{Chooser, Extreme};
use super::design::Design;
use super::look::{Look, Palette};
use super::plan::Role;
use super::random::{Random, mixed};
use super::spread::Spread;
use super::style::Variety;
use super::tally::Sharing;
use crate::tree::VariableId;

/// How many inputs take their patterns from the catalogue.
const PATTERNED: usize = 24;
/// How many counts or single numbers are taken to their bounds one by one.
const MOST_SINGLED_OUT: usize = 6;

pub fn extremes(palette: Palette, seed: u64) -> Vec<Extreme> {
    let mut chooser = Chooser { palette, random: Random(mixed(seed)) };
    let mut patterned = (0..PATTERNED).map(|turn| chooser.patterned(turn)).collect::<Vec<_>>().into_iter();
    let mut others = chooser.splits().into_iter().chain(chooser.corners());
    let mut extremes: Vec<Extreme> = Vec::new();
    loop {
        let next = [patterned.next(), others.next(), patterned.next()];
        if next.iter().all(Option::is_none) {
            return extremes;
        }
        for extreme in next.into_iter().flatten() {
            if extremes.iter().all(|earlier| earlier.phrases != extreme.phrases) {
                extremes.push(extreme);
            }
        }
    }
}

impl Chooser<'_> {
    /// The ways to share out the counts.
    fn splits(&mut self) -> Vec<Extreme> {
        let (spec, plan) = (self.palette.spec, self.palette.plan);
        let cases = self.those(|id| plan.variables[id].counts_cases);
        let is_count = |id: VariableId| {
            let rules = &plan.variables[id];
            rules.role >= Role::Count && rules.exact_length.is_none() && rules.range.low < rules.range.high
        };
        let counts = self.those(|id| is_count(id) && !cases.contains(&id));
        let vertices = self.those(|id| plan.variables[id].role == Role::Vertices);
        let mut splits = Vec::new();
        let mut add = |ids: &[VariableId], phrase: &str, amount: Amount, change: &dyn Fn(&mut Design)| {
            let mut extreme = self.start();
            change(&mut extreme.design);
            extreme.set(ids, phrase, |look| look.amount = amount);
            splits.extend(Some(extreme).filter(|_| !ids.is_empty()));
        };
        let largest = |design: &mut Design| {
            design.looks.iter_mut().for_each(|look| look.style.spread = Spread::High(0))
        };
        let distinct = |design: &mut Design| {
            design.looks.iter_mut().for_each(|look| look.style.variety = Variety::Distinct)
        };
        add(&cases, "the most cases", Amount::Top, &|_| {});
        if !counts.is_empty() || plan.blocks.iter().any(|block| block.has_budget) {
            add(&cases, "the largest single case", Amount::Least, &|_| {});
            add(&cases, "cases of a middle size", Amount::Balanced, &distinct);
        }
        add(&vertices, "a dense graph", Amount::Dense(0), &|_| {});
        for &id in counts.iter().take(MOST_SINGLED_OUT).filter(|_| counts.len() > 1) {
            let smallest =
                |design: &mut Design| counts.iter().for_each(|&id| design.looks[id].amount = Amount::Least);
            let name = &spec.variables[id].name;
            add(
                &[id],
                &format!("`{name}` as large as it can be while the other counts are smallest"),
                Amount::Top,
                &smallest,
            );
        }
        add(&cases, "the most cases, with the largest values", Amount::Top, &largest);
        if plan.blocks.iter().any(|block| block.has_budget) {
            add(&cases, "one large case, then very many small ones", Amount::Top, &|design| {
                design.sharing = Sharing::Greedy
            });
        }
        add(&counts, "counts just below their largest", Amount::Below(1), &|_| {});
        add(&counts, "counts just above a power of two", Amount::PowerOfTwo { offset: 1 }, &|_| {});
        splits
    }

    /// Each single number at one end of its range, while the others are at the other end.
    fn corners(&mut self) -> Vec<Extreme> {
        let singles = self.those(|id| self.is_free(id) && self.is_single(id));
        let (low, high) = (("smallest", Spread::Low(0)), ("largest", Spread::High(0)));
        let mut corners = Vec::new();
        for &id in singles.iter().take(MOST_SINGLED_OUT).filter(|_| singles.len() > 1) {
            for (own, others) in [(high, low), (low, high)] {
                let (mut corner, name) = (self.start(), &self.palette.spec.variables[id].name);
                corner.set(&singles, "", |look| *look = Look::spread(others.1));
                let phrase = format!("`{name}` at its {}, the other numbers at their {}", own.0, others.0);
                corner.set(&[id], &phrase, |look| *look = Look::spread(own.1));
                corners.push(corner);
            }
        }
        corners
    }
}
