//! Reading Hydro's problems.

use olymp_problem::{Kind, Spacing};

use crate::support::{Files, Package, additions, comparison, groups, limits, worths};

const CONFIG: &str = "testdata/config.yaml";
pub const PACKAGE: Files = &[
    ("problem.yaml", "title: Sum\n"),
    (
        CONFIG,
        "time: 1.5s
memory: 64MB
filename: sum
checker_type: testlib
checker: {file: rcmp4}
user_extra_files: [sum.h]
memory_limit_rate: {java: 2}
subtasks:
  - score: 29
    cases: [{input: a, output: b}]
  - type: sum
    if: [1]
    time: 500
    cases: [{input: a, output: b, time: 1500ms}, {input: c, output: b, memory: 1g}]
",
    ),
    ("testdata/a testdata/b testdata/c testdata/sum.h", ""),
];

#[test]
fn listed_subtasks_have_their_points_and_limits() {
    let problem = Package::of(PACKAGE).problem();
    assert_eq!(groups(&problem), ["1 Min 29: a", "2 Sum 71: a c"]);
    assert_eq!(
        (worths(&problem), &problem.root.groups()[2].needs),
        (vec![29.0, 35.0, 36.0], &vec!["1".into()])
    );
    assert_eq!((limits(&problem), problem.language_limits["java"].memory_mib), ((1500, 64), Some(128)));
    let own = problem.data.iter().map(|data| (data.time_limit.map(|time| time.as_millis()), data.memory_mib));
    assert_eq!(own.collect::<Vec<_>>(), [(None, None), (Some(500), Some(1024))]);
    assert_eq!(
        problem.kind,
        Kind::Batch { input_file: Some("sum.in".into()), output_file: Some("sum.out".into()) }
    );
    assert_eq!(comparison(&problem).relative_tolerance, Some(1e-4));
    assert_eq!(additions(&problem), ["c: sum.h", "cpp: sum.h"]);
    assert_eq!(problem.title.unwrap(), "Sum");
}

#[test]
fn unlisted_tests_are_grouped_by_their_names() {
    let read = |names| Package::of(&[("config.yaml", "type: default"), (names, "")]).problem();
    let plain = read("a1.in a1.out a2.in a2.out a10.in a10.ans");
    assert_eq!(
        (groups(&plain), worths(&plain)),
        (vec!["1 Sum 100: a1 a2 a10".into()], vec![33.0, 33.0, 34.0])
    );
    assert_eq!((limits(&plain), comparison(&plain).spacing), ((1000, 256), Spacing::TrimmedLinesToLastSpace));
    let grouped = read("1-1.in 1-1.out 1-2.in 1-2.out 2_1.in 2_1.out");
    assert_eq!(groups(&grouped), ["1 Min 50: 1-1 1-2", "2 Min 50: 2_1"]);
    let mixed = read(
        "sample.in sample.out b1.in b1.out a2.IN a2.ANS input3.txt output3.txt c.in4 c.ou4 5-x.in 5-x.out",
    );
    assert_eq!(groups(&mixed), ["1 Sum 100: b1 a2 input3 c.in4 5-x"]);
    assert!(mixed.warnings[0].contains("sample.in is no test for Hydro"));
    assert_eq!(groups(&read("1.in 1.out more/2.in more/2.out 3.in 3.a")), ["1 Sum 100: 1"]);
}

#[test]
fn what_is_broken_or_not_followed_is_named() {
    let changed = |old, new| Package::of(PACKAGE).with(&[(CONFIG, &PACKAGE[1].1.replace(old, new))]);
    changed("1.5s", "soon").is_refused("config.yaml: `soon` is no limit");
    changed("input: c", "input: ../c").is_refused("subtask 2: there is no `../c`");
    changed("filename: sum", "type: objective").is_refused("the type `objective`");
    changed("filename: sum", "redirect: system/1").is_refused("`redirect`");
    changed("time: 500", "weight: 2").is_refused("`subtasks/weight`");
    changed("[sum.h]", "[execute.sh]").is_refused("`execute.sh`");
    for (old, new) in [("testlib", "lemon"), ("rcmp4", "rcmp5")] {
        assert!(changed(old, new).problem().missing_checker.unwrap().contains(&format!("`{new}`")));
    }
}

#[test]
fn the_title_and_the_tags_are_read_as_they_are_written() {
    let problem =
        Package::of(PACKAGE).with(&[("problem.yaml", "title: 1.50\ntag: [two words, 007]")]).problem();
    assert_eq!(problem.title.unwrap(), "1.50");
    assert_eq!(problem.extras.keywords, ["two words", "007"]);
    assert_eq!(Package::of(PACKAGE).with(&[("problem.yaml", "title:")]).problem().title, None);
}
