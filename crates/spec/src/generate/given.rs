//! Values that a recipe gives outright, as an attack does, and what it is told in order to make them.

use std::ops::RangeInclusive;
use std::sync::Arc;

/// A list, or a number in the rows of a `repeat`, that is about to be written.
pub struct NumbersWanted {
    pub length: usize,
    pub range: RangeInclusive<i64>,
    /// The size of the whole input, which caps its other counts.
    pub size: u64,
}

/// A word that is about to be written.
pub struct WordWanted<'a> {
    /// The word is number `place`, from 0, of the `count` words in its list or `repeat`.
    pub place: usize,
    pub count: usize,
    /// The length that it would have had, and all those that it may have.
    pub length: usize,
    pub lengths: RangeInclusive<usize>,
    pub alphabet: &'a [u8],
}

/// A graph or a tree that is about to be written, an edge in each row.
pub struct EdgesWanted {
    pub vertices: usize,
    pub edges: usize,
    pub is_directed: bool,
    /// Of the first other number in the row of an edge, if there is one.
    pub weights: Option<RangeInclusive<i64>>,
}

#[derive(Clone, Copy)]
pub struct GivenEdge {
    /// Counted from 0, wherever the input counts from.
    pub ends: [usize; 2],
    pub weight: i64,
}

pub type GiveNumbers = Arc<dyn Fn(&NumbersWanted) -> Option<Vec<i64>> + Send + Sync>;
pub type GiveWord = Arc<dyn Fn(&WordWanted) -> Option<Vec<u8>> + Send + Sync>;
pub type GiveEdges = Arc<dyn Fn(&EdgesWanted) -> Option<Vec<GivenEdge>> + Send + Sync>;

#[derive(Clone, Default)]
pub struct Given {
    pub numbers: Vec<(String, GiveNumbers)>,
    pub words: Vec<(String, GiveWord)>,
    pub edges: Option<GiveEdges>,
}

/// The function that gives the values of `name`.
pub fn giver<'a, T>(givers: &'a [(String, T)], name: &str) -> Option<&'a T> {
    givers.iter().find(|(given, _)| given == name).map(|(_, give)| give)
}
