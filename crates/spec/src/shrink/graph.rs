//! Works out where the removed vertices of a graph go, and which of its edges are then lost or needed.

use std::collections::{HashSet, VecDeque};

use super::input::Edges;

/// For each vertex, the one that stays and takes it over, if any does.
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
        path.into_iter().for_each(|vertex| heirs[vertex] = to);
    }
    heirs
}

/// Each edge between the heirs of its ends, or `None` if it loses an end, or becomes a loop or a forbidden
/// copy.
pub fn moved_edges(graph: &Edges, edges: &[[usize; 2]], heirs: &Heirs) -> Vec<Option<[usize; 2]>> {
    let key = |[from, to]: [usize; 2]| if graph.directed || from < to { [from, to] } else { [to, from] };
    let stays = |ends: &[usize; 2]| ends.iter().all(|&end| heirs[end] == Some(end));
    let mut present: HashSet<_> =
        edges.iter().copied().filter(|ends| graph.simple && stays(ends)).map(key).collect();
    let moved = edges.iter().map(|ends| {
        let new = [heirs[ends[0]]?, heirs[ends[1]]?];
        (stays(ends) || (new[0] != new[1] && (!graph.simple || present.insert(key(new))))).then_some(new)
    });
    moved.collect()
}

/// Takes out of `gone` the edges without which the graph would fall apart.
pub fn spare_bridges(vertices: usize, edges: &[[usize; 2]], gone: &mut [bool]) {
    let mut leaders: Vec<usize> = (0..vertices).collect();
    for wanted in [false, true] {
        for (ends, is_gone) in edges.iter().zip(&mut *gone).filter(|(_, is_gone)| **is_gone == wanted) {
            let [from, to] = ends.map(|mut vertex| {
                while leaders[vertex] != vertex {
                    leaders[vertex] = leaders[leaders[vertex]];
                    vertex = leaders[vertex];
                }
                vertex
            });
            leaders[from] = to;
            *is_gone &= from == to;
        }
    }
}
