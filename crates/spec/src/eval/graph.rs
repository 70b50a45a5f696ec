//! Checks a list of edges against what is required of its graph, in memory that depends only on the edges.

use super::repetition::{all_differ, fingerprint, first_repetition};
use crate::components::Components;
use crate::tree::Graph;

/// Says why `edges` on so many `vertices` are not such a graph, if they are not.
pub fn flaw(graph: &Graph, vertices: i128, edges: &[[i128; 2]]) -> Option<String> {
    let (first, last) = (graph.first, graph.first + vertices - 1);
    for (ends, edge) in edges.iter().zip(1usize..) {
        if let Some(end) = ends.iter().find(|end| !(first..=last).contains(end)) {
            return Some(format!("edge {edge} has the end {end}, but the vertices are {first} to {last}"));
        }
        if graph.simple && ends[0] == ends[1] {
            return Some(format!("edge {edge} is a loop"));
        }
    }
    let (touched, edges) = renumbered(first, vertices, edges);
    if graph.simple {
        let key =
            |&[from, to]: &[usize; 2]| if graph.directed || from < to { [from, to] } else { [to, from] };
        let fingerprints = edges.iter().map(key).map(|[from, to]| fingerprint(from as i64, to as i64));
        if !all_differ(fingerprints.collect())
            && let Some([one, other]) =
                first_repetition(edges.len(), &|one, other| key(&edges[one]).cmp(&key(&edges[other])))
        {
            return Some(format!("edges {one} and {other} are the same"));
        }
    }
    let (mut joined, mut components) = (Components::new(touched), vertices);
    for (&ends, edge) in edges.iter().zip(1usize..) {
        if joined.join(ends) {
            components -= 1;
        } else if graph.acyclic && !graph.directed {
            return Some(format!("edge {edge} closes a cycle"));
        }
    }
    if graph.connected && components > 1 {
        return Some(format!("the graph has {components} parts that are not connected"));
    }
    if graph.acyclic && graph.directed && has_directed_cycle(touched, &edges) {
        return Some("the graph has a cycle".into());
    }
    None
}

/// Returns a number of vertices, and the edges with those numbered from 0. Of very many, only those with an edge count.
fn renumbered(first: i128, vertices: i128, edges: &[[i128; 2]]) -> (usize, Vec<[usize; 2]>) {
    if (0..=4 * edges.len() as i128).contains(&vertices) {
        return (
            vertices as usize,
            edges.iter().map(|ends| ends.map(|end| (end - first) as usize)).collect(),
        );
    }
    let mut touched = edges.as_flattened().to_vec();
    touched.sort_unstable();
    touched.dedup();
    let number = |end: i128| touched.partition_point(|&other| other < end);
    (touched.len(), edges.iter().map(|ends| ends.map(number)).collect())
}

/// Removes vertices that no edge enters, for as long as there are any. Only cycles can stop that.
fn has_directed_cycle(vertices: usize, edges: &[[usize; 2]]) -> bool {
    let mut targets = vec![Vec::new(); vertices];
    let mut entering = vec![0usize; vertices];
    for &[from, to] in edges {
        targets[from].push(to);
        entering[to] += 1;
    }
    let mut free: Vec<usize> = (0..vertices).filter(|&vertex| entering[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        for &target in &targets[vertex] {
            entering[target] -= 1;
            if entering[target] == 0 {
                free.push(target);
            }
        }
    }
    entering.iter().any(|&count| count > 0)
}
