//! Seeded tests of generating: what comes out is legal, repeatable, varied and of the size asked for.

use olymp_spec::{Dictionary, LARGEST_SIZE as LARGEST, Recipe, Spec};

const ARRAY: &str = "n k : 1 <= k <= n <= 2e4\na[n] : -1e9 <= a <= 1e9";
const CASES: &str =
    "t : 1 <= t <= 1e3\nrepeat t\n  n : 1 <= n <= 2e4\n  a[n] : 1 <= a <= n\nrequire sum(n) <= 2e4";
const GRAPH: &str = "n m : 2 <= n <= 1e4; n - 1 <= m <= 2e4\nrepeat m\n  u v w : 1 <= w <= 1e9\n\
                     require graph(n, u, v, simple, connected)";
const TREE: &str = "n : 1 <= n <= 1e4\nrepeat n - 1\n  u v\nrequire tree(n, u, v)";
const QUERIES: &str = "n q : 1 <= n, q <= 1e4\na[n] : 1 <= a <= 1e9\nrepeat q\n  either\n    \
                       1 l r : 1 <= l <= r <= n\n    2 i x : 1 <= i <= n; 1 <= x <= 1e9\nrequire count(l) >= 1";
const WORDS: &str = "s : s in [a-z]; 1 <= |s| <= 1e4\nt : t in [a-z]; 1 <= |t| <= |s|";
const BINARY_TREE: &str = "n : 1 <= n <= 5000\nrepeat n\n  l r : 0 <= l, r <= n\nrequire children(l, r)";

/// Specs whose first number can be at its upper bound, with that bound.
const BOUNDED: &[(&str, i64)] = &[
    (ARRAY, 20_000),
    (GRAPH, 10_000),
    (TREE, 10_000),
    (QUERIES, 10_000),
    ("n : 1 <= n <= 5000; odd(n)\na[n] : 1 <= a <= 1e9; even(a); even(sum(a) / 2)", 4999),
    ("n : 1 <= n <= 5000\na[n] : 1 <= a <= 3000; distinct(a)", 3000),
    ("n : 1 <= n <= 5000\na[n] : 1 <= a <= 5000; increasing(a)\nb[n] : |b| <= 9; sorted(b)", 5000),
    (
        "n : 1 <= n <= 5000\na[n] : 0 <= a <= 1e18; a[i] > a[i + 1]\nb[n] : b[1] = 0; |b[i] - b[i - 1]| = 1",
        5000,
    ),
    ("n : 2 <= n <= 5000\np[n] : permutation(p); p != i\nq[n] : permutation(q, from 0)", 5000),
    ("n : 1 <= n <= 5000\np[n - 1] : 1 <= p <= i\nq[n - 1] : tree(n, q, from 0)", 5000),
    ("n : 1 <= n <= 5000\nrepeat n\n  l r : 1 <= l < r <= 1e4; r[i - 1] < l", 5000),
    ("n : 1 <= n <= 5000\nrepeat n\n  x y : 1 <= x, y <= 50\nrequire distinct(x, y)", 2500),
    (
        "n : 1 <= n <= 5000\nrepeat n\n  x y : |x| <= 1e9; |y| <= 1e9\nrequire distinct(x, y); sorted(x, y)",
        5000,
    ),
    ("n s : 1 <= n <= 5000; n <= s <= 1e9\na[n] : 1 <= a <= 1e9; sum(a) = s", 5000),
    ("n : 3 <= n <= 5000\na[n] : 0 <= a <= 1e9; count(a, 7) = 2; some(a = 12345); max(a) = 1e6", 5000),
    (
        "n m : 2 <= n, m <= 90\nrepeat n\n  s : s in [.#ST]; |s| = m\nrequire count(s, \"S\") = 1; count(s, \"T\") = 1",
        90,
    ),
    ("n m : 1 <= n, m <= 90\nrepeat n\n  a[m] : 0 <= a <= 1\nrequire sum(a) = 1", 90),
    ("n m : 1 <= n <= 90; 0 <= m <= 1e4\nrepeat m\n  u v : u < v\nrequire graph(n, u, v, simple)", 90),
    ("n m : 1 <= n, m <= 5000\nu[m]\nv[m] : graph(n, u, v, directed, acyclic, from 0)", 5000),
    ("n m : 1 <= n <= 5000; 0 <= m <= 5000\nrepeat m\n  u v\nrequire graph(n, u, v, acyclic)", 5000),
    ("n m : 2 <= n, m <= 5000\nrepeat m\n  u v : u != v\nrequire graph(n, u, v, directed, connected)", 5000),
    ("n : 1 <= n <= 90\nrepeat n\n  a[n] : 1 <= a <= n * n\nrequire distinct(a)", 90),
    ("k : 0 <= k <= 12\na[2^k] : a in {1, 5, 1000000}", 12),
    ("n : 1 <= n <= 2000\nrepeat n\n  s : s in [a-z]; 1 <= |s| <= 10\nrequire distinct(s)", 2000),
    (
        "n : 1 <= n <= 2000\nrepeat n\n  op x : op in {\"add\", \"del\"}; decimal(x, 3); -1.5 <= x <= 1e3",
        2000,
    ),
    ("n : 1 <= n <= 200\nrepeat n\n  l r : 1 <= l <= r <= 1e9\nrequire pairs(l[i] != r[j] + 1)", 200),
    ("n : 2 <= n <= 2000; even(n)\ns : s in [01]; |s| = n; count(s, \"1\") = n / 2", 2000),
    ("n : 1 <= n <= 1000; prime(n)\na[n] : prime(a)", 997),
    ("n : 1 <= n <= 5000\na[n] : 1 <= a <= 1000; prime(a); distinct(a)", 168),
    (
        "n : 1 <= n <= 900\na[n] : a <= 1e18; prime(a); increasing(a)\nb[n] : b <= 1e9; prime(b); b % 4 = 3",
        900,
    ),
    ("n : 1 <= n <= 5001\ns : balanced(s, \"()[]{}\"); |s| = n", 5000),
    ("n : 1 <= n <= 5000\ns : balanced(s); |s| = 2n", 5000),
    ("n : 1 <= n <= 5000\ns : format(s, \"{1..3}+...\"); |s| = n", 4999),
    ("n : 1 <= n <= 5000\ns : format(s, \"{0..1000}[+*]...\"); |s| = n", 5000),
    ("n : 1 <= n <= 5000\nrepeat n\n  t : format(t, \"{00..23}:{00..59}\")\nrequire increasing(t)", 1440),
    ("n : 1 <= n <= 5000\nd[n] : date(d, \"dd.mm.yyyy\", 2001, 2002); distinct(d)", 730),
    ("n : 1 <= n <= 5000\nd[n] : date(d, \"d.m.yyyy\", 2001, 2002); increasing(d)", 730),
    ("n : 1 <= n <= 5000\ns : s in [01]; |s| = n; s[i] != s[i + 1]; s[1] = \"1\"", 5000),
    ("n : 2 <= n <= 5000\ns : s in [a-c]; |s| = n; s[i] != s[i + 1]; s[1] = \"a\"; s[n] = \"b\"", 5000),
    ("n : 1 <= n <= 5000\ns : s in [a-z]; |s| = n; s[i] = s[n + 1 - i]\nt : |t| = n; t[i] != s[i]", 5000),
    ("n : 4 <= n <= 5000\ns : s in [01]; |s| = n; s[1] = \"1\"; s[n] = \"1\"; count(s, \"1\") = 3", 5000),
    ("n : 1 <= n <= 70\nrepeat n\n  s : s in [0-9]; |s| = n; s[j] <= s[j + 1]; s[1] != \"0\"", 70),
    ("n : 1 <= n <= 5000\nx[n] : decimal(x, exactly 2); |x| <= 100", 5000),
    (BINARY_TREE, 5000),
    (
        "n : 1 <= n <= 5000\nrepeat n\n  l r : l = -1 or l >= i; r = -1 or r >= i\nrequire children(l, r, from 0)",
        5000,
    ),
    ("n top : 1 <= top <= n <= 5000\nl[n]\nr[n] : children(l, r, root = top, none = -1)", 5000),
    ("n : 1 <= n <= 5000\nrepeat n\n  k c[k] : k <= 3; increasing(c)\nrequire children(c, root = any)", 5000),
];

const OTHERS: &[&str] = &[
    CASES,
    WORDS,
    "t : 1 <= t <= 100\nrepeat t\n  n m : 1 <= n, m <= 1e4\n  repeat n\n    s : s in [.#]; |s| = m\nrequire sum(n * m) <= 1e4",
    "t : 1 <= t <= 100\nrepeat t\n  n : 2 <= n <= 1e4\n  repeat n - 1\n    u v\n  require tree(n, u, v)\nrequire sum(n) <= 1e4",
    "t : 1 <= t <= 100\nrepeat t\n  s : s in [a-z]; 1 <= |s| <= 1e4\nrequire sum(|s|) <= 1e4",
    "n m : 1 <= n, m <= 1e4; n * m <= 1e4\nrepeat n\n  a[m] : 1 <= a <= n * m\nrequire distinct(a)",
    "repeat until end\n  a b : 0 <= a < b <= 1e18\nrequire 1 <= count(a) <= 100",
    "a b c : 1 <= a, b, c <= 1e18; a * b <= 1e18; c % a = 0; gcd(a, b) = 1",
    "x y : |x| <= 1e9; |y| <= 1e9; x * x + y * y <= 100; x != 0 or y != 0",
    "k title : 1 <= k <= 20; title in [a-z ]; |title| <= k",
    "s : s in [a-z]; 1 <= |s| <= 1e4; s[i] < s[i + 1]; s[3] != \"z\"",
    "a b : format(a, \"{00..23}:{00..59}\"); format(b, \"{00..23}:{00..59}\"); a < b",
    "t : 1 <= t <= 100\nrepeat t\n  s : balanced(s); |s| <= 1e4\nrequire sum(|s|) <= 1e4",
    "t : 1 <= t <= 100\nrepeat t\n  n : 1 <= n <= 1e4\n  repeat n\n    k\n    c[k]\n  require children(c)\nrequire sum(n) <= 1e4",
    "n : 1 <= n <= 999; odd(n)\nrepeat n\n  l r : (l = 0 and r = 0) or (l > 0 and r > 0)\nrequire children(l, r)",
];

fn parsed(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

fn generated(spec: &Spec, seed: u64, size: u64) -> String {
    let input = spec.generate(seed, size);
    let input = input.unwrap_or_else(|error| panic!("{}\nseed {seed}, size {size}: {error}", spec.text()));
    assert_eq!(spec.validate(&mut input.as_slice()).unwrap(), None);
    String::from_utf8(input).unwrap()
}

fn numbers(spec: &Spec, seed: u64, size: u64) -> Vec<i64> {
    generated(spec, seed, size).split_whitespace().map_while(|token| token.parse().ok()).collect()
}

fn all_specs() -> impl Iterator<Item = &'static str> {
    BOUNDED.iter().map(|&(text, _)| text).chain(OTHERS.iter().copied())
}

#[test]
fn every_spec_gives_legal_inputs_at_every_size() {
    for spec in all_specs().map(parsed) {
        for (size, seeds) in [(0, 10), (1, 10), (2, 30), (3, 30), (7, 30), (60, 10), (LARGEST, 3)] {
            (0..seeds).for_each(|seed| drop(generated(&spec, seed, size)));
        }
    }
}

#[test]
fn every_recipe_gives_a_legal_input() {
    let numbers = [i64::MIN, -1, 0, 3, 500, 1_000_000_007, i64::MAX].into();
    let dictionary = Dictionary { numbers, words: [Vec::new(), b"aba".to_vec(), b"01".to_vec()].into() };
    for spec in all_specs().map(parsed) {
        let random = (0..40).map(|seed| Recipe::random(seed, &dictionary));
        for (recipe, seed) in spec.limit_recipes(1).into_iter().chain(random).zip(0..) {
            for (recipe, size) in [(recipe.varied(seed).varied(!seed), 6), (recipe, 40)] {
                let input = spec.generate_from(&recipe, size);
                let input = input.unwrap_or_else(|error| panic!("{}\n{seed}: {error}", spec.text()));
                assert!(spec.allows(&input));
            }
        }
    }
}

#[test]
fn a_subtask_is_respected() {
    let subtasks = [
        (ARRAY, "n <= 100; sorted(a); distinct(a); k = 1"),
        (ARRAY, "a in {0, 1}; n >= 50"),
        (CASES, "sum(n) <= 50; permutation(a)"),
        (GRAPH, "m = n - 1; w = 1"),
        (TREE, "u = i; v = i + 1"),
        (TREE, "u = 1"),
        (TREE, "v = 1"),
        (TREE, "v = u + 1"),
        (QUERIES, "l = r; count(x) <= 3"),
        (QUERIES, "count(x) = 0"),
        (WORDS, "s in [ab]; |t| = 1"),
    ];
    for (text, conditions) in subtasks {
        let spec = parsed(text).requiring(conditions).unwrap();
        for (seed, size) in (0..24).zip([1, 4, 30, LARGEST].into_iter().cycle()) {
            let input = generated(&spec, seed, size);
            assert!(
                size < LARGEST || conditions.contains("<= 50") || input.len() > 100,
                "{conditions}: {input}"
            );
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_bytes() {
    assert_eq!(generated(&parsed(GRAPH), 1, 4), "3 3\n3 2 500000000\n3 1 500000000\n2 1 500000000\n");
    let mut checksum = 0_u64;
    for spec in all_specs().map(parsed) {
        for (seed, size) in [(1, 4), (2, 9), (3, 30)] {
            for byte in generated(&spec, seed, size).bytes() {
                checksum = checksum.wrapping_mul(1_000_003).wrapping_add(byte.into());
            }
        }
    }
    assert_eq!(checksum, 4_096_083_788_755_511_834);
}

#[test]
fn the_largest_size_reaches_the_bounds() {
    for &(text, bound) in BOUNDED {
        let firsts: Vec<i64> = (0..6).map(|seed| numbers(&parsed(text), seed, LARGEST)[0]).collect();
        assert!(firsts.iter().filter(|&&first| first == bound).count() >= 5, "{text}\n{firsts:?}");
    }
}

#[test]
fn the_largest_cases_are_one_or_many_and_use_up_their_sum() {
    let inputs: Vec<Vec<i64>> = (0..20).map(|seed| numbers(&parsed(CASES), seed, LARGEST)).collect();
    assert!(inputs.iter().all(|input| input.len() as i64 - 1 - input[0] == 20_000));
    assert!([1, 1000].iter().all(|&cases| inputs.iter().any(|input| input[0] == cases)));
}

#[test]
fn the_size_caps_counts_but_not_values() {
    let inputs: Vec<Vec<i64>> = (0..300).map(|seed| numbers(&parsed(ARRAY), seed, 5)).collect();
    assert!(inputs.iter().all(|input| input[0] <= 5));
    let lists: Vec<&[i64]> = inputs.iter().filter(|input| input[0] == 5).map(|input| &input[2..]).collect();
    assert!(lists.len() > 150);
    assert!(lists.iter().any(|list| list.iter().all(|&value| value == 1_000_000_000)));
    assert!(lists.iter().any(|list| list.iter().all(|&value| value == -1_000_000_000)));
    assert!(lists.iter().any(|list| list.iter().all(|value| value.abs() <= 2) && !list.is_sorted()));
    assert!(lists.iter().any(|list| list.is_sorted_by(|one, next| one < next)));
    assert_eq!(numbers(&parsed("n : 7 <= n <= 99\na[n]"), 0, 2)[0], 7);
}

#[test]
fn trees_include_paths_and_stars() {
    let largest_degree = |seed| {
        let input = numbers(&parsed(TREE), seed, 20);
        let degree = |vertex| input[1..].iter().filter(|&&end| end == vertex).count();
        (input[0] == 20).then(|| (1..=20).map(degree).max())?
    };
    let degrees: Vec<usize> = (0..100).filter_map(largest_degree).collect();
    assert!([2, 5, 19].iter().all(|degree| degrees.contains(degree)));
}

#[test]
fn primes_shaped_words_and_decimals_reach_their_extremes() {
    let wanted: [(&str, &[&str]); 7] = [
        ("p : prime(p)", &["2", "3", "9223372036854775783"]),
        ("s : balanced(s); |s| <= 8", &["(((())))", "()()()()", "(()())()", "()"]),
        ("s : balanced(s, \"()[]\"); |s| <= 4", &["([])", "[]()", "[[]]"]),
        ("t : format(t, \"{00..23}:{00..59}\")", &["00:00", "23:59", "00:59"]),
        ("d : date(d, \"d.mm.yyyy\", 1900, 2000)", &["1.01.1900", "31.12.2000", "29.02.2000", "28.02.1900"]),
        ("s : format(s, \"{1..3}+...\"); |s| <= 6", &["1", "1+1+1", "3+3+3", "3+1+2"]),
        ("x : decimal(x, exactly 2); 0 <= x <= 5", &["0.00", "5.00", "0.01"]),
    ];
    for (text, extremes) in wanted {
        let spec = parsed(text);
        let inputs: Vec<String> = (0..1000).map(|seed| generated(&spec, seed, 8)).collect();
        for extreme in extremes {
            assert!(inputs.contains(&format!("{extreme}\n")), "{text} never gave {extreme}");
        }
    }
}

#[test]
fn binary_trees_include_paths_and_full_trees() {
    let spec = parsed(BINARY_TREE);
    let trees: Vec<Vec<i64>> =
        (0..200).map(|seed| numbers(&spec, seed, 15)).filter(|tree| tree[0] == 15).collect();
    let has = |test: fn(&[i64]) -> bool| trees.iter().any(|tree| tree[1..].chunks(2).all(test));
    assert!(has(|children| children[0] == 0) && has(|children| children[1] == 0));
    assert!(has(|children| (children[0] == 0) == (children[1] == 0)));
}

#[test]
fn what_cannot_be_generated_is_named() {
    let hopeless = [
        ("n : 5 <= n <= 3", 5, "`5 <= n <= 3`"),
        ("n : 5 <= n <= 9\na[n] : 1 <= a <= 4; distinct(a)", 5, "`distinct(a)`"),
        ("n : 1 <= n <= 1e4\na[n] : 1 <= a <= 9; sum(2 * a) % 2 = 1", LARGEST, "`sum(2 * a) % 2 = 1`"),
        ("x : 1 <= x <= 1e18; x * x % 1000000007 = 2", 5, "almost never"),
        ("n : 1e9 <= n <= 2e9\na[n]", 1, "256 MB because of `n`"),
        ("n : 5e4 <= n <= 1e5\nrepeat n\n  a[n]", LARGEST, "256 MB because of `n`"),
    ];
    for (text, size, part) in hopeless {
        let error = parsed(text).generate(0, size).map(|input| input.len()).unwrap_err();
        assert!(error.contains(part), "{text}\n{error}");
    }
}
