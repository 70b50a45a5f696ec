//! Works out where the removed vertices of a graph go, and which of its edges are then lost or needed.

use std::collections::VecDeque;

use super::input::Edges;
use crate::components::Components;
use crate::number_set::{NumberSet, edge_key};

/// For each vertex, this names the one that stays and takes it over, if any does.
pub type Heirs = Vec<Option<usize>>;

pub fn no_heirs(gone: &[bool]) -> Heirs {
    gone.iter().enumerate().map(|(vertex, &is_gone)| (!is_gone).then_some(vertex)).collect()
}

/// Contracts each removed vertex into the nearest that stays, so a tree is still a tree.
pub fn nearest_heirs(edges: &[[usize; 2]], gone: &[bool]) -> Heirs {
    // The ends at each vertex are linked through two flat lists, since a list for each is far slower.
    let ends = edges.as_flattened();
    let (mut first_end, mut next_end) = (vec![usize::MAX; gone.len()], vec![0; ends.len()]);
    for (end, &vertex) in ends.iter().enumerate().rev() {
        (next_end[end], first_end[vertex]) = (first_end[vertex], end);
    }
    let mut heirs = no_heirs(gone);
    let mut queue: VecDeque<usize> = heirs.iter().flatten().copied().collect();
    while let Some(vertex) = queue.pop_front() {
        let mut end = first_end[vertex];
        while end != usize::MAX {
            let next = ends[end ^ 1];
            end = next_end[end];
            if heirs[next].is_none() {
                heirs[next] = heirs[vertex];
                queue.push_back(next);
            }
        }
    }
    heirs
}

/// Follows `next` from each removed vertex to one that stays: an ancestor, or the next on its cycle.
pub fn followed_heirs(next: &[Option<usize>], gone: &[bool]) -> Heirs {
    let mut heirs = no_heirs(gone);
    let mut is_open = gone.to_vec();
    for start in 0..gone.len() {
        let (mut path, mut at) = (Vec::new(), Some(start));
        while let Some(vertex) = at.filter(|&vertex| is_open[vertex]) {
            is_open[vertex] = false;
            path.push(vertex);
            at = next[vertex];
        }
        let to = at.and_then(|vertex| heirs[vertex]);
        for vertex in path {
            heirs[vertex] = to;
        }
    }
    heirs
}

/// Moves each edge to the heirs of its ends. An edge is `None` if it loses an end, or becomes a loop or a forbidden
/// copy.
pub fn moved_edges(graph: &Edges, edges: &[[usize; 2]], heirs: &Heirs) -> Vec<Option<[usize; 2]>> {
    let key =
        |[from, to]: [usize; 2]| edge_key(if graph.directed || from < to { [from, to] } else { [to, from] });
    let stays = |ends: [usize; 2]| ends.iter().all(|&end| heirs[end] == Some(end));
    let mut present = NumberSet::default();
    for &ends in edges {
        if graph.simple && stays(ends) {
            present.insert(key(ends));
        }
    }
    let mut moved = Vec::new();
    for &ends in edges {
        let [Some(from), Some(to)] = ends.map(|end| heirs[end]) else {
            moved.push(None);
            continue;
        };
        let is_kept = stays(ends) || (from != to && (!graph.simple || present.insert(key([from, to]))));
        moved.push(is_kept.then_some([from, to]));
    }
    moved
}

/// Takes out of `gone` the edges without which the graph would fall apart.
pub fn keep_bridges(vertices: usize, edges: &[[usize; 2]], gone: &mut [bool]) {
    let mut components = Components::new(vertices);
    for (&ends, &is_gone) in edges.iter().zip(&*gone) {
        if !is_gone {
            components.join(ends);
        }
    }
    for (&ends, is_gone) in edges.iter().zip(gone) {
        if *is_gone && components.join(ends) {
            *is_gone = false;
        }
    }
}
