//! Each kind of structure in the language shrinks to its known minimum.

use super::{numbers, rows, shrunk};
use crate::random::{Random, line};

/// What is left when every legal input fails.
fn least(spec: &str, input: &str) -> String {
    shrunk(spec, input, |_| true).text
}

#[test]
fn counts_are_derived() {
    assert_eq!(least("k p[k - 1] : 2 <= k <= 9; p >= 1", "4 7 8 9\n"), "2 1\n");
    assert_eq!(least("n : 1 <= n <= 9\na[2 * n]", "2\n5 6 7 8\n"), "1\n0 0\n");
    assert_eq!(least("n : 1 <= n <= 9\na[2 ^ n]", "2\n5 6 7 8\n"), "1\n0 0\n");
    assert_eq!(least("n : 3 <= n <= 9; odd(n)\na[n]", "7\n1 2 3 4 5 6 7\n"), "3\n0 0 0\n");
    assert_eq!(least("n : 1 <= n <= 9\ns : s in [a-z]; |s| = n", "3\nxyz\n"), "1\na\n");
    assert_eq!(least("s : s in [a-z]\nt : t in [01]; |t| = |s|", "xyz\n101\n"), "a\n0\n");
    assert_eq!(least("n : 2 <= n <= 9\nrepeat n - 1\n  d[n - i]", "4\n1 2 3\n4 5\n6\n"), "2\n0\n");
    assert_eq!(least("n : 1 <= n <= 9\nk[n] : k >= 1\nrepeat n\n  a[k]", "2\n2 1\n5 6\n7\n"), "1\n1\n0\n");
    assert_eq!(least("repeat until end\n  x y\nrequire count(x) >= 1", "1 2\n3 4\n"), "0 0\n");
}

#[test]
fn values_of_every_kind_are_lowered() {
    assert_eq!(least("x y : x in {5, 50, 500}; -9 <= y <= -3", "500 -8\n"), "5 -3\n");
    assert_eq!(least("op k : op in {\"add\", \"del\"}; k > 0; even(k)", "del 998\n"), "add 2\n");
    assert_eq!(least("k title : title in [a-z ]", "4 two words\n"), "0 \n");
    assert_eq!(least("either\n  1 x\n  2 x y", "2 5 6\n"), "1 0\n");
    let fails = |text: &str| text.trim().parse::<f64>().unwrap() > 2.5;
    assert_eq!(shrunk("x : decimal(x, 6); |x| <= 100", "71.234567\n", fails).text, "3\n");
    let fails = |text: &str| numbers(text)[0] > 123_456_789_012;
    assert_eq!(shrunk("x", "9223372036854775807\n", fails).text, "123456789013\n");
}

#[test]
fn related_values_are_lowered_together() {
    let fails = |text: &str| matches!(numbers(text)[..], [a, b, c] if a == c && b == a + 3);
    assert_eq!(shrunk("a b c : 1 <= a, b, c <= 1e9", "777777 777780 777777\n", fails).text, "1 4 1\n");
    let spec = "n s : 1 <= n <= 9\na[n] : a >= 1; sum(a) = s";
    assert_eq!(shrunk(spec, "4 20\n5 5 5 5\n", |text| numbers(text)[1] > 6).text, "1 7\n7\n");
}

#[test]
fn parallel_lists_stay_aligned() {
    let fails = |text: &str| rows(text)[1].iter().zip(&rows(text)[2]).any(|pair| pair == (&3, &8));
    assert_eq!(shrunk("n : n >= 1\na[n]\nb[n]", "5\n1 2 3 4 5\n6 7 8 9 0\n", fails).text, "1\n3\n8\n");
}

#[test]
fn queries_follow_their_elements() {
    let spec = "n q : 1 <= n, q <= 99\na[n] : a >= 0\nrepeat q\n  l r : 1 <= l <= r <= n";
    let fails = |text: &str| {
        let rows = rows(text);
        rows[2..].iter().any(|query| query.iter().map(|&end| rows[1][end as usize - 1]).eq([4, 7]))
    };
    assert_eq!(shrunk(spec, "9 3\n1 2 3 4 5 6 7 8 9\n1 9\n4 7\n2 2\n", fails).text, "2 1\n4 7\n1 2\n");
}

#[test]
fn a_permutation_keeps_its_pattern_or_its_cycles() {
    let (spec, input) =
        ("n : n >= 1\np[n] : permutation(p)", line([200]) + &line(Random(1).permutation(200)));
    let falls_twice = |text: &str| rows(text)[1].windows(3).any(|run| run[0] > run[1] && run[1] > run[2]);
    assert_eq!(shrunk(spec, &input, falls_twice).text, "3\n3 2 1\n");
    let has_long_cycle = |text: &str| {
        let p = numbers(text);
        (1..p.len()).any(|start| p[p[start] as usize] != start as i64)
    };
    assert_eq!(shrunk(spec, &input, has_long_cycle).text, "3\n2 3 1\n");
}

#[test]
fn a_tree_of_parents_keeps_its_depth() {
    let mut random = Random(2);
    let input = line([300]) + &line((1..300).map(|last| random.pick(1, last)));
    let fails = |text: &str| {
        let mut depths = vec![0, 0];
        rows(text)[1].iter().for_each(|&parent| depths.push(depths[parent as usize] + 1));
        depths.contains(&4)
    };
    for spec in ["n : n >= 1\np[n - 1] : 1 <= p <= i", "n : n >= 1\np[n - 1] : p <= i; tree(n, p)"] {
        assert_eq!(shrunk(spec, &input, fails).text, "5\n1 2 3 4\n");
    }
}

#[test]
fn a_tree_keeps_the_labels_of_its_vertices() {
    let spec = "n : n >= 1\nc[n] : c >= 0\nrepeat n - 1\n  u v\nrequire tree(n, u, v, from 0)";
    let fails = |text: &str| {
        let rows = rows(text);
        rows[2..].iter().any(|edge| edge.iter().map(|&end| rows[1][end as usize]).eq([5, 3]))
    };
    assert_eq!(shrunk(spec, "6\n1 2 3 4 5 6\n0 4\n4 2\n1 2\n3 0\n5 1\n", fails).tokens(), 5);
}

#[test]
fn intervals_keep_their_order() {
    let spec = "n : n >= 1\nrepeat n\n  l r : 0 <= l < r <= 1e9\nrequire distinct(l, r)";
    let fails = |text: &str| {
        let rows = rows(text).split_off(1);
        rows.iter().any(|outer| rows.iter().any(|inner| outer[0] < inner[0] && inner[1] < outer[1]))
    };
    let input = "4\n100 200\n5000 9000000\n150 70000\n60000 800000\n";
    assert_eq!(shrunk(spec, input, fails).text, "2\n0 3\n1 2\n");
}

#[test]
fn any_reactions_end_without_a_panic() {
    let examples = [
        ("n m : n, m >= 0\na[n * m]\nrepeat n\n  k b[k] : 0 <= k <= m", "2 3\n1 2 3 4 5 6\n2 8 9\n0\n"),
        ("n : n >= 0\nrepeat n\n  e[n] : 0 <= e <= n", "3\n0 1 2\n3 0 1\n2 2 0\n"),
        ("n m\nu[m]\nv[m]\nrequire graph(n, u, v, directed)", "5 4\n1 2 2 5\n2 2 1 3\n"),
        ("n m\nrepeat m\n  u v\nrequire graph(n, u, v)", "1000000000000 2\n1 99999\n5 7\n"),
        (
            "n\nrepeat n - 1\n  a b\nrepeat n - 1\n  c d\nrequire tree(n, a, b); tree(n, c, d)",
            "3\n1 2\n2 3\n3 1\n3 2\n",
        ),
        ("n\nw[n] : w in [a-z]; |w| <= n\nk : 1 <= k <= n", "3\nab c def\n2\n"),
        (
            "q\nrepeat q\n  either\n    1 x : x < i\n    \"set\" k\n      v[k]",
            "3\nset 2\n4 5\n1 1\nset 0\n\n",
        ),
        ("a b", "-9223372036854775807 9223372036854775807\n"),
    ];
    for (spec, input) in examples {
        for seed in 0..20 {
            let fails = |text: &str| {
                let hash = text
                    .bytes()
                    .fold(seed, |hash: u64, byte| hash.wrapping_mul(131).wrapping_add(byte.into()));
                text == input || Random(hash).pick(0, 1 + seed as i64) == 0
            };
            assert!(shrunk(spec, input, fails).is_finished, "{spec}");
        }
    }
}

/// A large generated input that fails.
fn failing(spec: &str, fails: impl Fn(&str) -> bool) -> String {
    let spec = crate::parsed(spec);
    let inputs = (0..200).map(|seed| String::from_utf8(spec.generate(seed, 300).unwrap()).unwrap());
    inputs.filter(|input| fails(input)).max_by_key(String::len).unwrap()
}

fn smallest(spec: &str, fails: impl Fn(&str) -> bool) -> String {
    shrunk(spec, &failing(spec, &fails), &fails).text
}

#[test]
fn primes_stay_prime() {
    assert_eq!(smallest("p : prime(p)", |text| numbers(text)[0] > 1_000_000_000), "1000000007\n");
    assert_eq!(smallest("n : n >= 3\na[n] : prime(a); distinct(a)", |_| true), "3\n2 3 5\n");
    assert_eq!(smallest("n : prime(n)\na[n] : a = 0", |text| numbers(text)[0] > 3), "5\n0 0 0 0 0\n");
}

#[test]
fn words_keep_their_shapes() {
    assert_eq!(smallest("s : balanced(s, \"()[]\")", |text| text.contains("[(")), "[()]\n");
    assert_eq!(smallest("n\ns : balanced(s); |s| = n", |text| text.contains(")((")), "6\n()(())\n");
    assert_eq!(smallest("n\ns : balanced(s); |s| = 2n", |text| text.contains("(((")), "3\n((()))\n");
    assert_eq!(smallest("t : format(t, \"{00..23}:{00..59}\")", |text| text > "12:"), "12:00\n");
    assert_eq!(smallest("d : date(d, \"dd.mm.yyyy\")", |text| text.starts_with("29.02")), "29.02.0004\n");
    let sum = "n\ns : format(s, \"{1..999}[+*]...\"); |s| = n";
    assert_eq!(smallest(sum, |text| text.contains('+')), "3\n1+1\n");
    assert_eq!(smallest("s : s in [0-9]; s[1] != \"0\"; s[i] != s[i + 1]", |text| text.len() > 3), "101\n");
    assert_eq!(smallest("s : s in [ab]; s[i] = s[|s| + 1 - i]", |text| text.contains("ab")), "aba\n");
    assert_eq!(smallest("x : decimal(x, exactly 2); 1 <= x <= 9", |_| true), "1.00\n");
}

#[test]
fn children_stay_a_tree() {
    let binary = "n : n >= 1\nrepeat n\n  v l r : 0 <= v <= 9; 0 <= l, r <= n\nrequire children(l, r)";
    let has_fork = |text: &str| rows(text)[1..].iter().any(|row| row[0] > 4 && row[1] > 0 && row[2] > 0);
    let left = rows(&smallest(binary, has_fork));
    assert_eq!((&left[0], left[1][0]), (&vec![3], 5));
    let lists = "n : n >= 1\nrepeat n\n  k c[k]\nrequire children(c)";
    assert_eq!(smallest(lists, |text| rows(text)[1..].iter().any(|row| row[0] > 2)), "4\n3 2 3 4\n0\n0\n0\n");
}
