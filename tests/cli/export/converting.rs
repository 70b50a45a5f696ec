//! A problem of any kind is judged alike in each format that takes it, and refused by name in the others.

use std::process::Command;

use crate::support::run;
use crate::workdir::{Judged, Workdir, have_tools};

pub fn problem(settings: &str, tests: &[(&str, &str)], files: &[(&str, &str)]) -> Option<Workdir> {
    let workdir = have_tools(&["python3", "g++"]).then(|| Workdir::with(tests))?;
    workdir.write("tests/problem.toml", settings);
    for (name, content) in files {
        workdir.write(&format!("tests/{name}"), content);
    }
    Some(workdir)
}

/// Each solution is Python code, with the verdict and the points that it must get.
#[track_caller]
fn assert_judged(workdir: &Workdir, problem: &str, solutions: &[(&str, &str)]) {
    let mut command = workdir.command(&[problem, "--no-shrink", "--time-limit", "20"]);
    for (index, (code, _)) in solutions.iter().enumerate() {
        workdir.write(&format!("{index}.py"), code);
        command.arg(format!("{index}.py"));
    }
    let report = Judged::of(command).report;
    for (index, (code, expected)) in solutions.iter().enumerate() {
        let solution = &report["solutions"][index];
        let got = format!("{} {}", solution["verdict"].as_str().unwrap(), solution["score"]);
        assert!(got.starts_with(expected), "{problem}: `{code}` got {got}: {}", solution["message"]);
    }
}

#[track_caller]
pub fn assert_converts(workdir: &Workdir, from: &str, formats: &[&str], solutions: &[(&str, &str)]) {
    assert_judged(workdir, from, solutions);
    for format in formats {
        let name = format!("{from}-{format}");
        workdir.olymp(&["export", from, &name, "--format", format]).exits(0);
        assert_judged(workdir, &name, solutions);
    }
}

#[track_caller]
pub fn assert_refused(workdir: &Workdir, formats: &[&str], cause: &str) {
    for format in formats {
        workdir.olymp(&["export", "tests", "refused", "--format", format]).exits(2).complains(cause);
        assert!(!workdir.path("refused").exists());
    }
}

pub fn subtask(points: u32, scoring: &str, tests: &str) -> String {
    format!("[[subtask]]\npoints = {points}\nscoring = '{scoring}'\ntests = ['[{tests}].in']\n")
}

pub const FOUR_TESTS: [(&str, &str); 4] = [("1", "1"), ("2", "2"), ("3", "3"), ("4", "4")];
/// By CMS's protocol, and so it is found out. Half the points for the negative of the answer.
pub const HALVING: &str = "import sys
answer, output = (int(open(path).read()) for path in sys.argv[2:4])
print(1 if output == answer else 0.5 if output == -answer else 0)";

#[test]
fn a_checkers_points_keep_their_meaning() {
    let sums = subtask(40, "sum", "12") + &subtask(60, "sum", "34");
    let Some(workdir) = problem(&sums, &FOUR_TESTS, &[("check.py", HALVING)]) else { return };
    let (halves, fails) = ("print([1, -2, 3, -4][int(input()) - 1])", "print(int(input()) % 4)");
    assert_converts(&workdir, "tests", &["polygon", "cms"], &[(halves, "AC 75"), (fails, "WA 70")]);

    workdir.write("tests/problem.toml", subtask(40, "all", "12") + &subtask(60, "min", "34"));
    let solutions = [(halves, "WA 30"), (fails, "WA 40")];
    assert_converts(&workdir, "tests", &["kattis-legacy", "kattis-2025-09"], &solutions);
    assert_refused(&workdir, &["polygon", "cms"], "in some subtasks but not in subtask 1");
}

#[test]
fn tokens_are_compared_as_before() {
    let Some(workdir) = problem("float_tolerance = 0.1\nignore_case = true", &[("", "Yes\n100 0\n")], &[])
    else {
        return;
    };
    let solutions = [
        ("print('yes 1.09e2 .1')", "AC"),
        ("print('Yes 111 0')", "WA"),
        ("print('Yes 100 nan')", "WA"),
        ("print('Yes 100')", "WA"),
        ("print('Yes 100 0 0')", "WA"),
    ];
    assert_converts(&workdir, "tests", &["polygon", "cms"], &solutions);
    // The adapter is adapted in turn.
    assert_converts(&workdir, "tests-cms", &["kattis-legacy"], &solutions[..2]);

    // CMS's own comparison goes line by line.
    workdir.write("task/task.yaml", "name: a\ninfile: ''\noutfile: ''\n");
    workdir.write("task/input/input0.txt", "").write("task/output/output0.txt", "1 2\n3\n");
    let solutions = [("print(' 1  2\\n3\\n')", "AC 100"), ("print(1, 2, 3)", "WA 0")];
    assert_converts(&workdir, "task", &["folder", "cms"], &solutions);
    assert!(!workdir.path("task-cms/check").exists());
}

const DOUBLING: &str = "import sys
secret = int(open(sys.argv[1]).read())
print(secret, flush=True)
said = input()
open(sys.argv[2], 'w').write(said)
sys.exit(int(said) % secret != 0)";

#[test]
fn an_interactor_is_adapted_with_its_checker() {
    let Some(workdir) = problem("", &[("21", "")], &[("interact.py", DOUBLING)]) else { return };
    let [twice, thrice, more] =
        ["2 * int(input())", "3 * int(input())", "1 + int(input())"].map(|said| format!("print({said})"));
    assert_converts(&workdir, "tests", &["cms", "kattis-2025-09"], &[(&thrice, "AC"), (&more, "WA")]);
    assert_converts(&workdir, "tests-kattis-2025-09", &["polygon"], &[(&thrice, "AC"), (&more, "WA")]);

    workdir.write("tests/check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != '42')");
    assert_converts(&workdir, "tests", &["kattis-legacy"], &[(&twice, "AC"), (&thrice, "WA"), (&more, "WA")]);
    assert_refused(&workdir, &["cms"], "no checker after an interactor");
}

#[test]
fn a_checker_that_crashes_gives_no_verdict() {
    let checker = "import sys\nassert open(sys.argv[2]).read() == '1\\n'";
    let Some(workdir) = problem("", &[("", "1\n")], &[("check.py", checker)]) else { return };
    assert_converts(&workdir, "tests", &["kattis-legacy"], &[("print(1)", "AC"), ("print(2)", "JE")]);
}

#[test]
fn a_checker_that_rejects_only_in_words_is_not_exported() {
    let checker =
        "import sys\nprint('checking')\nprint('Correct' if open(sys.argv[2]).read() == '1\\n' else 'Wrong')";
    let Some(workdir) = problem("", &[("", "1")], &[("check.py", checker)]) else { return };
    assert_refused(&workdir, &["kattis-legacy", "polygon", "cms"], "exits with 0");
}

#[test]
fn an_exported_checker_that_disagrees_with_the_judge_is_refused() {
    // Behind an adapter, this program runs in another folder, which has the adapter's files.
    let checker =
        "import os, sys\nsys.exit(not os.path.exists('olymp.said') and open(sys.argv[2]).read() != '1\\n')";
    let Some(workdir) = problem("", &[("", "1")], &[("check.py", checker)]) else { return };
    assert_refused(
        &workdir,
        &["kattis-legacy", "kattis-2025-09", "polygon", "cms"],
        "it accepts it, and `judge` rejects it",
    );
}

#[test]
fn points_that_no_tried_output_gets_are_exported_too() {
    let checker = "import sys\noutput, answer = (open(path).read() for path in sys.argv[2:4])\n\
                   if output == '-' + answer: print('poi' + 'nts 0.5', file=sys.stderr)\n\
                   sys.exit(0 if output == answer else 7 if output == '-' + answer else 1)";
    let Some(workdir) = problem(&subtask(8, "min", "1"), &[("3", "3")], &[("check.py", checker)]) else {
        return;
    };
    assert_converts(&workdir, "tests", &["kattis-legacy", "folder"], &[("print(-3)", "AC 4")]);
    workdir
        .olymp(&["export", "tests", "full", "--format", "polygon"])
        .exits(0)
        .complains("only if no output gets a part");
}

#[test]
fn graders_and_managers_go_where_the_format_has_them() {
    let grader = [("graders/grader.py", "import solution\nprint(solution.twice(int(input())))")];
    let Some(workdir) = problem("", &[("21", "42")], &grader) else { return };
    let solutions = [("def twice(n): return 2 * n", "AC"), ("def twice(n): return n", "WA")];
    assert_converts(&workdir, "tests", &["folder", "polygon", "cms"], &solutions);
    assert_refused(&workdir, &["kattis-legacy"], "grader in python3");

    let manager = "import sys\nsaid, heard = open(sys.argv[2], 'w'), open(sys.argv[1])\n\
                   print(input(), file=said, flush=True)\nprint(int(heard.readline()) / 4)";
    let Some(workdir) = problem(&subtask(8, "min", "1"), &[("3", "")], &[("manager.py", manager)]) else {
        return;
    };
    assert_converts(
        &workdir,
        "tests",
        &["folder", "cms"],
        &[("print(input())", "AC 6"), ("print(0)", "WA 0")],
    );
    assert_refused(&workdir, &["kattis-legacy", "kattis-2025-09", "polygon"], "no place for a manager");
    workdir.write("tests/check.py", "");
    assert_refused(&workdir, &["folder", "cms"], "a checker that reads a manager's output");
}

#[test]
fn what_only_a_folder_has_is_kept_there_and_refused_elsewhere() {
    let others = ["kattis-legacy", "kattis-2025-09", "polygon", "cms", "domjudge"];
    for (settings, kept, formats, cause) in [
        ("kind = 'two-steps'", "kind = \"two-steps\"", &others[..], "two steps"),
        ("kind = 'output-only'", "kind = \"output-only\"", &["kattis-legacy", "polygon"], "outputs only"),
        ("kind = 'multi-pass'\npasses = 3", "passes = 3", &["kattis-legacy", "cms"], "several passes"),
        ("defines = ['FAST']", "defines = [\"FAST\"]", &others, "defined in solutions"),
        ("input_file = 'a.in'", "input_file = \"a.in\"", &others[..2], "named input and output files"),
        (
            "[languages.python]\ntime_limit = 9",
            "[languages.python]\ntime_limit = \"9s\"",
            &others,
            "a language's own",
        ),
        (
            "[test_limits]\n'*' = { time_limit = 9 }",
            "\"secret/1\"]\ntime_limit = \"9s\"",
            &others,
            "a test's own limits",
        ),
    ] {
        let Some(workdir) = problem(settings, &[("1", "1")], &[]) else { return };
        assert_refused(&workdir, formats, cause);
        // Twice, so that what is written is read too.
        workdir.olymp(&["export", "tests", "copy", "--format", "folder"]).exits(0);
        workdir.olymp(&["export", "copy", "again", "--format", "folder"]).exits(0);
        let written = std::fs::read_to_string(workdir.path("again/problem.toml")).unwrap();
        assert!(written.contains(kept), "{written}");
    }
}

#[test]
fn a_polygon_checker_follows_its_importers() {
    let Some(workdir) = problem("", &[("1", "1")], &[]) else { return };
    workdir.olymp(&["export", "tests", "full", "--format", "polygon"]).exits(0);
    workdir.write("right", "1").write("wrong", "2");
    let calls = "./check right $output right; echo $?; ./check right right tmp <$output; echo $?";
    let script = format!("g++ -DEJUDGE full/check.cpp -o check; for output in right wrong; do {calls}; done");
    let codes = run(Command::new("sh").args(["-c", &script]).current_dir(workdir.path("")), b"").stdout;
    assert_eq!(codes, "0\n42\n5\n43\n");
}

#[test]
fn a_legacy_package_sorts_loosely_declared_solutions_and_keeps_pictures() {
    let files = [
        ("solutions/rejected/a я.py", "1 / 0"),
        ("solutions/wrong_answer/some.py", "print(int(input()) % 4)"),
        ("statement.md", "![](img/a.png)"),
        ("img/a.png", ""),
    ];
    let settings = "time_limit = 60\n".to_owned() + &subtask(40, "all", "12") + &subtask(60, "all", "34");
    let Some(workdir) = problem(&settings, &FOUR_TESTS, &files) else { return };
    workdir.olymp(&["export", "tests", "old", "--format", "kattis-legacy"]).exits(0);
    let read = |name: &str| std::fs::read_to_string(workdir.path(&format!("old/{name}"))).unwrap();
    assert_eq!(read("submissions/run_time_error/a_u044f.py"), "1 / 0");
    assert!(read("submissions/partially_accepted/some.py").ends_with("% 4)\n# @EXPECTED_SCORE@: 40\n"));
    assert_eq!(read("problem_statement/img/a.png"), "");
}

#[test]
fn uneven_points_and_a_group_of_none_keep_their_meaning() {
    let Some(workdir) = problem("", &[], &[]) else { return };
    for number in 1..=3 {
        for file in ["hydro/testdata/@.in", "hydro/testdata/@.out", "ej/tests/0@", "ej/tests/0@.a"] {
            workdir.write(&file.replace('@', &number.to_string()), format!("{number}\n"));
        }
    }
    workdir.write(
        "ej/valuer.cfg",
        "group 0 { tests 1; score 0; }\ngroup 1 { tests 2-3; score 100; requires 0; }\n",
    );
    workdir.write("hydro/testdata/config.yaml", "time: 9s\n");
    workdir.write(
        "ej/check.py",
        "import sys\nsys.exit(5 * (open(sys.argv[2]).read() != open(sys.argv[3]).read()))",
    );
    let [first, last] = ["print(max(2, int(input())))", "print(int(input()) % 3)"];
    assert_converts(&workdir, "hydro", &["folder", "cms"], &[(first, "WA 67"), (last, "WA 66")]);
    assert_converts(&workdir, "ej", &["folder", "cms"], &[("print(input())", "AC 100"), (first, "WA 0")]);
}

#[test]
fn hydro_s_partially_correct_is_not_dropped() {
    let Some(workdir) = problem("", &[], &[]) else { return };
    workdir.write("hydro/testdata/1.in", "1\n").write("hydro/testdata/1.out", "1\n");
    workdir.write("hydro/testdata/config.yaml", "checker_type: testlib\nchecker: half.py\n");
    workdir.write(
        "hydro/testdata/half.py",
        "import sys\nsys.stderr.write('partially correct (50)')\nsys.exit(50)",
    );
    assert_judged(&workdir, "hydro", &[("print(1)", "AC 50")]);
    workdir
        .olymp(&["export", "hydro", "copy", "--format", "folder"])
        .exits(2)
        .complains("a share or a percentage");
}
