//! Values that a recipe gives outright, as an attack does, and what it is told in order to make them.

use std::ops::RangeInclusive;
use std::sync::Arc;

/// This is a list, or a number in the rows of a `repeat`, that is about to be written.
pub struct NumbersWanted {
    pub length: usize,
    pub range: RangeInclusive<i64>,
    /// This is the size of the whole input, which caps its other counts.
    pub size: u64,
}

/// This is a word that is about to be written.
pub struct WordWanted<'a> {
    /// The word is number `place`, from 0, of the words in its list or `repeat`.
    pub place: usize,
    /// This is the length that the word would have had. It may have any of `lengths`.
    pub length: usize,
    pub lengths: RangeInclusive<usize>,
    pub alphabet: &'a [u8],
}

/// This is a graph or a tree that is about to be written, an edge in each row.
pub struct EdgesWanted {
    pub vertices: usize,
    pub edges: usize,
    /// This is the range of the first other number in the row of an edge, if there is one.
    pub weights: Option<RangeInclusive<i64>>,
}

#[derive(Clone, Copy)]
pub struct GivenEdge {
    /// They are counted from 0, wherever the input counts from.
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

/// Returns the function that gives the values of `name`.
pub fn function_for<'a, T>(functions: &'a [(String, T)], name: &str) -> Option<&'a T> {
    functions.iter().find(|(given, _)| given == name).map(|(_, give)| give)
}
