//! `olymp explain`.

use crate::support::*;

#[test]
fn choice_names_the_groups_that_matter_and_where_rhymes_end() {
    olymp(&["explain", "choice", "problems/choice/samples/01-sample.in"])
        .exits(0)
        .says("2 of 3 groups")
        .says("No group is good for 1 of 3 rhymes.")
        .says("      1   3       2       0       [2]       2\n");
    olymp_on(&["explain", "choice"], format!("12 {}4 1 9", "1 ".repeat(11))).says("12  friend 3 = 8 mod 5");
}

#[test]
fn prison_shows_the_turn_and_the_first_difference() {
    olymp_on(&["explain", "prison"], "6\n4 3 1 2 1 8")
        .exits(0)
        .says("1 [2] 1 8 4 3")
        .says("-  1 1 8 4 3")
        .says("segment 6, at place 2, where 1 < 2")
        .says("Answer: 4");
}

#[test]
fn cinema_says_what_decides_and_who_ties() {
    olymp(&["explain", "cinema", "problems/cinema/samples/01-sample.in"])
        .exits(0)
        .says("on listeners: 2 against 1");
    olymp(&["explain", "cinema", "problems/cinema/samples/02-sample.in"]).exits(0).says("Films 1 and 3 tie");
    olymp_on(&["explain", "cinema"], "2 1 2 2 1 1 3 2").exits(0).says("readers decide: 1").says("Answer: 2");
}

#[test]
fn a_disk_where_all_presses_tie_gets_a_summary() {
    let input = format!("200000 {}", "7 ".repeat(200_000));
    olymp_on(&["explain", "prison"], input).exits(0).says("Segments 1, 2, 3 and 199997 more");
}

#[test]
fn bad_input_gets_the_errors_of_solve() {
    for problem in PROBLEMS {
        for input in ["", "0", "2 1 x", "100000000 1 2", "100000001", "1 2147483648", "1 1 1 1 1 1 1"] {
            let explained = olymp_on(&["explain", problem], input).exits(2);
            assert_eq!(explained.stderr, olymp_on(&["solve", problem], input).exits(2).stderr);
            assert_eq!(explained.stdout, "");
        }
    }
}
