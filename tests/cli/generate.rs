//! `olymp gen` on the built-in problems.

use crate::support::*;

#[test]
fn every_listed_family_prints_a_legal_test() {
    for problem in PROBLEMS {
        let list = olymp(&["gen", problem, "--list"]).exits(0).says("random").stdout;
        assert!(list.lines().all(|line| line.len() <= 80), "{list}");
        for family in list.lines().filter_map(|line| line.split(' ').next()).filter(|name| !name.is_empty()) {
            olymp_on(&["validate", problem], olymp(&["gen", problem, family]).exits(0).stdout).exits(0);
        }
    }
}

#[test]
fn the_seed_decides_the_test() {
    let test = |seed| olymp(&["gen", "prison", "--seed", seed, "--size", "30"]).exits(0).stdout;
    assert!(test("7").starts_with("30\n"));
    assert_eq!(test("7"), test("7"));
    assert_ne!(test("7"), test("8"));
}

#[test]
fn samples_are_a_family() {
    for problem in PROBLEMS {
        for ((path, _), number) in samples(problem).into_iter().zip(1..) {
            let printed = olymp(&["gen", problem, "sample", "--seed", &number.to_string()]).exits(0).stdout;
            assert_eq!(printed, std::fs::read_to_string(path).unwrap());
        }
    }
}

#[test]
fn a_subtask_sets_the_limits() {
    let test = olymp(&["gen", "choice", "largest", "--subtask", "1", "--size", "max"]).exits(0).stdout;
    assert!(test.starts_with("100\n"));
    olymp_on(&["validate", "choice", "--subtask", "1"], test).exits(0);
}

#[test]
fn refuses_what_it_cannot_make() {
    for (arguments, reason) in [
        ("prison thue-mors", "did you mean `thue-morse`?"),
        ("prison zzz", "`olymp gen prison --list`"),
        ("prison --size 200001", "sizes 1 to 200000, not 200001"),
        ("prison --size 0", "sizes 1 to 200000, not 0"),
        ("prison --size big", "a whole number or `max`"),
        ("prison --subtask 1", "no subtasks"),
        ("prison sample --seed 4", "no sample 4"),
        ("prison sample --size 4", "leave out --size"),
        ("choice --subtask 7", "subtasks 1 to 6"),
        ("choice --subtask 1 --size 101", "sizes 1 to 100, not 101"),
    ] {
        let refused = run(command(&["gen"]).args(arguments.split(' ')), b"").exits(2).complains(reason);
        assert_eq!(refused.stdout, "");
    }
}
