//! Tests as people save them, and folders that must not be taken for what they are not.

use std::process::Command;

use crate::support;
use crate::workdir::{Judged, Workdir, actor};

#[test]
fn a_test_saved_in_any_usual_way_is_judged_as_the_clean_one() {
    let wide = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ways: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("{text}\x1a").into(),
        |text| text.replace(' ', "\u{a0}").into(),
        |text| text.bytes().map(|byte| if byte == b' ' { 0xa0 } else { byte }).collect(),
        wide,
    ];
    let workdir = Workdir::empty();
    for (number, save) in ways.iter().enumerate() {
        workdir
            .write(&format!("tests/{number}.in"), save("1 2\n"))
            .write(&format!("tests/{number}.ans"), save("4 bytes\n"));
    }
    workdir.write(
        "count.rs",
        "use std::io::Read; fn main() { println!(\"{} bytes\", std::io::stdin().bytes().count()); }",
    );
    assert_eq!(workdir.judge("count.rs", &[]).is("AC").tests("verdict"), "AC AC AC AC AC AC");
}

#[test]
fn a_no_break_space_that_the_answer_has_too_is_accepted() {
    let workdir = Workdir::with(&[("", "a\u{a0}b")]);
    workdir.write("same.rs", "fn main() { println!(\"a\\u{a0}b\"); }");
    workdir.judge("same.rs", &[]).is("AC");
}

#[test]
fn a_pipe_among_the_tests_is_refused() {
    let workdir = Workdir::with(&[("say ok", "ok")]);
    support::run(Command::new("mkfifo").arg(workdir.path("tests/2.in")), b"").exits(0);
    workdir.run(&["tests", actor()]).exits(2).complains("2.in is not a file");
}

#[test]
fn a_layout_that_is_not_read_is_refused_by_name_unless_its_bare_tests_are_asked_for() {
    for (mark, content, name) in [("data.yml", "subtasks: []", "SYZOJ"), ("config", "[task]", "pisek")] {
        let workdir = Workdir::with(&[("say ok", "ok")]);
        workdir.write(&format!("tests/{mark}"), content);
        workdir.run(&["tests", actor()]).exits(2).complains(name);
        workdir.judge(actor(), &["--layout", "folder"]).is("AC");
    }
    let workdir = Workdir::empty();
    workdir.write("sum.7z", "").run(&["sum.7z", actor()]).exits(2).complains("unpack it");
}

#[test]
fn one_package_inside_a_folder_is_found_and_several_are_refused() {
    let workdir = Workdir::empty();
    let add = |name: &str| {
        workdir.write(&format!("tests/{name}/problem.toml"), "[[subtask]]\npoints = 7");
        workdir
            .write(&format!("tests/{name}/tests/1/a.in"), "say ok\n")
            .write(&format!("tests/{name}/tests/1/a.ans"), "ok\n");
    };
    add("first");
    assert_eq!(workdir.judge(actor(), &[]).is("AC").solution()["score"], 7);
    add("second");
    workdir.run(&["tests", actor()]).exits(2).complains("holds several problems");
}

#[test]
fn what_may_not_be_meant_gets_a_warning() {
    let settings = "[[subtask]]\npoints = 1\nrequire = 'n < 5'\ntests = ['1.in']";
    let cases: [(&[(&str, &str)], &str); 9] = [
        (&[("2.ans", "")], "an answer without an input"),
        (&[("checker.cpp", "")], "is not used"),
        (&[("check.sh", "#!/bin/sh")], "gives the verdicts, because of its name"),
        (&[("Problem.toml.txt", "")], "the settings are called problem.toml"),
        (&[("problem.toml", ""), ("tests/2.txt", "")], "tests/2.txt is not judged"),
        (&[("problem.toml", ""), ("solutions/a.py", "")], "solutions/accepted"),
        (&[("problem.toml", settings), ("validate.py", "")], "nothing checks it"),
        (&[("check.sh", "#!/bin/sh"), ("2.in", "say ok\n")], "test 2 has no answer, though others have"),
        (&[("A/1.in", ""), ("A/2.in", ""), ("B/1.in", ""), ("B/2.in", "")], "are judged as one problem"),
    ];
    for (files, warning) in cases {
        let workdir = Workdir::with(&[("say ok", "ok")]);
        for (name, content) in files {
            workdir.write(&format!("tests/{name}"), content);
        }
        workdir.run(&["tests", actor()]).complains(warning);
    }
}

#[test]
fn a_bare_folder_keeps_its_tests_and_its_solution_whatever_they_are_called() {
    let workdir = Workdir::with(&[("", "ok")]);
    workdir.write("tests/solutions/2.in", "").write("tests/solutions/2.out", "other");
    workdir.write("tests/check.rs", "fn main() { println!(\"ok\"); }");
    let judged = Judged::of(workdir.command(&["tests", "tests/check.rs"])).is("WA");
    assert_eq!(judged.tests("verdict"), "AC WA");
}

#[test]
fn settings_that_cannot_hold_are_the_problem_s_fault() {
    let workdir = Workdir::with(&[("say ok", "ok")]);
    workdir.write("tests/problem.toml", "language = 'pyton'");
    workdir.run(&["tests", actor()]).exits(2).complains("`language` of problem.toml");
    workdir.write("tests/problem.toml", "ignore_case = true").write("tests/check.py", "");
    workdir.run(&["tests", actor()]).exits(2).complains("but check.py decides");
}

#[test]
fn verify_problem_does_not_pass_a_problem_in_which_it_checked_nothing() {
    Workdir::with(&[("1", "1")]).olymp(&["verify-problem", "tests"]).exits(2);
}
