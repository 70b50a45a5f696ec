//! Programs that bring files of their own, or need more of their language than one source does.

use crate::workdir::{Workdir, actor, have_tools};

/// A Kattis package in `tests` with one test, whose answer is `ok`.
fn package() -> Workdir {
    let workdir = Workdir::empty();
    workdir.write("tests/problem.yaml", "problem_format_version: 2025-09\n");
    workdir.write("tests/data/secret/1.in", "say ok\n").write("tests/data/secret/1.ans", "ok\n");
    workdir
}

#[test]
fn python_finds_its_own_modules_and_a_classmate_s_file_never_shadows_the_library() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::with(&[("", "ok")]);
    workdir.write("class/words.py", "WORD = 'ok'").write("class/heapq.py", "print('ok')");
    workdir.write("class/ada.py", "import heapq, words\nprint(heapq.nsmallest(1, [words.WORD])[0])");
    workdir.judge("class/ada.py", &[]).is("AC");
}

#[test]
fn a_program_may_lift_its_own_stack_limit() {
    if !have_tools(&["python3"]) {
        return;
    }
    let workdir = Workdir::with(&[("", "ok")]);
    workdir.write(
        "deep.py",
        "from resource import *\nsetrlimit(RLIMIT_STACK, (1 << 29, RLIM_INFINITY))\nprint('ok')",
    );
    workdir.judge("deep.py", &[]).is("AC");
}

#[test]
fn included_data_is_there_to_read_and_an_included_runner_may_fork() {
    if !have_tools(&["gcc"]) {
        return;
    }
    let workdir = package();
    workdir.write("tests/include/c/word.txt", "ok");
    workdir.write(
        "tests/include/c/runner.c",
        "#include <unistd.h>\n__attribute__((constructor)) void go(void) { if (!vfork()) _exit(0); }",
    );
    workdir.write("own.h", "#include <stdio.h>\n#include <unistd.h>");
    workdir.write(
        "read.c",
        "#include \"own.h\"\nint main(void) { char word[9]; int child = fork(); if (child <= 0) _exit(child);
        puts(fgets(word, 9, fopen(\"word.txt\", \"r\"))); }",
    );
    workdir.judge("read.c", &[]).is("AC");
}

#[test]
fn a_build_script_may_run_what_it_has_built() {
    if !have_tools(&["cc"]) {
        return;
    }
    let workdir = package();
    workdir.write(
        "tests/output_validator/make.c",
        "#include <stdio.h>\nint main(void) { puts(\"#!/bin/sh\\nexit 42\"); }",
    );
    workdir.write(
        "tests/output_validator/build",
        "#!/bin/sh\ncc -o make make.c && ./make > run && chmod +x run",
    );
    workdir.judge(actor(), &[]).is("AC");
}

#[test]
fn a_polygon_package_s_standards_units_and_graders_are_used() {
    if !have_tools(&["g++", "fpc", "python3"]) {
        return;
    }
    let workdir = Workdir::empty();
    let solution =
        |file, kind| format!("<solution tag='accepted'><source path='{file}' type='{kind}'/></solution>");
    let solutions = [solution("old.cpp", "cpp.g++14"), solution("solution.py", "python.3")].concat();
    workdir.write(
        "tests/problem.xml",
        format!(
            "<problem><judging><testset name='tests'><time-limit>30000</time-limit><memory-limit>268435456</memory-limit>
            <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>
            <tests><test/></tests></testset></judging>
            <files><resources><file path='verdicts.pas' type='pas.fpc'/>
            <file for-types='python.*' path='grader.py' type='python.3'><stages><stage name='compile'/></stages>
            <assets><asset name='solution'/></assets></file></resources></files>
            <assets><checker><source path='check.pas' type='pas.fpc'/></checker><solutions>{solutions}</solutions></assets>
            </problem>"
        ),
    );
    for (name, content) in [
        ("1", ""),
        ("1.a", "ok\n"),
        (
            "old.cpp",
            "#include <iostream>\nusing namespace std;\nint data;\nint main() { cout << \"ok\" << endl; return data; }",
        ),
        ("solution.py", "WORD = 'ok'"),
        ("grader.py", "import solution\nprint(solution.WORD)"),
        ("verdicts.pas", "unit verdicts; interface const wrong = 1; implementation end."),
        (
            "check.pas",
            "uses verdicts; var f: text; s: string;
            begin assign(f, paramstr(2)); reset(f); readln(f, s); if s <> 'ok' then halt(wrong) end.",
        ),
    ] {
        workdir.write(&format!("tests/{name}"), content);
    }
    workdir.olymp(&["verify-problem", "tests"]).exits(0).says("2 of 2");
}

#[test]
fn a_time_limit_is_not_derived_from_a_run_that_failed() {
    let workdir = package();
    workdir.write("tests/submissions/accepted/crash.rs", "fn main() { std::process::exit(3); }");
    workdir.olymp(&["judge", "tests", actor()]).exits(2).complains("none can be derived");
}
