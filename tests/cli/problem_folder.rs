//! A fourth problem as a folder alone, with no Rust: `examples/pair`, on which every command works.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::{self, repository};
use crate::workdir::{Judged, Workdir, actor, column, have_tools};

/// A copy of the example, as `tests`.
fn example() -> Option<Workdir> {
    let workdir = Workdir::empty();
    support::run(
        Command::new("cp").arg("-R").args([repository().join("examples/pair"), workdir.path("tests")]),
        b"",
    )
    .exits(0);
    have_tools(&["python3"]).then_some(workdir)
}

/// Prints the pair in descending order, unlike the jury, and is right unless the Python condition holds of `n` and `a`.
fn write_solution(workdir: &Workdir, is_wrong: &str) {
    let right = "i, j = sorted(range(n), key=a.__getitem__)[-2:]\nprint(max(i, j) + 1, min(i, j) + 1)";
    workdir.write("mine.py", format!("n = int(input())\na = list(map(int, input().split()))\nif {is_wrong}: exit(print(1, 1))\n{right}\n"));
}

fn points(judged: &Judged) -> String {
    format!("{} = {}", column(&judged.solution()["groups"], "score"), judged.solution()["score"])
}

#[test]
fn dependent_subtasks_give_the_right_points_in_the_folder_and_in_every_export() {
    let Some(workdir) = example().filter(|_| have_tools(&["g++"])) else { return };
    let exports = [
        ("copy", "folder"),
        ("copy.zip", "folder"),
        ("legacy", "kattis-legacy"),
        ("modern.zip", "kattis-2025-09"),
        ("full.zip", "polygon"),
        ("italian", "cms"),
    ];
    for (name, format) in exports {
        workdir.olymp(&["export", "tests", name, "--format", format]).exits(0);
        workdir.olymp(&["verify-problem", name, "--time-limit", "60"]).exits(0).says("all legal; 1 of 1");
    }
    for (is_wrong, verdict, expected) in [
        ("False", "AC", "0 20 30 50 = 100"),
        ("n > 1000", "WA", "0 20 30 0 = 50"),
        ("n == 1000", "WA", "0 20 0 0 = 20"),
        ("n == 2", "WA", "0 0 0 0 = 0"),
    ] {
        write_solution(&workdir, is_wrong);
        let judged = workdir.judge("mine.py", &[]).is(verdict);
        assert_eq!(points(&judged), expected);
        for (name, format) in exports {
            let exported = Judged::of(workdir.command(&[name, "mine.py"])).is(verdict);
            assert_eq!(exported.solution()["score"], judged.solution()["score"], "{name}");
            if format == "folder" {
                assert_eq!(
                    (points(&exported), exported.tests("name")),
                    (expected.into(), judged.tests("name"))
                );
            }
        }
    }
}

#[test]
fn every_command_takes_the_folder() {
    let Some(workdir) = example() else { return };
    workdir.olymp(&["show", "tests"]).exits(0).says("Heaviest Pair\n====");
    workdir
        .olymp(&["verify-problem", "tests", "--time-limit", "60"])
        .exits(0)
        .says("7 tests, all legal; 1 of 1");
    workdir.write("in", "3\n5 1 7\n").write("bad", "3\n5 1\n").write("right", "3 1").write("wrong", "1 2");
    assert_eq!(workdir.olymp(&["solve", "tests", "in"]).exits(0).stdout, "1 3\n");
    workdir.olymp(&["validate", "tests", "in"]).exits(0);
    workdir.olymp(&["validate", "tests", "bad"]).exits(1).says("expected 3 weights");
    workdir.olymp(&["validate", "tests", "in", "--subtask", "1"]).exits(1).says("n is from 2 to 2");
    workdir.olymp(&["check", "tests", "in", "right"]).exits(0);
    workdir.olymp(&["check", "tests", "in", "wrong"]).exits(1).complains("weigh 6, but 12 is possible");
    let generated = workdir.olymp(&["gen", "tests", "--seed", "3"]).exits(0).stdout;
    workdir.write("in", &generated).olymp(&["validate", "tests", "in"]).exits(0);
    assert_ne!(workdir.olymp(&["gen", "tests", "--seed", "4"]).stdout, generated);
    workdir.olymp(&["gen", "tests", "--test", "2/01-gen"]).exits(0).says("1000\n");
    write_solution(&workdir, "max(a) > 9");
    workdir.olymp(&["stress", "tests", "mine.py", "--duration", "300"]).exits(1).says("on 3 numbers");
    workdir.assert_nothing_is_left();
}

#[test]
fn a_command_that_lacks_a_part_names_what_would_supply_it() {
    let workdir = Workdir::with(&[("1", "1")]);
    for (arguments, code, supply) in [
        (&["show", "tests"][..], 2, "statement.md"),
        (&["solve", "tests", "tests/1.in"], 2, "solutions/accepted"),
        (&["validate", "tests", "tests/1.in"], 2, "validate.py"),
        (&["check", "tests", "tests/1.in", "tests/1.ans"], 3, "give ANSWER"),
        (&["gen", "tests"], 2, "gen.py"),
    ] {
        workdir.olymp(arguments).exits(code).complains(supply);
    }
}

#[test]
fn a_mistake_in_problem_toml_is_named_with_its_place() {
    let workdir = Workdir::with(&[("pass", "ok")]);
    for (settings, complaint) in [
        (
            "format = 1\ntime_limt = 2",
            "tests/problem.toml: line 2, column 1: unknown key `time_limt`; did you mean `time_limit`?",
        ),
        (
            "[[subtask]]\npoints = 1\n  need = [1]",
            "line 3, column 3: unknown key `need`; did you mean `needs`?",
        ),
        ("memory_limit = '2 TB'", "line 1, column 16: expected 1 to 1048576 MiB"),
        ("format = 2\nnew_key = 1", "upgrade olymp"),
        ("checker = 'absent.py'", "checker: there is no `absent.py`"),
        ("[[subtask]]\npoints = 1\ntests = ['x*']", "subtask 1: tests: `x*` matches no test"),
        (
            "[[subtask]]\npoints = 1\ntests = ['1']\nneeds = [2]",
            "group `1` needs `2`, and there is no such group",
        ),
        ("[[subtask]]\npoints = 1\ntests = ['1']\n[[subtask]]\npoints = 2", "subtask 2 has no tests"),
        ("[solutions]\n'accepted/a.py' = {points = 1}", "there is no `solutions/accepted/a.py`"),
    ] {
        workdir.write("tests/problem.toml", settings).run(&["tests", actor()]).exits(2).complains(complaint);
    }
}

#[test]
fn keys_set_what_flags_set_and_the_flag_wins() {
    let workdir = Workdir::with(&[("say YES 1.01", "yes 1")]);
    workdir.write(
        "tests/problem.toml",
        "time_limit = '40s'\nmemory_limit = 99\nignore_case = true\nfloat_tolerance = 0.1",
    );
    let judged =
        |flags: &[&str]| Judged::of(workdir.olymp_command(&[&["judge", "tests", actor()], flags].concat()));
    let limits =
        |judged: Judged| format!("{} {}", judged.report["time_limit_ms"], judged.report["memory_limit_mib"]);
    assert_eq!(limits(judged(&[]).is("AC")), "40000 99");
    assert_eq!(limits(judged(&["--time-limit", "50", "--float-tolerance", "1e-3"]).is("WA")), "50000 99");
}

#[test]
fn a_subtask_can_take_its_worst_test_or_add_its_tests_up() {
    let workdir = Workdir::with(&[("say 1", ""), ("say 0.5", "")]);
    workdir.script("tests/check", "read share <\"$2\"; echo points $share >&2; exit 7");
    let subtask = |scoring| format!("[[subtask]]\npoints = 20\ntests = ['*']\nscoring = '{scoring}'\n");
    workdir.write("tests/problem.toml", ["all", "min", "sum"].map(subtask).concat());
    assert_eq!(points(&workdir.judge(actor(), &[]).is("WA")), "0 10 15 = 25");
    workdir
        .write("tests/problem.toml", subtask("sum"))
        .run(&["tests", actor()])
        .exits(1)
        .says("partly accepted, 15/20");
    // A test that is left out loses no points, but one that runs does.
    workdir.run(&["tests", actor(), "--test", "1/1"]).exits(0);
    workdir.run(&["tests", actor(), "--test", "1/2"]).exits(1).says("partly accepted, 5/20");
}

#[test]
fn a_built_in_problem_is_read_the_same_from_its_folder_and_from_its_export() {
    let workdir = Workdir::empty();
    workdir.olymp(&["export", "prison", "copy", "--format", "folder"]).exits(0);
    let shown =
        |problem: &str| workdir.olymp(&["show", problem, "--locale", "ru", "--editorial"]).exits(0).stdout;
    let test = |problem: &str| workdir.olymp(&["gen", problem, "--test", "secret/104-twins"]);
    for other in ["copy", &format!("{}/problems/prison", repository().display())] {
        assert_eq!(shown(other), shown("prison"));
        assert_eq!(test(other).exits(0).stdout, test("prison").stdout);
    }
    // An export of the export has the same settings, so nothing of them was lost in reading.
    workdir.olymp(&["export", "copy", "again", "--format", "folder"]).exits(0);
    let settings = |name: &str| std::fs::read_to_string(workdir.path(name).join("problem.toml")).unwrap();
    assert!(settings("copy").contains("time_limit = \"1s\""));
    assert_eq!(settings("again"), settings("copy"));
}

#[test]
fn verify_problem_prints_a_row_into_a_pipe_while_another_solution_runs() {
    let workdir = Workdir::with(&[("", "ok")]);
    workdir.write("tests/solutions/accepted/a", "#!/bin/sh\necho ok").write("tests/solutions/accepted/b", "");
    workdir.script("tests/solutions/accepted/a", "echo ok");
    workdir.script(
        "tests/solutions/accepted/b",
        &format!("while [ ! -e {:?} ]; do :; done; echo ok", workdir.path("go")),
    );
    let mut command =
        workdir.olymp_command(&["verify-problem", "tests", "--time-limit", "60", "--jobs", "1"]);
    let mut olymp = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(olymp.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("accepted/a")));
    workdir.write("go", "");
    assert!(lines.any(|line| line.contains("2 of 2 solutions as declared")));
    assert!(olymp.wait().unwrap().success());
}
