//! The exact messages for broken layouts, subtasks, and inputs that try to exhaust the validator.

use std::io::{self, Read};

use crate::{CHOICE, CINEMA, MULTITEST, PRISON, parsed, verdict};

#[test]
fn names_the_first_broken_rule_and_its_place() {
    let prison = parsed(PRISON);
    for (input, rule) in [
        ("2\n0 2\n", "line 2, column 3: a_2: found `2`, expected a whole number from 0 to 1"),
        ("200001\n", "line 1, column 1: n: found `200001`, expected a whole number from 1 to 200000"),
        (
            "2\r\n",
            "line 1, column 2: after n: found a carriage return (tests have LF line ends), expected a line end",
        ),
        ("2\n0 01\n", "line 2, column 3: a_2: found `01`, expected no leading zero"),
        ("2\n0  1\n", "line 2, column 3: a_2: found a space, expected a whole number from 0 to 1"),
        ("2\n0 1 \n", "line 2, column 4: after a_2: found a space, expected a line end"),
        ("2\n0\n", "line 2, column 2: after a_1: found a line end, expected a space and another value"),
        ("2\n0 1", "line 2, column 4: after a_2: found the end of the input, expected a line end"),
        ("2\n0 1\n\n", "line 3, column 1: found a line end, expected the end of the input"),
        ("1\n-0\n", "line 2, column 1: a_1: found `-0`, expected a whole number from 0 to 0"),
        ("1\n0x\n", "line 2, column 1: a_1: found `0x`, expected a whole number from 0 to 0"),
    ] {
        assert_eq!(verdict(&prison, input), rule);
    }
    assert!(verdict(&prison, "\u{feff}1\n0\n").contains("a byte order mark"));
    assert!(verdict(&prison, "9".repeat(99)).contains(&format!("`{}...`", "9".repeat(25))));
}

#[test]
fn a_repeated_value_is_named_with_its_row() {
    let rule = "line 4, column 2: after B_1: found a space, expected a line end";
    assert_eq!(verdict(&parsed(CHOICE), "1\n1\n2\n3 4\n"), rule);
}

#[test]
fn lists_of_one_length_are_compared_index_by_index() {
    let rule = "line 5, column 3: c_2 = 2 breaks `c != b`: b_2 = 2";
    assert_eq!(verdict(&parsed(CINEMA), "1\n1\n2\n1 2\n3 2\n"), rule);
}

#[test]
fn a_subtask_reads_like_any_bound() {
    let subtask = parsed(CHOICE).requiring("N, Q <= 100; A, B <= 1000").unwrap();
    let rule = "line 2, column 1: A_1: found `1001`, expected a whole number from 1 to 1000";
    assert_eq!(verdict(&subtask, "1\n1001\n1\n1\n"), rule);
    assert_eq!(subtask.text(), CHOICE);
    assert_eq!(subtask.names(), ["N", "A", "Q", "B"]);
    assert_eq!(subtask.conditions()[3..], ["1 <= B <= 1e7", "N, Q <= 100", "A, B <= 1000"]);
}

#[test]
fn a_subtask_sums_over_cases_but_sorts_within_one() {
    let subtask = parsed(MULTITEST).requiring("sorted(a); sum(n) <= 4").unwrap();
    assert_eq!(verdict(&subtask, "2\n2\n1 2\n2\n1 1\n"), "legal");
    assert!(verdict(&subtask, "1\n2\n2 1\n").starts_with("line 3: `sorted(a)`"));
    assert!(verdict(&subtask, "2\n2\n1 2\n3\n1 1 1\n").ends_with("sum(n) = 5"));
}

#[test]
fn a_subtask_reaches_every_declaration_of_a_name() {
    let spec =
        parsed("repeat 2\n  either\n    1 l r\n    2 r l\nrepeat 1\n  l r").requiring("l < r").unwrap();
    assert_eq!(verdict(&spec, "1 1 2\n2 2 1\n1 2\n"), "legal");
    for input in ["1 2 1\n2 2 1\n1 2\n", "1 1 2\n2 1 2\n1 2\n", "1 1 2\n2 2 1\n2 1\n"] {
        assert_ne!(verdict(&spec, input), "legal");
    }
}

#[test]
fn a_huge_count_allocates_nothing() {
    let spec = parsed("n\na[n] : distinct(a)");
    assert!(verdict(&spec, "1000000000000000000\n1\n").contains("after a_1"));
}

#[test]
fn a_total_is_worked_out_once_for_all_rows() {
    let spec = parsed("n\na[n]\nrepeat n + 1\n  x : x <= sum(a)");
    let input = format!("100000\n{}1\n{}", "1 ".repeat(99_999), "7\n".repeat(100_001));
    assert_eq!(verdict(&spec, input), "legal");
}

#[test]
fn endless_work_is_an_error_and_not_a_verdict() {
    let many_pairs = format!("100000\n{}1\n", "1 ".repeat(99_999));
    for (spec, input) in [
        ("n\nrepeat n\n  repeat 0\n    x", "1000000000000000000\n"),
        ("n\na[n] : pairs(a_i = a_j)", &many_pairs),
    ] {
        let error = parsed(spec).validate(&mut input.as_bytes()).unwrap_err();
        assert!(error.to_string().contains("too many steps"));
    }
}

#[test]
fn an_overflow_makes_an_input_illegal_only_if_the_condition_is_certainly_false() {
    let judged = |condition: &str| {
        let spec = parsed(&format!("a b : {condition}"));
        spec.validate(&mut "1000000000000000000 3\n".as_bytes()).map_err(|error| error.to_string())
    };
    for condition in ["a ^ b <= 1e18", "5 > a * a * a * b + 1", "b ^ (a ^ b) = 7"] {
        assert!(judged(condition).unwrap().is_some(), "{condition}");
    }
    for condition in ["a ^ b >= 1", "a ^ b - a ^ b <= b", "(0 - a) ^ b <= 1", "a ^ b * (b - 3) <= 1"] {
        assert!(judged(condition).unwrap_err().contains("cannot check"), "{condition}");
    }
}

#[test]
fn an_input_may_arrive_a_byte_at_a_time() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    let input = format!("{} {}\n", "a".repeat(200), ["1234567890123"; 9].join(" "));
    let spec = parsed("s a[9] : |s| = 200; a = 1234567890123");
    assert_eq!(spec.validate(&mut Trickle(input.as_bytes())).unwrap(), None);
}
