//! Static bounds.

use crate::{CHOICE, MULTITEST, PRISON, parsed};

#[test]
fn a_bound_by_another_name_takes_its_range() {
    assert_eq!(parsed(PRISON).range("a"), Some(0..=199_999));
    assert_eq!(parsed("n k : 1 <= k <= n <= 9").range("n"), Some(1..=9));
    assert_eq!(parsed("n : 1 <= n <= 9\np[n - 1] : 1 <= p <= i").range("p"), Some(1..=8));
}

#[test]
fn a_subtask_narrows_what_depends_on_it() {
    assert_eq!(parsed(PRISON).requiring("n <= 10").unwrap().range("a"), Some(0..=9));
    assert_eq!(parsed(CHOICE).requiring("A, B <= 1000").unwrap().range("B"), Some(1..=1000));
    assert_eq!(parsed(MULTITEST).requiring("sum(n) <= 5000").unwrap().range("a"), Some(1..=5000));
}

#[test]
fn sets_products_and_structures_give_bounds() {
    let spec = parsed(
        "n m x : 2 <= n, m; n * m <= 20; x in {5, 1, 7}\np[n] : permutation(p)\nq[n - 1] : tree(n, q, from 0)",
    );
    assert_eq!(["m", "x", "p", "q"].map(|name| spec.range(name).unwrap()), [2..=10, 1..=7, 1..=10, 0..=9]);
}

#[test]
fn what_may_never_be_read_bounds_nothing_else() {
    let spec = parsed("n k : 0 <= n, k <= 9\na[n] : 5 <= a <= k\nrepeat n\n  x : 5 <= x <= k");
    assert_eq!(spec.range("k"), Some(0..=9));
}

#[test]
fn only_whole_numbers_have_a_range() {
    let spec = parsed("s x : s in [a-z]; decimal(x, 2)");
    assert_eq!(["s", "x", "y"].map(|name| spec.range(name)), [None, None, None]);
}
