//! Tests of the language through its public interface.

mod attacks;
mod cpp;
mod damage;
mod examples;
mod limits;
mod mistakes;
mod mutate;
mod random;
mod ranges;
mod reach;
mod recipes;
mod shrink;
mod validation;

use olymp_spec::Spec;

const CHOICE: &str =
    "N : 1 <= N <= 1e5\nA[N] : 1 <= A <= 1e7\nQ : 1 <= Q <= 1e6\nrepeat Q\n  B : 1 <= B <= 1e7";
const PRISON: &str = "n : 1 <= n <= 2e5\na[n] : 0 <= a < n";
const CINEMA: &str = "n : 1 <= n <= 2e5\na[n] : 1 <= a <= 1e9\nm : 1 <= m <= 2e5\nb[m] : 1 <= b <= 1e9\n\
                      c[m] : 1 <= c <= 1e9; c != b";
const MULTITEST: &str =
    "t : 1 <= t <= 1e4\nrepeat t\n  n : 1 <= n <= 2e5\n  a[n] : 1 <= a <= n\nrequire sum(n) <= 2e5";
const BAG: &str = "q : 1 <= q <= 2e5\nrepeat q\n  either\n    1 x : 1 <= x <= 1e6\n    \
                   2 y : 1 <= y <= 1e6; seen(y, y) <= seen(x, y)\n    3";

fn parsed(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

/// Returns the broken rule, or why the input cannot be checked, or `legal`.
fn verdict(spec: &Spec, input: impl AsRef<[u8]>) -> String {
    match spec.validate(&mut input.as_ref()) {
        Ok(rule) => rule.unwrap_or("legal".into()),
        Err(cause) => cause.to_string(),
    }
}
