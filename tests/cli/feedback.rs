//! `stress` follows the traces of C, C++ and Python programs to inputs that random ones do not hit.

use std::fs;

use crate::workdir::{Workdir, have_tools};

const C: &str = r#"#include <stdio.h>
int main(void) {
    long long a, b;
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    if (a * 3 + 11 == 1234567901 && b * 7 - a == 3009029988) a++;
    printf("%lld\n", a + b);
}"#;

/// It has the forms that the rewriting could break: a chain, a class, a generator and an import that must come first.
const PYTHON: &str = r#""""A docstring."""
from __future__ import annotations
class Pair:
    def __init__(self, a: Later, b=lambda x: x or 0):
        self.values = [b(int(word)) for word in a.split() if word]
a, b = Pair(input()).values
if 1234567900 < a * 3 + 11 <= 1234567901 and not b * 7 - a - 3009029988:
    a += 1
print(f"{a + b if a > 0 else b}")
"#;

#[test]
fn two_equations_are_solved_in_each_language() {
    for (tool, name, source) in [("gcc", "a.c", C), ("g++", "a.cpp", C), ("python3", "a.py", PYTHON)] {
        if !have_tools(&[tool]) {
            continue;
        }
        let workdir = Workdir::empty();
        let right = source.replace("a++", "").replace("a += 1", "pass");
        let reference = name.replace("a.", "right.");
        workdir.write("p/input.spec", "a b : 1 <= a, b <= 1e9").write(name, source).write(&reference, right);
        workdir.write("p/samples/1.in", "1 2\n").write("p/samples/1.ans", "3\n");
        let limits = ["--duration", "300", "--time-limit", "60"];
        workdir
            .olymp(
                &[&["stress", "p", name, "--reference", &reference, "--save", "found.in"], &limits[..]]
                    .concat(),
            )
            .exits(1);
        assert_eq!(fs::read_to_string(workdir.path("found.in")).unwrap(), "411522630 488650374\n", "{name}");
    }
}
