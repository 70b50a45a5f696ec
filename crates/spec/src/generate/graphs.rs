//! Builds trees and graphs of many shapes.

use super::decks;
use super::plan::Order;
use super::random::Random;
use super::style::Style;
use super::tally::NumberSet;
use crate::ranges::Interval;
use crate::tree::Graph;

/// What conditions other than the graph's own allow.
#[derive(Clone, Copy)]
pub struct Manner {
    pub has_loops: bool,
    pub keeps_labels: bool,
    /// Whether edge `i` of the tree stays the one to vertex `i + 1`.
    pub keeps_rows: bool,
    pub is_path: bool,
    /// Whether every edge must go to the larger end, or every edge to the smaller.
    pub rises: Option<bool>,
}

/// The edges of a tree on vertices from 0, each from a parent to a larger child, in the children's order.
fn tree(random: &mut Random, vertices: usize, is_path: bool) -> Vec<[usize; 2]> {
    let shape = if is_path { 0 } else { random.below(12) };
    let (spine, few) = (1 + random.below(vertices.max(1)), 2 + random.below(3));
    let mut parent = |child: usize| match shape {
        // A path, and a star.
        0 | 1 => child - 1,
        2 => 0,
        // A caterpillar, and a broom.
        3 | 4 if child < spine => child - 1,
        3 => random.below(spine),
        4 => spine - 1,
        // A full tree, a spider, and a deep tree.
        5 => (child - 1) / few,
        6 => child.saturating_sub(few),
        7 | 8 => child - 1 - random.below(child.min(few)),
        _ => random.below(child),
    };
    (1..vertices).map(|child| [parent(child), child]).collect()
}

/// The parent of each vertex but 0, which is the root. If it `keeps_order`, parents are below children.
pub fn parents(random: &mut Random, vertices: usize, keeps_order: bool) -> Vec<usize> {
    let mut labels: Vec<usize> = (0..vertices).collect();
    if !keeps_order {
        random.shuffle(&mut labels[1..]);
    }
    let mut parents = vec![0; vertices - 1];
    for [parent, child] in tree(random, vertices, false) {
        parents[labels[child] - 1] = labels[parent];
    }
    parents
}

/// `count` edges of such a graph, if there is one.
pub fn edges(
    random: &mut Random,
    graph: &Graph,
    vertices: i128,
    count: usize,
    manner: Manner,
) -> Option<Vec<[i64; 2]>> {
    if graph.connected && vertices - 1 > count as i128 {
        return None;
    }
    if count == 0 {
        return Some(Vec::new());
    }
    // The other vertices have no edge, and there may be very many of them.
    let touched = vertices.clamp(0, 2 * count as i128) as usize;
    let is_one_way = !graph.directed || graph.acyclic || manner.rises.is_some();
    let mut edges = tree(random, touched, manner.is_path);
    if !graph.connected {
        let is_forest = graph.acyclic && !graph.directed;
        random.shuffle(&mut edges);
        let kept = if is_forest || random.one_in(2) { count } else { random.below(count) };
        edges.truncate(kept);
    }
    if graph.directed && random.one_in(2) && !is_one_way {
        flip_some(random, &mut edges);
    }
    if edges.len() > count || (edges.len() < count && graph.acyclic && !graph.directed) {
        return None;
    }
    if graph.simple {
        add_new_edges(random, &mut edges, touched, count, is_one_way)?;
    } else {
        add_any_edges(random, &mut edges, touched, count, is_one_way, manner.has_loops && !graph.acyclic)?;
    }
    let range = Interval::new(graph.first, graph.first + vertices - 1).meet(Interval::VALUES);
    let mut labels =
        decks::ordered(random, &Style::default(), touched as i64, range, Order { rises: true, gap: 1 });
    if !manner.keeps_labels {
        random.shuffle(&mut labels);
    }
    if !manner.keeps_rows {
        random.shuffle(&mut edges);
    }
    if !graph.directed && !manner.keeps_labels {
        flip_some(random, &mut edges);
    }
    let labelled = edges.iter().map(|edge| edge.map(|end| labels[end]));
    let oriented = |[from, to]: [i64; 2]| match manner.rises {
        Some(rises) if rises != (from < to) => [to, from],
        _ => [from, to],
    };
    Some(labelled.map(oriented).collect())
}

/// `edges` with their labels and in their order, and then random ones until there are `count`.
pub fn completed(
    random: &mut Random,
    graph: &Graph,
    mut edges: Vec<[usize; 2]>,
    vertices: usize,
    count: usize,
    manner: Manner,
) -> Option<Vec<[i64; 2]>> {
    let is_one_way = !graph.directed || graph.acyclic || manner.rises.is_some();
    if graph.simple {
        add_new_edges(random, &mut edges, vertices, count, is_one_way)?;
    } else {
        add_any_edges(random, &mut edges, vertices, count, is_one_way, false)?;
    }
    let labelled = edges.iter().map(|edge| edge.map(|end| graph.first as i64 + end as i64));
    let oriented = |[from, to]: [i64; 2]| match manner.rises {
        Some(rises) if rises != (from < to) => [to, from],
        _ => [from, to],
    };
    Some(labelled.map(oriented).collect())
}

fn flip_some(random: &mut Random, edges: &mut [[usize; 2]]) {
    for edge in edges {
        if random.one_in(2) {
            edge.reverse();
        }
    }
}

/// An edge between two different vertices at most `reach` apart. Short edges keep the paths long.
fn edge(random: &mut Random, vertices: usize, reach: usize, is_one_way: bool) -> [usize; 2] {
    let from = random.below(vertices);
    let (first, last) = (from.saturating_sub(reach), (from + reach).min(vertices - 1));
    let to = first + random.below(last - first);
    let to = to + usize::from(to >= from);
    if is_one_way && from > to { [to, from] } else { [from, to] }
}

fn add_any_edges(
    random: &mut Random,
    edges: &mut Vec<[usize; 2]>,
    vertices: usize,
    count: usize,
    is_one_way: bool,
    has_loops: bool,
) -> Option<()> {
    let reach = random.pick(&[3, vertices, vertices]);
    while edges.len() < count {
        edges.push(match vertices {
            0 => return None,
            1 => [0, 0],
            _ if has_loops && random.one_in(6) => [random.below(vertices); 2],
            _ => edge(random, vertices, reach, is_one_way),
        });
    }
    Some(())
}

fn add_new_edges(
    random: &mut Random,
    edges: &mut Vec<[usize; 2]>,
    vertices: usize,
    count: usize,
    is_one_way: bool,
) -> Option<()> {
    let room = vertices as u64 * vertices.saturating_sub(1) as u64 / if is_one_way { 2 } else { 1 };
    if room < count as u64 {
        return None;
    }
    let key = |[from, to]: [usize; 2]| match is_one_way {
        true => (from.min(to) as u64) << 32 | from.max(to) as u64,
        false => (from as u64) << 32 | to as u64,
    };
    let mut seen: NumberSet = edges.iter().copied().map(key).collect();
    if room <= 3 * count as u64 {
        let all = (0..vertices).flat_map(|from| (0..vertices).map(move |to| [from, to]));
        let is_possible = |&[from, to]: &[usize; 2]| from < to || (from > to && !is_one_way);
        let mut unused: Vec<_> = all.filter(is_possible).filter(|&edge| !seen.contains(&key(edge))).collect();
        random.shuffle(&mut unused);
        edges.extend_from_slice(&unused[..count - edges.len()]);
    }
    let reach = random.pick(&[3 + 3 * count / vertices, vertices, vertices]);
    while edges.len() < count {
        let edge = edge(random, vertices, reach, is_one_way);
        if seen.insert(key(edge)) {
            edges.push(edge);
        }
    }
    Some(())
}
