//! Finds the parts of a spec that an attack can fill: long series of numbers, words, and weighted edges.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::expr::{Expr, Relation};
use crate::generate::Recipe;
use crate::ranges::Ranges;
use crate::tree::{Bound, Count, Kind, Spec, Summary, VariableId};

/// Quadratic time does no harm on fewer values, and a series needs as many different ones.
const SHORTEST_SERIES: i128 = 2000;
/// A polynomial hash of a shorter word hardly ever wraps around.
const SHORTEST_WORD: i128 = 8;

/// Makes the values of one series.
pub type Give = Arc<dyn Fn(&Room) -> Option<Vec<i64>> + Send + Sync>;

/// These are the recipes of one attack.
#[derive(Default)]
pub struct Variants {
    pub usual: Vec<Recipe>,
    /// These are worth their time only if a source suggests the attack.
    pub rare: Vec<Recipe>,
}

#[derive(Default)]
pub struct Targets {
    pub series: Vec<Series>,
    pub words: Vec<Word>,
    pub edges: Option<Edges>,
}

/// This is a list, or a number in the rows of a `repeat`.
pub struct Series {
    pub name: String,
    pub longest: usize,
    pub is_distinct: bool,
    pub is_permutation: bool,
    /// Each value is in this relation to the next.
    pub order: Option<Relation>,
}

pub struct Word {
    pub name: String,
    pub longest: usize,
    /// This says whether there are several words of this name. `count` is the name of their number, if it has one.
    pub is_repeated: bool,
    pub count: Option<String>,
}

/// These are rows with two vertices and a weight.
pub struct Edges {
    pub names: [String; 3],
    pub vertices: RangeInclusive<i64>,
    pub weights: RangeInclusive<i64>,
    pub most_edges: i64,
    /// This is the name of the number of vertices.
    pub vertex_count: Option<String>,
    /// This says whether a `graph` condition is about them.
    pub is_declared: bool,
    /// These are the single numbers that seem to name a vertex, such as the start and the end of a route.
    pub terminals: Vec<String>,
}

/// This is a series whose values are about to be given.
pub struct Room {
    pub length: usize,
    pub low: i64,
    pub high: i64,
    pub is_distinct: bool,
}

impl Targets {
    pub fn of(spec: &Spec) -> Targets {
        let finder = Finder { spec, ranges: Ranges::of(spec) };
        let mut targets = Targets::default();
        for id in 0..spec.variables.len() {
            targets.series.extend(finder.series(id));
            targets.words.extend(finder.word(id));
            targets.edges = targets.edges.or_else(|| finder.edges(id));
        }
        // A weight is hardly ever a key, and each attack on it would cost a whole graph.
        if let Some(Edges { names: [.., weight], is_declared: true, .. }) = &targets.edges {
            targets.series.retain(|series| series.name != *weight);
        }
        targets
    }

    /// Gives values to all the series that `suits` accepts, since any of them may be the one that matters.
    pub fn with_numbers(&self, name: &str, suits: fn(&Series) -> bool, give: Give) -> Option<Recipe> {
        let mut recipe = None;
        for series in self.series.iter().filter(|series| suits(series)) {
            let (give, is_distinct, order) = (Arc::clone(&give), series.is_distinct, series.order);
            let so_far = recipe.unwrap_or_else(|| one_case(name));
            recipe = Some(so_far.with_numbers(&series.name, move |wanted| {
                let (length, low, high) = (wanted.length, *wanted.range.start(), *wanted.range.end());
                if length < 2 || low >= high {
                    return None;
                }
                let mut values = give(&Room { length, low, high, is_distinct })?;
                if let Some(order) = order {
                    values.sort_unstable();
                    if !order.is_upper_bound() {
                        values.reverse();
                    }
                }
                Some(values)
            }));
        }
        recipe
    }
}

/// Returns the recipe that an attack starts from. The seed comes from the name, so that the other values differ among
/// attacks.
pub fn one_case(name: &str) -> Recipe {
    Recipe::one_case(name.bytes().map(u64::from).sum()).named(name)
}

struct Finder<'a> {
    spec: &'a Spec,
    ranges: Ranges<'a>,
}

impl Finder<'_> {
    fn series(&self, id: VariableId) -> Option<Series> {
        let (variable, range) = (&self.spec.variables[id], self.ranges.variables[id]);
        let longest = self.longest(id);
        let is_count = self.spec.is_in_a_count(id);
        if variable.kind != Kind::Whole || is_count || longest.min(range.high - range.low) < SHORTEST_SERIES {
            return None;
        }
        let (name, longest) = (variable.name.clone(), usize::try_from(longest).unwrap_or(usize::MAX));
        let mut series = Series { name, longest, is_distinct: false, is_permutation: false, order: None };
        for summary in self.summaries_of(id) {
            match summary {
                Summary::Graph(_) | Summary::Children(_) => return None,
                Summary::Distinct(_) => series.is_distinct = true,
                Summary::Permutation { .. } => (series.is_distinct, series.is_permutation) = (true, true),
                Summary::Ordered(relation, _) => {
                    series.is_distinct |= relation.is_strict();
                    series.order = Some(*relation);
                }
                _ => {}
            }
        }
        Some(series)
    }

    fn word(&self, id: VariableId) -> Option<Word> {
        let (variable, longest) = (&self.spec.variables[id], self.ranges.variables[id].high);
        if !matches!(variable.kind, Kind::Word | Kind::Text) || longest < SHORTEST_WORD {
            return None;
        }
        let count = match self.count(id).map(|count| &count.value) {
            Some(Expr::Value(count)) => Some(self.spec.variables[*count].name.clone()),
            _ => None,
        };
        let (name, longest) = (variable.name.clone(), usize::try_from(longest).unwrap_or(usize::MAX));
        Some(Word { name, longest, is_repeated: self.longest(id) > 1, count })
    }

    /// Returns the edges whose first end is `from`. Without a `graph` condition, two ends are told by their common
    /// bound.
    fn edges(&self, from: VariableId) -> Option<Edges> {
        let row @ [first, second, weight] = self.spec.variables.get(from..from + 3)? else { return None };
        let is_row = row
            .iter()
            .all(|own| own.kind == Kind::Whole && own.block == first.block && own.length == first.length);
        let is_graph = |summary: &&Summary| matches!(summary, Summary::Graph(_));
        let is_declared = [from, from + 1].iter().all(|&end| self.summaries_of(end).iter().any(is_graph));
        let vertices = self.ranges.variables[from].hull(self.ranges.variables[from + 1]);
        let is_about_vertices = |id: VariableId| {
            let range = self.ranges.variables[id];
            (0..=2).contains(&range.low) && (0..=1).contains(&(vertices.high - range.high))
        };
        let is_named = |bound: &Bound| self.spec.last_variable(&bound.limit).is_some();
        let seems_graph =
            is_about_vertices(from) && is_about_vertices(from + 1) && second.bounds.iter().any(is_named);
        if !is_row || !(is_declared || seems_graph) || self.longest(from) < SHORTEST_SERIES {
            return None;
        }
        let is_terminal = |&id: &VariableId| {
            let own = &self.spec.variables[id];
            let is_count = self.spec.counts().iter().any(|count| count.value == Expr::Value(id));
            let is_single = own.length.is_none() && Some(own.block) == self.spec.blocks[first.block].parent;
            is_single && !is_count && is_about_vertices(id) && own.bounds.iter().any(is_named)
        };
        let terminals = (0..self.spec.variables.len()).filter(is_terminal);
        let mut limits: Vec<&Expr> = second.bounds.iter().map(|bound| &bound.limit).collect();
        for summary in self.summaries_of(from) {
            if let Summary::Graph(graph) = summary {
                limits.insert(0, &graph.vertices);
            }
        }
        let vertex_count =
            limits.iter().filter_map(|limit| self.spec.last_variable(limit)).find(|&id| id < from);
        Some(Edges {
            most_edges: i64::try_from(self.longest(from)).unwrap_or(i64::MAX),
            vertex_count: vertex_count.map(|id| self.spec.variables[id].name.clone()),
            names: [first, second, weight].map(|own| own.name.clone()),
            vertices: vertices.to_values(),
            weights: self.ranges.variables[from + 2].to_values(),
            is_declared,
            terminals: terminals.map(|id| self.spec.variables[id].name.clone()).collect(),
        })
    }

    /// Returns what says how many values a series of this variable has.
    fn count(&self, id: VariableId) -> Option<&Count> {
        let variable = &self.spec.variables[id];
        variable
            .length
            .as_ref()
            .or_else(|| self.spec.blocks[self.spec.innermost_repeat(variable.block)?].count())
    }

    /// Returns the most values in one series. A number that each test case has once is no series, as attacks have one
    /// case.
    fn longest(&self, id: VariableId) -> i128 {
        let (spec, variable) = (self.spec, &self.spec.variables[id]);
        if variable.length.is_none() {
            let Some(repeat) = spec.innermost_repeat(variable.block) else { return 1 };
            let mut inner = spec.variables.iter().filter(|other| spec.encloses(repeat, other.block));
            if inner.any(|other| other.length.is_some() || spec.innermost_repeat(other.block) != Some(repeat))
            {
                return 1;
            }
        }
        self.count(id).map_or(i128::MAX, |count| self.ranges.interval(&count.value, None).high)
    }

    /// Returns the facts about whole columns that have this variable as one of their arguments.
    fn summaries_of(&self, id: VariableId) -> Vec<&Summary> {
        let is_own = |argument: &&Expr| match argument {
            Expr::Near(column, ..) => self.spec.columns[*column].variables.contains(&id),
            _ => false,
        };
        let summaries = self.spec.totals.iter().map(|total| &total.summary);
        summaries.filter(|summary| summary.arguments().iter().any(is_own)).collect()
    }
}
