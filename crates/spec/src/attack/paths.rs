//! Attacks searches for shortest paths that visit a vertex again each time that its distance improves.
//!
//! Routes start at vertex 0. Every edge goes to a larger vertex, and no edge comes twice, so the graphs are legal
//! whether or not they must be directed, acyclic, simple or connected.

use super::targets::{Edges, Targets, Variants, one_case};
use crate::generate::{GivenEdge, Recipe};
use crate::random::Random;

const GRID_ROWS: usize = 8;

type Build = fn(&mut Builder);

const GRAPHS: [(&str, Build); 4] = [
    ("a graph against relaxing from a queue", fans),
    ("a graph against Dijkstra's search without its check for old entries", funnel),
    ("a graph against a heap that holds each vertex only once", detours),
    ("a narrow grid against relaxing from a queue", grid),
];

struct Builder {
    vertices: usize,
    /// This says how many more edges there may be than a tree has.
    spare: usize,
    light: i64,
    heavy: i64,
    edges: Vec<GivenEdge>,
}

pub fn variants(targets: &Targets) -> Variants {
    // With equal weights, no distance ever improves.
    let edges = targets.edges.iter().filter(|edges| *edges.weights.end() > 2);
    let usual = edges.flat_map(|edges| GRAPHS.map(|(name, build)| recipe(edges, name, build))).collect();
    Variants { usual, rare: Vec::new() }
}

fn recipe(edges: &Edges, name: &str, build: Build) -> Recipe {
    let mut recipe = one_case(name);
    // The graphs need two edges for each vertex.
    let most_vertices = edges.most_edges / 2;
    if let Some(count) = &edges.vertex_count {
        recipe = recipe.with_numbers(count, move |wanted| {
            let fitting = most_vertices.min((wanted.size / 2) as i64);
            Some(vec![fitting.min(*wanted.range.end()).max(*wanted.range.start())])
        });
    }
    for (number, terminal) in edges.terminals.iter().take(2).enumerate() {
        recipe = recipe.with_numbers(terminal, move |wanted| {
            Some(vec![*if number == 0 { wanted.range.start() } else { wanted.range.end() }])
        });
    }
    if edges.is_declared {
        return recipe.with_edges(move |wanted| {
            let weights = wanted.weights.as_ref()?;
            graph(build, wanted.vertices, wanted.edges, [*weights.start(), *weights.end()])
        });
    }
    // The generator knows of no graph, so each of the three columns is given by itself.
    let (first, last) = (*edges.vertices.start(), *edges.vertices.end());
    let weights = [*edges.weights.start(), *edges.weights.end()];
    for (column, name) in edges.names.iter().enumerate() {
        recipe = recipe.with_numbers(name, move |wanted| {
            let vertices = usize::try_from(most_vertices.min(last - first + 1)).ok()?;
            let edges = graph(build, vertices, wanted.length, weights)?;
            let value =
                |edge: &GivenEdge| edge.ends.get(column).map_or(edge.weight, |&end| first + end as i64);
            let mut values: Vec<i64> = edges.iter().map(value).collect();
            if column == 2 {
                values.resize(wanted.length, weights[1]);
            }
            Some(values)
        });
    }
    recipe
}

fn graph(build: Build, vertices: usize, edges: usize, [low, heavy]: [i64; 2]) -> Option<Vec<GivenEdge>> {
    // Where there are few edges, some vertices stay alone, so that the others can have cycles.
    let vertices = if edges + 1 < vertices { edges / 2 } else { vertices };
    let light = low.max(1);
    if vertices < 2 * GRID_ROWS || heavy / 3 < light {
        return None;
    }
    let mut builder = Builder { vertices, spare: edges + 1 - vertices, light, heavy, edges: Vec::new() };
    build(&mut builder);
    Some(builder.edges)
}

impl Builder {
    fn add(&mut self, from: usize, to: usize, weight: i64) {
        self.edges.push(GivenEdge { ends: [from, to], weight });
    }

    /// Says how many weights there are from `light` on, if they are `step` apart.
    fn weights_apart(&self, step: i64) -> usize {
        usize::try_from((self.heavy - self.light) / step).unwrap_or(usize::MAX)
    }
}

/// Builds a light path, and an edge from the start to each of its vertices. The farther ones are a little too heavy and
/// are seen first, so each nearer one sends another wave along the path. There are two such fans, as a program may read
/// a vertex's edges in either order. Each begins with a near vertex, which keeps the others from the front of a deque
/// that puts small distances first.
fn fans(builder: &mut Builder) {
    let (light, half) = (builder.light, builder.vertices / 2);
    let step = light + 1;
    let spokes = (half - 2).min(builder.spare / 2 + 1).min(builder.weights_apart(step));
    for (decoy, end) in [(1, half), (half, builder.vertices)] {
        let first_edge = builder.edges.len();
        builder.add(0, decoy, light);
        for spoke in (1..=spokes).rev() {
            builder.add(0, decoy + spoke, light + step * spoke as i64);
        }
        if decoy == half {
            builder.edges[first_edge..].reverse();
        }
        for vertex in decoy + 2..end {
            builder.add(vertex - 1, vertex, light);
        }
    }
}

/// Many routes lead to one hub, and each is shorter than the one that was found before. The hub has many edges.
fn funnel(builder: &mut Builder) {
    let light = builder.light;
    let routes = (builder.vertices / 2).min(builder.spare + 1).min(builder.weights_apart(2));
    let hub = routes + 1;
    for route in 1..=routes {
        builder.add(0, route, light + route as i64);
        builder.add(route, hub, light + 2 * (hub - route) as i64);
    }
    for leaf in hub + 1..builder.vertices {
        builder.add(hub, leaf, builder.heavy);
    }
}

/// Builds a row of direct edges, each with a shorter detour. A vertex of the detour is first reached by a very heavy
/// edge, so a heap that never lowers a key takes it last. Each detour then doubles the visits to a hub with many edges.
fn detours(builder: &mut Builder) {
    let (light, mut direct, mut from) = (builder.light, builder.heavy / 2, 0);
    while direct / 10 > light && builder.spare >= 2 && from + 4 < builder.vertices {
        builder.add(from, from + 2, 2 * direct);
        builder.add(from, from + 3, direct);
        for vertex in from..from + 3 {
            builder.add(vertex, vertex + 1, light);
        }
        (direct, from, builder.spare) = (direct / 3, from + 3, builder.spare - 2);
    }
    for leaf in from + 1..builder.vertices {
        builder.add(from, leaf, if leaf + 1 < builder.vertices { light } else { builder.heavy });
    }
}

/// Builds a few long rows with random weights, and light edges between them.
fn grid(builder: &mut Builder) {
    let mut random = Random(1);
    for vertex in 1..builder.vertices {
        let has_left = vertex >= GRID_ROWS;
        if has_left {
            let weight = builder.light + random.up_to((builder.heavy - builder.light).into()) as i64;
            builder.add(vertex - GRID_ROWS, vertex, weight);
        }
        if vertex % GRID_ROWS != 0 && (!has_left || builder.spare > 0) {
            builder.spare -= usize::from(has_left);
            builder.add(vertex - 1, vertex, builder.light);
        }
    }
    random.shuffle(&mut builder.edges);
}

#[cfg(test)]
mod tests {
    use std::collections::{BinaryHeap, VecDeque};

    use super::*;

    const VERTICES: usize = 2000;
    type Neighbours = Vec<Vec<(usize, i64)>>;

    /// Reads the edges as a directed graph and as an undirected one, each in both orders.
    fn readings(build: Build) -> Vec<Neighbours> {
        let edges = graph(build, VERTICES, 2 * VERTICES, [0, 1_000_000]).unwrap();
        assert!(edges.len() <= 2 * VERTICES);
        let (mut directed, mut undirected) = (vec![Vec::new(); VERTICES], vec![Vec::new(); VERTICES]);
        for GivenEdge { ends: [from, to], weight } in edges {
            directed[from].push((to, weight));
            undirected[from].push((to, weight));
            undirected[to].push((from, weight));
        }
        let mut readings = vec![directed, undirected];
        readings.extend_from_within(..);
        readings[2..].iter_mut().flatten().for_each(|list| list.reverse());
        readings
    }

    /// Says how many edges are looked at. With `is_small_first`, a vertex that is nearer than the front one goes before
    /// it.
    fn queue_work(next: &Neighbours, is_small_first: bool) -> usize {
        let (mut far, mut is_queued) = (vec![i64::MAX; VERTICES], vec![false; VERTICES]);
        let (mut queue, mut work) = (VecDeque::from([0]), 0);
        far[0] = 0;
        while let Some(from) = queue.pop_front() {
            (is_queued[from], work) = (false, work + next[from].len());
            for &(to, weight) in &next[from] {
                if far[from] + weight < far[to] {
                    far[to] = far[from] + weight;
                    let is_small = is_small_first && queue.front().is_some_and(|&front| far[to] < far[front]);
                    match std::mem::replace(&mut is_queued[to], true) {
                        true => {}
                        false if is_small => queue.push_front(to),
                        false => queue.push_back(to),
                    }
                }
            }
        }
        work
    }

    /// With `is_held_once`, a vertex that is in the heap is not put in again.
    fn heap_work(next: &Neighbours, is_held_once: bool) -> usize {
        let mut is_held = vec![false; VERTICES];
        let (mut far, mut heap, mut work) = (vec![i64::MAX; VERTICES], BinaryHeap::from([(0, 0)]), 0);
        far[0] = 0;
        while let Some((_, from)) = heap.pop() {
            (is_held[from], work) = (false, work + next[from].len());
            for &(to, weight) in &next[from] {
                if far[from] + weight < far[to] {
                    far[to] = far[from] + weight;
                    if !std::mem::replace(&mut is_held[to], is_held_once) {
                        heap.push((-far[to], to));
                    }
                }
            }
        }
        work
    }

    #[test]
    fn each_search_takes_quadratic_time_on_its_graph() {
        let quadratic = VERTICES * VERTICES / 20;
        for next in readings(fans) {
            assert!(queue_work(&next, false) > quadratic && queue_work(&next, true) > quadratic);
        }
        assert!(readings(funnel).iter().all(|next| heap_work(next, false) > quadratic));
        assert!(readings(detours).iter().all(|next| heap_work(next, true) > quadratic));
        assert!(queue_work(&readings(grid)[1], false) > quadratic / 2);
    }
}
