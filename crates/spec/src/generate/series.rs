//! Starts a series of values: picks its style, and draws it in advance if it has a structure.

use super::decks;
use super::generator::{Dealt, DrawResult, Generator, too_large};
use super::given::{NumbersWanted, function_for};
use super::look::{Lasting, Look};
use super::plan::{Order, Role, Structure};
use super::spread::Spread;
use super::ties::{Echo, keep_sums};
use super::trees::Reordering;
use crate::random::{Random, mixed};
use crate::ranges::Interval;
use crate::tree::{BlockId, ROOT, VariableId};

/// After so many values, numbers with remarkable factors would take too long to find.
const MOST_SPECIAL: u64 = 300;
/// More distinct values or edges than this do not fit in the largest input.
const LONGEST_DECK: i64 = 30_000_000;

impl<'a> Generator<'a> {
    /// Makes the next series in `block` pick their looks afresh.
    pub fn forget_styles(&mut self, block: BlockId) {
        let within = self.plan.blocks[block].first_variable..self.spec.blocks[block].variables_by_end;
        for id in within {
            self.series[id].has_failed = true;
        }
    }

    pub fn start_rows(&mut self, block: BlockId, rows: i64) -> DrawResult<'a> {
        self.rows[block] = rows;
        self.plan.blocks[block].repeated.iter().try_for_each(|&id| self.start_series(id, rows))
    }

    /// The look of a series depends on how many came before it, and so not on the size.
    fn choose_look(&mut self, id: VariableId, length: i64) {
        let (series, planned) = (&mut self.series[id], &self.design.looks[id]);
        let mut random = Random(mixed(self.design.seed ^ mixed(id as u64)) ^ mixed(!series.started));
        series.look = *planned;
        if series.has_failed || (series.started > 0 && planned.lasting != Lasting::Everything) {
            let other = self.context.look(&mut random, self.design.theme, id);
            series.look = Look { lasting: planned.lasting, ..other };
            if self.design.has_firm_amounts {
                series.look.amount = planned.amount;
            }
            if !series.has_failed && planned.lasting == Lasting::Spread {
                series.look.style.spread = planned.style.spread;
            }
        }
        let mut style = series.look.style;
        if style.spread == Spread::Special && self.work + length as u64 > MOST_SPECIAL {
            style.spread = Spread::Round;
        }
        series.pattern = style.pattern(length as usize, random.next_u64());
        (series.started, series.has_failed) = (series.started + 1, false);
        (series.length, series.position) = (length, 1);
    }

    pub fn start_series(&mut self, id: VariableId, length: i64) -> DrawResult<'a> {
        self.choose_look(id, length);
        let series = &mut self.series[id];
        let rules = &self.plan.variables[id];
        // The deck of a later variable of a structure is dealt with that of the first.
        if matches!(series.dealt, Dealt::Firmly | Dealt::Exactly) && rules.structure.is_none() {
            return Ok(());
        }
        series.deck.clear();
        let range = self.range_of_series(id, id);
        if length > LONGEST_DECK && (rules.structure.is_some() || rules.order.is_some()) {
            return Err(too_large(&self.spec.variables[id].name));
        }
        if let Some(deck) = self.given_numbers(id, range) {
            self.deal(id, deck, Dealt::Loosely);
            return Ok(());
        }
        match &rules.structure {
            Some(Structure::Edges { graph, ends, text }) => self.deal_edges(graph, *ends, length, text)?,
            Some(Structure::Parents { first }) => {
                let mut graph_style = self.series[id].look.graph_style;
                if !rules.tests.is_empty() {
                    graph_style.labels = Reordering::Kept;
                }
                let parents = graph_style.parents(&mut self.random, length as usize + 1);
                self.deal(
                    id,
                    parents.iter().map(|&parent| (*first + parent as i128) as i64).collect(),
                    Dealt::Firmly,
                );
            }
            Some(Structure::Children(tree)) => self.deal_children(id, tree, length as usize)?,
            Some(Structure::ListOfChildren(column)) => {
                let later = self.series[id].all_rows.get(self.values.length(*column)..).unwrap_or_default();
                self.deal(id, later.iter().take(length as usize).copied().collect(), Dealt::Exactly);
            }
            Some(Structure::Permutation { first }) => {
                self.deal_distinct(id, Interval::new(*first, first + i128::from(length) - 1));
            }
            _ if self.spec.variables[id].kind.is_word() => self.series[id].deck = self.deck_of_words(id),
            _ if range.is_empty() => {}
            Some(Structure::Distinct(ids)) if ids.len() > 1 => match rules.order {
                Some(order) => {
                    // Many rows with the same first value would leave the next one no room to rise.
                    let gap = order.gap.max((length > 30).into());
                    self.deal(id, self.ordered_deck(id, range, Order { gap, ..order }), Dealt::Loosely);
                }
                None => self.deal_points(ids, length),
            },
            Some(Structure::Distinct(_)) if rules.role < Role::Count => self.deal_distinct(id, range),
            _ => {
                let deck = match rules.order {
                    Some(order) => self.ordered_deck(id, range, order),
                    None if rules.role == Role::Value && (2..LONGEST_DECK).contains(&length) => {
                        self.styled_deck(id, range)
                    }
                    None => Vec::new(),
                };
                self.deal(id, deck, Dealt::Loosely);
            }
        }
        Ok(())
    }

    /// Draws the values together if the look needs that, and otherwise returns none.
    fn styled_deck(&mut self, id: VariableId, range: Interval) -> Vec<i64> {
        let series = &self.series[id];
        if let Some(picture) = series.look.picture {
            let (row, rows) = self.row_of_grid(id);
            return picture.row(row, rows, series.length as usize, [range.low as i64, range.high as i64]);
        }
        if let Some(echo) = series.look.echo
            && let Some(earlier) = self.context.echoed(id)
        {
            let mut deck = series.pattern.deck(range);
            let other = |value: i64| if i128::from(value) < range.high { value + 1 } else { value - 1 };
            echo.apply(&mut self.random, &self.series[earlier].written, &mut deck, other);
            if echo == Echo::SameSums {
                let degree = self.random.pick(&[1, 2, 3, 3, 4]);
                keep_sums(&mut self.random, &mut deck, degree, range);
            }
            return deck;
        }
        if series.look.tie.is_none() && series.look.style.needs_deck() {
            series.pattern.deck(range)
        } else {
            Vec::new()
        }
    }

    /// Returns the row of the `repeat` around `id`, from 0, and how many it has.
    pub fn row_of_grid(&self, id: VariableId) -> (usize, usize) {
        let repeat = self.spec.innermost_repeat(self.spec.variables[id].block).unwrap_or(ROOT);
        (self.values.row(repeat) as usize - 1, self.rows[repeat] as usize)
    }

    fn given_numbers(&mut self, id: VariableId, range: Interval) -> Option<Vec<i64>> {
        if let Some(weights) = self.series[id].given.take() {
            return Some(weights);
        }
        let give = function_for(&self.recipe.given.numbers, &self.spec.variables[id].name)?;
        give(&NumbersWanted {
            length: self.series[id].length as usize,
            range: range.to_values(),
            size: self.size,
        })
    }

    pub fn deal(&mut self, id: VariableId, deck: Vec<i64>, dealt: Dealt) {
        (self.series[id].deck, self.series[id].dealt) = (deck, dealt);
    }

    /// Returns the range that all values of a series are in, going by what is known when that of `first` starts.
    pub fn range_of_series(&self, id: VariableId, first: VariableId) -> Interval {
        let mut range = self.plan.variables[id].range;
        for &(bound, needed) in &self.plan.variables[id].steady_bounds {
            let bound = &self.spec.variables[id].bounds[bound];
            if needed < first
                && let Ok(limit) = self.values.number(&bound.limit, [0, 0])
            {
                range = range.meet(Interval::point(limit).related(bound.relation));
            }
        }
        range
    }

    fn ordered_deck(&self, id: VariableId, range: Interval, order: Order) -> Vec<i64> {
        let mut deck = decks::ordered(&self.series[id].pattern, range, order);
        if self.plan.variables[id].is_prime() {
            decks::make_prime(&mut deck, range, order);
        }
        deck
    }

    fn deal_distinct(&mut self, id: VariableId, range: Interval) {
        let length = self.series[id].length;
        if range.high - range.low + 1 < length.into() {
            return;
        }
        let order = self.plan.variables[id].order;
        let strict = Order { rises: order.is_none_or(|order| order.rises), gap: 1 };
        let mut deck = self.ordered_deck(id, range, strict);
        if order.is_none() {
            self.series[id].pattern.arrange(&mut deck);
        }
        self.deal(id, deck, if order.is_none() { Dealt::InAnyOrder } else { Dealt::Loosely });
    }

    /// Rows that fill much of their box would take too long to find by chance.
    fn deal_points(&mut self, ids: &[VariableId], length: i64) {
        let ranges: Vec<Interval> = ids.iter().map(|&id| self.range_of_series(id, ids[0])).collect();
        let is_free = ids.iter().all(|&id| {
            let rules = &self.plan.variables[id];
            let is_steady = rules.steady_bounds.len() == self.spec.variables[id].bounds.len();
            is_steady && rules.tests.is_empty() && (id == ids[0] || rules.structure.is_none())
        });
        if is_free {
            let mut decks = decks::crowded_points(&self.series[ids[0]].pattern, &ranges, length).into_iter();
            for &id in ids {
                self.deal(id, decks.next().unwrap_or_default(), Dealt::Firmly);
            }
        }
    }
}
