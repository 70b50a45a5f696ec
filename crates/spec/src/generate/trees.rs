//! The shapes of trees and graphs, and how their vertices and edges are ordered.

use super::dictionary::Dictionary;
use super::scale::Scale;
use crate::random::Random;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct GraphStyle {
    pub tree: Tree,
    /// These are the edges that a graph has beyond its tree.
    pub extra: Extra,
    pub labels: Reordering,
    pub rows: Reordering,
    /// This says whether a graph that need not be connected loses edges of its tree.
    pub is_broken: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tree {
    #[default]
    Random,
    Path,
    Star,
    /// This is a path of this length, with leaves all along it or at its end.
    Caterpillar(Scale),
    Broom(Scale),
    /// Each vertex has this many children.
    Full(Scale),
    /// So many paths start at the root. With edges between their layers, this is a layered graph.
    Spider(Scale),
    /// Rows of this width hang from one column. With edges between the rows, this is a grid.
    Comb(Scale),
    /// Each parent is among this many vertices before its child.
    Deep(usize),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Extra {
    #[default]
    Anywhere,
    /// The edges join near vertices, which keeps the paths long.
    Short,
    /// The edges go from the root to all other vertices.
    Hub,
    /// An edge goes from each vertex to the one this far on.
    Grid(Scale),
    /// The edges go from all of one layer of this width to all of the next.
    Layers(Scale),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Reordering {
    #[default]
    Shuffled,
    /// The first and the last stay, so that the far ends of a path are still 1 and n.
    ShuffledInside,
    Kept,
    Reversed,
}

impl GraphStyle {
    pub fn any(random: &mut Random, dictionary: &Dictionary) -> GraphStyle {
        use Reordering::*;
        let scale = Scale::any(random, dictionary);
        let spine = random.pick(&[Scale::Part(2), Scale::Part(2), scale]);
        let extra =
            random.pick(&[Extra::Anywhere, Extra::Anywhere, Extra::Anywhere, Extra::Short, Extra::Hub]);
        let (tree, extra) = match random.below(14) {
            0 | 1 => (Tree::Path, extra),
            2 => (Tree::Star, extra),
            3 => (Tree::Caterpillar(spine), extra),
            4 => (Tree::Broom(spine), extra),
            5 => (Tree::Full(random.pick(&[Scale::Fixed(2), scale])), extra),
            6 => (Tree::Spider(scale), random.pick(&[Extra::Layers(scale), extra])),
            7 => (Tree::Comb(scale), Extra::Grid(scale)),
            8 | 9 => (Tree::Deep(2 + random.below(3)), extra),
            _ => (Tree::Random, extra),
        };
        let labels =
            random.pick(&[Shuffled, Shuffled, Shuffled, Shuffled, ShuffledInside, Kept, Kept, Reversed]);
        let rows = random.pick(&[Shuffled, Shuffled, Shuffled, Kept, Kept, Reversed]);
        GraphStyle { tree, extra, labels, rows, is_broken: !random.one_in(3) }
    }

    /// Returns the parent of each vertex but 0, which is the root.
    pub fn parents(&self, random: &mut Random, vertices: usize) -> Vec<usize> {
        let mut labels: Vec<usize> = (0..vertices).collect();
        self.labels.apply(random, &mut labels[1..]);
        let mut parents = vec![0; vertices - 1];
        for [parent, child] in self.tree.edges(random, vertices) {
            parents[labels[child] - 1] = labels[parent];
        }
        parents
    }
}

impl Tree {
    /// Returns edges on vertices from 0. Each goes from a parent to a larger child, in the order of the children.
    pub fn edges(self, random: &mut Random, vertices: usize) -> Vec<[usize; 2]> {
        let width = match self {
            Tree::Caterpillar(scale)
            | Tree::Broom(scale)
            | Tree::Full(scale)
            | Tree::Spider(scale)
            | Tree::Comb(scale) => scale.of(vertices),
            _ => 1,
        };
        let mut parent = |child: usize| match self {
            Tree::Random => random.below(child),
            Tree::Path => child - 1,
            Tree::Star => 0,
            Tree::Caterpillar(_) | Tree::Broom(_) if child < width => child - 1,
            Tree::Caterpillar(_) => child % width,
            Tree::Broom(_) => width - 1,
            Tree::Full(_) => (child - 1) / width,
            Tree::Spider(_) => child.saturating_sub(width),
            Tree::Comb(_) if child.is_multiple_of(width) => child - width,
            Tree::Comb(_) => child - 1,
            Tree::Deep(reach) => child - 1 - random.below(child.min(reach)),
        };
        (1..vertices).map(|child| [parent(child), child]).collect()
    }
}

impl Extra {
    /// Returns up to `most` of the edges that it names one by one, each to its larger end.
    pub fn edges(self, vertices: usize, most: usize) -> Vec<[usize; 2]> {
        match self {
            Extra::Anywhere | Extra::Short => Vec::new(),
            Extra::Hub => (1..vertices).map(|to| [0, to]).take(most).collect(),
            Extra::Grid(width) => {
                let width = width.of(vertices);
                (width..vertices).map(|to| [to - width, to]).take(most).collect()
            }
            Extra::Layers(width) => {
                // The root is a layer of its own.
                let width = width.of(vertices);
                let into = |to: usize| {
                    let layer_start = to - (to - 1) % width;
                    (layer_start - width..layer_start).map(move |from| [from, to])
                };
                (width + 1..vertices).flat_map(into).take(most).collect()
            }
        }
    }
}

impl Reordering {
    pub fn apply<T>(self, random: &mut Random, values: &mut [T]) {
        match (self, values) {
            (Reordering::Shuffled, all) => random.shuffle(all),
            (Reordering::ShuffledInside, [_, inside @ .., _]) => random.shuffle(inside),
            (Reordering::Reversed, all) => all.reverse(),
            _ => {}
        }
    }
}
