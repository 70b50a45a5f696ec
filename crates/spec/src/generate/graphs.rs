//! Builds the edges of a graph: a tree, and then as many more as it needs.

use super::style::Style;
use super::trees::{Extra, GraphStyle, Reordering};
use crate::number_set::{NumberSet, edge_key};
use crate::random::Random;
use crate::ranges::Interval;
use crate::tree::Graph;

/// This is what conditions other than the graph's own allow.
#[derive(Clone, Copy)]
pub struct EdgeOptions {
    pub has_loops: bool,
    pub graph_style: GraphStyle,
    /// This says whether every edge must go to the larger end, or every edge to the smaller.
    pub rises: Option<bool>,
}

impl EdgeOptions {
    /// Says whether an edge and its reverse cannot both be there.
    fn is_one_way(&self, graph: &Graph) -> bool {
        !graph.directed || graph.acyclic || self.rises.is_some()
    }

    fn oriented(&self, [from, to]: [i64; 2]) -> [i64; 2] {
        match self.rises {
            Some(rises) if rises != (from < to) => [to, from],
            _ => [from, to],
        }
    }
}

/// Returns `count` edges of such a graph, if there is one.
pub fn edges(
    random: &mut Random,
    graph: &Graph,
    vertices: i128,
    count: usize,
    options: EdgeOptions,
) -> Option<Vec<[i64; 2]>> {
    if graph.connected && vertices - 1 > count as i128 {
        return None;
    }
    if count == 0 {
        return Some(Vec::new());
    }
    let GraphStyle { tree, extra, is_broken, .. } = options.graph_style;
    // The other vertices have no edge, and there may be very many of them.
    let touched = vertices.clamp(0, if is_broken { 2 * count } else { count + 1 } as i128) as usize;
    let is_one_way = options.is_one_way(graph);
    let mut edges = tree.edges(random, touched);
    if !graph.connected && is_broken {
        let is_forest = graph.acyclic && !graph.directed;
        random.shuffle(&mut edges);
        let kept = if is_forest || random.one_in(2) { count } else { random.below(count) };
        edges.truncate(kept);
    }
    if edges.len() > count || (edges.len() < count && graph.acyclic && !graph.directed) {
        return None;
    }
    add_named_edges(&mut edges, extra, touched, count);
    if is_broken && !is_one_way && random.one_in(2) {
        flip_some(random, &mut edges);
    }
    add_edges(random, graph, &mut edges, touched, count, options)?;
    let range = Interval::new(graph.first, graph.first + vertices - 1).meet(Interval::VALUES);
    let mut labels = Style::default().pattern(touched, random.next_u64()).rising(range, 1);
    options.graph_style.labels.apply(random, &mut labels);
    options.graph_style.rows.apply(random, &mut edges);
    if !graph.directed && options.graph_style.labels == Reordering::Shuffled {
        flip_some(random, &mut edges);
    }
    Some(edges.iter().map(|edge| options.oriented(edge.map(|end| labels[end]))).collect())
}

/// Returns `edges` with their labels and in their order, and then random ones until there are `count`.
pub fn completed(
    random: &mut Random,
    graph: &Graph,
    mut edges: Vec<[usize; 2]>,
    vertices: usize,
    count: usize,
    options: EdgeOptions,
) -> Option<Vec<[i64; 2]>> {
    add_edges(random, graph, &mut edges, vertices, count, options)?;
    Some(edges.iter().map(|edge| options.oriented(edge.map(|end| graph.first as i64 + end as i64))).collect())
}

fn add_named_edges(edges: &mut Vec<[usize; 2]>, extra: Extra, vertices: usize, count: usize) {
    let mut named = extra.edges(vertices, count);
    if edges.len() < count && !named.is_empty() {
        let present: NumberSet = edges.iter().copied().map(edge_key).collect();
        named.retain(|&edge| !present.contains(&edge_key(edge)));
        named.truncate(count - edges.len());
        edges.append(&mut named);
    }
}

/// Adds random edges until there are `count`.
fn add_edges(
    random: &mut Random,
    graph: &Graph,
    edges: &mut Vec<[usize; 2]>,
    vertices: usize,
    count: usize,
    options: EdgeOptions,
) -> Option<()> {
    if edges.len() == count {
        return Some(());
    }
    let is_one_way = options.is_one_way(graph);
    let is_short = !matches!(options.graph_style.extra, Extra::Anywhere | Extra::Hub);
    let reach = if is_short { 3 + 3 * count / vertices.max(1) } else { vertices };
    if graph.simple {
        return add_new_edges(random, edges, vertices, count, is_one_way, reach);
    }
    while edges.len() < count {
        edges.push(match vertices {
            0 => return None,
            1 => [0, 0],
            _ if options.has_loops && !graph.acyclic && random.one_in(6) => [random.below(vertices); 2],
            _ => edge(random, vertices, reach, is_one_way),
        });
    }
    Some(())
}

fn flip_some(random: &mut Random, edges: &mut [[usize; 2]]) {
    for edge in edges {
        if random.one_in(2) {
            edge.reverse();
        }
    }
}

/// Returns an edge between two different vertices at most `reach` apart. Short edges keep the paths long.
fn edge(random: &mut Random, vertices: usize, reach: usize, is_one_way: bool) -> [usize; 2] {
    let from = random.below(vertices);
    let (first, last) = (from.saturating_sub(reach), (from + reach).min(vertices - 1));
    let to = first + random.below(last - first);
    let to = to + usize::from(to >= from);
    if is_one_way && from > to { [to, from] } else { [from, to] }
}

fn add_new_edges(
    random: &mut Random,
    edges: &mut Vec<[usize; 2]>,
    vertices: usize,
    count: usize,
    is_one_way: bool,
    reach: usize,
) -> Option<()> {
    let room = vertices as u64 * vertices.saturating_sub(1) as u64 / if is_one_way { 2 } else { 1 };
    if room < count as u64 {
        return None;
    }
    let key =
        |[from, to]: [usize; 2]| edge_key(if is_one_way && from > to { [to, from] } else { [from, to] });
    let mut seen: NumberSet = edges.iter().copied().map(key).collect();
    if room <= 3 * count as u64 {
        let mut unused = Vec::new();
        for from in 0..vertices {
            for to in 0..vertices {
                let is_possible = from < to || (from > to && !is_one_way);
                if is_possible && !seen.contains(&key([from, to])) {
                    unused.push([from, to]);
                }
            }
        }
        random.shuffle(&mut unused);
        edges.extend_from_slice(&unused[..count - edges.len()]);
    }
    while edges.len() < count {
        let edge = edge(random, vertices, reach, is_one_way);
        if seen.insert(key(edge)) {
            edges.push(edge);
        }
    }
    Some(())
}
