//! Reading DMOJ's problems.

use std::io::{Cursor, Write};

use olymp_problem::{Input, Origin};

use crate::support::{Files, Package, additions, comparison, groups, worths};

const INIT: &str = "points: 5
out: b
checker: {name: floats, args: {precision: 3, error_mode: absolute}}
signature_grader: {entry: main.c, header: sum.h}
test_cases:
- {in: a, points: 0}
- batched: [{in: a}, {in: b}]
  points: 30
- {in: a}
- {in: b, points: 7}
- {batched: [{in: b}], dependencies: [1]}
";
pub const PACKAGE: Files = &[("init.yml", INIT), ("a b main.c sum.h", "")];

fn changed(old: &str, new: &str) -> Package {
    Package::of(PACKAGE).with(&[("init.yml", &INIT.replace(old, new))])
}

#[test]
fn batches_and_loose_tests_inherit_their_keys() {
    let problem = Package::of(PACKAGE).problem();
    assert_eq!(groups(&problem), ["1 Sum 0: 1", "2 Min 30: 1 2", "3 Sum 12: 1 2", "4 Min 5: 1"]);
    assert_eq!(worths(&problem), [0.0, 30.0, 30.0, 5.0, 7.0, 5.0]);
    assert_eq!(problem.root.groups()[4].needs, ["1", "2"]);
    let comparison = comparison(&problem);
    assert_eq!((comparison.absolute_tolerance, comparison.relative_tolerance), (Some(1e-3), None));
    assert_eq!(additions(&problem), ["c: main.c sum.h", "cpp: main.c sum.h"]);
    assert_eq!(problem.limits.time_origin, Origin::Default);
}

#[test]
fn a_test_that_is_not_in_the_folder_comes_from_the_zip() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("a", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(b"1 2").unwrap();
    let package = changed("out: b", "out: b\narchive: t.zip").without("a");
    package.write("t.zip", zip.finish().unwrap().get_ref());
    let Input::Stored(input) = &package.problem().data[0].input else { panic!() };
    assert_eq!(input.text().unwrap(), "1 2\n");
}

#[test]
fn what_is_broken_or_not_followed_is_named() {
    changed("out: b", "custom_judge: j.py").is_refused("init.yml: olymp does not follow `custom_judge`");
    changed("points: 7", "checker: sorted").is_refused("`test_cases/checker`");
    changed("out: b", "file_io: {input: a.in}").is_refused("`file_io`");
    changed("points: 7", "points+: 3 + 4").is_refused("`test_cases/points+`");
    assert!(changed("precision", "digits").problem().missing_checker.unwrap().contains("`digits`"));
    changed("[1]", "[2]").is_refused("2 is no earlier batch");
    assert!(changed("floats", "linecount").problem().missing_checker.unwrap().contains("`linecount`"));
}

#[test]
fn a_test_in_a_batch_may_have_its_own_points_and_the_output_has_a_limit() {
    let problem = changed("[{in: a}, {in: b}]", "[{in: a, points: 10}, {in: b}]").problem();
    assert_eq!((&worths(&problem)[1..3], problem.limits.output_mib), (&[10.0, 30.0][..], 24));
    assert_eq!(changed("out: b", "output_limit_length: 2097152").problem().limits.output_mib, 2);
}

#[test]
fn only_binary_data_keeps_its_line_ends() {
    let is_raw = |keys| {
        changed("checker: {name: floats, args: {precision: 3, error_mode: absolute}}", keys)
            .problem()
            .has_raw_tests
    };
    assert_eq!([is_raw("checker: identical"), is_raw("binary_data: true")], [false, true]);
}
