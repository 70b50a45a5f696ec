//! Starts a series of values: picks its style, and draws it in advance if it has a structure.

use super::decks;
use super::formula::{is_empty, mentions};
use super::generator::{Dealt, DrawResult, Generator, Stop, too_large};
use super::given::{EdgesWanted, NumbersWanted, giver};
use super::graphs::{self, Manner};
use super::plan::{Order, Role, Structure, order_after};
use super::style::{Spread, Style};
use crate::expr::{Expr, Relation};
use crate::ranges::Interval;
use crate::tree::{BlockId, Graph, ROOT, VariableId};

/// More distinct values or edges than this do not fit in the largest input.
const LONGEST_DECK: i64 = 30_000_000;

impl<'a> Generator<'a> {
    /// Makes the next series in `block` pick their spreads afresh.
    pub fn forget_styles(&mut self, block: BlockId) {
        let within = self.plan.blocks[block].first_variable..self.spec.blocks[block].variables_by_end;
        within.for_each(|id| self.series[id].is_lasting = false);
    }

    pub fn start_rows(&mut self, block: BlockId, rows: i64) -> DrawResult<'a> {
        self.rows[block] = rows;
        let is_even = self.random.one_in(2);
        for inner in block..self.spec.blocks.len() {
            if self.spec.innermost_repeat(inner).unwrap_or(ROOT) == block {
                self.weights[inner] = if is_even { 1 } else { self.random.pick(&[1, 4, 30]) };
            }
        }
        self.plan.blocks[block].repeated.iter().try_for_each(|&id| self.start_series(id, rows))
    }

    pub fn start_series(&mut self, id: VariableId, length: i64) -> DrawResult<'a> {
        let (random, series) = (&mut self.random, &mut self.series[id]);
        let mut spread = series.style.spread;
        if !series.is_lasting {
            spread = match self.theme {
                Some(theme) if !random.one_in(5) => theme,
                _ => Spread::any(random, length),
            };
            series.is_lasting = random.one_in(2);
        }
        (series.style, series.length, series.position) = (Style::any(random, spread, length), length, 1);
        let rules = &self.plan.variables[id];
        // The deck of a later variable of a structure is dealt with that of the first.
        if matches!(series.dealt, Dealt::Firmly | Dealt::Exactly) && rules.structure.is_none() {
            return Ok(());
        }
        series.deck.clear();
        let range = self.range_of_series(id, id);
        let is_free = rules.role < Role::Count && rules.tests.is_empty() && length < LONGEST_DECK;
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
                let keeps_order = !rules.tests.is_empty() || self.random.one_in(3);
                let parents = graphs::parents(&mut self.random, length as usize + 1, keeps_order);
                self.deal(
                    id,
                    parents.iter().map(|&parent| (*first + parent as i128) as i64).collect(),
                    Dealt::Firmly,
                );
            }
            Some(Structure::Children(tree)) => self.deal_children(tree, length as usize)?,
            Some(Structure::ListOfChildren(column)) => {
                let later = self.series[id].all_rows.get(self.values.length(*column)..).unwrap_or_default();
                self.deal(id, later.iter().take(length as usize).copied().collect(), Dealt::Exactly);
            }
            Some(Structure::Permutation { first }) => {
                self.deal_distinct(id, Interval::new(*first, first + i128::from(length) - 1));
            }
            _ if self.spec.variables[id].kind.is_word() => {
                self.series[id].deck = self.deck_of_words(id, length)
            }
            _ if is_empty(range) => {}
            Some(Structure::Distinct(ids)) if ids.len() > 1 => self.deal_points(ids, length),
            Some(Structure::Distinct(_)) if rules.role < Role::Count => self.deal_distinct(id, range),
            _ => {
                let by_chance = is_free && length > 2 && self.random.one_in(7);
                let by_chance = by_chance.then(|| Order { rises: self.random.one_in(2), gap: 0 });
                if let Some(order) = rules.order.or(by_chance) {
                    let deck = self.ordered_deck(id, range, order);
                    self.deal(id, deck, Dealt::Loosely);
                }
            }
        }
        Ok(())
    }

    fn given_numbers(&mut self, id: VariableId, range: Interval) -> Option<Vec<i64>> {
        if let Some(weights) = self.series[id].given.take() {
            return Some(weights);
        }
        let give = giver(&self.recipe.given.numbers, &self.spec.variables[id].name)?;
        give(&NumbersWanted { length: self.series[id].length as usize, range: range.to_values() })
    }

    /// The first number that is neither end of an edge, but is in its row or in the next list.
    fn weight_of(&self, ends: [VariableId; 2]) -> Option<VariableId> {
        let first = &self.spec.variables[ends[0]];
        (ends[0].min(ends[1])..self.spec.variables.len()).find(|id| {
            let other = &self.spec.variables[*id];
            let is_beside = other.block == first.block && other.length == first.length;
            is_beside && !ends.contains(id) && !other.kind.is_word()
        })
    }

    fn given_edges(
        &mut self,
        graph: &Graph,
        ends: [VariableId; 2],
        vertices: i128,
        count: usize,
        manner: Manner,
    ) -> Option<Vec<[i64; 2]>> {
        let give = self.recipe.given.edges.as_ref().filter(|_| self.failures == 0)?;
        let weight = self.weight_of(ends);
        let weights = weight.map(|id| self.range_of_series(id, ends[0].min(ends[1])).to_values());
        let heaviest = weights.as_ref().map_or(0, |weights| *weights.end());
        let vertices = u32::try_from(vertices).ok()? as usize;
        let mut given = give(&EdgesWanted { vertices, edges: count, is_directed: graph.directed, weights })?;
        given.truncate(count);
        let first = given.iter().map(|edge| edge.ends).collect();
        let edges = graphs::completed(&mut self.random, graph, first, vertices, count, manner)?;
        if let Some(id) = weight {
            let mut weights: Vec<i64> = given.iter().map(|edge| edge.weight).collect();
            weights.resize(count, heaviest);
            self.series[id].given = Some(weights);
        }
        Some(edges)
    }

    pub fn deal(&mut self, id: VariableId, deck: Vec<i64>, dealt: Dealt) {
        (self.series[id].deck, self.series[id].dealt) = (deck, dealt);
    }

    /// The range that all values of a series are in, going by what is known when that of `first` starts.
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

    fn ordered_deck(&mut self, id: VariableId, range: Interval, order: Order) -> Vec<i64> {
        let series = &self.series[id];
        let mut deck = decks::ordered(&mut self.random, &series.style, series.length, range, order);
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
            decks::arrange(&mut self.random, &mut deck);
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
            let mut decks = decks::crowded_points(&mut self.random, &ranges, length).into_iter();
            ids.iter().for_each(|&id| self.deal(id, decks.next().unwrap_or_default(), Dealt::Firmly));
        }
    }

    fn deal_edges(
        &mut self,
        graph: &Graph,
        ends: [VariableId; 2],
        length: i64,
        text: &'a str,
    ) -> DrawResult<'a> {
        let manner = self.manner(ends);
        let vertices = self.values.number(&graph.vertices, [0, 0]).map_err(|_| Stop::Unmet(text))?;
        self.work += length as u64;
        let given = self.given_edges(graph, ends, vertices, length as usize, manner);
        let edges =
            given.or_else(|| graphs::edges(&mut self.random, graph, vertices, length as usize, manner));
        let edges = edges.ok_or(Stop::Unmet(text))?;
        for (side, id) in ends.into_iter().enumerate() {
            self.deal(id, edges.iter().map(|edge| edge[side]).collect(), Dealt::Firmly);
        }
        Ok(())
    }

    fn manner(&mut self, ends: [VariableId; 2]) -> Manner {
        let [earlier, later] = [ends[0].min(ends[1]), ends[0].max(ends[1])];
        let order = order_after(self.spec, later, earlier);
        let tests = || ends.iter().flat_map(|&id| &self.plan.variables[id].tests);
        let is_unusual = tests().any(|test| !matches!(test.expr, Expr::Compare(Relation::Unequal, ..)));
        // Subtasks fix the shape by saying what an end is: `u = 1`, or `v = u + 1`.
        let fixed = |id: VariableId| {
            let mut bounds = self.spec.variables[id].bounds.iter();
            bounds.find(|bound| bound.relation == Relation::Equal).map(|bound| &bound.limit)
        };
        let is_fixed = ends.iter().any(|&id| fixed(id).is_some());
        let is_plain = is_fixed || (is_unusual && self.random.one_in(2));
        let keeps_labels = is_plain || self.random.one_in(5);
        let is_turned = matches!(fixed(ends[1]), Some(Expr::Number(_))).then_some(false);
        Manner {
            has_loops: tests().next().is_none()
                && order.is_none_or(|order| order.gap == 0)
                && self.random.one_in(2),
            keeps_labels,
            keeps_rows: is_plain || (keeps_labels && self.random.one_in(2)),
            is_path: fixed(later).is_some_and(|limit| mentions(limit, earlier))
                || (is_unusual && self.random.one_in(2)),
            rises: order.map(|order| order.rises == (earlier == ends[0])).or(is_turned),
        }
    }
}
