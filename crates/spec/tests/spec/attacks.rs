//! The attacks reach the input whole, within the conditions of the spec.

use std::collections::HashSet;

use olymp_spec::{Attack, AttackFacts, Dictionary, LARGEST_SIZE, Spec};

/// The tokens of the input that the first attack with this in its name makes.
fn attacked(spec: &str, name: &str) -> Vec<String> {
    let spec = Spec::parse(spec).unwrap();
    let dictionary = Dictionary { numbers: [1_000_000_007, 131].into(), words: [].into() };
    let facts = AttackFacts { dictionary, suspected: vec![Attack::PolynomialHash], ..AttackFacts::default() };
    let recipe = spec.attack_recipes(&facts).into_iter().find(|recipe| recipe.name().contains(name)).unwrap();
    let input = spec.generate_from(&recipe, LARGEST_SIZE).unwrap();
    String::from_utf8(input).unwrap().split_whitespace().map(str::to_owned).collect()
}

#[test]
fn keys_collide_in_lists_columns_cases_and_queries() {
    for spec in [
        "n : 1 <= n <= 5000\na[n] : 1 <= a <= 1e9",
        "n : 1 <= n <= 5000\na[n] : -1e18 <= a <= 1e18; distinct(a)",
        "n : 1 <= n <= 5000\na[n] : 1 <= a <= 1e9; sorted(a)",
        "t : 1 <= t <= 1e4\nrepeat t\n  n : 1 <= n <= 5000\n  a[n] : 1 <= a <= 1e9\nrequire sum(n) <= 5000",
        "q : 1 <= q <= 5000\nrepeat q\n  either\n    1 x : 1 <= x <= 1e9\n    2 x : 1 <= x <= 1e9",
    ] {
        let values: Vec<i64> = attacked(spec, "GCC").iter().map(|token| token.parse().unwrap()).collect();
        let multiples = |buckets: i64| values.iter().filter(|&value| value % buckets == 0).count();
        assert!(multiples(2357).max(multiples(5087)) > 2000, "{spec}");
    }
}

#[test]
fn two_words_of_the_input_have_one_hash() {
    let hash =
        |word: &&String| word.bytes().fold(0, |hash, byte| (hash * 131 + u64::from(byte)) % 1_000_000_007);
    for spec in [
        "n : 1 <= n <= 3000\ns : s in [a-z]; |s| = n\nt : t in [a-z]; |t| = n",
        "n : 1 <= n <= 3000\nrepeat n\n  s : s in [01]; 1 <= |s| <= 3000\nrequire sum(|s|) <= 3000",
        "n : 1 <= n <= 3000\nw[n] : w in [a-z]; 1 <= |w| <= 10",
    ] {
        let tokens = attacked(spec, "base 131 modulo 1000000007");
        let words: HashSet<&String> = tokens[1..].iter().collect();
        assert!(words.iter().map(hash).collect::<HashSet<u64>>().len() < words.len(), "{spec}");
    }
}

#[test]
fn a_graph_is_attacked_whether_or_not_it_is_declared() {
    let rows = "n m s : 2 <= n <= 4000; n - 1 <= m <= 4000; 1 <= s <= n\nrepeat m\n  u v w : 1 <= u, v <= n; 1 <= w <= 1e9";
    for rule in
        ["", "\nrequire graph(n, u, v, simple, connected)", "\nrequire graph(n, u, v, directed, acyclic)"]
    {
        let tokens = attacked(&format!("{rows}{rule}"), "a graph against relaxing");
        let from_start = tokens[3..].chunks(3).filter(|edge| edge[0] == tokens[2] && edge[2].len() < 5);
        assert!(from_start.count() > 1900, "{rule}");
    }
}

#[test]
fn no_attack_is_made_where_none_could_matter() {
    for spec in [
        "n : 1 <= n <= 100\na[n] : 1 <= a <= 1e9",
        "n : 1 <= n <= 1e5\na[n] : 0 <= a <= 1",
        "n : 2 <= n <= 1e5\nrepeat n - 1\n  u v\nrequire tree(n, u, v)",
    ] {
        assert!(Spec::parse(spec).unwrap().attack_recipes(&AttackFacts::default()).is_empty(), "{spec}");
    }
}
