//! Typical bugs, found on random inputs, must shrink to about their smallest counter-example.

use super::{assert_quick, rows, shrunk};
use crate::random::{Random, line};

const SEEDS: usize = 20;

/// The tokens left of each of some random failing inputs, in rising order.
fn sizes(spec: &str, generate: impl Fn(&mut Random) -> String, fails: impl Fn(&str) -> bool) -> Vec<usize> {
    let mut random = Random(1);
    let inputs = std::iter::repeat_with(|| generate(&mut random)).filter(|input| fails(input));
    let results = inputs.take(SEEDS).map(|input| shrunk(spec, &input, &fails));
    let mut sizes: Vec<usize> = results.inspect(|it| assert!(it.is_finished)).map(|it| it.tokens()).collect();
    sizes.sort_unstable();
    sizes
}

#[test]
fn a_sum_that_overflows() {
    let generate = |random: &mut Random| {
        let n = random.pick(1, 60);
        line([n, random.pick(1, n)]) + &random.list(n, -1_000_000_000, 1_000_000_000)
    };
    let fails = |text: &str| {
        let rows = rows(text);
        i32::try_from(rows[1][..rows[0][1] as usize].iter().sum::<i64>()).is_err()
    };
    let spec = "n k : 1 <= k <= n <= 2e5\nx[n] : |x| <= 1e9";
    assert_eq!(sizes(spec, generate, fails), [5; SEEDS]);
    let large = line([100_000, 70_000]) + &Random(2).list(100_000, -1_000_000_000, 1_000_000_000);
    assert_quick(spec, &large, fails, 5, 200);
}

#[test]
fn an_array_that_is_not_cleared_between_cases() {
    let generate = |random: &mut Random| {
        let cases = random.pick(1, 10);
        let case = |_| {
            let n = random.pick(1, 10);
            line([n]) + &random.list(n, 1, n)
        };
        line([cases]) + &(0..cases).map(case).collect::<String>()
    };
    let fails = |text: &str| {
        let mut memory = [0; 11];
        rows(text).iter().skip(2).step_by(2).any(|values| {
            memory[..values.len()].copy_from_slice(values);
            memory[values.len() - 1] == memory[values.len()]
        })
    };
    let spec = "t : 1 <= t <= 10\nrepeat t\n  n : 1 <= n <= 10\n  x[n] : 1 <= x <= n";
    assert_eq!(sizes(spec, generate, fails), [6; SEEDS]);
}

#[test]
fn a_segment_tree_whose_maxima_never_fall() {
    let generate = |random: &mut Random, least: i64| {
        let (n, q) = (least + random.pick(0, 9), least + random.pick(0, 14));
        let mut text = line([n, q]) + &random.list(n, 1, 100);
        for _ in 0..q {
            let at = random.pick(1, n);
            let kind = random.pick(1, 2);
            text += &line([kind, at, if kind == 1 { random.pick(at, n) } else { random.pick(1, 100) }]);
        }
        text
    };
    let fails = |text: &str| {
        let rows = rows(text);
        let n = rows[1].len();
        let mut tree = rows[1].repeat(2);
        (1..n).rev().for_each(|node| tree[node] = tree[2 * node].max(tree[2 * node + 1]));
        rows[2..].iter().any(|row| {
            let (mut from, mut to, mut found) = (n + row[1] as usize - 1, n + row[2] as usize, 0);
            if row[0] == 2 {
                tree[from] = row[2];
                (1..=from.ilog2()).for_each(|up| tree[from >> up] = tree[from >> up].max(row[2]));
                return false;
            }
            let right = *tree[from..to].iter().max().unwrap();
            while from < to {
                found = found.max(tree[from] * (from % 2) as i64).max(tree[to - 1] * (to % 2) as i64);
                (from, to) = (from.div_ceil(2), to / 2);
            }
            found != right
        })
    };
    let spec = "n q : 1 <= n, q <= 1e5\nx[n] : 1 <= x <= 1e9\nrepeat q\n  either\n    \
                1 l r : 1 <= l <= r <= n\n    2 k y : 1 <= k <= n; 1 <= y <= 1e9";
    assert_eq!(sizes(spec, |random| generate(random, 1), fails), [10; SEEDS]);
    let large = generate(&mut Random(2), 3000);
    assert_quick(spec, &large, fails, 10, 200);
}

/// The distance from the first vertex to the last, by Dijkstra's algorithm with or without requeueing.
fn distance(rows: &[Vec<i64>], requeues: bool) -> i64 {
    let mut distances = vec![i64::MAX; rows[0][0] as usize + 1];
    distances[1] = 0;
    let mut queue = std::collections::BTreeSet::from([(0, 1)]);
    while let Some((_, vertex)) = queue.pop_first() {
        for edge in rows[1..].iter().filter(|edge| edge[..2].contains(&vertex)) {
            let (next, through) = (edge[0] + edge[1] - vertex, distances[vertex as usize] + edge[2]);
            let known = &mut distances[next as usize];
            if through < *known && (requeues || *known == i64::MAX) {
                queue.insert((through, next));
            }
            *known = through.min(*known);
        }
    }
    distances[distances.len() - 1]
}

#[test]
fn shortest_paths_without_requeueing() {
    let generate = |random: &mut Random| {
        let n = random.pick(2, 12);
        let edges = random.edges(n, n);
        let lines: String = edges.iter().map(|&[u, v]| line([u, v, random.pick(1, 100)])).collect();
        line([n, edges.len() as i64]) + &lines
    };
    let fails = |text: &str| distance(&rows(text), true) != distance(&rows(text), false);
    let spec = "n m : 2 <= n <= 99; m <= 999\nrepeat m\n  u v w : 1 <= w <= 1e9\n\
                require graph(n, u, v, simple, connected)";
    assert_eq!(sizes(spec, generate, fails), [20; SEEDS]);
}

#[test]
fn a_construction_that_puts_equal_values_side_by_side() {
    let generate = |random: &mut Random| {
        let n = random.pick(1, 8);
        line([n]) + &random.list(n, 1, 4)
    };
    let fails = |text: &str| {
        let mut values = rows(text).remove(1);
        values.sort_unstable();
        let half = values.len().div_ceil(2);
        let placed: Vec<i64> = (0..values.len()).map(|at| values[at / 2 + at % 2 * half]).collect();
        values.chunk_by(i64::eq).all(|equal| equal.len() <= half)
            && placed.windows(2).any(|two| two[0] == two[1])
    };
    assert_eq!(sizes("n : 1 <= n <= 99\nx[n] : x >= 1", generate, fails), [4; SEEDS]);
}

#[test]
fn a_word_found_in_another() {
    let spec = "s : s in [a-z]; 1 <= |s| <= 999\nt : t in [a-z]; 1 <= |t| <= |s|";
    let fails = |text: &str| {
        let (long, short) = text.trim_end().split_once('\n').unwrap();
        short.len() > 1 && long.find(short).is_some_and(|at| at > 0)
    };
    assert_eq!(shrunk(spec, "mississippi\nssip\n", fails).text, "aab\nab\n");
}
