//! Which bounds a set of inputs leaves unreached.

use olymp_spec::{Reach, Spec};

fn unreached(text: &str, require: &str, inputs: &[&str]) -> String {
    let (spec, mut reach) = (Spec::parse(text).unwrap().requiring(require).unwrap(), Reach::default());
    for input in inputs {
        reach.join(&spec.measure(&mut input.as_bytes()).unwrap().unwrap());
    }
    let missed = reach.unreached(&spec).into_iter();
    let missed =
        missed.map(|it| it.bound + &it.nearest.map(|value| format!(" ({value})")).unwrap_or_default());
    missed.collect::<Vec<_>>().join(", ")
}

#[test]
fn a_bound_is_reached_by_any_one_input() {
    let spec = "n k : 1 <= k <= n <= 3\na[n] : 0 <= a < 2 * 10^2";
    assert_eq!(unreached(spec, "", &["2 1\n5 7\n"]), "n = 3 (2), n = 1 (2), k = n, a = 0 (5), a = 199 (7)");
    assert_eq!(unreached(spec, "", &["1 1\n0\n", "3 2\n5 199 5\n"]), "");
}

#[test]
fn totals_products_lengths_and_decimals_have_bounds_too() {
    let cases = "t : t >= 1\nrepeat t\n  n m : n * m <= 12\nrequire sum(n) <= 9";
    assert_eq!(unreached(cases, "", &["1\n2 3\n"]), "n * m = 12 (6), sum(n) = 9 (2)");
    assert_eq!(unreached(cases, "", &["1\n2 3\n", "2\n3 4\n6 1\n"]), "");
    assert_eq!(unreached("s : s in [a-z]; 1 <= |s| <= 3", "", &["ab\n"]), "|s| = 1 (2), |s| = 3 (2)");
    assert_eq!(unreached("x : decimal(x, 2); 0 <= x <= 1.5", "", &["0\n", "1.25\n"]), "x = 1.5 (1.25)");
    assert_eq!(unreached("n : n = 3\na[n] : a < n", "", &["3\n0 1 1\n"]), "a = n - 1");
}

#[test]
fn a_bound_that_no_input_could_reach_is_not_asked_for() {
    let cases = "t : 1 <= t <= 2\nrepeat t\n  n : 1 <= n <= 100\nrequire sum(n) <= 150";
    assert_eq!(unreached(cases, "n <= 5", &["1\n1\n", "2\n5\n1\n"]), "");
    assert_eq!(unreached(cases, "sum(n) <= 20", &["1\n1\n", "2\n5\n1\n"]), "sum(n) = 20 (6)");
    let many = cases.replace("t <= 2", "t <= 9");
    assert_eq!(unreached(&many, "sum(n) <= 3", &["1\n1\n", "1\n3\n"]), "");
    assert_eq!(unreached(&many, "sum(n) <= 9", &["1\n1\n", "1\n9\n"]), "t = 9 (1)");
    assert_eq!(unreached("n : 0 <= n <= 100; odd(n)", "", &["1\n", "97\n"]), "n = 99 (97)");
    assert_eq!(unreached("u v : 1 <= u < v <= 5", "", &["1 2\n", "4 5\n"]), "");
    assert_eq!(unreached("n k : 1 <= k <= n <= 9", "k <= 2; n >= 5", &["5 1\n", "9 2\n"]), "");
}

#[test]
fn an_illegal_input_has_no_reach() {
    let broken = Spec::parse("n : n <= 3").unwrap().measure(&mut &b"4\n"[..]).unwrap().unwrap_err();
    assert!(broken.starts_with("line 1"), "{broken}");
}
