//! `olymp validate` on the built-in problems.

use crate::support::*;

#[test]
fn samples_are_legal() {
    for problem in PROBLEMS {
        for (path, _) in samples(problem) {
            olymp(&["validate", problem, path.to_str().unwrap()]).exits(0).says("a legal test");
        }
    }
}

#[test]
fn names_the_first_broken_rule_and_its_place() {
    for (problem, input, rule) in [
        ("prison", "2\n0 2\n", "line 2, column 3: a_2: found `2`, expected a whole number from 0 to 1"),
        (
            "prison",
            "200001\n",
            "line 1, column 1: n: found `200001`, expected a whole number from 1 to 200000",
        ),
        ("prison", "2\r\n0 1\r\n", "line 1, column 2: after n: found a carriage return"),
        ("prison", "2\n0 01\n", "line 2, column 3: a_2: found `01`, expected no leading zero"),
        ("prison", "2\n0  1\n", "line 2, column 3: a_2: found a space"),
        ("prison", "2\n0 1 \n", "line 2, column 4: after a_2: found a space, expected a line end"),
        ("prison", "2\n0 1", "line 2, column 4: after a_2: found the end of the input"),
        ("prison", "2\n0 1\n\n", "line 3, column 1: found a line end, expected the end of the input"),
        ("prison", "\u{feff}1\n0\n", "a byte order mark"),
        ("prison", "1\n4294967296\n", "a_1: found `4294967296`"),
        ("choice", "1\n1\n2\n3 4\n", "line 4, column 2: after B_1: found a space, expected a line end"),
        ("choice", "1\n0\n", "A_1: found `0`"),
        ("cinema", "1\n1\n2\n1 2\n3 2\n", "line 5, column 3: c_2 = 2 breaks `c != b`: b_2 = 2"),
    ] {
        olymp_on(&["validate", problem], input).exits(1).says(rule);
    }
}

#[test]
fn a_subtask_has_its_own_limits() {
    let input = "1\n1001\n1\n1\n";
    olymp_on(&["validate", "choice", "--subtask", "1"], input).exits(1).says("from 1 to 1000");
    olymp_on(&["validate", "choice", "--subtask", "2"], input).exits(0);
    olymp_on(&["validate", "choice", "--subtask", "7"], input).exits(2).complains("subtasks 1 to 6");
    olymp_on(&["validate", "cinema", "--subtask", "1"], input).exits(2).complains("no subtasks");
}
