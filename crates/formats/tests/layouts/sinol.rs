//! sinol packages.

use std::path::PathBuf;
use std::time::Duration;

use crate::support::{Files, Package, additions, groups, inputs, jury, limits};

pub const PACKAGE: Files = &[
    (
        "config.yml",
        "time_limit: 1000\nmemory_limit: 65536\ntime_limits: {1: 300, 1b: 200}\nscores: {1: 20, 2: 30, 10: 50}\n\
         subtask_dependencies: {10: [1]}\noverride_limits: {py: {time_limit: 5000}}\n\
         extra_compilation_files: [lib.h]\nextra_compilation_args: {cpp: -DFAST}\n\
         sinol_expected_scores:\n  abcb1.cpp: {points: 20, expected: {1: {points: 20, status: OK}}}\n",
    ),
    ("in/abc0.in in/abc1a.in in/abc1b.in in/abc1ocen.in in/abc10a.in out/abc2a.out", ""),
    ("prog/abc.cpp prog/abcb1.cpp prog/abcs1_x.py prog/abcchk.cpp prog/abcingen.cpp prog/lib.h", ""),
];

#[test]
fn names_give_the_groups_and_the_config_gives_the_rest() {
    let problem = Package::of(PACKAGE).problem();
    assert_eq!(
        groups(&problem),
        ["sample AllOrNothing(0.0) 0: 0 1ocen", "1 Min 20: 1a 1b", "2 Min 30: 2a", "10 Min 50: 1a 1b 10a"]
    );
    assert_eq!(inputs(&problem)[4], "abcingen.cpp()abc2a.in");
    let times: Vec<_> =
        problem.data.iter().map(|data| data.time_limit.map(|time| time.as_millis())).collect();
    assert_eq!((limits(&problem), &times[..3]), ((1000, 64), &[None, Some(300), Some(200)][..]));
    assert_eq!(problem.language_limits["python"].time, Some(Duration::from_secs(5)));
    assert_eq!(
        (additions(&problem).join(", "), &problem.compilers.defines),
        ("c: lib.h, cpp: lib.h".into(), &[("cpp".into(), vec!["FAST".into()])].into())
    );
    assert_eq!(jury(&problem), ["abc.cpp =100", "abcb1.cpp =20 1=20", "abcs1_x.py"]);
}

#[test]
fn without_a_config_the_last_groups_get_the_odd_points() {
    let problem =
        Package::of(PACKAGE).without("config.yml").with(&[("doc/abczad.tex", "\\RAM{32}")]).problem();
    let points: Vec<_> = problem.subtasks().iter().map(|group| group.max_score.unwrap()).collect();
    assert_eq!((points, limits(&problem)), (vec![33.0, 33.0, 34.0], (10_000, 33)));
}

#[test]
fn each_language_gets_its_own_files_and_compiles_only_those_among_its_arguments() {
    let config = "extra_compilation_files: [lib.h, lib.cpp, inline.cpp, lib.py]\n\
                  extra_compilation_args: {cpp: [lib.cpp, -std=c++17, -O3]}\nextra_execution_files: {py: words.txt}";
    let files = "prog/lib.cpp prog/inline.cpp prog/lib.py prog/words.txt";
    let problem = Package::of(PACKAGE).with(&[("config.yml", config), (files, "")]).problem();
    assert_eq!(additions(&problem), ["cpp: lib.h lib.cpp inline.cpp", "python: lib.py words.txt"]);
    assert_eq!(problem.additions[0].only_included, [PathBuf::from("inline.cpp")]);
    assert_eq!(problem.compilers.standards["cpp"], "17");
    let config = "extra_compilation_files: [c/lib.c]\nextra_compilation_args: {c: lib.c, cpp: lib.c}";
    let problem = Package::of(PACKAGE).with(&[("config.yml", config), ("prog/c/lib.c", "")]).problem();
    let names: Vec<_> =
        problem.additions.iter().map(|addition| addition.files[0].0.to_str().unwrap()).collect();
    assert_eq!(names, ["lib.c", "lib.c.cpp"]);
}

#[test]
fn the_type_of_contest_says_how_points_are_given() {
    let points = |name: &str| {
        let config = format!("sinol_contest_type: {name}");
        let problem = Package::of(PACKAGE).with(&[("config.yml", &config)]).problem();
        (problem.is_scored, problem.slow_tests_lose_points)
    };
    assert_eq!(["oij", "OI", "icpc"].map(points), [(true, false), (true, true), (false, false)]);
}

#[test]
fn a_fault_is_named_with_its_place() {
    Package::of(PACKAGE)
        .without("out/abc2a.out")
        .is_refused("config.yml: group 2 has no tests; make them with");
    Package::of(PACKAGE).with(&[("in/abc3.in", "")]).is_refused("config.yml: `scores` lacks group 3");
    Package::of(PACKAGE).with(&[("in/big.in", "")]).is_refused("big.in is not named as abc1a.in is");
    Package::of(PACKAGE).with(&[("prog/abcsoc.cpp", "")]).is_refused("interactors");
}
