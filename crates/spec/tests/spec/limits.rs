//! The largest inputs reach the bounds of a spec, and have the shapes that their names promise.

use std::collections::HashSet;

use olymp_spec::{LARGEST_SIZE, Spec};

use crate::parsed;

const CASES: &str =
    "t : 1 <= t <= 500\nrepeat t\n  n : 1 <= n <= 4000\n  a[n] : 1 <= a <= 1e9\nrequire sum(n) <= 4000";

fn rows(input: Vec<u8>) -> Vec<Vec<i64>> {
    let numbers = |line: &str| line.split(' ').filter_map(|token| token.parse().ok()).collect();
    String::from_utf8(input).unwrap().lines().map(numbers).collect()
}

/// The input of the first recipe whose name starts with `name`.
fn named(spec: &Spec, name: &str) -> Vec<u8> {
    let recipes = spec.limit_recipes(1);
    let recipe = recipes.iter().find(|recipe| recipe.name().starts_with(name));
    spec.generate_from(recipe.unwrap_or_else(|| panic!("no recipe `{name}`")), LARGEST_SIZE).unwrap()
}

fn all_inputs(text: &str) -> Vec<Vec<u8>> {
    let spec = parsed(text);
    spec.limit_recipes(1).iter().map(|recipe| spec.generate_from(recipe, LARGEST_SIZE).unwrap()).collect()
}

#[test]
fn cases_are_the_most_or_one_or_between() {
    let spec = parsed(CASES);
    for (name, cases) in [("the most cases", 500), ("the largest single", 1), ("cases of a middle", 22)] {
        let input = rows(named(&spec, name));
        assert_eq!(input[0][0], cases);
        assert_eq!(input[1..].iter().step_by(2).map(|row| row[0]).sum::<i64>(), 4000, "{name}");
    }
    let small_cases = parsed(&CASES.replace("n <= 4000\n", "n <= 100\n"));
    assert_eq!(rows(named(&small_cases, "all values at their largest"))[..2], [[40], [100]]);
}

#[test]
fn lists_have_the_patterns_that_are_named() {
    let spec = parsed(CASES);
    let list = |name| rows(named(&spec, name)).remove(2);
    let different = |list: &[i64]| list.iter().collect::<HashSet<_>>().len();
    let falls = |list: &[i64]| list.is_sorted_by(|one, next| one > next);
    assert_eq!(list("all values at their largest"), [1_000_000_000; 4000]);
    assert_eq!(different(&list("all values distinct")), 4000);
    assert!(falls(&list("falling values")));
    let twisted = list("the least value and then falling");
    assert!(twisted[0] < twisted[3999] && falls(&twisted[1..]));
    let repeated = list("distinct values, but the last");
    assert_eq!((different(&repeated), repeated[0]), (3999, repeated[3999]));
    let pipe = list("values that rise and then fall");
    assert!(pipe[..2000].is_sorted() && falls(&pipe[2000..]));
    assert!(list("a zigzag").windows(3).all(|three| (three[0] < three[1]) == (three[1] > three[2])));
    assert_eq!(list("a sawtooth").chunk_by(|one, next| one < next).count(), 64);
}

#[test]
fn the_first_graph_is_a_heavy_path_with_queries_between_its_ends() {
    let spec = parsed(
        "n m q : 2 <= n <= 300; n - 1 <= m <= 900; 1 <= q <= 50\nrepeat m\n  u v w : 1 <= w <= 1e9\n\
         require graph(n, u, v, simple, connected)\nrepeat q\n  a b : 1 <= a, b <= n",
    );
    let first = rows(spec.generate_from(&spec.limit_recipes(1)[0], LARGEST_SIZE).unwrap());
    assert_eq!(first[0], [300, 299, 50]);
    assert!((1..300).all(|from| first[from as usize] == [from, from + 1, 1_000_000_000]));
    assert!(first[300..].iter().all(|query| *query == [1, 300]));
    assert_eq!(rows(named(&spec, "a star"))[1..=900].iter().filter(|edge| edge[0] == 1).count(), 299);
    assert_eq!(rows(named(&spec, "a dense graph"))[0][..2], [44, 900]);
    let grid = rows(named(&spec, "edges along a grid"));
    assert!((1..=283).all(|from| grid[1..=900].iter().any(|edge| edge[..2] == [from, from + 17])));
}

#[test]
fn a_route_runs_between_the_ends_of_a_path() {
    let spec =
        parsed("n s t : 2 <= n <= 4; 1 <= s, t <= n; s != t\nrepeat n - 1\n  u v\nrequire tree(n, u, v)");
    assert_eq!(named(&spec, "a path"), b"4 1 4\n1 2\n2 3\n3 4\n");
}

#[test]
fn words_and_grids_have_the_patterns_that_are_named() {
    let words = parsed("s : s in [a-z]; 1 <= |s| <= 8\nt : t in [a-z]; 1 <= |t| <= 8");
    assert_eq!(named(&words, "words like aaab"), b"aaaaaaab\naaaaaaab\n");
    assert_eq!(named(&words, "Fibonacci words, the second reversed"), b"abaababa\nababaaba\n");
    assert_eq!(named(&words, "only the first letter, the second half"), b"aaaaaaaa\naaaaa\n");
    let grid = parsed("n m : 1 <= n <= 5; 1 <= m <= 3\nrepeat n\n  s : s in [.#]; |s| = m");
    assert_eq!(named(&grid, "a winding corridor"), b"5 3\n...\n##.\n...\n.##\n...\n");
    assert_eq!(named(&grid, "a checkerboard"), b"5 3\n#.#\n.#.\n#.#\n.#.\n#.#\n");
}

#[test]
fn each_kind_of_query_comes_first_and_nearly_alone() {
    let text =
        "n q : 1 <= n, q <= 6\nrepeat q\n  either\n    1 l r : 1 <= l <= r <= n\n    2 x : 1 <= x <= 9";
    let kinds = |input| rows(input)[1..].iter().map(|row| row[0]).collect::<Vec<_>>();
    let all: Vec<Vec<i64>> = all_inputs(text).into_iter().map(kinds).collect();
    for wanted in [[1, 1, 1, 2, 2, 2], [2, 2, 2, 1, 1, 1], [1, 1, 1, 1, 1, 2], [2, 2, 2, 2, 2, 1]] {
        assert!(all.contains(&wanted.to_vec()), "{wanted:?}");
    }
}

#[test]
fn single_numbers_and_counts_reach_their_corners() {
    let corners = all_inputs("a b c : 1 <= a, b, c <= 9");
    for corner in ["1 1 1", "1 1 9", "1 9 1", "1 9 9", "9 1 1", "9 1 9", "9 9 1", "9 9 9"] {
        assert!(corners.contains(&format!("{corner}\n").into_bytes()), "{corner}");
    }
    let grids = all_inputs("n m : 1 <= n, m <= 900; n * m <= 900\nrepeat n\n  a[m] : 0 <= a <= 9");
    for start in ["1 900\n", "900 1\n", "30 30\n"] {
        assert!(grids.iter().any(|grid| grid.starts_with(start.as_bytes())), "{start}");
    }
}

#[test]
fn nested_sums_and_products_reach_their_bound() {
    let cases = [
        "n m : 1 <= n, m <= 3600\n  repeat n\n    a[m] : a = 7777\nrequire sum(n * m) <= 3600",
        "n : 1 <= n <= 3600\n  repeat n\n    k a[k] : 1 <= k <= 3600; a = 7777\nrequire sum(k) <= 3600",
        "n m : 1 <= n, m <= 3600\n  a[n] : a = 7777\n  b[m] : b = 7777\nrequire sum(n) + sum(m) <= 3600",
    ];
    for case in cases {
        let spec = parsed(&format!("t : 1 <= t <= 100\nrepeat t\n  {case}"));
        for name in ["the most cases", "the largest single", "cases of a middle", "one large case"] {
            let values = rows(named(&spec, name)).concat().iter().filter(|&&value| value == 7777).count();
            assert!((3500..=3600).contains(&values), "{case}\n{name}: {values}");
        }
    }
}

#[test]
fn an_open_total_is_the_largest_that_fits() {
    let cases = parsed("t : 1 <= t <= 1e4\nrepeat t\n  n : 1 <= n <= 1e5\n  s : s in [ab]; |s| = n");
    assert!(named(&cases, "the largest single case").starts_with(b"1\n100000\n"));
    let most = named(&cases, "the most cases");
    assert!(most.starts_with(b"10000\n") && (10_000_000..20_000_000).contains(&most.len()));
    for (text, least) in [
        ("n : 1 <= n <= 1e5\nrepeat n\n  a[n] : 0 <= a <= 1", 3_000_000),
        ("s : s in [a-z]", 10_000_000),
        ("repeat until end\n  x : 0 <= x <= 1", 300_000),
    ] {
        let bytes = parsed(text).generate(1, LARGEST_SIZE).unwrap().len();
        assert!((least..2 * least).contains(&bytes), "{text}: {bytes}");
    }
}

#[test]
fn a_number_in_a_sum_gets_large_though_it_counts_nothing() {
    let spec = parsed("t : 1 <= t <= 1e3\nrepeat t\n  n k : 1 <= k <= n <= 2e5\nrequire sum(n) <= 2e5");
    assert_eq!(rows(named(&spec, "the largest single case"))[1][0], 200_000);
    let is_large = |&seed: &u64| rows(spec.generate(seed, LARGEST_SIZE).unwrap())[1][0] >= 100_000;
    assert!((0..100).filter(is_large).count() > 50);
}
