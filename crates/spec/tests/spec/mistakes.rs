//! What the author of a wrong spec is told.

use olymp_spec::Spec;

use crate::{CHOICE, parsed};

#[test]
fn an_error_shows_its_line_and_a_fix() {
    let error = Spec::parse("n\r\na[n] : 1 ≤ a ≤ N\r\n").unwrap_err();
    let shown =
        "line 2, column 16: unknown name `N`\n  a[n] : 1 ≤ a ≤ N\n                 ^ did you mean `n`?";
    assert_eq!(error.to_string(), shown);
}

#[test]
fn a_subtask_error_is_placed_in_its_own_text() {
    let error = parsed(CHOICE).requiring("N <= 5; M <= 5").unwrap_err();
    assert!(error.to_string().starts_with("line 1, column 9: unknown name `M`"));
}

#[test]
fn common_slips_are_explained() {
    for (text, cause) in [
        ("# nothing", "is empty"),
        ("n 1 <= n", "put `:` before"),
        ("n : n <= 200,000", "without commas"),
        ("n : n <= 200 000", "no spaces inside a number"),
        ("n : n in [1, 100]", "write a range as"),
        ("n : n <= 1e19", "read a longer number as a word"),
        ("n : n <= 1 / 0", "divides by zero"),
        ("n : n <= i", "no list and no `repeat` here"),
        ("n : n <= m\nm", "`m` has not been read yet"),
        ("n : sum(n) <= 5", "needs a list"),
        ("n : seen(n) = 1", "`seen` needs a list"),
        ("n\na[n] : sum(seen(a)) = 1", "seen(x, y)"),
        ("n\nn", "is already used"),
        ("n\n  m", "indentation"),
        ("n\nrepeat n\nx", "reads nothing"),
        ("n m\na[n]\nb[m] : a < b", "may differ in length"),
        ("n\na[n]\nb[a]", "stands for many values"),
        ("n\na[n][n]", "only one length"),
        ("n\na[n] : distinkt(a)", "did you mean `distinct`?"),
        ("n\na[n] : graph(n, a, a, conected)", "did you mean `connected`?"),
        ("s : s in [a-z]; s <= 5", "a word is needed"),
        ("n\na[n] : a[i][1] = \"a\"; a <= 5", "a word is needed"),
        ("n\na[n] : a[i] != a[j]", "unknown name `j`"),
        ("repeat 2\n  s : s in [a-z]; s[1] != s[i - 1]", "name the row first"),
        ("s : balanced(s, \"(()\")", "not pairs"),
        ("s : format(s, \"{9..1}\")", "column 16: expected a range"),
        ("s : format(s, \"{1..10}{1..10}\")", "where the number ends"),
        ("s : format(s, \"{1..10}...\")", "separates the items"),
        ("s : date(s, \"dd.mm.yy\")", "one day, one month and one year"),
        ("x : decimal(x, 2); decimal(x, exactly 2)", "cannot take these arguments"),
        ("l r : children(l, r)", "a row for each vertex"),
        ("repeat 2\n  c[2] : children(c)", "length is in the same row"),
        ("repeat 2\n  l r\nx : children(l, r, root = x)", "must be read before"),
        ("s n : s in [a-z ]", "takes the rest of its line"),
        ("either\n  1 x\n  1 y", "two alternatives start with `1`"),
        ("either\n  x", "does not start with a number"),
        ("repeat until end\n  x\ny", "nothing can be read after"),
    ] {
        let error = Spec::parse(text).expect_err(text).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn huge_specs_meet_a_limit() {
    let staircase: String = (0..40).map(|depth| format!("{}repeat 1\n", " ".repeat(depth))).collect();
    for (text, cause) in [
        (format!("n : {}n", "(".repeat(99)), "levels deep"),
        (format!("n : n < 1{}", "+n".repeat(999)), "at most 400"),
        (format!("n : {}n{}", "0<(".repeat(30), ")<9".repeat(30)), "compares too many"),
        (format!("n\n{}", "require n > 0\n".repeat(1001)), "at most 1000"),
        ("1\n".repeat(40_000), "at most 65536 bytes"),
        (staircase, "at most 16 deep"),
    ] {
        let error = Spec::parse(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_longest_expression_fits_the_stack() {
    let spec = parsed(&format!("n : 0 < n{}", "+n".repeat(197)));
    assert_eq!(crate::verdict(&spec, "1\n"), "legal");
    olymp_spec::cpp_validator(&spec, &[], 0, 1);
}
