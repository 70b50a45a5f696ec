//! Keeps the best input for each thing that a trace can show, and chooses which one to mutate next.

use std::collections::HashMap;
use std::sync::Arc;

use olymp_spec::Random;

use crate::trace::{Comparison, Trace};

/// A run of this many steps counts as one more try, so that slow inputs are chosen less often.
const STEPS_PER_TRY: u64 = 20_000;
/// Of this many records or comparisons that are drawn, the one with the least attention so far is chosen.
const CANDIDATES: usize = 4;

pub struct Traced {
    pub input: Vec<u8>,
    pub trace: Trace,
}

/// This is what the next mutant is made from.
pub struct Choice {
    pub parent: Arc<Traced>,
    pub donor: Arc<Traced>,
    /// This is one of the parent's comparisons, whose sides the mutant should bring together.
    pub comparison: Option<Comparison>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Goal {
    /// An edge is taken about this many times.
    Edge { id: u32, bucket: u32 },
    /// The sides of a comparison are close, with the left one below or above the right one.
    Closeness { id: u32, is_below: bool },
}

/// This is the best input for one goal: the closest, and of those the shortest.
struct Record {
    goal: Goal,
    best: Arc<Traced>,
    distance: u64,
    /// Grows whenever the record is chosen, and whenever another input reaches the same goal.
    attention: u64,
}

#[derive(Default)]
pub struct Corpus {
    records: Vec<Record>,
    places: HashMap<Goal, usize>,
    /// For each comparison, this grows whenever it is chosen, and whenever an input makes its sides equal.
    attention: HashMap<u32, u64>,
}

impl Corpus {
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn learn(&mut self, traced: &Arc<Traced>) {
        let trace = &traced.trace;
        // A program without a branch still needs a parent.
        self.offer(Goal::Edge { id: 0, bucket: 0 }, 0, traced);
        for edge in &trace.edges {
            self.offer(Goal::Edge { id: edge.id, bucket: bucket_of(edge.count) }, 0, traced);
        }
        for Comparison { id, operands } in &trace.comparisons {
            let is_below = operands.difference().is_some_and(|difference| difference < 0.0);
            self.offer(Goal::Closeness { id: *id, is_below }, operands.distance(), traced);
            if trace.times_equal(*id) > 0 {
                *self.attention.entry(*id).or_default() += 1;
            }
        }
    }

    fn offer(&mut self, goal: Goal, distance: u64, traced: &Arc<Traced>) {
        let Some(&place) = self.places.get(&goal) else {
            self.places.insert(goal, self.records.len());
            self.records.push(Record { goal, best: Arc::clone(traced), distance, attention: 0 });
            return;
        };
        let record = &mut self.records[place];
        if distance < record.distance {
            // Progress is worth following up.
            record.attention /= 2;
        } else if distance == record.distance {
            record.attention += 1;
        }
        // An equally good input takes over too, so that the search moves on where it cannot improve.
        if (distance, traced.input.len()) <= (record.distance, record.best.input.len()) {
            (record.best, record.distance) = (Arc::clone(traced), distance);
        }
    }

    /// The corpus must not be empty.
    pub fn choose(&mut self, random: &mut Random) -> Choice {
        let donor = Arc::clone(&self.records[random.below(self.records.len())].best);
        let place = least_of_some(self.records.len(), random, |place| self.records[place].attention);
        let record = &mut self.records[place];
        record.attention += 1 + record.best.trace.steps / STEPS_PER_TRY;
        let parent = Arc::clone(&record.best);
        let mut comparisons: Vec<&Comparison> = parent.trace.comparisons.iter().collect();
        if let Goal::Closeness { id, .. } = record.goal {
            comparisons.retain(|comparison| comparison.id == id);
        }
        let mut comparison = None;
        if !comparisons.is_empty() {
            let attention = |index: usize| self.attention.get(&comparisons[index].id).copied().unwrap_or(0);
            let chosen = comparisons[least_of_some(comparisons.len(), random, attention)];
            *self.attention.entry(chosen.id).or_default() += 1;
            comparison = Some(chosen.clone());
        }
        Choice { parent, donor, comparison }
    }
}

/// Gives an index below `count`, which must not be 0.
fn least_of_some(count: usize, random: &mut Random, attention: impl Fn(usize) -> u64) -> usize {
    (0..CANDIDATES).map(|_| random.below(count)).min_by_key(|&index| attention(index)).unwrap_or(0)
}

/// Small counts each have a bucket, and larger ones share one with all that have as many binary digits.
fn bucket_of(count: u32) -> u32 {
    if count < 8 { count } else { 5 + count.ilog2() }
}
