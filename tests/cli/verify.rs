//! `verify-problem`: a package's self-tests, and the audit.

use serde_json::{Value, json};

use crate::support::Run;
use crate::workdir::{Workdir, column, have_tools};

fn problem(files: &[(&str, &str)]) -> Workdir {
    let workdir = Workdir::empty();
    for (name, content) in files {
        workdir.write(&format!("tests/{name}"), content);
    }
    workdir
}

fn verify(workdir: &Workdir) -> Run {
    let run = workdir.olymp(&["verify-problem", "tests", "--time-limit", "60"]);
    Run { stdout: run.stdout.replace("\n  ", " "), ..run }
}

/// By Kattis's protocol: one digit and a line end, up to the last argument.
const DIGIT: &str = "import re, sys
most = sys.argv[-1] if sys.argv[-1].isdigit() else '9'
sys.exit(42 if re.fullmatch(f'[0-{most}]\\n', sys.stdin.buffer.read().decode()) else 43)";

#[test]
fn kattis_s_invalid_and_valid_files_test_the_validators() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = problem(&[
        ("problem.yaml", "problem_format_version: 2025-09\nname: Digit"),
        ("input_validators/digit.py", DIGIT),
        ("answer_validators/digit.py", DIGIT),
        ("data/secret/1.in", "1\n"),
        ("data/secret/1.ans", "1\n"),
        ("data/invalid_input/crlf.in", "1\r\n"),
        ("data/invalid_inputs/small/test_group.yaml", "input_validator_args: ['5']"),
        ("data/invalid_inputs/small/7.in", "7\n"),
        ("data/invalid_answer/word.in", "1\n"),
        ("data/invalid_answer/word.ans", "one\n"),
        ("data/invalid_output/other.in", "1\n"),
        ("data/invalid_output/other.ans", "1\n"),
        ("data/invalid_output/other.out", "1.05\n"),
        ("data/valid_output/near.in", "1\r\n"),
        ("data/valid_output/near.ans", "1\n"),
        ("data/valid_output/near.out", "1.05\n"),
        ("data/valid_output/near.yaml", "output_validator_args: [float_tolerance, '0.1']"),
    ]);
    verify(&workdir).exits(0).says("5 of 5 self-tests passed\n");
    for (name, content) in [
        ("invalid_inputs/small/7.in", "5\n"),
        ("invalid_answer/word.ans", "2\n"),
        ("invalid_output/other.out", "1"),
        ("valid_output/near.in", "x\n"),
    ] {
        workdir.write(&format!("tests/data/{name}"), content);
    }
    verify(&workdir)
        .exits(1)
        .says("self-test invalid_inputs/small/7: this input must be refused")
        .says("self-test invalid_answer/word: this answer must be refused")
        .says("self-test invalid_output/other: expected wrong answer, got accepted")
        .says("self-test valid_output/near: its input must be legal")
        .says("0 of 0 solutions as declared; 4 self-tests failed\n");
    std::fs::remove_file(workdir.path("tests/data/invalid_output/other.out")).unwrap();
    verify(&workdir).exits(2).says("other.out");
}

#[test]
fn polygon_s_testsets_test_the_validator_and_the_checker() {
    if !have_tools(&["python3"]) {
        return;
    }
    let descriptor = |checker: [&str; 4], validator: &str| {
        let checker = checker.map(|verdict| format!("<test verdict='{verdict}'/>")).concat();
        format!(
            "<problem><judging><testset name='tests'><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
            <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>
            <test-count>1</test-count></testset></judging><assets>
            <checker><source path='check.py' type='python.3'/><testset><input-path-pattern>c/%d</input-path-pattern>
            <output-path-pattern>c/%d.o</output-path-pattern><answer-path-pattern>c/%d.a</answer-path-pattern>
            <tests>{checker}</tests></testset></checker>
            <validators><validator><source path='val.py' type='python.3'/><testset>
            <input-path-pattern>v/%02d</input-path-pattern><tests><test verdict='valid'/>{validator}</tests>
            </testset></validator></validators></assets></problem>"
        )
    };
    let verdicts = ["ok", "wrong-answer", "presentation-error", "crashed"];
    let workdir = problem(&[
        ("problem.xml", &descriptor(verdicts, "<test verdict='invalid' group='5'/>")),
        ("check.py", "import sys\nsys.exit({'0': 0, '1': 1, '3': 3}.get(open(sys.argv[2]).read(), 2))"),
        ("val.py", &DIGIT.replace("42", "0")),
        ("1", "1\n"),
        ("1.a", "0"),
        ("v/01", "7\r\n"),
        ("v/02", "7\r\n"),
    ]);
    for code in 0..4 {
        for extension in ["", ".a", ".o"] {
            workdir.write(&format!("tests/c/{}{extension}", code + 1), code.to_string());
        }
    }
    verify(&workdir).exits(0).says("6 of 6 self-tests passed");
    let verdicts = ["ok", "presentation-error", "presentation-error", "ok"];
    workdir.write("tests/problem.xml", descriptor(verdicts, "<test verdict='invalid'/>"));
    verify(&workdir)
        .exits(1)
        .says("self-test v/02: this input must be refused")
        .says("self-test c/2: expected presentation error, got wrong answer")
        .says("self-test c/4: expected accepted, got checker failure")
        .says("3 of 6 self-tests passed");
    workdir.write("tests/problem.xml", descriptor(verdicts, "<test verdict='maybe'/>"));
    verify(&workdir).complains("self-tests are not read: <test> on line 8: the verdict `maybe` is not known");
}

/// A sound problem: print any index of the greatest of up to three digits.
const SOUND: [(&str, &str); 10] = [
    ("validate.py", VALIDATOR),
    ("check.py", CHECKER),
    ("solutions/accepted/a.py", "input()\na = input().split()\nprint(a.index(max(a)) + 1)"),
    ("solutions/wrong_answer/first.py", "print(1)"),
    ("tests/1.in", "1\n0\n"),
    ("tests/1.ans", "1\n"),
    ("tests/2.in", "2\n4 9\n"),
    ("tests/2.ans", "2\n"),
    ("tests/3.in", "3\n1 2 3\n"),
    ("tests/3.ans", "3\n"),
];
const VALIDATOR: &str = "import sys
n, *a = map(int, sys.stdin.read().split())
assert 1 <= n == len(a) <= 3 and all(0 <= x <= 9 for x in a)";
const CHECKER: &str = "import sys
(n, *a), said = (open(path).read().split() for path in sys.argv[1:3])
sys.exit(said not in [[str(i)] for i, x in enumerate(a, 1) if x == max(a)])";

/// The report of the sound problem with these files changed, which must still exit with 0.
fn audit(changes: &[(&str, &str)]) -> Value {
    let workdir = problem(&[&SOUND, changes].concat());
    let run = workdir.olymp(&["verify-problem", "tests", "--time-limit", "60", "--json"]).exits(0);
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn a_sound_problem_gets_no_warning_and_shows_what_stops_each_solution() {
    if !have_tools(&["python3"]) {
        return;
    }
    let report = audit(&[]);
    assert_eq!(
        (&report["schema"], &report["sound"], &report["warnings"]),
        (&json!(1), &json!(true), &json!([]))
    );
    assert_eq!(report["solutions"][1]["stopped_by"], json!([{"test": "tests/2", "verdict": "WA"}]));
    for answer in ["", "anything\n"] {
        let any_output = ["1", "2", "3"].map(|test| format!("tests/{test}.ans"));
        let mut files = vec![("check.py", "pass"), ("validate.py", VALIDATOR), SOUND[4], SOUND[6], SOUND[8]];
        files.extend(any_output.iter().map(|name| (&name[..], answer)));
        assert_eq!(verify(&problem(&files)).exits(0).stdout.matches("warning").count(), 0);
    }
}

#[test]
fn a_lax_validator_or_checker_is_a_warning() {
    if !have_tools(&["python3"]) {
        return;
    }
    verify(&problem(&[&SOUND[..], &[("validate.py", "pass")]].concat()))
        .exits(0)
        .says("test tests/2 stops wrong_answer/first.py")
        .says("warning: the validator accepts broken copies of test tests/1: replaced by junk, emptied, cut off")
        .says("\n3 tests, all legal; 2 of 2 solutions as declared\n");
    let unbounded = VALIDATOR.replace("0 <= x <= 9", "0 <= x");
    let careless =
        "import sys\nsys.exit(int(open(sys.argv[2]).read().split()[0]) != int(open(sys.argv[3]).read()))";
    let warnings = &audit(&[("validate.py", &unbounded), ("check.py", careless)])["warnings"];
    assert_eq!(column(warnings, "kind"), "validator_accepts checker_accepts checker_crashes");
    assert_eq!(warnings[0]["copies"], json!(["with a huge last number"]));
    assert_eq!(warnings[1]["copies"], json!(["with extra tokens"]));
    assert_eq!(
        warnings[2]["copies"],
        json!(["replaced by junk", "emptied", "with a word for its first number"])
    );
}

#[test]
fn unreached_bounds_and_duplicates_are_found_in_each_subtask() {
    let workdir = problem(&[
        ("input.spec", "n : 1 <= n <= 100"),
        (
            "problem.toml",
            "format = 1\n[[subtask]]\npoints = 1\nrequire = 'n <= 10'\n[[subtask]]\npoints = 1\nneeds = [1]",
        ),
    ]);
    for (test, n) in [("1/a", 1), ("1/b", 7), ("1/c", 7), ("2/a", 7), ("2/b", 99)] {
        workdir.write(&format!("tests/tests/{test}.in"), format!("{n}\n"));
        workdir.write(&format!("tests/tests/{test}.ans"), "0\n");
    }
    let run = verify(&workdir).exits(0);
    let warnings: Vec<&str> = run.stdout.lines().filter_map(|line| line.strip_prefix("warning: ")).collect();
    let expected = [
        "no test reaches n = 100 (nearest 99)",
        "no test of subtask 1 reaches n = 10 (nearest 7)",
        "duplicate tests: 1/b, 1/c",
    ];
    assert_eq!(warnings, expected);
}

#[test]
fn large_tests_that_all_have_one_trivial_answer_are_pointed_out() {
    let workdir =
        problem(&[("input.spec", "s : s in [a-z]"), ("tests/0.in", "a\n"), ("tests/0.ans", "YES\n")]);
    for number in 1..=4 {
        workdir.write(&format!("tests/tests/{number}.in"), "a".repeat(1000 * number) + "\n");
        workdir.write(&format!("tests/tests/{number}.ans"), "NO\n".repeat(number));
    }
    verify(&workdir).exits(0).says("the answer is only `NO` in 4 of 4 large tests");
    workdir.write("tests/tests/4.ans", "NO\nYES\n");
    assert!(!verify(&workdir).exits(0).stdout.contains("large tests"));
}

#[test]
fn a_near_miss_is_a_warning_unless_a_later_test_is_a_clear_one() {
    if !have_tools(&["python3"]) {
        return;
    }
    // It spins until it has used the CPU time that the test names.
    let spinner =
        "import time\nseconds = float(input())\nwhile time.process_time() < seconds: pass\nprint(1)";
    let report = |last_test| {
        let workdir = problem(&[
            ("problem.toml", "format = 1\ntime_limit = '500ms'"),
            ("solutions/accepted/a.py", "print(1)"),
            ("solutions/time_limit_exceeded/spin.py", spinner),
            ("tests/1.in", "0.58\n"),
            ("tests/2.in", last_test),
        ]);
        let run = workdir.olymp(&["verify-problem", "tests", "--json", "--jobs", "1"]).exits(0);
        serde_json::from_str::<Value>(&run.stdout).unwrap()
    };
    let (near, clear) = (report("0\n"), report("1000\n"));
    assert_eq!(column(&near["warnings"], "kind"), "slow_near_limit");
    assert_eq!(near["margin"]["slowest_right"]["solution"], "accepted/a.py");
    assert_eq!(column(&clear["warnings"], "kind"), "");
    let slow = &clear["margin"]["fastest_slow"];
    assert_eq!((&slow["cpu_ms"], &slow["stopped"]), (&json!(750), &json!(true)));
}
