//! `verify-problem`: a package's self-tests.

use crate::support::Run;
use crate::workdir::{Workdir, have_tools};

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
