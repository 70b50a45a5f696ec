//! Mutants are legal, and their counts follow what was added or removed.

use olymp_spec::{Dictionary, Hint, Mutator, Parents};

use crate::examples::EXAMPLES;
use crate::parsed;

const LIST: &str = "n : 1 <= n <= 100\na[n] : 0 <= a <= 1e9";

fn mutants(spec: &str, input: &str, hint: Option<Hint>, dictionary: Dictionary) -> Vec<String> {
    let spec = parsed(spec);
    let mutator = Mutator::new(&spec, dictionary);
    let parents = Parents { input: input.as_bytes(), donor: input.as_bytes(), hint };
    (0..1000).filter_map(|seed| String::from_utf8(mutator.mutant(parents, seed)?).ok()).collect()
}

#[test]
fn every_form_of_spec_has_long_lines_of_legal_mutants() {
    for example in EXAMPLES {
        let spec = parsed(example.spec);
        let dictionary =
            Dictionary { numbers: [i64::MIN, 7, i64::MAX].into(), words: [b"ab".into(), b"".into()].into() };
        let mutator = Mutator::new(&spec, dictionary);
        let (mut input, mut changes) = (example.legal.as_bytes().to_vec(), 0);
        for seed in 0..150 {
            let hints = [Hint::Numbers(i64::MIN, i64::MAX), Hint::Numbers(1, 2), Hint::Words(b"a", b"")];
            let parents = Parents {
                input: &input,
                donor: example.legal.as_bytes(),
                hint: Some(hints[seed as usize % 3]),
            };
            let Some(mutant) = mutator.mutant(parents, seed) else {
                input = example.legal.into();
                continue;
            };
            assert!(spec.allows(&mutant) && mutant != input, "{}", example.spec);
            assert_eq!(mutator.mutant(parents, seed).as_ref(), Some(&mutant));
            changes += 1;
            if mutant.len() < 300 {
                input = mutant;
            }
        }
        assert!(changes >= 50, "{changes} mutants of {}", example.spec);
    }
}

#[test]
fn counts_follow_in_parallel_lists_grids_trees_and_permutations() {
    for (spec, input, wanted) in [
        ("n : 1 <= n <= 9\na[n]\nb[n]", "2\n10 20\n30 40\n", &["3\n10 20 20\n30 40 40\n", "1\n20\n40\n"][..]),
        (
            "n m : 1 <= n, m <= 9\nrepeat n\n  row : row in [a-d]; |row| = m",
            "2 2\nab\ncd\n",
            &["2 3\naab\nccd\n", "3 2\nab\ncd\ncd\n", "2 2\nba\ndc\n"],
        ),
        ("n : 1 <= n <= 9\nrepeat n\n  a[n]", "2\n1 2\n3 4\n", &["3\n1 1 2\n1 1 2\n3 3 4\n"]),
        ("n : 2 <= n <= 9\nrepeat n - 1\n  u v\nrequire tree(n, u, v)", "2\n1 2\n", &["3\n1 2\n3 2\n"]),
        ("n : 1 <= n <= 9\np[n] : permutation(p)", "2\n2 1\n", &["3\n2 1 3\n", "2\n1 2\n"]),
    ] {
        let made = mutants(spec, input, None, Dictionary::default());
        for wanted in wanted {
            assert!(made.iter().any(|mutant| mutant == wanted), "{wanted}");
        }
    }
}

#[test]
fn operands_and_the_dictionary_reach_the_input() {
    let has = |spec, input, hint, dictionary, wanted: &str| {
        assert!(mutants(spec, input, hint, dictionary).iter().any(|mutant| mutant == wanted), "{wanted}");
    };
    let word = "n : 1 <= n <= 99\ns : s in [a-z]; |s| = n";
    let dictionary = || Dictionary { numbers: [424_242].into(), words: [b"key".into()].into() };
    has(LIST, "2\n5 70\n", Some(Hint::Numbers(70, 123_456)), Dictionary::default(), "2\n5 123456\n");
    has(LIST, "2\n5 70\n", Some(Hint::Numbers(75, 100_000)), Dictionary::default(), "2\n99930 70\n");
    has(LIST, "2\n5 70\n", None, dictionary(), "2\n424242 70\n");
    has(word, "2\nab\n", None, dictionary(), "5\nakeyb\n");
    has(word, "3\nabc\n", Some(Hint::Words(b"bc", b"query")), Dictionary::default(), "6\naquery\n");
}

#[test]
fn extrapolating_repeats_a_change_within_the_bounds() {
    let spec = parsed(LIST);
    let mutator = Mutator::new(&spec, Dictionary::default());
    let further = |to: &str, factor| mutator.extrapolated(b"2\n10 50\n", to.as_bytes(), factor);
    assert_eq!(further("2\n12 49\n", 10.0).unwrap(), b"2\n32 39\n");
    assert_eq!(further("2\n12 49\n", 1e30).unwrap(), b"2\n1000000000 0\n");
    assert_eq!(further("2\n12 49\n", 0.1), None);
    assert_eq!(further("1\n12\n", 10.0), None);
}
